import { fromHighWord, highWord } from '../random/portable-math.js';

/** A frequency table: distinct values in rising order, and how often each occurred. */
export interface Frequencies {
  readonly values: ArrayLike<number>;
  readonly counts: ArrayLike<number>;
}

/** A frequency table as plain data, which can be stored and sent. */
export interface FrequencyTable extends Frequencies {
  readonly values: readonly number[];
  readonly counts: readonly number[];
}

/** A value and how often it occurred. */
export type ValueCount = readonly [value: number, count: number];

/** The most that a quantile of a table from `tabulate` can be off, given the range of the values. */
export function roundingAt(value: number, range: number): number {
  return Math.min(Math.abs(value), 4 * range) / 256;
}

/**
 * The table of some entries, which must be in rising order. To keep it short, each value is rounded to 8 significant bits.
 * Values that are close together and far from 0, such as fill weights, are rounded to 8 bits of their range.
 */
export function tabulate(entries: readonly ValueCount[]): FrequencyTable {
  const [values, counts]: number[][] = [[], []];
  const range = entries.length > 0 ? entries[entries.length - 1][0] - entries[0][0] : 0;
  for (const [exact, count] of entries) {
    const step = powerOfTwoBelow(Math.min(Math.abs(exact), range)) / 128;
    const value = step > 0 ? Math.round(exact / step) * step : exact;
    if (value === values.at(-1)) counts[counts.length - 1] += count;
    else counts[values.push(value) - 1] = count;
  }
  return { values, counts };
}

const powerOfTwoBelow = (value: number): number => fromHighWord(highWord(value) & 0x7ff00000);

/** One table with the counts of both. */
export function merged(a: Frequencies, b: Frequencies): Frequencies {
  const most = a.values.length + b.values.length;
  const [values, counts] = [new Float64Array(most), new Float64Array(most)];
  let size = 0;
  for (let inA = 0, inB = 0; inA + inB < most; size++) {
    const nextOfA = inA < a.values.length ? a.values[inA] : Infinity;
    const nextOfB = inB < b.values.length ? b.values[inB] : Infinity;
    values[size] = Math.min(nextOfA, nextOfB);
    if (nextOfA <= nextOfB) counts[size] += a.counts[inA++];
    if (nextOfB <= nextOfA) counts[size] += b.counts[inB++];
  }
  return { values: values.slice(0, size), counts: counts.slice(0, size) };
}

/** How many of the values are `limit` or less. */
export function countUpTo({ values, counts }: Frequencies, limit: number): number {
  let count = 0;
  for (let nth = 0; nth < values.length && values[nth] <= limit; nth++) count += counts[nth];
  return count;
}

/** The value a share `p` of the way through the sorted values, interpolated between the two nearest. */
export function quantileOf(table: Frequencies, p: number): number {
  const position = Math.max(0, Math.min(1, p)) * (countUpTo(table, Infinity) - 1);
  const [low, high] = [Math.floor(position), Math.ceil(position)].map((rank) => {
    let nth = 0;
    for (let seen = table.counts[0]; seen <= rank; seen += table.counts[nth]) nth++;
    return table.values[nth];
  });
  return low + (position % 1) * (high - low);
}
