import { sum } from 'simple-statistics';
import { clipped, daySpan, daysIn, lengthOf, shutWeekdays } from '../../calendar/coverage.js';
import { isDated } from '../../calendar/dates.js';
import { sortedOf } from '../../calendar/sorted.js';
import { DAY, HOUR, WEEK } from '../../calendar/time-unit.js';
import { midnightBefore } from '../../calendar/timestamp.js';
import { weekdayOf } from '../../calendar/weekdays.js';
import { InputError } from '../../input/input-error.js';
import { loose } from '../../input/loose.js';
import { show } from '../../input/show.js';
import type { Draws } from '../../random/draws.js';
import { coverageIn } from './arrival-log.js';
import { type Columns, outcome } from './columns.js';
import type { SampleSize } from './sample.js';
import { Selection } from './selection.js';
import { clockTimes } from './time-column.js';
import { columnsOf } from './timestamps.js';

/** From two working weeks on, a day is drawn from the days that share its weekday. */
const LEAST_FOR_WEEKDAYS = 12;

/** Where busy days come in spells, days are drawn in blocks of at most this many weeks, and in at least this many blocks. */
const [LONGEST_BLOCK, LEAST_BLOCKS] = [4, 6];

const NO_GROUP = 'does not say which group its row is in';

const hasDates = (columns: Columns, column: number): boolean => columns.sample(column, isDated) !== undefined;

function isByDay(columns: Columns, name: string | undefined): name is string {
  if (name === undefined) return false;
  const column = columns.indexOf(name);
  return columnsOf(columns, 'times').includes(column)
    ? clockTimes(columns, name).days === 'dates'
    : hasDates(columns, column);
}

/** The days of a log, each by its midnight. */
interface Days {
  /** The rows of each day that has any. */
  readonly rows: ReadonlyMap<number, readonly number[]>;
  /** The days that it covers from midnight to midnight, some of which may have no rows. Only these are drawn. */
  readonly whole: readonly number[];
  /** For each of those, the days that can stand in for it. */
  readonly peers: ReadonlyMap<number, readonly number[]>;
}

function daysOf(selection: Selection, name: string): Days {
  return selection.memo.get(`days ${name}`, () => {
    const { columns } = selection;
    const { clock, column } = clockTimes(columns, name);
    const rows = new Map<number, number[]>();
    for (const row of selection.rows) {
      if (Number.isNaN(clock[row])) throw columns.errorAt(column, row, NO_GROUP);
      if (!rows.get(midnightBefore(clock[row]))?.push(row)) rows.set(midnightBefore(clock[row]), [row]);
    }
    const { spans } = coverageIn(selection, name, { every: HOUR, repeat: DAY });
    const whole = daysIn(spans).filter((day) => lengthOf(clipped(spans, daySpan(day))) === DAY);
    const shut = shutWeekdays(sortedOf(selection.instants(name).values), spans);
    const stratumOf = (day: number): number =>
      whole.length >= LEAST_FOR_WEEKDAYS || shut.includes(weekdayOf(day)) ? weekdayOf(day) : 7;
    const strata = Array.from({ length: 8 }, (_, nth) => whole.filter((day) => stratumOf(day) === nth));
    return { rows, whole, peers: new Map(whole.map((day) => [day, strata[stratumOf(day)]])) };
  });
}

/** Rows with the same value in the column are a group. Without a column, each row is. */
function groupsOf(columns: Columns, name: string | undefined): readonly (readonly number[])[] {
  return columns.memo.get(`groups ${name}`, () => {
    if (name === undefined) return Array.from(columns.table.lines.keys(), (row) => [row]);
    const [column, groups] = [columns.indexOf(name), new Map<string, number[]>()];
    for (const [row, key] of columns.cells(column).map(loose).entries()) {
      if (key === '') throw columns.errorAt(column, row, NO_GROUP);
      if (!groups.get(key)?.push(row)) groups.set(key, [row]);
    }
    return [...groups.values()];
  });
}

/**
 * The column by whose days a table is drawn if none is named: the first of those that the model `reads` which dates every
 * row, or else the one that has the most rows to a day. Undefined if there is none, or the log covers under two days.
 */
export function usualDayColumn(columns: Columns, reads: readonly string[]): string | undefined {
  const { names, lines } = columns.table;
  const daysBy = (name: string): number => {
    const days = outcome(() => (isByDay(columns, name) ? daysOf(new Selection(columns), name).whole.length : 0));
    return days instanceof InputError ? 0 : days;
  };
  const read = reads.find((name) => daysBy(name) > 0);
  if (read !== undefined) return daysBy(read) > 1 ? read : undefined;
  const dated = columnsOf(columns, 'timestamps', 'dates').map((column) => ({
    name: names[column],
    days: daysBy(names[column]),
  }));
  return dated.filter(({ days }) => days > 1 && days <= lines.length).sort((a, b) => a.days - b.days)[0]?.name;
}

export function sampleSizeOf(columns: Columns, name: string | undefined): SampleSize {
  const days = isByDay(columns, name) ? daysOf(new Selection(columns), name) : null;
  const groups = (days?.whole ?? groupsOf(columns, name)).length;
  if (groups < 2) {
    const one = name === undefined ? 'row' : days ? 'whole day' : `value of ${show(name)}`;
    throw new InputError(`it cannot be resampled, since it has at most one ${one}`, { file: columns.table.file });
  }
  const filled = days ? days.whole.filter((day) => days.rows.has(day)).length : groups;
  return { groups, filled, isByDay: days !== null, strata: days ? new Set(days.peers.values()).size : 1 };
}

/** What a sample of days must keep, beyond the weekdays: a cycle of some weeks, and spells of busy days. */
export interface Rhythm {
  readonly weeks: number;
  readonly hasSpells: boolean;
}

/** Gives the part of one bootstrap sample that comes from some rows of a table. */
export type Sampler = (selection: Selection, rhythmOf?: () => Rhythm) => Selection;

/** Makes that part afresh. */
type Draw = (selection: Selection, rhythm: Rhythm) => Selection;

const WEEKLY: Rhythm = { weeks: 1, hasSpells: false };

/**
 * Each day takes the rows of a day that is drawn for it, with their timestamps moved to its own date. Rows that were
 * chosen by their dates draw only from those dates.
 */
function daySampler(whole: Selection, name: string, random: Draws): Draw {
  const draws = new Map(daysOf(whole, name).whole.map((day) => [day, random.next()]));
  const pick = <Item>(items: readonly Item[], day: number): Item => {
    if (!draws.has(day)) draws.set(day, random.next());
    return items[Math.floor((draws.get(day) as number) * items.length)];
  };
  return (selection, { weeks: wanted, hasSpells }) => {
    const { rows, peers, whole: covered } = daysOf(selection, name);
    const length = (covered[covered.length - 1] + DAY - covered[0]) / WEEK;
    // With one cycle, each day could be drawn only from itself.
    const weeks = length >= 2 * wanted ? wanted : 1;
    const cycles = Array.from({ length: Math.floor(length / weeks) }, (_, nth) => nth);
    const blockDays = 7 * Math.max(1, Math.min(LONGEST_BLOCK, Math.floor(length / LEAST_BLOCKS)));
    /** The day that lies as many cycles further on, round the end of the log, as the others of its block do. */
    const inBlock = (day: number): number => {
      const nth = (day - covered[0]) / DAY;
      const shift = pick(cycles, day - (nth % blockDays) * DAY);
      return covered[0] + ((nth + 7 * weeks * shift) % (7 * weeks * cycles.length)) * DAY;
    };
    const drawn = [...new Set([...covered, ...rows.keys()])]
      .sort((a, b) => a - b)
      .map((day) => {
        const all = peers.get(day) ?? [day];
        const others = weeks > 1 ? all.filter((other) => (other - day) % (weeks * WEEK) === 0) : all;
        const source = hasSpells && peers.has(day) && peers.has(inBlock(day)) ? inBlock(day) : pick(others, day);
        return { rows: rows.get(source) ?? [], shift: day - source };
      });
    const all = new Int32Array(sum(drawn.map((day) => day.rows.length)));
    const shifts = new Float64Array(all.length);
    let filled = 0;
    for (const day of drawn) {
      all.set(day.rows, filled);
      shifts.fill(day.shift, filled, filled + day.rows.length);
      filled += day.rows.length;
    }
    return new Selection(selection.columns, all, { drawnFrom: selection, shifts });
  };
}

function groupSampler({ columns }: Selection, name: string | undefined, random: Draws): Draw {
  const groups = groupsOf(columns, name);
  // In a log of events, the number of rows is itself a matter of chance, and an arrival rate depends on it.
  const isLog = name === undefined && columns.table.names.some((_, column) => hasDates(columns, column));
  const length = isLog ? Math.max(1, random.poisson({ mean: groups.length }).sample()) : groups.length;
  const drawn = [...Int32Array.from({ length }, () => Math.floor(random.next() * groups.length)).sort()];
  const rows = Int32Array.from(drawn.flatMap((group) => groups[group]));
  return (selection) => {
    const isChosen = new Uint8Array(columns.table.lines.length);
    for (const row of selection.rows) isChosen[row] = 1;
    return new Selection(
      columns,
      rows.filter((row) => isChosen[row]),
      { drawnFrom: selection },
    );
  };
}

/** A bootstrap sample of a whole table: its rows, the groups of a column, or its days, drawn with replacement. */
export function samplerOf(whole: Selection, name: string | undefined, random: Draws): Sampler {
  const draw = isByDay(whole.columns, name) ? daySampler(whole, name, random) : groupSampler(whole, name, random);
  const drawn = new WeakMap<Selection, Map<string, Selection>>();
  return (selection, rhythmOf) => {
    const rhythm = rhythmOf?.() ?? WEEKLY;
    const [own, key] = [drawn.get(selection) ?? new Map<string, Selection>(), JSON.stringify(rhythm)];
    if (!own.has(key)) drawn.set(selection, own.set(key, draw(selection, rhythm)));
    return own.get(key) as Selection;
  };
}
