import type { Anchor } from '../../calendar/calendar.js';
import { isDated } from '../../calendar/dates.js';
import { type Duty, doubtAbout, fieldWithDays, noticeUnreadCount, Staffing } from '../../calendar/staffing.js';
import { DAY, HOUR, WEEK } from '../../calendar/time-unit.js';
import { midnightBefore } from '../../calendar/timestamp.js';
import { Timetable } from '../../calendar/timetable.js';
import { MONDAY, modulo, weekdayNamed, weekdaysIn } from '../../calendar/weekdays.js';
import { onlyKeys, positive, refuse } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { show } from '../../input/show.js';
import { isMissing, secondsIn } from './cells.js';
import type { Columns } from './columns.js';
import { numbersOf } from './numbers.js';
import type { Selection } from './selection.js';
import type { TableClock } from './table-clock.js';
import { clockTimes, type ReadTimes } from './time-column.js';
import { columnsOf } from './timestamps.js';

/** The columns of a rota. One that is left out is the column of that name, if the table has it. */
export interface RotaColumns {
  /** When each shift begins: a time of day, or a whole timestamp. */
  readonly from?: string | undefined;
  /** When it ends. If that is not later than `from`, it ends on the next day. */
  readonly to?: string | undefined;
  /** How many people work it. Without such a column, each row is one person. */
  readonly count?: string | undefined;
  /** A column of weekdays such as `Mon-Fri`, a column of dates, or seven columns of ticks from Monday on. */
  readonly day?: string | readonly string[] | undefined;
  /** If `to` has dates with no times: true if each is the last day of its row, and false if it is the day after that. */
  readonly lastDay?: boolean | undefined;
  /** For a rota with dates: the time after which it comes round, such as four weeks. Without it, the rota is 0 outside its dates. */
  readonly repeat?: number | undefined;
}

const TICK = /^(x|y|yes|true|[✓✔☑✅√●•])\uFE0F?$/iu;
const NO_TICK = /^(n|no|false|off|☐)$/i;
const isDayOff = (cell: string): boolean => isMissing(cell) || /^(off|closed)$/i.test(cell);

/** The milliseconds since midnight in a cell such as 08:30, 8:30 PM, 8pm or 8. */
function timeOfDay(columns: Columns, column: number, row: number): number {
  const cell = columns.cells(column)[row];
  const [, hours, minutes = '00', half = ''] = /^(\d\d?)(?:[.h]([0-5]\d)|h)?(\s?[ap]\.?m\.?)?$/i.exec(cell) ?? [];
  // As a number, 8.25 is a quarter past eight, and 8.50 is half past.
  if (/\.(25|50)$/.test(cell)) throw columns.errorAt(column, row, 'could be hours or a time; write it as 08:30');
  // 1020 could be a number of minutes, unless a time such as 0900 shows how the file writes them.
  const isCompact =
    /^\d{4}$/.test(cell) && columns.table.names.some((_, nth) => /(^|\0)0\d{3}(\0|$)/.test(columns.text(nth)));
  const written = isCompact ? `${cell.slice(0, 2)}:${cell.slice(2)}` : cell.replace(/^(\d\d?)[.,]5$/, '$1:30');
  const seconds = secondsIn(hours ? `${hours}:${minutes}${half}` : written);
  if (seconds !== null && seconds >= 0 && seconds <= (2 * DAY) / 1000) return 1000 * seconds;
  throw columns.errorAt(column, row, `${cell === '' ? 'is empty, and so ' : ''}is not a time of day, such as 08:30`);
}

function peopleIn(columns: Columns, column: number, row: number): number {
  const count = numbersOf(columns, column)[row];
  if (Number.isSafeInteger(count) && count >= 0) return count;
  throw columns.errorAt(column, row, 'is not a whole number of people, such as 2');
}

/** A tick counts as 1. A number in its place says how many work on that day. */
function ticksIn(columns: Columns, column: number, row: number): number {
  const cell = columns.cells(column)[row];
  if (TICK.test(cell) || NO_TICK.test(cell) || isMissing(cell)) return Number(TICK.test(cell));
  if (/^\d+$/.test(cell)) return Number(cell);
  throw columns.errorAt(column, row, 'is not a tick, such as x or 1, and is not empty');
}

/** A row's shift, from a time of day to one that can be over 24 hours. */
function hoursIn(columns: Columns, begins: number, ends: number, row: number): [from: number, to: number] {
  const [from, to] = [timeOfDay(columns, begins, row), timeOfDay(columns, ends, row)];
  const isPlain = /[ap]\.?m/i.test(columns.cells(ends)[row]) && from > 0;
  const doubt = isPlain ? null : doubtAbout(from, to);
  if (doubt) throw columns.errorAt(ends, row, `ends a shift that ${doubt}`);
  if (from > DAY) throw columns.errorAt(begins, row, 'is not a time of day, such as 08:30');
  if (to > from + DAY) throw columns.errorAt(ends, row, `ends a shift of over ${DAY / HOUR} hours`);
  return [from, to <= from ? to + DAY : to];
}

function instantIn(columns: Columns, times: ReadTimes, row: number): number {
  if (!Number.isNaN(times.clock[row])) return times.clock[row];
  const [column, problem] = times.faultIn(row);
  throw columns.errorAt(column, row, problem);
}

/** The different cells of a column. This does not count as reading it. */
function valuesIn({ columns, rows }: Selection, name: string): string[] {
  const cells = columns.cells(columns.table.names.indexOf(name));
  return [...new Set(Array.from(rows, (row) => cells[row]))];
}

/** Refuses to add up the shifts of several days as if they were one day's. */
function checkOneDay(selection: Selection): void {
  const { columns } = selection;
  const { names, file } = columns.table;
  const hasWeekdays = (_: string, column: number): boolean =>
    columns.cells(column).length > 0 && columns.cells(column).every((cell) => weekdayNamed(cell) >= 0);
  const days = fieldWithDays(names, (name) => valuesIn(selection, name)) ?? names.find(hasWeekdays);
  if (days === undefined) return;
  const ticks = names.filter((name) => weekdayNamed(name) >= 0);
  const example = ticks.includes(days) ? `[${ticks.map(show).join(', ')}]` : show(days);
  throw new InputError(`the shifts are not the same on every day; say where their days are, with day: ${example}`, {
    file,
  });
}

/** The timetable of duties that have dates. With `repeat`, they come round before and after those. */
function datedRota(method: string, duties: readonly Duty[], anchor: Anchor, repeat = Infinity): Timetable {
  if (repeat === Infinity) return Timetable.of(new Staffing(duties, repeat), anchor);
  const first = duties.reduce((least, { from }) => Math.min(least, from), Infinity);
  if (duties.some(({ from, to }) => from - first >= repeat || to - from > repeat)) {
    const length = duties.reduce((most, { to }) => Math.max(most, to), first) - first;
    refuse(`${method}: repeat`, `at least ${length}, the time that the dates cover in the model's unit`, repeat);
  }
  const folded = duties.map((duty) => {
    const from = modulo(duty.from, repeat);
    return { ...duty, from, to: from + duty.to - duty.from };
  });
  return Timetable.of(new Staffing(folded, repeat), anchor);
}

/** How many are at work by the rows of a rota, or away by the rows of a list of absences. */
export function rotaIn(
  method: 'shifts' | 'absences',
  selection: Selection,
  clock: TableClock,
  given: RotaColumns,
): Timetable {
  onlyKeys(method, given, ['from', 'to', 'count', 'day', 'lastDay', 'repeat']);
  const { columns } = selection;
  const usual = (name: string): string | undefined => (columns.named(name).length > 0 ? name : undefined);
  const { from = 'from', to = 'to', count = usual('count'), day = usual('day'), lastDay, repeat } = given;
  if (lastDay !== undefined && typeof lastDay !== 'boolean') refuse(`${method}: lastDay`, 'true or false', lastDay);
  // Only the dates of a rota that does not come round say when the model's clock should begin.
  const isPattern = repeat !== undefined || method === 'absences';
  if (repeat !== undefined) positive(`${method}: repeat`, repeat);
  if (Array.isArray(day) && (day.length < 5 || day.length > 7))
    refuse(`${method}: day`, 'one column, or a list of seven columns from Monday on', day);
  const [begins, ends] = [columns.indexOf(from), columns.indexOf(to)];
  const people = count === undefined ? null : columns.indexOf(count);
  const days = [day ?? []].flat().map((name) => columns.indexOf(name));
  const unit = columns.millisecondsInUnit(begins, 0);

  if (people === null) {
    const others = columns.table.names.filter((_, column) => ![begins, ends, ...days].includes(column));
    noticeUnreadCount(others, (name) => valuesIn(selection, name));
  }

  const isWorked = (row: number): boolean => ![begins, ends].every((column) => isDayOff(columns.cells(column)[row]));
  const countIn = (row: number): number => (people === null ? 1 : peopleIn(columns, people, row));
  const rows = [...selection.rows].filter((row) => isWorked(row) && countIn(row) > 0);
  /** A row's shift on the day that begins at `midnight`, which counts from the timetable's anchor. */
  const dutyOn = (midnight: number, row: number, times = 1): Duty => {
    const [start, end] = hoursIn(columns, begins, ends, row);
    return { from: (midnight + start) / unit, to: (midnight + end) / unit, count: times * countIn(row), shift: row };
  };
  const repeating = (duties: Duty[], period: number): Timetable => {
    if (repeat !== undefined && repeat !== period / unit)
      refuse(`${method}: repeat`, `${period / unit}, or left out, for a rota without dates`, repeat);
    return Timetable.of(new Staffing(duties, period / unit), { origin: MONDAY, unit });
  };

  if (columnsOf(columns, 'timestamps', 'dates').includes(begins)) {
    const [starts, stops] = [clockTimes(columns, from), clockTimes(columns, to)];
    const anchor = clock.anchorOf(starts, isPattern);
    const duties = rows.map((row) => {
      const isBare = !columns.cells(ends)[row].includes(':') && instantIn(columns, stops, row) % DAY === 0;
      if (isBare && lastDay === undefined)
        throw columns.errorAt(
          ends,
          row,
          `has no time of day; if it is the last day of its row, give ${method} lastDay: true, and if it is the day after that, lastDay: false`,
        );
      const [start, end] = [
        instantIn(columns, starts, row),
        instantIn(columns, stops, row) + (isBare && lastDay ? DAY : 0),
      ].map((instant) => (instant - anchor.origin) / unit);
      if (end <= start) throw columns.errorAt(ends, row, 'is not after the start of its row');
      return { from: start, to: end, count: countIn(row), shift: row };
    });
    return datedRota(method, duties, anchor, repeat);
  }
  if (days.length === 0) {
    if (method === 'absences' && rows.length > 0)
      throw columns.errorAt(begins, rows[0], 'is not a date, such as 2031-08-04');
    checkOneDay(selection);
    return repeating(
      rows.map((row) => dutyOn(0, row)),
      DAY,
    );
  }
  if (days.length > 1) {
    const ticked = (row: number): Duty[] =>
      days.flatMap((column, nth) => {
        const ticks = ticksIn(columns, column, row);
        return ticks > 0 ? dutyOn(nth * DAY, row, ticks) : [];
      });
    return repeating(rows.flatMap(ticked), WEEK);
  }
  const cells = columns.cells(days[0]);
  if (cells.some(isDated) || columnsOf(columns, 'dates').includes(days[0])) {
    const dates = clockTimes(columns, day as string);
    const anchor = clock.anchorOf(dates, isPattern);
    const duties = rows.map((row) => dutyOn(midnightBefore(instantIn(columns, dates, row)) - anchor.origin, row));
    return datedRota(method, duties, anchor, repeat);
  }
  const onWeekdays = (row: number): Duty[] => {
    const weekdays = weekdaysIn(cells[row]);
    if (weekdays) return weekdays.map((weekday) => dutyOn(weekday * DAY, row));
    throw columns.errorAt(days[0], row, 'is not a date, or a day or some days such as Sat, Mon-Fri or Weekends');
  };
  return repeating(rows.flatMap(onWeekdays), WEEK);
}
