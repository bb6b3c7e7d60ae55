import { sum } from 'simple-statistics';
import { countBelow, slice } from '../calendar/sorted.js';
import type { Span } from '../calendar/step-function.js';
import type { Hours } from './hours.js';
import type { Task } from './task.js';

/** A time with no work is a holiday if this many tasks would usually have begun in it. */
const LEAST_MISSED = 20;
/** What is usual comes from this many hours on each side, since a log also goes quiet as its last cases finish. */
const NEARBY = 2 * 168;
/** A rate is counted over at least this many open hours. */
const LEAST_SEEN = 4;
/** Where the work never closes, it must last this many hours too. */
const SHORTEST = 20;
/** If more spells than this are empty, and more than this share of the open time, the work comes in bursts, and has no holidays. */
const [FEW_SPELLS, MOST_CLOSED] = [4, 0.15];
const NEAR_WEEKS = [-1, 1, -2, 2, -3, 3, -4, 4, -5, 5];

/**
 * The holidays of a log: whole shifts in which no work began or ended, though plenty usually does. Work and waits that span
 * them must not count them. The tasks are in the order of their starts.
 */
export function closuresIn(tasks: readonly Task[], hours: Hours): Span[] {
  // A machine goes on logging its instant steps through a holiday.
  const work = tasks.filter(({ start, end }) => end > start);
  if (work.length === 0) return [];
  const times = new Float64Array(work.map(({ start }) => start).concat(work.map(({ end }) => end))).sort();
  const last = work[work.length - 1].start;
  const open = hours.between(times[0], last);
  // Each task has two times.
  const rateIn = (from: number, to: number): number =>
    slice(times, from, to).length / 2 / Math.max(LEAST_SEEN, hours.between(from, to));
  const [isAlwaysOpen, closures] = [hours.shifts === null, [] as Span[]];
  for (let nth = 1, end = countBelow(times, last); nth <= end; nth++) {
    const [before, after] = [times[nth - 1], times[nth]];
    if (after - before < SHORTEST) continue;
    const [from, to] = isAlwaysOpen ? [before, after] : hours.wholeShiftsBetween(before, after);
    const rate = Math.min(
      rateIn(Math.max(times[0], before - NEARBY), before),
      rateIn(after, Math.min(last, after + NEARBY)),
    );
    if (rate * hours.between(from, to) >= LEAST_MISSED) closures.push([from, to]);
  }
  const closed = sum(closures.map((span) => hours.between(...span)));
  return closures.length > FEW_SPELLS && closed > MOST_CLOSED * open ? [] : closures;
}

/**
 * Some sorted arrivals as they would have been without the holidays. Each holiday, and the rush of the day after it, takes
 * the arrivals of the nearest week that had neither, and is at the same place in any `cycle` of so many weeks.
 */
export function withoutHolidays(times: Float64Array, closures: readonly Span[], cycle: number): Float64Array {
  const [first, last] = [times[0], times[times.length - 1]];
  const spans: [number, number][] = [];
  for (const [from, to] of closures) {
    const before = spans.at(-1);
    if (before && from <= before[1]) before[1] = to + 24;
    else spans.push([from, to + 24]);
  }
  const isUsual = (from: number, to: number): boolean =>
    from >= first && to <= last && spans.every((span) => span[1] <= from || span[0] >= to);
  const patches = spans.flatMap(([begin, end]) => {
    const [from, to] = [Math.max(first, begin), Math.min(last, end)];
    const shift = NEAR_WEEKS.map((weeks) => 168 * cycle * weeks).find((hours) => isUsual(from + hours, to + hours));
    return shift === undefined || from >= to ? [] : [{ from, to, shift }];
  });
  const kept = times.filter((time) => !patches.some(({ from, to }) => time >= from && time < to));
  const copies = patches.flatMap(({ from, to, shift }) =>
    [...slice(times, from + shift, to + shift)].map((time) => time - shift),
  );
  return new Float64Array([...kept, ...copies]).sort();
}
