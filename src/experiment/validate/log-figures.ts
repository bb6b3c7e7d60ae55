import { mean, quantile, sum } from 'simple-statistics';
import { countBelow } from '../../calendar/sorted.js';
import { DAY, HOUR } from '../../calendar/time-unit.js';
import { midnightBefore } from '../../calendar/timestamp.js';
import { modulo, WEEKDAYS, weekdayOf } from '../../calendar/weekdays.js';
import { countWhile } from '../../log/replay.js';
import { type Case, caseOfWork, pathOf } from './cases.js';
import type { Design, Piece } from './design.js';

export type Family =
  | 'arrivals'
  | 'spread'
  | 'arrivals by hour'
  | 'arrivals by weekday'
  | 'times'
  | 'shares'
  | 'present by hour'
  | 'peak'
  | 'activities';

/** One figure of a log, or of a model's table. */
export interface LogFigure {
  readonly name: string;
  /** The figures of a family share one part of the chance of a false alarm. */
  readonly family: Family;
  /** NaN if there is none. */
  readonly value: number;
  /** The tolerance is a share of the value, or of this if the value is less. No figure near 0 could agree otherwise. */
  readonly floor: number;
  /** Its hour, or its weekday from 1. */
  readonly x?: number;
}

/** The floor of a time, as a share of the mean stay. */
const TIME_FLOOR = 0.05;
const SHARE_FLOOR = 0.2;
/** The fewest degrees of freedom for the spread between days. */
const LEAST_DEGREES = 3;

interface Day {
  readonly weekday: number;
  readonly hours: number;
  readonly arrivals: number;
  readonly peak: number;
}

/** The cases that arrive in a piece and count in it, and its counts by hour and by day. */
interface Counts {
  readonly cases: readonly Case[];
  readonly hours: readonly { hour: number; arrivals: number; present: number }[];
  readonly days: readonly Day[];
}

const average = (values: readonly number[]): number => (values.length > 0 ? mean(values as number[]) : Number.NaN);

/** The part of a case that is over by the time `cut`. Null if none is. */
function finishedBy(one: Case, cut: number): Case | null {
  if (one.end <= cut) return one;
  const work = one.work.filter(({ end }) => end <= cut);
  return work.length > 0 ? caseOfWork(work) : null;
}

function countsIn(all: readonly Case[], { since, from, until, cut }: Piece): Counts {
  const [first, last] = [since, until].map((time) => countWhile(all, ({ start }) => start < time));
  const cases = all
    .slice(first, last)
    .map((one) => finishedBy(one, cut))
    .filter((one) => one !== null);
  const [starts, ends] = (['start', 'end'] as const).map((key) =>
    new Float64Array(cases.map((one) => one[key])).sort(),
  );
  const arrivalsIn = (begin: number, end: number): number => countBelow(starts, end) - countBelow(starts, begin);
  // Times are whole milliseconds, so half of one later counts all that happens at that very time.
  const presentAt = (time: number): number => countBelow(starts, time + 0.5) - countBelow(ends, time + 0.5);
  const hours = Array.from({ length: (until - from) / HOUR }, (_, nth) => {
    const time = from + nth * HOUR;
    return { hour: modulo(time / HOUR, 24), arrivals: arrivalsIn(time, time + HOUR), present: presentAt(time) };
  });
  const days: Day[] = [];
  for (let day = midnightBefore(from); day < until; day += DAY) {
    const [begin, end] = [Math.max(from, day), Math.min(until, day + DAY)];
    const own = starts.subarray(countBelow(starts, begin), countBelow(starts, end));
    const peak = own.reduce((most, time) => Math.max(most, presentAt(time)), presentAt(begin));
    days.push({ weekday: weekdayOf(day), hours: (end - begin) / HOUR, arrivals: own.length, peak });
  }
  return { cases: cases.filter(({ start }) => start >= from), hours, days };
}

function dayFigures(all: readonly Day[], hasStays: boolean): LogFigure[] {
  const longest = all.reduce((most, { hours }) => Math.max(most, hours), 0);
  const days = all.filter(({ hours }) => hours === longest);
  const daily = average(days.map(({ arrivals }) => arrivals));
  const weekdays = WEEKDAYS.map((_, nth) =>
    days.filter(({ weekday }) => weekday === nth).map(({ arrivals }) => arrivals),
  );
  const open = weekdays.filter((counts) => counts.some(Boolean));
  const squares = open.flatMap((counts) => counts.map((count) => (count - mean(counts)) ** 2));
  const degrees = squares.length - open.length;
  const spread = degrees < LEAST_DEGREES ? Number.NaN : Math.sqrt(sum(squares) / degrees);
  const peak = average(days.map((day) => day.peak));
  return [
    { name: 'arrivals a day', family: 'arrivals', value: daily, floor: 0.01 },
    { name: 'spread of arrivals between days', family: 'spread', value: spread, floor: Math.sqrt(daily) / 10 },
    ...weekdays.map(
      (counts, nth): LogFigure => ({
        name: `arrivals on ${WEEKDAYS[nth]}`,
        family: 'arrivals by weekday',
        value: average(counts),
        floor: daily / 2,
        x: nth + 1,
      }),
    ),
    ...(hasStays ? [{ name: 'daily peak of those present', family: 'peak', value: peak, floor: 1 } as const] : []),
  ];
}

function hourFigures(hours: Counts['hours'], key: 'arrivals' | 'present'): LogFigure[] {
  const byHour = Array.from({ length: 24 }, (): number[] => []);
  for (const one of hours) byHour[one.hour].push(one[key]);
  const floor = average(hours.map((one) => one[key]));
  return byHour.map((counts, x) => ({
    name: `${key === 'present' ? 'present at' : 'arrivals in the hour from'} ${String(x).padStart(2, '0')}:00`,
    family: `${key} by hour`,
    value: average(counts),
    floor,
    x,
  }));
}

function timeFigures(name: string, times: readonly number[], unit: number, floor: number): LogFigure[] {
  const known = times.filter((time) => !Number.isNaN(time));
  const [median, p95] = known.length > 0 ? quantile(known, [0.5, 0.95]) : [Number.NaN, Number.NaN];
  return Object.entries({ mean: average(known), median, p95 }).map(([kind, value]) => ({
    name: `${name}, ${kind}`,
    family: 'times',
    value: value / unit,
    floor,
  }));
}

const shareFigure = (name: string, count: number, cases: readonly Case[]): LogFigure => ({
  name,
  family: 'shares',
  value: count / cases.length,
  floor: SHARE_FLOOR,
});

function stepFigures(cases: readonly Case[], { steps, unit }: Design, floor: number): LogFigure[] {
  const pairs = steps.slice(1).map((_, nth) => [nth, nth + 1]);
  if (steps.length > 2) pairs.push([0, steps.length - 1]);
  const reaching = (step: number): number => cases.filter(({ times }) => !Number.isNaN(times[step])).length;
  return [
    ...pairs.flatMap(([from, to]) =>
      timeFigures(
        `time from ${steps[from]} to ${steps[to]}`,
        cases.map(({ times }) => times[to] - times[from]),
        unit,
        floor,
      ),
    ),
    ...steps.slice(1).map((step, nth) => shareFigure(`share who reach ${step}`, reaching(nth + 1), cases)),
  ];
}

function activityFigures(
  cases: readonly Case[],
  { activities, paths, steps, unit }: Design,
  floor: number,
): LogFigure[] {
  const durations = new Map(activities?.map(([key]): [string, number[]] => [key, []]));
  const [others, counts] = [[] as number[], new Map<string, number>()];
  for (const one of cases) {
    const path = pathOf(one);
    counts.set(path, (counts.get(path) ?? 0) + 1);
    for (const { activity, duration } of one.work) (durations.get(activity) ?? others).push(duration / unit);
  }
  const known = (values: number[]): number[] => values.filter((value) => !Number.isNaN(value));
  const least = TIME_FLOOR * average(known([...durations.values()].flat()));
  const lists = [
    ...(activities ?? []).map(([key, name]) => [name, durations.get(key) ?? []] as const),
    ['other activities', others] as const,
  ];
  return [
    ...timeFigures(
      'cycle time',
      cases.map(({ start, end }) => end - start),
      unit,
      floor,
    ),
    ...lists.flatMap(([name, own]): LogFigure[] => [
      {
        name: `${name}, count for each case`,
        family: 'activities',
        value: own.length / cases.length,
        floor: SHARE_FLOOR,
      },
      {
        name: `${name}, mean duration`,
        family: 'activities',
        value: steps.length > 1 ? average(known(own)) : Number.NaN,
        floor: least,
      },
    ]),
    ...paths.map(([key], nth) => shareFigure(`share of path ${nth + 1}`, counts.get(key) ?? 0, cases)),
  ];
}

/** The figures of a log. `casesFor` gives the cases for each piece, in order and on the log's calendar. */
export function logFigures(design: Design, casesFor: (piece: Piece, nth: number) => readonly Case[]): LogFigure[] {
  const { activities, steps, unit, resolution, prefix } = design;
  const counts = design.pieces.map((piece, nth) => countsIn(casesFor(piece, nth), piece));
  const cases = ([] as Case[]).concat(...counts.map((one) => one.cases));
  const hours = counts.flatMap((one) => one.hours);
  const hasStays = activities !== null || steps.length > 1;
  const floor = Math.max(resolution, TIME_FLOOR * average(cases.map(({ start, end }) => end - start))) / unit;
  return [
    ...dayFigures(
      counts.flatMap(({ days }) => days),
      hasStays,
    ),
    ...(activities ? activityFigures : stepFigures)(cases, design, floor),
    ...(resolution < DAY ? hourFigures(hours, 'arrivals') : []),
    ...(resolution < DAY && hasStays ? hourFigures(hours, 'present') : []),
  ].map((figure) => ({ ...figure, name: prefix + figure.name }));
}
