import { errorFunction } from 'simple-statistics';
import type { Distribution, Draws } from '../random/draws.js';
import type { CrossingTime } from './rules.js';

/** The means of the classic hills and swamp, in full. Routes are chosen by them, so their last digits are part of a seeded game. */
const CLASSIC_MEANS: Readonly<Record<string, number>> = { '10 10': 11.666309411753726, '5 10': 8.955931148026121 };
const ATTEMPTS = 1000;

export function meanOf(time: CrossingTime): number {
  if ('min' in time) return (time.min + time.max) / 2;
  const { mean, sd } = time;
  const folded =
    sd * Math.sqrt(2 / Math.PI) * Math.exp(-(mean * mean) / (2 * sd * sd)) +
    mean * errorFunction(mean / sd / Math.SQRT2);
  // Engines can differ in the last digits of `exp`.
  return CLASSIC_MEANS[`${mean} ${sd}`] ?? Number(folded.toPrecision(6));
}

/** The distribution of the time to leave a cell. */
export function crossing(draws: Draws, time: CrossingTime): Distribution {
  if ('min' in time) return time.min === time.max ? { sample: () => time.min } : draws.uniform(time);
  const normal = draws.normal(time);
  return { sample: () => Math.abs(normal.sample()) };
}

/** Draws the time that a crossing still needs, given that it has taken `spent` already. */
export function restOfCrossing(draws: Draws, time: CrossingTime, spent: number): number {
  if ('min' in time)
    return draws.uniform({ min: Math.max(0, time.min - spent), max: Math.max(0, time.max - spent) }).sample();
  const whole = crossing(draws, time);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const drawn = whole.sample();
    if (drawn > spent) return drawn - spent;
  }
  // So far out, the tail of a normal is close to an exponential.
  return draws.exponential({ mean: (time.sd * time.sd) / Math.max(time.sd, spent - time.mean) }).sample();
}
