import { InputError } from '../../input/input-error.js';
import { show } from '../../input/show.js';
import type { Draws } from '../../random/draws.js';
import { isDated, loose } from './cells.js';
import type { Columns } from './columns.js';
import type { SampleSize } from './sample.js';
import { Selection } from './selection.js';
import { DAY, earliest, latest, timestampsOf } from './timestamps.js';

const WEEK = 7;
/** From two working weeks on, a day is drawn from the days that share its weekday. */
const LEAST_FOR_WEEKDAYS = 12;

/** The rows of a table in groups. Days are all those from the first to the last, in order, so some may have no rows. */
interface Groups {
  readonly rows: readonly (readonly number[])[];
  readonly isByDay: boolean;
  /** A group is replaced by one that lies a multiple of this many groups from it. */
  readonly strata: number;
}

const NO_GROUP = 'does not say which group its row is in';

function byDay(columns: Columns, column: number): number[][] {
  const { clock } = timestampsOf(columns, column, undefined);
  const undated = clock.findIndex(Number.isNaN);
  if (undated >= 0) throw columns.errorAt(column, undated, NO_GROUP);
  const [first, last] = [earliest(clock), latest(clock)].map((time) => Math.floor(time / DAY));
  const days = Array.from({ length: last - first + 1 }, (): number[] => []);
  for (const [row, time] of clock.entries()) days[Math.floor(time / DAY) - first].push(row);
  return days;
}

function byValue(columns: Columns, column: number): number[][] {
  const groups = new Map<string, number[]>();
  for (const [row, key] of columns.cells(column).map(loose).entries()) {
    if (key === '') throw columns.errorAt(column, row, NO_GROUP);
    if (!groups.get(key)?.push(row)) groups.set(key, [row]);
  }
  return [...groups.values()];
}

const hasDates = (columns: Columns, column: number): boolean => columns.sample(column, isDated) !== undefined;

/** Rows with the same value in the column are a group, or for a column of dates, those of one day. Without a column, each row is. */
function groupsOf(columns: Columns, name: string | undefined): Groups {
  return columns.memo.get(`groups ${name}`, () => {
    const { lines, file } = columns.table;
    const column = name === undefined ? null : columns.indexOf(name);
    const isByDay = column !== null && hasDates(columns, column);
    const rows =
      column === null ? Array.from(lines.keys(), (row) => [row]) : (isByDay ? byDay : byValue)(columns, column);
    if (rows.length < 2)
      throw new InputError(
        `it cannot be resampled, since it has only one ${name === undefined ? 'row' : isByDay ? 'day' : `value of ${show(name)}`}`,
        { file },
      );
    return { rows, isByDay, strata: isByDay && rows.length >= LEAST_FOR_WEEKDAYS ? WEEK : 1 };
  });
}

export function sampleSizeOf(columns: Columns, name: string | undefined): SampleSize {
  const { rows, isByDay, strata } = groupsOf(columns, name);
  return { groups: rows.length, filled: rows.filter(({ length }) => length > 0).length, isByDay, strata };
}

/** Each day takes the rows of a day that is drawn for it, with their timestamps moved to its own date. */
function drawDays(columns: Columns, { rows, strata }: Groups, random: Draws): Selection {
  const drawn = rows.map((_, day) => {
    const first = day % strata;
    return first + strata * Math.floor(random.next() * Math.ceil((rows.length - first) / strata));
  });
  const shifts = drawn.flatMap((source, day) => rows[source].map(() => (day - source) * DAY));
  return new Selection(columns, Int32Array.from(drawn.flatMap((source) => rows[source])), shifts);
}

/** A bootstrap sample of a table: its groups, drawn with replacement. */
export function resampled(columns: Columns, name: string | undefined, random: Draws): Selection {
  const groups = groupsOf(columns, name);
  if (groups.isByDay) return drawDays(columns, groups, random);
  const { rows } = groups;
  // In a log of events, the number of rows is itself a matter of chance, and an arrival rate depends on it.
  const isLog = name === undefined && columns.table.names.some((_, column) => hasDates(columns, column));
  const length = isLog ? Math.max(1, random.poisson({ mean: rows.length }).sample()) : rows.length;
  const drawn = [...Int32Array.from({ length }, () => Math.floor(random.next() * rows.length)).sort()];
  return new Selection(columns, Int32Array.from(drawn.flatMap((group) => rows[group])));
}
