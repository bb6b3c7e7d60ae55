import { type Anchor, Calendar } from '../../calendar/calendar.js';
import { coverageOf } from '../../calendar/coverage.js';
import { currentCalendar, makeLatest, runningCalendar } from '../../calendar/current.js';
import { withoutDistant } from '../../calendar/strays.js';
import { DAY, HOUR } from '../../calendar/time-unit.js';
import type { DatedColumn } from '../../calendar/time-zero.js';
import { instantOf, midnightBefore, type OffsetAt } from '../../calendar/timestamp.js';
import { weekdayOf } from '../../calendar/weekdays.js';
import { offsetsOf } from '../../calendar/zones.js';
import { InputError } from '../../input/input-error.js';
import { type Columns, outcome } from './columns.js';
import type { RawTable } from './raw-table.js';
import type { ReadTimes } from './time-column.js';

/** The offsets from UTC of a file's option `zone`, if it has that. */
export const offsetsIn = ({ options: { zone } }: RawTable): OffsetAt | undefined =>
  zone === undefined ? undefined : offsetsOf(zone);

/** The time 0 that a file's option `start` gives it, or null. */
export function startOf(table: RawTable): number | null {
  const { file, options } = table;
  const { start, dates } = options;
  const instant = outcome(() =>
    start === undefined ? null : instantOf('the option start', start, dates || undefined, offsetsIn(table)),
  );
  if (instant instanceof InputError) throw new InputError(instant.message, { file });
  return instant;
}

function datedColumn(columns: Columns, times: ReadTimes, isPattern: boolean): DatedColumn {
  return columns.memo.get(`dated ${times.column} ${times.dayColumn} ${isPattern}`, () => {
    const { file, names } = columns.table;
    const main = withoutDistant(times.sorted);
    const from = isPattern ? coverageOf(main, { every: HOUR, repeat: DAY }).spans[0][0] : main[0];
    const [first, last] = [from, main[main.length - 1]].map(midnightBefore);
    const offsets = [...new Set(times.offsets?.filter((offset, row, all) => offset !== all[row - 1]))].filter(
      (offset) => !Number.isNaN(offset),
    );
    return { file, name: names[times.column], first, last, isPattern, offsets, offsetAt: offsetsIn(columns.table) };
  });
}

/** Puts the timestamps of one table on a calendar: that of its model, or else one of its own. */
export class TableClock {
  constructor(
    private readonly columns: Columns,
    private calendar: Calendar | undefined,
  ) {}

  /** What a column's timestamps count from on the model's clock. `isPattern` says that only their pattern over a cycle is used. */
  anchorOf(times: ReadTimes, isPattern: boolean): Anchor {
    const { columns } = this;
    this.calendar ??= new Calendar(columns.unit, runningCalendar()?.zero);
    const { calendar } = this;
    const unit = columns.millisecondsInUnit(times.column, 0);
    if (times.days === 'none' || times.sorted.length === 0) return { origin: 0, unit, isPinned: true };
    if (times.days === 'weekdays') {
      // They begin on the first day of the model that has their weekday.
      const [first, zero] = [midnightBefore(times.sorted[0]), calendar.origin()];
      return {
        origin: first - DAY * ((weekdayOf(first) - weekdayOf(zero) + 7) % 7) + (zero % DAY),
        unit,
        isPinned: true,
      };
    }
    const [column, start] = [datedColumn(columns, times, isPattern), startOf(columns.table)];
    if (start !== null)
      return { origin: start, unit, source: { ...column, first: start, offsets: [] }, isPinned: true };
    calendar.admit(column);
    const origin = calendar.origin();
    if (calendar === runningCalendar()) return { origin, unit, source: column };
    // Times that the program asks a timetable about are now this table's, unless it has a simulation with a date.
    if (!currentCalendar().isDeclared) makeLatest(calendar);
    // A simulation without a date takes the table's, which is not this column's first day if another was read before it.
    return { origin, unit, source: { ...column, first: origin } };
  }

  /** The calendar on which the times that count from an anchor of this table are right. */
  calendarAt({ origin, source, isPinned }: Anchor): Calendar {
    return source && isPinned ? new Calendar(this.columns.unit, origin) : (this.calendar as Calendar);
  }
}
