// The densities and distribution functions of what a random stream can draw.

import jstat from 'jstat';
import { gammaln } from 'simple-statistics';

/** A distribution's parameters, as a random stream takes them. */
export type Parameters = Readonly<Record<string, number>>;

/** One member of a family of distributions. */
export interface Law {
  /** For counts, the logarithm of the chance of the nearest whole number. */
  logDensity(x: number): number;
  /** The chance of a value of `x` or less. */
  below(x: number): number;
}

const { exp, log, floor, round } = Math;
const within = (share: number): number => Math.max(0, Math.min(1, share));
const standardBelow = (z: number): number => (1 + jstat.erf(z / Math.SQRT2)) / 2;

export const logBeta = (a: number, b: number): number => gammaln(a) + gammaln(b) - gammaln(a + b);

/** A law that gives nothing below `least`. */
function from(least: number, { logDensity, below }: Law): Law {
  return { logDensity: (x) => (x < least ? -Infinity : logDensity(x)), below: (x) => (x <= least ? 0 : below(x)) };
}

export function normal({ mean, sd, min = -Infinity }: Parameters): Law {
  const cut = min === -Infinity ? 0 : standardBelow((min - mean) / sd);
  // A stream draws again until it passes the cut, so it refuses one that keeps very little.
  const constant = cut > 0.95 ? Infinity : log(sd * Math.sqrt(2 * Math.PI) * (1 - cut));
  return from(min, {
    logDensity: (x) => -(((x - mean) / sd) ** 2) / 2 - constant,
    below: (x) => (cut > 0.95 ? Number.NaN : (standardBelow((x - mean) / sd) - cut) / (1 - cut)),
  });
}

export function lognormal({ mu, sigma }: Parameters): Law {
  const { logDensity, below } = normal({ mean: mu, sd: sigma });
  return from(Number.MIN_VALUE, { logDensity: (x) => logDensity(log(x)) - log(x), below: (x) => below(log(x)) });
}

export const exponential = ({ mean }: Parameters): Law =>
  from(0, { logDensity: (x) => -x / mean - log(mean), below: (x) => -Math.expm1(-x / mean) });

export const uniform = ({ min, max }: Parameters): Law =>
  from(min, {
    logDensity: (x) => (x > max ? -Infinity : -log(max - min)),
    below: (x) => within((x - min) / (max - min)),
  });

export function gamma({ shape, scale }: Parameters): Law {
  const constant = gammaln(shape) + log(scale);
  return from(0, {
    logDensity: (x) => (shape - 1) * log(x / scale) - x / scale - constant,
    below: (x) => jstat.lowRegGamma(shape, x / scale),
  });
}

export function weibull({ shape, scale }: Parameters): Law {
  const constant = log(shape / scale);
  return from(0, {
    logDensity(x) {
      const logged = log(x / scale);
      return constant + (shape - 1) * logged - exp(shape * logged);
    },
    below: (x) => -Math.expm1(-exp(shape * log(x / scale))),
  });
}

export function beta({ alpha, beta: other, min = 0, max = 1 }: Parameters): Law {
  const [span, constant] = [max - min, logBeta(alpha, other) + log(max - min)];
  return from(min, {
    logDensity: (x) =>
      x > max ? -Infinity : (alpha - 1) * log((x - min) / span) + (other - 1) * log((max - x) / span) - constant,
    below: (x) => (x >= max ? 1 : jstat.ibeta((x - min) / span, alpha, other)),
  });
}

export function triangular({ min, mode, max }: Parameters): Law {
  const height = (x: number): number =>
    x === mode ? 1 : within(x < mode ? (x - min) / (mode - min) : (max - x) / (max - mode));
  return from(min, {
    logDensity: (x) => log((2 * height(x)) / (max - min)),
    below: (x) => (x < mode ? (height(x) * (x - min)) / (max - min) : 1 - (height(x) * (max - x)) / (max - min)),
  });
}

export function pert({ min, mode, max }: Parameters): Law {
  const share = (mode - min) / (max - min);
  return beta({ alpha: 1 + 4 * share, beta: 5 - 4 * share, min, max });
}

/** A law of whole numbers from `least` on. */
function counts(least: number, logChance: (count: number) => number, atMost: (count: number) => number): Law {
  return {
    logDensity: (x) => (round(x) < least ? -Infinity : logChance(round(x))),
    below: (x) => (x < least ? 0 : atMost(floor(x))),
  };
}

export const poisson = ({ mean }: Parameters): Law =>
  counts(
    0,
    (k) => k * log(mean) - mean - gammaln(k + 1),
    (k) => 1 - jstat.lowRegGamma(k + 1, mean),
  );

export const geometric = ({ p }: Parameters): Law =>
  counts(
    1,
    (k) => log(p) + (k - 1) * Math.log1p(-p),
    (k) => 1 - (1 - p) ** k,
  );

export function negativeBinomial({ mean, size }: Parameters): Law {
  const p = size / (size + mean);
  const logChance = (k: number): number => size * log(p) + k * Math.log1p(-p) - logBeta(size, k + 1) - log(size + k);
  return counts(0, logChance, (k) => jstat.ibeta(p, size, k + 1));
}

/** A law that is moved up by `shift`, and of whose draws the share `zeros` is 0. */
export function adjusted(law: Law, { shift = 0, zeros = 0 }: Parameters): Law {
  if (shift === 0 && zeros === 0) return law;
  const rest = Math.log1p(-zeros);
  return {
    logDensity: (x) => rest + law.logDensity(x - shift),
    below: (x) => (x < 0 ? 0 : zeros) + (1 - zeros) * law.below(x - shift),
  };
}

/** The value that a law gives a share `p` below, by bisection from around `low` and `high`. */
export function quantileOf({ below }: Law, p: number, [low, high]: readonly number[]): number {
  for (let tries = 0; tries < 60 && (below(low) > p || below(high) < p); tries++)
    [low, high] = [low - (high - low), high + (high - low)];
  for (let step = 0; step < 60; step++) {
    const middle = (low + high) / 2;
    if (below(middle) < p) low = middle;
    else high = middle;
  }
  return high;
}
