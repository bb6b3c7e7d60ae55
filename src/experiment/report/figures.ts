import type { Estimate, Interval } from '../../stats/intervals.js';
import type { Measure } from '../summary.js';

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
    return `${Number(mean.toPrecision(6))}${margin === null ? '' : ' ± 0'}`;
  const decimals = Math.max(0, Math.min(20, 1 - Math.floor(Math.log10(margin))));
  return `${mean.toFixed(decimals)} ± ${margin.toFixed(decimals)}`;
}

export function measureText(measure: Measure | undefined): string {
  if (measure === undefined) return '–';
  const { kind, mean, interval } = measure;
  if (mean === null) return 'no values';
  return kind === 'rate' ? rateText(mean, interval as Interval) : meanText(mean, interval);
}

/** A difference of rates, in percentage points. */
export function pointsText({ value, interval: [low, high] }: Estimate): string {
  const signed = (rate: number): string => `${rate < 0 ? '−' : '+'}${Math.abs(100 * rate).toFixed(1)}`;
  return `${signed(value)} points (${signed(low)} to ${signed(high)})`;
}
