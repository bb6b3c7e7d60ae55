import { sum } from 'simple-statistics';
import { countBelow, slice } from '../calendar/sorted.js';
import type { Span } from '../calendar/step-function.js';
import type { Hours } from './hours.js';
import type { Task } from './task.js';

/** A time with no work is a holiday if this many tasks would usually have begun in it. */
const LEAST_MISSED = 20;
/** What is usual comes from this many hours on each side, since a log also goes quiet as its last cases finish. */
const NEARBY = 2 * 168;
/** Where the work never closes, it must last this many hours too. */
const SHORTEST = 20;
/** If more than this share of the open time is empty, the work comes in bursts, and no empty day is a holiday. */
const MOST_CLOSED = 0.15;

/**
 * The holidays of a log: whole shifts in which no work began or ended, though plenty usually does. Work and waits that span
 * them must not count them. The tasks are in the order of their starts.
 */
export function closuresIn(tasks: readonly Task[], hours: Hours): Span[] {
  // A machine goes on logging its instant steps through a holiday.
  const work = tasks.filter(({ start, end }) => end > start);
  if (work.length === 0) return [];
  const times = new Float64Array(work.flatMap(({ start, end }) => [start, end])).sort();
  const last = work[work.length - 1].start;
  const open = hours.between(times[0], last);
  // Each task has two times.
  const rateIn = (from: number, to: number): number =>
    slice(times, from, to).length / 2 / Math.max(SHORTEST, hours.between(from, to));
  const [isAlwaysOpen, closures] = [hours.shifts === null, [] as Span[]];
  for (let nth = 1; nth <= countBelow(times, last); nth++) {
    const [before, after] = [times[nth - 1], times[nth]];
    if (after - before < SHORTEST) continue;
    const [from, to] = isAlwaysOpen ? [before, after] : hours.wholeShiftsBetween(before, after);
    const rate = Math.min(rateIn(before - NEARBY, before), rateIn(after, Math.min(last, after + NEARBY)));
    if (rate * hours.between(from, to) >= LEAST_MISSED) closures.push([from, to]);
  }
  return sum(closures.map((span) => hours.between(...span))) <= MOST_CLOSED * open ? closures : [];
}
