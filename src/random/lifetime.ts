import { nonNegative } from '../input/checks.js';
import type { Lifetime } from './draws.js';
import { log } from './portable-math.js';
import { standardGamma, standardNormal, type Uniforms } from './samplers.js';

/** An age that this many draws do not exceed counts as the end of the distribution. */
const MOST_TRIES = 100_000;

/** The first draw that exceeds `age`, or `age` itself if none does. */
export function drawAbove(sample: () => number, age: number): number {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const value = sample();
    if (value > age) return value;
  }
  return age;
}

/** A distribution with `remaining`. `above` draws a whole length, given that it exceeds an age. */
export function lifetime(sample: () => number, above?: (age: number) => number): Lifetime {
  return {
    sample,
    remaining(age) {
      nonNegative('remaining: the age', age);
      return Math.max(0, (above ? above(age) : drawAbove(sample, age)) - age);
    },
  };
}

/** A standard normal draw, given that it exceeds `least`. In the tail it uses Marsaglia's method (1964). */
export function normalAbove(source: Uniforms, least: number): number {
  if (least < 1) return drawAbove(() => standardNormal(source), least);
  for (;;) {
    const value = Math.sqrt(least * least - 2 * log(source.next()));
    if (source.next() * value <= least) return value;
  }
}

/** A gamma draw of scale 1, given that it exceeds `least`. In the tail it thins an exponential that lies above the density. */
export function gammaAbove(source: Uniforms, shape: number, least: number): number {
  if (least <= shape + Math.sqrt(shape)) return drawAbove(() => standardGamma(source, shape), least);
  const slope = Math.max(0, shape - 1) / least;
  for (;;) {
    const excess = -log(source.next()) / (1 - slope);
    if (log(source.next()) <= (shape - 1) * log(1 + excess / least) - slope * excess) return least + excess;
  }
}
