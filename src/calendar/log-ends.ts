import { mean, median, standardDeviation } from 'simple-statistics';
import { distinct, slice } from './sorted.js';
import type { Span } from './step-function.js';
import { DAY } from './time-unit.js';

/** The lengths of a period and of a cycle, in milliseconds. The cycle is Infinity if there is none. */
export interface Cycle {
  readonly every: number;
  readonly repeat: number;
}

const NEAREST_GAPS = 10;
const MOST_CYCLES = 60;

/** How many rows other cycles have in the `length` before the time of the first row. Null if the log covers no such stretch. */
function usualBefore(instants: Float64Array, length: number, cycle: number): number | null {
  const [first, last] = [instants[0], instants[instants.length - 1]];
  let [rows, covered] = [0, 0];
  for (let nth = 1; nth <= MOST_CYCLES && first + nth * cycle - length < last; nth++) {
    const end = first + nth * cycle;
    rows += slice(instants, end - length, end).length;
    covered += Math.min(1, (last - end + length) / length);
  }
  return covered > 0 ? rows / Math.max(1, covered) : null;
}

/**
 * When a log began, given its different timestamps. That is the midnight before the first, unless rows would then be
 * missing. Failing that it is the start of the first row's period, and failing that, just before the first row.
 * `boundary` gives the last multiple of a length that is not after the first row.
 */
function beginning(instants: Float64Array, { every, repeat }: Cycle, boundary: (length: number) => number): number {
  const [first] = instants;
  const nearest = Array.from(instants.subarray(1, NEAREST_GAPS + 1), (time, nth) => time - instants[nth]);
  // A night among the gaps says nothing of how fast the rows come.
  const gaps = nearest.filter((one) => one <= 10 * median(nearest));
  const gap = gaps.length > 0 ? mean(gaps) : Infinity;
  // Chance leaves out up to 5 arrivals in a row, 99 times in 100. Evenly spaced arrivals leave out none.
  const mostMissing = 1.5 + 3.5 * (gaps.length < NEAREST_GAPS - 1 ? 1 : Math.min(1, standardDeviation(gaps) / gap));
  const usualSince = (start: number): number | null =>
    (repeat > DAY && repeat < Infinity ? usualBefore(instants, first - start, repeat) : null) ??
    usualBefore(instants, first - start, Math.min(DAY, repeat));
  const [period, day] = [boundary(Math.min(every, repeat, DAY)), boundary(Math.min(repeat, DAY))];
  if (period < first && (usualSince(period) ?? (first - period) / gap) > mostMissing)
    return Math.max(period, first - gap / 2);
  return day < period && (usualSince(day) ?? 0) <= mostMissing ? day : period;
}

/** When a log with these sorted timestamps began and ended. */
export function endsOf(times: Float64Array, cycle: Cycle): Span {
  const instants = distinct(times);
  const [first, last] = [instants[0], instants[instants.length - 1]];
  if (instants.every((time) => time % DAY === 0)) return [first, last + DAY];
  const from = beginning(instants, cycle, (length) => length * Math.floor(first / length));
  // The end is the beginning of the log's mirror image.
  const mirrored = new Float64Array(instants.length);
  for (let nth = 0; nth < mirrored.length; nth++) mirrored[nth] = -instants[mirrored.length - 1 - nth];
  return [from, -beginning(mirrored, cycle, (length) => -length * (Math.floor(last / length) + 1))];
}
