import { countUpTo } from '../calendar/sorted.js';
import { log } from '../random/portable-math.js';
import { evenShare } from './even-share.js';

/** The tail beyond all the lengths ends at the same rate as this share of the longest finished ones. */
const TAIL = 0.1;

/**
 * Likely whole lengths for things that have lasted `ages` and are not over, given the lengths of some that are `finished`.
 * From the oldest down, each takes a length from among the longer ones. That is Efron's redistribution to the right, so all
 * the lengths together follow the Kaplan-Meier estimate. One that is older than all gets an exponential tail.
 */
export function completed(finished: Float64Array, ages: readonly number[]): number[] {
  const sorted = finished.toSorted();
  const from = sorted[Math.max(0, Math.ceil((1 - TAIL) * sorted.length) - 2)];
  const beyond = [...sorted, ...ages].reduce((total, length) => total + Math.max(0, length - from), 0);
  const tail = beyond / Math.max(1, sorted.length - countUpTo(sorted, from));
  const [lengths, given] = [ages.map(() => 0), [] as number[]];
  for (const index of [...ages.keys()].sort((a, b) => ages[b] - ages[a])) {
    const [age, share] = [ages[index], evenShare(given.length)];
    const longer = sorted.length - countUpTo(sorted, age);
    // Every length that has been given is longer than this age, since it went to an older one.
    const pick = Math.floor(share * (longer + given.length));
    if (longer === 0) lengths[index] = age - tail * log(share || 0.5);
    else lengths[index] = pick < longer ? sorted[sorted.length - 1 - pick] : given[pick - longer];
    given.push(lengths[index]);
  }
  return lengths;
}
