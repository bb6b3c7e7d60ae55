import { countBelow } from '../calendar/sorted.js';
import { INSTANT } from './hours.js';
import { percentile, type Task } from './task.js';

/** Somebody was away if each of the others began this many tasks between two of theirs. */
const TURNS_MISSED = 8;
/** A name stands for several people, or for a machine, if this share of its tasks start while it has another. */
const SHARED_NAME = 0.1;

/** For each time, how many of the spans hold it. */
function covering(spans: readonly (readonly [number, number])[], times: readonly number[]): number[] {
  const [begins, ends] = [0, 1].map((side) => Float64Array.from(spans, (span) => span[side]).sort());
  return times.map((time) => countBelow(begins, time + INSTANT) - countBelow(ends, time + INSTANT));
}

const atOnce = (tasks: readonly Task[]): number[] =>
  covering(
    tasks.map(({ start, end }) => [start, end]),
    tasks.map(({ start }) => start),
  );

/**
 * How many of a role are at work at a time. That is all its people, unless they take turns or come and go. `people` has
 * the tasks of each in order, and `unnamed` the tasks for which the log names nobody.
 */
export function headcountOf(people: readonly (readonly Task[])[], unnamed: readonly Task[]): number {
  const named = people.flat();
  const overlaps = people.flatMap(atOnce).filter((count) => count > 1).length;
  const most = overlaps > SHARED_NAME * named.length ? Infinity : people.length;
  const busy = Math.max(1, Math.min(most, percentile(atOnce(named), 0.995)));
  const starts = Float64Array.from(named, ({ start }) => start).sort();
  const turns = people.map((tasks) => tasks.map(({ start }) => countBelow(starts, start)));
  let count = busy;
  for (let round = 0; round < 3; round++) {
    // Presence is measured in the role's starts, so that nights and quiet spells do not count as absence.
    const present = turns.flatMap((own) =>
      own.map((turn, nth): [number, number] => [
        turn,
        own[nth + 1] - turn <= TURNS_MISSED * count ? own[nth + 1] : turn + 1,
      ]),
    );
    count = Math.max(busy, Math.min(people.length, percentile(covering(present, turns.flat()), 0.75)));
  }
  return unnamed.length > 0 ? Math.max(count, percentile(atOnce([...named, ...unnamed]), 0.95)) : count;
}
