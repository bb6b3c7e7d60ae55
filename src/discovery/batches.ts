// Work can be saved up until set times of day, as for a courier. Each batch then makes a queue, which separate delays would not.
import { modulo } from '../calendar/weekdays.js';
import { groupBy } from '../stats/groups.js';
import { type Hours, MINUTE } from './hours.js';
import { isFirstStep, type Task, thinned } from './task.js';

const [LEAST_SEEN, MOST_SEEN] = [10, 5000];
/** A minute of the day is the time of a batch if this share of the tasks that waited for no staff begin in it. */
const LEAST_SHARE = 0.02;
/** The batches must explain this share of the tasks. */
const EXPLAINED = 0.9;

/** The first of some hours of the day that comes at or after a time. */
const nextOf = (batches: readonly number[], time: number): number =>
  time + Math.min(...batches.map((hour) => modulo(hour - time, 24)));

/**
 * The hours of the day at which an activity's work is handed over, if it always waits for the next of those. Then it gives
 * each task its `delay` and `ready`. Otherwise it returns null. `tick` is the rounding of the log's times.
 */
export function findBatches(tasks: readonly Task[], hours: Hours, tick: number): number[] | null {
  const following = tasks.filter((task) => !isFirstStep(task));
  const sample = thinned(following, MOST_SEEN);
  // Somebody was free when these began, or when the office opened for them.
  const known = sample.filter((task) => hours.busyBefore(task) <= tick);
  const minutes = groupBy(known, ({ claimed }) => Math.floor(modulo(claimed + tick / 2, 24) / MINUTE));
  const least = Math.max(LEAST_SEEN, LEAST_SHARE * known.length);
  const batches = [...minutes].flatMap(([minute, { length }]) => (length >= least ? minute * MINUTE : []));
  if (batches.length === 0) return null;
  const earlyBy = ({ enabled, claimed }: Task): number => hours.nextOpen(nextOf(batches, enabled)) - claimed;
  const waited = sample.filter((task) => earlyBy(task) <= tick);
  const punctual = known.filter((task) => Math.abs(earlyBy(task)) <= MINUTE + tick);
  const held = sample.filter(({ enabled }) => hours.between(enabled, nextOf(batches, enabled)) > 2 * (MINUTE + tick));
  if (
    Math.min(waited.length, 2 * held.length) < EXPLAINED * sample.length ||
    punctual.length < EXPLAINED * known.length
  )
    return null;
  for (const task of following) {
    task.ready = Math.min(task.claimed, nextOf(batches, task.enabled));
    task.delay = task.ready - task.enabled;
  }
  return batches.sort((a, b) => a - b);
}
