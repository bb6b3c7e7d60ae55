import jstat from 'jstat';
import { sum } from 'simple-statistics';

/** `[low, high]` at 95%. */
export type Interval = readonly [low: number, high: number];

export const Z = 1.959963984540054;

/** Wilson's score interval for a rate. With no trials it is all of 0 to 1. */
export function wilson(successes: number, trials: number): Interval {
  if (trials === 0) return [0, 1];
  const centre = (successes + (Z * Z) / 2) / (trials + Z * Z);
  const half = (Z * Math.sqrt((successes * (trials - successes)) / trials + (Z * Z) / 4)) / (trials + Z * Z);
  return [successes === 0 ? 0 : centre - half, successes === trials ? 1 : centre + half];
}

/** Quantiles are slow to work out, and mostly asked for many times over. */
const reaches = new Map<string, number>();

/** How many standard errors a two-sided t interval reaches. */
export function tReach(degrees: number, level = 0.95): number {
  const key = `${degrees} ${level}`;
  if (reaches.size > 10_000) reaches.clear();
  if (!reaches.has(key)) reaches.set(key, jstat.studentt.inv((1 + level) / 2, degrees));
  return reaches.get(key) as number;
}

/** The same for a normal interval. */
export function zReach(level: number): number {
  return level === 0.95 ? Z : jstat.normal.inv((1 + level) / 2, 0, 1);
}

/** The chance that a standard normal draw is below a value. */
export const cumulativeNormal = (value: number): number => jstat.normal.cdf(value, 0, 1);

/** Student's t interval for a mean, from the sample standard deviation. It needs two values. */
export function tInterval(mean: number, sd: number, count: number, level = 0.95): Interval | null {
  if (count < 2) return null;
  const half = (tReach(count - 1, level) * sd) / Math.sqrt(count);
  return [mean - half, mean + half];
}

/** A value with its 95% interval. */
export interface Estimate {
  readonly value: number;
  readonly interval: Interval;
}

export interface WeightedRate {
  readonly weight: number;
  readonly successes: number;
  readonly trials: number;
}

/**
 * A weighted sum of independent rates, such as the difference of two. Each rate's error is taken from its
 * Wilson interval, as in Newcombe's method (Zou's MOVER, for more than two), so rates of 0 and 1 are handled.
 */
export function contrast(rates: readonly WeightedRate[]): Estimate {
  const terms = rates.map(({ weight, successes, trials }) => {
    const value = (weight * successes) / trials;
    const ends = wilson(successes, trials).map((end) => weight * end);
    return { value, down: value - Math.min(...ends), up: Math.max(...ends) - value };
  });
  const value = sum(terms.map((term) => term.value));
  const spread = (side: 'down' | 'up'): number => Math.sqrt(sum(terms.map((term) => term[side] ** 2)));
  return { value, interval: [value - spread('down'), value + spread('up')] };
}

/** Whether an interval leaves out 0, so that the difference it bounds is more than noise. */
export function excludesZero([low, high]: Interval): boolean {
  return low > 0 || high < 0;
}

/**
 * The difference of two rates that were measured on the same trials (Bonett and Price's adjusted interval).
 * Only the trials on which they disagree carry information.
 */
export function pairedRates(onlyFirst: number, onlySecond: number, trials: number, z = Z): Estimate {
  const [first, second] = [onlyFirst, onlySecond].map((count) => (count + 1) / (trials + 2));
  const half = z * Math.sqrt((first + second - (first - second) ** 2) / (trials + 2));
  return {
    value: (onlyFirst - onlySecond) / trials,
    interval: [Math.max(-1, first - second - half), Math.min(1, first - second + half)],
  };
}
