import { sortedOf } from '../../calendar/sorted.js';
import { areClose, withoutDistant, withoutPlaceholders } from '../../calendar/strays.js';
import { midnightBefore } from '../../calendar/timestamp.js';
import { clashOfOffsets, offsetsOf } from '../../calendar/zones.js';
import { refuse } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { show } from '../../input/show.js';
import { isMissing } from './cells.js';
import { type Columns, outcome } from './columns.js';
import { withDays } from './days.js';
import { optionText } from './options.js';
import { columnsOf, type Timestamps, timestampsIn, whyNoTimestamp } from './timestamps.js';

/** A column of timestamps by its name, or a column of days and one of times. */
export type TimeColumn = string | readonly [date: string, time: string];

/** Why a row has no value: the column of the cell to blame, what is wrong with it, and whether that makes it a missing value. */
export type Fault = readonly [column: number, problem: string, isMissing: boolean];

/** A column's timestamps as a model gets them: with their days, by the clock of the file's zone, and without placeholders. */
export interface ReadTimes extends Timestamps {
  readonly column: number;
  /** Those of the whole file, in order. */
  readonly sorted: Float64Array;
  faultIn(row: number): Fault;
}

function inZone(stamps: Timestamps, zone: string | undefined): Timestamps {
  const { clock, offsets } = stamps;
  if (zone === undefined || offsets === null) return stamps;
  const offsetAt = offsetsOf(zone);
  const local = offsets.map((offset, row) =>
    Number.isNaN(offset + clock[row]) ? offset : offsetAt(clock[row] - offset),
  );
  return { ...stamps, clock: clock.map((time, row) => time + (local[row] - offsets[row] || 0)), offsets: local };
}

/** The indexes of the column of times that a name gives, and of its column of days if it gives that too. */
export function indexesOf(columns: Columns, name: TimeColumn): [column: number, days?: number] {
  if (!Array.isArray(name)) return [columns.indexOf(name as string)];
  if (name.length !== 2)
    refuse('a column of timestamps', 'a name, or a list of two names: that of the dates and that of the times', name);
  return [columns.indexOf(name[1]), columns.indexOf(name[0])];
}

/** The times, with NaN for each that lies outside the range of a sorted list. */
function within(times: Float64Array, sorted: Float64Array): Float64Array {
  const [first, last] = [sorted[0], sorted[sorted.length - 1]];
  return times.map((time) => (time >= first && time <= last ? time : Number.NaN));
}

/** With `daysToo` false, a column of times of day is left without its days. */
export function readTimes(columns: Columns, [column, days]: ReturnType<typeof indexesOf>, daysToo = true): ReadTimes {
  if (daysToo && days === undefined) columns.watched?.timed.add(columns.table.names[column]);
  return columns.memo.get(`read ${column} ${days} ${daysToo}`, () => {
    const own = timestampsIn(columns, column);
    const stamps = inZone(daysToo ? withDays(columns, column, days) : own, columns.table.options.zone);
    // A duration needs no order, so the sorting waits until it is needed.
    const sorted = (): Float64Array =>
      columns.memo.get(`sorted ${column} ${days} ${daysToo}`, () => withoutPlaceholders(sortedOf(stamps.clock)));
    const clock = areClose(stamps.clock) ? stamps.clock : within(stamps.clock, sorted());
    const faultIn = (row: number): Fault => {
      const faulty = Number.isNaN(own.clock[row]) ? column : (stamps.dayColumn ?? column);
      const cell = columns.cells(faulty)[row];
      if (Number.isNaN(stamps.clock[row])) return [faulty, whyNoTimestamp(cell), isMissing(cell)];
      return [faulty, 'lies decades from the other dates, and so stands for a missing one', true];
    };
    return {
      ...stamps,
      clock,
      column,
      faultIn,
      get sorted() {
        return sorted();
      },
    };
  });
}

/** `readTimes`, for timestamps that must all be on one clock. Only a duration can do without that. */
export function clockTimes(columns: Columns, name: TimeColumn): ReadTimes {
  const indexes = indexesOf(columns, name);
  return columns.memo.get(`clock ${indexes}`, () => {
    const times = readTimes(columns, indexes);
    const { clock, offsets, column } = times;
    const clash = offsets && columns.table.options.zone === undefined ? clashOfOffsets(clock, offsets) : null;
    if (clash === null) return times;
    const [first, second] = clash.sort((a, b) => a - b);
    const other = `${show(columns.cells(column)[first])} on line ${columns.table.lines[first]}`;
    const advice = `say by which clock to read them, with ${optionText('zone', 'Europe/Paris', 'UTC')}`;
    throw columns.errorAt(column, second, `is in another time zone than ${other}; ${advice}`);
  });
}

/** How far the clock of a column is ahead of UTC at an instant: by the file's zone, or else as its nearest row says. NaN if nothing does. */
export function offsetOfColumn(columns: Columns, name: TimeColumn, utc: number): number {
  const { zone } = columns.table.options;
  return columns.memo.get(`offset ${JSON.stringify(name)} ${utc}`, () => {
    if (zone !== undefined) return offsetsOf(zone)(utc);
    const { clock, offsets } = clockTimes(columns, name);
    let [nearest, least] = [Number.NaN, Infinity];
    offsets?.forEach((offset, row) => {
      const gap = Math.abs(clock[row] - offset - utc);
      if (gap < least) [nearest, least] = [offset, gap];
    });
    return nearest;
  });
}

/** The first day of each column that has timestamps, or failing those, of each that has dates. */
export function firstDaysIn(columns: Columns): number[] {
  return columns.shared('first days', undefined, () => {
    const timed = columnsOf(columns, 'timestamps');
    return (timed.length > 0 ? timed : columnsOf(columns, 'dates')).flatMap((column) => {
      const times = outcome(() => timestampsIn(columns, column));
      const sorted = times instanceof InputError ? [] : withoutDistant(withoutPlaceholders(sortedOf(times.clock)));
      return sorted.length === 0 ? [] : midnightBefore(sorted[0]);
    });
  });
}
