/** How many items of a sorted list are below a value. */
export function countBelow(sorted: ArrayLike<number>, value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** How many items of a sorted list do not exceed a value of 0 or more. */
export const countUpTo = (sorted: ArrayLike<number>, value: number): number =>
  countBelow(sorted, value + Math.max(value * Number.EPSILON, Number.MIN_VALUE));

/** The items of a sorted list from one value up to, but not including, another. */
export const slice = (sorted: Float64Array, from: number, to: number): Float64Array =>
  sorted.subarray(countBelow(sorted, from), countBelow(sorted, to));

/** The values that are not NaN, in rising order. It may be the list itself, so it must not be changed. */
export function sortedOf(values: Float64Array): Float64Array {
  let rising = 1;
  while (rising < values.length && values[rising - 1] <= values[rising]) rising++;
  const sorted = rising < values.length ? values.slice().sort() : values;
  // NaN is sorted last, and is below nothing.
  return sorted.subarray(0, countBelow(sorted, Infinity));
}

/** Several steps ask for the same long list in a row. */
const withoutRepeats = new WeakMap<Float64Array, Float64Array>();

/** A sorted list without its repeats. Neither list may be changed. */
export function distinct(sorted: Float64Array): Float64Array {
  const known = withoutRepeats.get(sorted);
  if (known) return known;
  const values = new Float64Array(sorted.length);
  let count = 0;
  for (let nth = 0; nth < sorted.length; nth++)
    if (nth === 0 || sorted[nth] !== sorted[nth - 1]) values[count++] = sorted[nth];
  const kept = values.subarray(0, count);
  withoutRepeats.set(sorted, kept);
  return kept;
}

/** The runs of consecutive numbers below `length` that pass a test. In a `circle`, the last run can go on into the first. */
export function runsOf(length: number, test: (nth: number) => boolean, circle = false): number[][] {
  const runs: number[][] = [];
  for (let nth = 0; nth < length; nth++) {
    if (!test(nth)) continue;
    if (nth > 0 && test(nth - 1)) runs[runs.length - 1].push(nth);
    else runs.push([nth]);
  }
  if (circle && runs.length > 1 && test(0) && test(length - 1)) runs[0].push(...(runs.pop() as number[]));
  return runs;
}

const RESOLUTIONS = [86_400_000, 3_600_000, 1_800_000, 900_000, 600_000, 300_000, 60_000, 1000];

/** The step to which some timestamps were rounded, in milliseconds. */
export function resolutionOf(times: Float64Array): number {
  return RESOLUTIONS.find((step) => times.every((time) => time % step === 0)) ?? 1;
}
