import { mean, sum } from 'simple-statistics';
import { countBelow } from '../calendar/sorted.js';
import { INSTANT } from './hours.js';
import { percentile, sortedBy, type Task, thinned } from './task.js';

/** Somebody was away if each of the others began this many tasks between two of theirs. */
const TURNS_MISSED = 8;
/** A name stands for several people, or for a machine, if this share of its tasks start while it has another. */
const SHARED_NAME = 0.1;

/** Of the tasks that begin with all at work, this share must follow another at once, as they do when there is a queue. */
const LEAST_QUEUED = 0.3;
/** One more would have been seen at work this many times, if there had been one more. */
const LEAST_EXPECTED = 20;

const MOST_PROBES = 20_000;

/** How many spans are open at the beginning of each, or of an even sample of them. */
function covering(begins: number[], ends: number[]): number[] {
  const [opened, closed] = [begins, ends].map((times) => new Float64Array(times).sort());
  return thinned(begins, MOST_PROBES).map(
    (time) => countBelow(opened, time + INSTANT) - countBelow(closed, time + INSTANT),
  );
}

const atOnce = (tasks: readonly Task[]): number[] =>
  covering(
    tasks.map(({ start }) => start),
    tasks.map(({ end }) => end),
  );

/** How many of one person's tasks start while they have another. */
function overlapsIn(tasks: readonly Task[]): number {
  let [count, busyUntil] = [0, -Infinity];
  for (const { start, end } of tasks) {
    if (Math.min(end, busyUntil) > start + INSTANT) count++;
    busyUntil = Math.max(busyUntil, end);
  }
  return count;
}

/**
 * Whether work queues when `busy` tasks are in hand, although one more in hand would then be common. Nobody else is on duty
 * in that case. `counts` is what `atOnce` gives for the tasks.
 */
function isCeiling(tasks: readonly Task[], counts: number[], busy: number, tick: number): boolean {
  const [probes, ends] = [thinned(tasks, MOST_PROBES), sortedBy(tasks, ({ end }) => end)];
  const full = probes.filter((_, nth) => counts[nth] === busy);
  const queued = full.filter(({ start }) => countBelow(ends, start + INSTANT) > countBelow(ends, start - tick));
  // With no limit, the number that a task finds in hand would have a Poisson distribution.
  const expected = (full.length * Math.max(mean(counts) - 1, queued.length / full.length)) / busy;
  const above = counts.filter((count) => count > busy).length;
  return queued.length >= LEAST_QUEUED * full.length && expected >= LEAST_EXPECTED && above < expected / 10;
}

/**
 * How many of a role are at work at a time. That is all its people, unless they take turns or come and go. `people` has
 * the tasks of each in order, and `unnamed` the tasks for which the log names nobody. `tick` is the rounding of the log's times.
 */
export function headcountOf(people: readonly (readonly Task[])[], unnamed: readonly Task[], tick: number): number {
  const named = people.flat();
  const overlaps = sum(people.map(overlapsIn));
  const most = overlaps > SHARED_NAME * named.length ? Infinity : people.length;
  const inHand = atOnce(named);
  const busy = Math.max(1, Math.min(most, percentile(inHand, 0.995)));
  const starts = sortedBy(named, ({ start }) => start);
  const turns = people.map((tasks) => tasks.map(({ start }) => countBelow(starts, start)));
  let count = busy;
  const mayBeMore = busy < people.length && !isCeiling(named, inHand, busy, tick);
  for (let round = 0; round < 3 && mayBeMore; round++) {
    // Presence is measured in the role's starts, so that nights and quiet spells do not count as absence.
    const until = turns.map((own) =>
      own.map((turn, nth) => (own[nth + 1] - turn <= TURNS_MISSED * count ? own[nth + 1] : turn + 1)),
    );
    count = Math.max(busy, Math.min(people.length, percentile(covering(turns.flat(), until.flat()), 0.75)));
  }
  return unnamed.length > 0 ? Math.max(count, percentile(atOnce([...named, ...unnamed]), 0.95)) : count;
}
