import { resolutionOf, sortedOf } from '../calendar/sorted.js';
import { withoutDistant } from '../calendar/strays.js';
import { HOUR } from '../calendar/time-unit.js';
import { InputError } from '../input/input-error.js';
import { loose } from '../input/loose.js';
import { counted, grouped, show } from '../input/show.js';
import { isMissing } from '../model/data/cells.js';
import { Columns } from '../model/data/columns.js';
import { durationsOf } from '../model/data/durations.js';
import type { RawTable } from '../model/data/raw-table.js';
import { labelsOf, Selection } from '../model/data/selection.js';
import { groupBy } from '../stats/groups.js';
import { MINUTE } from './hours.js';
import { type FoundColumns, findColumns, type LogColumns } from './log-columns.js';
import { withoutSummerTime } from './summer-time.js';
import { hoursAt, Task, type Trace } from './task.js';

const [MAX_ACTIVITIES, MAX_ROWS] = [200, 2_500_000];
export const LEAST_CASES = 5;
const FEW_CASES = 50;
/** A row is compared with this many others of its case and time. */
const MOST_PEERS = 50;

/** A log with a row for each step of each case. */
export interface ProcessLog {
  /** In the order of their first starts. */
  readonly traces: readonly Trace[];
  /** The step to which its times were rounded, in hours. */
  readonly resolution: number;
  /** What was left out of it, and what it cannot show. */
  readonly warnings: readonly string[];
}

/** Makes the task of a row. Either time can be NaN. */
type TaskOf = (row: number, start: number, end: number) => Task;

/** A column's cells. Those that differ only in letter case or spacing take the commonest spelling, and a missing one is null. */
function namesIn(columns: Columns, name: string): (string | null)[] {
  const { labels, codes } = labelsOf(columns, columns.indexOf(name));
  const [counts, keys, commonest] = [new Int32Array(labels.length), labels.map(loose), new Map<string, number>()];
  for (const code of codes) counts[code]++;
  for (const [code, key] of keys.entries())
    if (!commonest.has(key) || counts[code] > counts[commonest.get(key) as number]) commonest.set(key, code);
  const names = keys.map((key, code) =>
    isMissing(labels[code]) ? null : labels[commonest.get(key) as number].replace(/\s+/g, ' '),
  );
  return Array.from(codes, (code) => names[code]);
}

/** The rows of a case, without those that only repeat an earlier one. Those are added to `repeats`. */
function withoutRepeats(
  rows: number[],
  times: Float64Array,
  isSame: (a: number, b: number) => boolean,
  repeats: number[],
): number[] {
  const byTime = new Map<number, number[]>();
  return rows.filter((row) => {
    const peers = byTime.get(times[row]);
    if (peers?.some((other) => isSame(row, other))) {
      repeats.push(row);
      return false;
    }
    if (peers === undefined) byTime.set(times[row], [row]);
    else if (peers.length < MOST_PEERS) peers.push(row);
    return true;
  });
}

/** Pairs the starts of one activity in one case with its completions. Suspended work counts as a task of its own. */
function paired(columns: Columns, found: FoundColumns, rows: number[], times: Float64Array, taskOf: TaskOf): Task[] {
  const transitions = columns.cells(columns.indexOf(found.lifecycle as string));
  const people = found.resource === undefined ? [] : columns.cells(columns.indexOf(found.resource));
  const opens = (row: number): boolean => /^(start(ed)?|resumed?)$/i.test(transitions[row]);
  const [tasks, open]: [Task[], number[]] = [[], []];
  rows.sort((a, b) => times[a] - times[b] || Number(opens(b)) - Number(opens(a)));
  for (const row of rows) {
    const completes = /^(completed?|)$/i.test(transitions[row]);
    if (opens(row)) open.push(row);
    else if (open.length > 0 && (completes || /^(suspend(ed)?|\w+_abort)$/i.test(transitions[row]))) {
      const own = open.slice(0, 100).findIndex((other) => people[other] === people[row]);
      const [first] = open.splice(Math.max(0, own), 1);
      tasks.push(taskOf(isMissing(people[row] ?? '') ? first : row, times[first], times[row]));
    } else if (completes) tasks.push(taskOf(row, Number.NaN, times[row]));
  }
  if (rows.length === 2 && open.length === 1 && tasks.length === 1) {
    const column = columns.indexOf((found.ended ?? found.began) as string);
    const problem = `completes work that starts later, on line ${columns.table.lines[open[0]]}; correct or remove these rows`;
    throw columns.errorAt(column, rows[0], problem);
  }
  return [...tasks, ...open.map((row) => taskOf(row, times[row], Number.NaN))];
}

function limitsOf(traces: readonly Trace[], { resource, others }: FoundColumns, resolution: number): string[] {
  const some = (test: (task: Task) => boolean): boolean => traces.some((trace) => trace.some(test));
  if (!some(({ start, end }) => end > start))
    return [
      'The log has only one timestamp for each step, or the same one twice, so it cannot show how long work takes, how busy the staff are, or who waits for them. The model has no roles, and the time between steps is a delay.',
    ];
  if (resolution >= 24)
    return [
      'The log has dates with no times of day, so it cannot show how busy the staff are, or who waits for them. The model has no roles, and its times are right only to within a day.',
    ];
  if (some(({ person }) => person !== null)) return [];
  const advice =
    resource === undefined && others ? ` If one of ${others} says it, name that column with --resource.` : '';
  return [
    `The log does not say who did the work, so it cannot show roles, or waiting for staff. The model has no limit on staff, and all waiting is a delay.${advice}`,
  ];
}

export function readProcessLog(table: RawTable, given: LogColumns): ProcessLog {
  const { file } = table;
  if (table.lines.length > MAX_ROWS)
    throw new InputError(
      `it has ${grouped(table.lines.length)} rows, and discovery takes at most ${grouped(MAX_ROWS)}; export a shorter period`,
      { file },
    );
  const columns = new Columns(table, 'hours');
  const [whole, found] = [new Selection(columns), findColumns(columns, given)];
  const { began, ended } = found;
  const [starts, ends] = [began, ended].map((name) =>
    name === undefined ? new Float64Array(whole.rows.length).fill(Number.NaN) : whole.dated(name),
  );
  // This refuses an end before its start.
  if (began !== undefined && ended !== undefined) durationsOf(whole, began, ended);
  const times = starts.map((start, row) => (Number.isNaN(start) ? ends[row] : start));
  const [ids, activities] = [whole.keys(found.case, 'case'), namesIn(columns, found.activity)];
  whole.keys(found.activity, 'activity');
  const near = withoutDistant(sortedOf(new Float64Array([...times, ...ends])));
  const resolution = resolutionOf(near) / HOUR;
  const people = found.resource === undefined || resolution >= 24 ? [] : namesIn(columns, found.resource);
  const kinds = new Set(activities).size;
  if (kinds > MAX_ACTIVITIES)
    throw new InputError(
      `the column ${show(found.activity)} has ${grouped(kinds)} different activities, and the limit is ${MAX_ACTIVITIES}; if it is the wrong one, give --activity`,
      { file },
    );

  const taskOf: TaskOf = (row, start, end) => {
    const [from, isTimed] = [Number.isNaN(start) ? end : start, !Number.isNaN(start + end)];
    // On the night when clocks go back, an end can read earlier than its start.
    const to = isTimed ? Math.max(from, end) : from;
    return new Task(activities[row] as string, people[row] ?? null, hoursAt(from), hoursAt(to), isTimed);
  };
  const tasksOf = (rows: number[]): Task[] =>
    found.lifecycle === undefined
      ? rows.map((row) => taskOf(row, starts[row], ends[row]))
      : [...groupBy(rows, (row) => activities[row]).values()].flatMap((own) =>
          paired(columns, found, own, times, taskOf),
        );
  const isSound = (row: number): boolean =>
    times[row] >= near[0] && !(Math.max(times[row], ends[row] || -Infinity) > near[near.length - 1]);
  const transitions = found.lifecycle === undefined ? [] : namesIn(columns, found.lifecycle);
  // Within one minute, a person can truly do a quick step twice. They cannot do two that last at the same time.
  const isSame = (a: number, b: number): boolean =>
    (resolution < MINUTE || ends[a] > starts[a]) &&
    [starts, ends, activities, people, transitions].every((cells) => Object.is(cells[a], cells[b]));
  const repeats: number[] = [];
  const cases = Array.from(groupBy([...whole.rows], (row) => ids[row]).values(), (rows) =>
    resolution > MINUTE ? rows : withoutRepeats(rows, times, isSame, repeats),
  );
  const traces = cases
    .flatMap((rows) => (rows.every(isSound) ? [tasksOf(rows).sort((a, b) => a.start - b.start || a.end - b.end)] : []))
    .filter((trace) => trace.length > 0)
    .sort((a, b) => a[0].start - b[0].start);
  if (traces.length < LEAST_CASES)
    throw new InputError(`it has ${counted(traces.length, 'usable case')}, and discovery needs ${LEAST_CASES}`, {
      file,
    });
  const unsound = cases.filter((rows) => !rows.every(isSound));
  const warnings = limitsOf(traces, found, resolution);
  if (traces.length < FEW_CASES)
    warnings.push(
      `The log has only ${counted(traces.length, 'case')}, so its roles, hours and times are rough guesses.`,
    );
  if (repeats.length > 0)
    warnings.push(
      `Discovery leaves out ${counted(repeats.length, 'row')} with the same case, activity, person and times as an earlier row. One is on line ${table.lines[repeats[0]]}.`,
    );
  if (unsound.length > 0)
    warnings.push(
      `Discovery leaves out ${counted(unsound.length, 'case')} in which a row has no time, or one far from all the others. The first such row is on line ${table.lines[unsound[0].find((row) => !isSound(row)) as number]}.`,
    );
  const moved = resolution < 24 ? withoutSummerTime(traces) : null;
  if (moved)
    warnings.push(
      'The working day moves by an hour when the clocks change, as it does in a log in UTC. Discovery undoes that, and keeps the working hours of the last day. If the times end in Z or an offset, --zone makes them local.',
    );
  return { traces: moved ?? traces, resolution, warnings };
}
