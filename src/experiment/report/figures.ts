import { grouped } from '../../input/show.js';
import type { Estimate, Interval } from '../../stats/intervals.js';
import type { Measure } from '../summary.js';
import { successesOf } from '../summary.js';

export function percent(rate: number, decimals = 1): string {
  return `${(100 * rate).toFixed(decimals)}%`;
}

/** A rate near 0 or 1 gets a second decimal, so that 99.96% does not read as certainty. */
export function rateText(rate: number, [low, high]: Interval): string {
  const decimals = high - low < 0.005 ? 2 : 1;
  return `${percent(rate, decimals)} (${(100 * low).toFixed(decimals)}–${(100 * high).toFixed(decimals)})`;
}

/** A mean, to the second digit of its margin. */
export function meanText(mean: number, interval: Interval | null): string {
  const margin = interval && (interval[1] - interval[0]) / 2;
  if (!margin || margin < 1e-9 * Math.abs(mean))
    return `${Number.isSafeInteger(mean) ? mean : Number(mean.toPrecision(6))}${margin === null ? '' : ' ± 0'}`;
  // Past this, most of the digits would be made up.
  if (margin >= 1e12) return `${mean.toPrecision(digitsFor(mean, margin))} ± ${margin.toPrecision(2)}`;
  const decimals = Math.max(0, Math.min(20, 1 - Math.floor(Math.log10(margin))));
  return `${mean.toFixed(decimals)} ± ${margin.toFixed(decimals)}`;
}

/** How many digits of a value reach to the second digit of a margin. */
function digitsFor(value: number, margin: number): number {
  return Math.max(1, Math.min(15, Math.floor(Math.log10(Math.abs(value))) - Math.floor(Math.log10(margin)) + 2));
}

/** One run's value of a measure: with all its whole digits, and at least as fine as the measure's mean. */
export function runText(value: number | boolean, { interval }: Measure): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  const margin = interval && (interval[1] - interval[0]) / 2;
  const digits = Math.max(digitsFor(value, 10), margin ? Math.max(4, digitsFor(value, margin)) : 6);
  return String(Number(value.toPrecision(digits)));
}

/** With its count wherever that is less than the `runs`. */
export function measureText(measure: Measure | undefined, runs: number): string {
  if (measure === undefined) return '–';
  const { kind, count, mean, interval } = measure;
  if (mean === null) return 'no values';
  const figure = kind === 'rate' ? rateText(mean, interval as Interval) : meanText(mean, interval);
  return count < runs ? `${figure} [${grouped(count)} of ${grouped(runs)} runs]` : figure;
}

/** A rate, after the count that it comes from: "302 of 500, 60.4% (56.0–64.6)". */
export function successText(rate: Measure | undefined): string {
  const figure = measureText(rate, 0);
  return rate?.count ? `${grouped(successesOf(rate))} of ${grouped(rate.count)}, ${figure}` : figure;
}

/** A difference of rates, in percentage points. */
export function pointsText({ value, interval: [low, high] }: Estimate): string {
  const signed = (rate: number): string => `${rate < 0 ? '−' : '+'}${Math.abs(100 * rate).toFixed(1)}`;
  return `${signed(value)} points (${signed(low)} to ${signed(high)})`;
}

/** A difference with its sign: of rates in percentage points, and otherwise to the second digit of its margin. */
export function differenceText(value: number, interval: Interval | null, ofRates: boolean): string {
  if (ofRates && interval) return pointsText({ value, interval });
  return `${value < 0 ? '−' : '+'}${meanText(Math.abs(value), interval)}`;
}
