import { counted, grouped } from '../../input/show.js';
import type { Estimate, Interval } from '../../stats/intervals.js';
import { isShare, type Measure, successesOf } from '../summary.js';

export function percent(rate: number, decimals = 1): string {
  return `${(100 * rate).toFixed(decimals)}%`;
}

/** A narrow interval gets more decimals, so that 99.96% does not read as certainty. */
const decimalsFor = ([low, high]: Interval): number =>
  high > low ? Math.max(1, Math.min(8, Math.ceil(Math.log10(0.05 / (high - low))))) : 1;

export function rateText(rate: number, [low, high]: Interval): string {
  const decimals = decimalsFor([low, high]);
  return `${percent(rate, decimals)} (${(100 * low).toFixed(decimals)}–${(100 * high).toFixed(decimals)})`;
}

/** Whether an interval has no width, but for rounding. */
export function isPoint(interval: Interval | null): boolean {
  return interval !== null && interval[1] - interval[0] <= 1e-13 * Math.abs(interval[0] + interval[1]);
}

/**
 * Formats a mean, rounded to the second digit of its margin of error. The words `alike` replace a margin of 0, which
 * would read as certainty.
 */
export function meanText(mean: number, interval: Interval | null, alike = 'same every time'): string {
  if (interval === null || isPoint(interval))
    return `${Number.isSafeInteger(mean) ? mean : Number(mean.toPrecision(6))}${interval ? ` (${alike})` : ''}`;
  const margin = (interval[1] - interval[0]) / 2;
  // Outside this range, fixed notation would show mostly meaningless digits or zeros.
  if (margin >= 1e12 || margin < 1e-12)
    return `${mean.toPrecision(digitsFor(mean, margin))} ± ${margin.toPrecision(2)}`;
  const decimals = Math.max(0, 1 - Math.floor(Math.log10(margin)));
  const isLopsided = Math.abs(interval[1] - mean - margin) > margin / 4;
  const ends = isLopsided
    ? `(${interval.map((end) => end.toFixed(decimals)).join(' to ')})`
    : `± ${margin.toFixed(decimals)}`;
  return `${mean.toFixed(decimals)} ${ends}`;
}

export function shareText(share: number, interval: Interval | null, alike: string): string {
  if (interval === null || isPoint(interval))
    return `${Number((100 * share).toPrecision(4))}%${interval ? ` (${alike})` : ''}`;
  return rateText(share, [Math.max(0, interval[0]), share > 1 ? interval[1] : Math.min(1, interval[1])]);
}

export const sameInAll = (count: number, noun = 'run'): string => `same in all ${counted(count, noun)}`;

/** For an interval that is a single value, although the runs differed. */
export const pointText = (value: number): string => `interval ${meanText(value, null)} to ${meanText(value, null)}`;

/** Whether a number had one value in all its runs. */
export function neverVaried({ kind, interval, min, max }: Measure): boolean {
  return kind === 'mean' && isPoint(interval) && isPoint([min as number, max as number]);
}

/**
 * Says what `count` identical runs cannot rule out: the most frequent event that they would all miss one time in 20.
 */
export function unseenText(count: number, noun = 'run'): string {
  const chance = 1 - Math.exp(Math.log(0.05) / count);
  const often =
    chance > 0.1 ? `${Math.round(100 * chance)}% of ${noun}s` : `1 ${noun} in ${grouped(Math.round(1 / chance))}`;
  return `${counted(count, noun)} cannot rule out an event that happens in up to ${often}`;
}

/** How many significant digits a value needs to reach the second digit of its margin of error. */
function digitsFor(value: number, margin: number): number {
  return Math.max(1, Math.min(15, Math.floor(Math.log10(Math.abs(value))) - Math.floor(Math.log10(margin)) + 2));
}

/** Formats one run's value of a measure, with every digit before the point and at least the precision of the mean. */
export function runText(value: number | boolean, { interval, share }: Measure): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (share) return shareText(value, null, '');
  const margin = interval && (interval[1] - interval[0]) / 2;
  const digits = Math.max(digitsFor(value, 10), margin ? Math.max(4, digitsFor(value, margin)) : 6);
  return String(Number(value.toPrecision(digits)));
}

/** A measure as text, with its count wherever that is less than the `runs`. */
export function measureText(measure: Measure | undefined, runs: number): string {
  if (measure === undefined) return '–';
  const { count, mean, interval } = measure;
  if (mean === null) return 'no values';
  // A pooled median is often exactly 0, although some runs' own medians are not.
  const alike = neverVaried(measure) ? sameInAll(count) : pointText(mean);
  const figure = (isShare(measure) ? shareText : meanText)(mean, interval, alike);
  return count < runs ? `${figure} [${grouped(count)} of ${grouped(runs)} runs]` : figure;
}

/** A rate, after the count that it comes from: "302 of 500, 60.4% (56.0–64.6)". */
export function successText(rate: Measure | undefined): string {
  const figure = measureText(rate, 0);
  return rate?.count ? `${grouped(successesOf(rate))} of ${grouped(rate.count)}, ${figure}` : figure;
}

/** A difference of rates, in percentage points. */
export function pointsText({ value, interval: [low, high] }: Estimate): string {
  const signed = (rate: number): string =>
    `${rate < 0 ? '−' : '+'}${Math.abs(100 * rate).toFixed(decimalsFor([low, high]))}`;
  return `${signed(value)} points (${signed(low)} to ${signed(high)})`;
}

/** A difference with its sign: of rates in percentage points, and otherwise to the second digit of its margin. */
export function differenceText(value: number, interval: Interval | null, ofRates: boolean, alike?: string): string {
  if (ofRates && interval && !isPoint(interval)) return pointsText({ value, interval });
  const signed = (number: string): string => number.replace(/^-?/, (minus) => (minus ? '−' : '+'));
  const text = signed(meanText(ofRates ? 100 * value : value, interval, alike));
  if (ofRates) return text.replace(/^\S+/, '$& points');
  return text.replace(/\((\S+) to (\S+)\)$/, (_, low: string, high: string) => `(${signed(low)} to ${signed(high)})`);
}

/** With fewer runs than this, the 5th and 95th percentiles are little more than the least and greatest values. */
export const LEAST_FOR_RANGE = 20;
export const RANGE_HEADING = '9 runs in 10 give';
export const RANGE_NOTE = `An interval says how well the average is known. For what may happen on one occasion, read "${RANGE_HEADING}".`;

/** A measure's range, as in "77 to 108". Empty for a rate, for few runs, and for a figure that never varied. */
export function rangeText(measure: Measure | undefined): string {
  if (!measure?.range || measure.kind === 'rate' || measure.count < LEAST_FOR_RANGE || neverVaried(measure)) return '';
  const [low, high] = measure.range.map((end) => (measure.share ? 100 * end : end));
  const unit = measure.share ? '%' : '';
  if (isPoint([low, high])) return `${meanText(low, null)}${unit}`;
  const isWhole = !measure.share && [measure.min, measure.max].every(Number.isInteger) && high - low >= 2;
  const decimals = isWhole ? 0 : Math.max(0, 1 - Math.floor(Math.log10(high - low)));
  const text = (end: number): string =>
    decimals > 12 || Math.abs(end) >= 1e15 ? end.toPrecision(3) : end.toFixed(decimals);
  return `${text(low)}${unit} to ${text(high)}${unit}`;
}
