// A rate is a count over the time in which a log was kept and its service was open. The rows themselves show that time.
import { type Cycle, endsOf } from './log-ends.js';
import { countBelow, slice } from './sorted.js';
import type { Span } from './step-function.js';
import { withoutStrays } from './strays.js';
import { DAY } from './time-unit.js';
import { midnightBefore } from './timestamp.js';
import { WEEKDAYS, weekdayOf } from './weekdays.js';

/** Chance does not leave a stretch empty in which this many rows are expected. */
const SURELY_SOME = 12;
/** Days differ by more than chance, so it takes more to show that a single one was a holiday. */
const BUSY_DAY = 20;

/** The time that some rows of a log cover, in milliseconds from 1970. */
export interface Coverage {
  /** In order. */
  readonly spans: readonly Span[];
  /** Whether the user chose that time: `dates` with `between`, or `days` by the rows that `where` keeps. */
  readonly chosen?: 'dates' | 'days' | undefined;
  /** If the rows fill only a small part of it, and it is unclear over which time to count them: that part. */
  readonly doubt?: Span | undefined;
}

export const lengthOf = (spans: readonly Span[]): number => spans.reduce((sum, [from, to]) => sum + to - from, 0);

/** The parts of some spans that lie within another. */
export function clipped(spans: readonly Span[], [first, last]: Span): Span[] {
  return spans.map(([from, to]): Span => [Math.max(from, first), Math.min(to, last)]).filter(([from, to]) => from < to);
}

/** What is left of some spans without the gaps. Both lists are in order. */
export function without(spans: readonly Span[], gaps: readonly Span[]): Span[] {
  const between = [-Infinity, ...gaps.flat(), Infinity];
  const rest: Span[] = [];
  for (let [nth, at] = [0, 0]; nth < spans.length && at < between.length; ) {
    rest.push(...clipped([spans[nth]], [between[at], between[at + 1]]));
    if (spans[nth][1] < between[at + 1]) nth++;
    else at += 2;
  }
  return rest;
}

export const daySpan = (midnight: number): Span => [midnight, midnight + DAY];

/** The midnight of each day that some spans touch. */
export function daysIn(spans: readonly Span[]): number[] {
  const days = new Set<number>();
  for (const [from, to] of spans) for (let day = midnightBefore(from); day < to; day += DAY) days.add(day);
  return [...days];
}

/** The number of rows on each day that has any, by its midnight. */
function countsByDay(times: Float64Array): Map<number, number> {
  const counts = new Map<number, number>();
  for (let nth = 0; nth < times.length; ) {
    const day = midnightBefore(times[nth]);
    const end = countBelow(times, day + DAY);
    counts.set(day, end - nth);
    nth = end;
  }
  return counts;
}

/** The stretches of a week or more in which a log was not kept, and its holidays. If either is common, it is part of the log's pattern. */
function gapsIn(times: Float64Array): Span[] {
  const counts = countsByDay(times);
  const days = [...counts.keys()];
  const empty = days.slice(1).map((day, nth): Span => [days[nth] + DAY, day]);
  const long = empty.filter(([from, to]) => to - from >= 7 * DAY);
  const aDay = times.length / ((days[days.length - 1] + DAY - days[0] - lengthOf(long)) / DAY);
  const areBreaks = aDay * 7 >= 2 * SURELY_SOME && long.length <= Math.max(2, days.length / 14);
  const usual = [0, 1, 2, 3, 4, 5, 6].map((weekday) => {
    const own = days.filter((day) => weekdayOf(day) === weekday);
    return own.reduce((sum, day) => sum + (counts.get(day) as number), 0) / own.length;
  });
  const holidays = daysIn(areBreaks ? without(empty, long) : empty).filter((day) => usual[weekdayOf(day)] >= BUSY_DAY);
  const gaps = [...(areBreaks ? long : []), ...(holidays.length <= days.length / 4 ? holidays.map(daySpan) : [])];
  return gaps.sort(([a], [b]) => a - b);
}

/** The time that a whole log covers. Its timestamps are sorted, here and below. */
export function coverageOf(all: Float64Array, cycle: Cycle): Coverage {
  const times = withoutStrays(all);
  return { spans: times.length === 0 ? [] : without([endsOf(times, cycle)], gapsIn(times)) };
}

/** The time that is covered between two instants, either of which can be infinite. */
export function coverageBetween({ spans, chosen }: Coverage, [from, to]: Span): Coverage {
  const whole: Span = [from > -Infinity ? from : spans[0]?.[0], to < Infinity ? to : spans[spans.length - 1]?.[1]];
  return { spans: clipped(chosen === 'dates' ? spans : [whole], [from, to]), chosen: 'dates' };
}

/** Whether the rows that were kept are whole days of a log, as a quarter or all its Saturdays are, and not a kind of row. */
function areWholeDays(all: Float64Array, kept: Float64Array): boolean {
  const inside = slice(all, kept[0], kept[kept.length - 1] + 1);
  const sharing = [...countsByDay(kept).keys()].reduce((sum, day) => sum + slice(inside, ...daySpan(day)).length, 0);
  if (sharing > 1.02 * kept.length) return false;
  // In a sparse log, any kind of row has days to itself. The runs test (Wald and Wolfowitz) tells that from a choice of days.
  let [runs, next, wasKept] = [0, 0, kept[0] !== all[0]];
  for (const time of all) {
    const isKept = time === kept[next];
    runs += Number(isKept !== wasKept);
    next += Number(isKept);
    wasKept = isKept;
  }
  const changes = (2 * kept.length * (all.length - kept.length)) / all.length;
  return runs < changes + 1 - 3.5 * Math.sqrt((changes * (changes - 1)) / (all.length - 1));
}

/** The time that the rows cover which `where` has `kept`, given what `all` the rows before it covered. */
export function coverageOfKept(before: Coverage, all: Float64Array, kept: Float64Array, cycle: Cycle): Coverage {
  const { spans, chosen } = before;
  if (kept.length === 0 || kept.length === all.length || spans.length === 0) return before;
  const own = withoutStrays(kept);
  const ends = endsOf(own, cycle);
  if (areWholeDays(all, kept)) {
    const ownDays = countsByDay(kept);
    const others = [...countsByDay(all).keys()].filter((day) => !ownDays.has(day));
    return { spans: without(clipped(spans, ends), others.map(daySpan)), chosen: 'days' };
  }
  if (chosen === 'dates') return before;
  // Only a few rows went, and those may have been what stretched the log.
  if (kept.length >= 0.9 * all.length && !chosen) return coverageOf(kept, cycle);
  // A kind of row can begin late or end early, as the first step of a process ends before its log does.
  const [first, last] = [midnightBefore(own[0]), midnightBefore(own[own.length - 1]) + DAY];
  const share = (own.length - 1) / (slice(all, first, last).length - 1);
  const isBeyond = (from: number, to: number): boolean =>
    own.length >= SURELY_SOME && share * slice(all, from, to).length >= 2 * SURELY_SOME && to - from >= 7 * DAY;
  const [start, end] = [spans[0][0], spans[spans.length - 1][1]];
  const part = clipped(spans, [isBeyond(start, first) ? ends[0] : start, isBeyond(last, end) ? ends[1] : end]);
  return lengthOf(part) >= (2 / 3) * lengthOf(spans) ? { ...before, spans: part } : { ...before, doubt: [first, last] };
}

/** The weekdays on which a service is shut: those on which its log has next to no rows, though it surely would have had some. */
export function shutWeekdays(times: Float64Array, spans: readonly Span[]): number[] {
  const whole = daysIn(spans).filter((day) => day >= spans[0][0] && day + DAY <= spans[spans.length - 1][1]);
  const days = whole.map((day) => ({ weekday: weekdayOf(day), rows: slice(times, ...daySpan(day)).length }));
  const totals = WEEKDAYS.map((_, weekday) => {
    const own = days.filter((day) => day.weekday === weekday);
    return { days: own.length, rows: own.reduce((sum, { rows }) => sum + rows, 0) };
  });
  const open = totals.filter(({ rows }) => rows > 0);
  const aDay = open.reduce((sum, { rows }) => sum + rows, 0) / open.reduce((sum, one) => sum + one.days, 0);
  return [...totals.keys()].filter((weekday) => isShut(totals[weekday].rows, aDay * totals[weekday].days));
}

/** Whether a stretch of a log has so few of the rows that were expected that the service was shut. */
export const isShut = (rows: number, expected: number): boolean => expected >= SURELY_SOME && rows <= expected / 100;
