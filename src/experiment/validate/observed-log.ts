import { coverageOf } from '../../calendar/coverage.js';
import { resolutionOf, sortedOf } from '../../calendar/sorted.js';
import type { Span } from '../../calendar/step-function.js';
import { DAY, HOUR } from '../../calendar/time-unit.js';
import { InputError } from '../../input/input-error.js';
import { loose } from '../../input/loose.js';
import { clip, show } from '../../input/show.js';
import { durationsOf } from '../../model/data/durations.js';
import type { Selection } from '../../model/data/selection.js';
import { clockTimes } from '../../model/data/time-column.js';
import type { Observed } from '../../model/observed.js';
import { type Case, casesOf, pathOf } from './cases.js';
import type { Design } from './design.js';

const MOST_ACTIVITIES = 40;
const MOST_PATHS = 5;

/** A log that a model is checked against. */
export interface ObservedLog {
  readonly file: string;
  readonly cases: readonly Case[];
  /** The time in which its cases arrive. */
  readonly spans: readonly Span[];
  /** The part of the design that the log alone decides. */
  readonly shape: Pick<Design, 'steps' | 'unit' | 'resolution' | 'activities' | 'paths'>;
}

function commonest(keys: readonly string[], most: number): string[] {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, most)
    .map(([key]) => key);
}

/** Reads all the rows of a file as an entry of `observed` describes them. */
export function observedLog(whole: Selection, observed: Observed): ObservedLog {
  const { columns } = whole;
  const { file } = columns.table;
  const names = Object.values(observed.times);
  const times = names.map((name) => whole.dated(name));
  const unit = columns.millisecondsInUnit(clockTimes(columns, names[0]).column, 0);
  // This refuses a row whose times are out of order.
  for (const [nth, name] of names.slice(1).entries()) durationsOf(whole, names[nth], name);
  const [ids, activities] = (['case', 'activity'] as const).map((key) =>
    observed[key] === undefined ? [] : whole.keys(observed[key], key),
  );
  const entries = Array.from(whole.rows, (row) => ({
    times: times.map((column) => column[row]),
    case: ids[row],
    activity: activities[row],
  }));
  const cases = casesOf(entries, observed.case !== undefined);
  if (cases.length === 0) throw new InputError(`no row has a time in ${show(names[0])}`, { file });
  const spellings = new Map([...new Set(activities)].reverse().map((name) => [loose(name), name]));
  const named = (key: string): string => spellings.get(key) as string;
  const keys = cases.flatMap(({ work }) => work.map(({ activity }) => activity));
  return {
    file,
    cases,
    spans: coverageOf(
      Float64Array.from(cases, ({ start }) => start),
      { every: HOUR, repeat: DAY },
    ).spans,
    shape: {
      steps: Object.keys(observed.times),
      unit,
      resolution: Math.min(...times.map((column) => resolutionOf(sortedOf(column)))),
      activities: keys.length === 0 ? null : commonest(keys, MOST_ACTIVITIES).map((key) => [key, named(key)]),
      paths: (keys.length === 0 ? [] : commonest(cases.map(pathOf), MOST_PATHS)).map((key) => [
        key,
        clip(JSON.parse(key).map(named).join(' > '), 400),
      ]),
    },
  };
}
