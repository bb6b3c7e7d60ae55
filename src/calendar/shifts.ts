import { refuse, whole } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { show } from '../input/show.js';
import type { Anchor } from './calendar.js';
import { type Duty, doubtAbout, fieldWithDays, noticeUnreadCount, Staffing } from './staffing.js';
import type { StepFunction } from './step-function.js';
import { DAY, HOUR, MILLISECONDS_IN, WEEK } from './time-unit.js';
import { MONDAY, weekdaysIn } from './weekdays.js';

/** Some people who work from one time to another. */
export interface Shift {
  readonly from: number;
  /** If this is not later than `from`, the shift ends in the next cycle, as 22 to 6 does. */
  readonly to: number;
  /** The default is 1. */
  readonly count?: number;
  /** In a rota that repeats each week: a day or some days, such as `Sat`, `Mon-Fri` or `Weekends`. */
  readonly day?: string;
}

/** Under this key, a row of a data file has the milliseconds in its model's unit. */
export const UNIT_OF_ROW = Symbol('unit');

/** Under this key, a row that notes which of its fields are read has one that does not. */
export const UNWATCHED = Symbol('unwatched');

const ALIASES = { start: 'from', end: 'to' };
const FIELDS = ['from', 'to', 'count', 'day'];
const MINUTES_A_DAY = 24 * 60;
const BY_TABLE = "for a rota in a file, name its columns, as in rota.shifts({ day: 'Day', from: 'From', to: 'To' })";

type Fields = ReadonlyMap<string, unknown>;

const placeOf = (nth: number): string => `Timetable.shifts: shift ${nth + 1}`;

/** A field that is only checked, and so need not be in a page, or be one that can be read at all. */
const glanceAt = (row: object, key: string): unknown => Object.getOwnPropertyDescriptor(row, key)?.value;

function fieldsOf(given: object, nth: number): Fields {
  if (typeof given !== 'object' || given === null || Array.isArray(given))
    refuse(placeOf(nth), '{ from, to, count }', given);
  const fields = new Map<string, unknown>();
  for (const key of Object.keys(given)) {
    const name = key.toLowerCase();
    const isRead = FIELDS.includes(name) || Object.hasOwn(ALIASES, name);
    fields.set(name, isRead ? Reflect.get(given, key) : glanceAt(Reflect.get(given, UNWATCHED) ?? given, key));
  }
  for (const [alias, name] of Object.entries(ALIASES))
    if (fields.has(alias) && !fields.has(name)) fields.set(name, fields.get(alias)).delete(alias);
  return fields;
}

/** `cycle` is the time after which a shift's `from` and `to` come round again. */
function dutyOf(fields: Fields, place: string, cycle: number): Omit<Duty, 'shift'> {
  const [from, to] = ['from', 'to'].map((name) => {
    const time = fields.get(name);
    return Number.isFinite(time)
      ? (time as number)
      : refuse(`${place}: ${name}`, 'a number, or in a file a time such as 08:00', time);
  });
  const count = whole(`${place}: count`, fields.has('count') ? fields.get('count') : 1, 0);
  if (cycle === Infinity) {
    if (to <= from)
      throw new InputError(`${place} goes from ${from} to ${to}; to end on the next day, it needs repeat`);
    return { from, to, count };
  }
  if (from < 0 || from > cycle) refuse(`${place}: from`, `from 0 to ${cycle}`, from);
  if (to < 0 || to > from + cycle) refuse(`${place}: to`, `from 0 to ${from + cycle}`, to);
  return { from, to, count };
}

/** A field that Timetable.shifts does not read must not look as if it said when, or how many, people work. */
function checkOtherFields(rows: readonly Fields[]): void {
  const others = [...(rows[0]?.keys() ?? [])].filter((name) => !FIELDS.includes(name));
  const valuesOf = (name: string): string[] => [...new Set(rows.map((row) => String(row.get(name))))];
  const days = fieldWithDays(others, valuesOf);
  if (days !== undefined && !rows[0].has('day'))
    throw new InputError(`Timetable.shifts: the shifts are on several days, as ${show(days)} shows; ${BY_TABLE}`);
  if (!rows.some((row) => row.has('count'))) noticeUnreadCount(others, valuesOf);
}

/** Refuses times that are most likely not what was meant. */
function checkTimes(given: readonly object[], duties: readonly Duty[], cycle: number): void {
  const latest = duties.reduce((most, { from, to }) => Math.max(most, from, to), 0);
  if (cycle % MINUTES_A_DAY === 0 && latest > 0 && latest <= 24)
    throw new InputError(
      `Timetable.shifts: the shifts look like hours, but a day here is ${cycle}; write 8 * 60, or in a file 08:00`,
    );
  const isWeek = [HOUR, 60_000, 1000].some((unit) => cycle * unit === WEEK);
  if (isWeek && duties.length > 0 && latest <= cycle / 7)
    throw new InputError(
      `Timetable.shifts: the shifts repeat each week, but have no days; give each a day such as "Mon-Fri", or repeat them each day; ${BY_TABLE}`,
    );
  for (const [nth, { from, to, count }] of duties.entries()) {
    const unit: number | undefined = Reflect.get(given[nth], UNIT_OF_ROW);
    const doubt = unit && count > 0 && cycle * unit === DAY && doubtAbout(from * unit, to * unit);
    if (doubt) throw new InputError(`${placeOf(nth)} ${doubt}, and read the file with its table's shifts()`);
  }
}

/** The staffing of a list of shifts, and its anchor if they have days. `period` is Infinity if they do not repeat. */
export function rotaOf(shifts: readonly object[], period: number): [StepFunction, Anchor | undefined] {
  if (!Array.isArray(shifts)) refuse('Timetable.shifts: the shifts', 'a list of { from, to, count }', shifts);
  const rows = shifts.map(fieldsOf);
  checkOtherFields(rows);
  const isWeekly = rows.some((row) => row.get('day') !== undefined);
  const unit = Object.values(MILLISECONDS_IN).find((length) => length * period === WEEK);
  if (isWeekly && unit === undefined)
    refuse(
      'Timetable.shifts: repeat, for shifts that can be on several days,',
      'one week, such as 7 * 24 in hours',
      period < Infinity ? period : undefined,
    );
  const cycle = isWeekly ? period / 7 : period;
  const duties = rows.map((row, nth) => ({ ...dutyOf(row, placeOf(nth), cycle), shift: nth }));
  checkTimes(shifts, duties, cycle);
  if (!isWeekly || unit === undefined) return [new Staffing(duties, period), undefined];
  const weekly = duties.flatMap(({ from, to, count, shift }, nth) => {
    const day = rows[nth].get('day');
    const days =
      weekdaysIn(String(day)) ?? refuse(`${placeOf(nth)}: day`, 'a day or some days, such as "Sat" or "Mon-Fri"', day);
    return days.map((one) => ({ from: one * cycle + from, to: (one + Number(to <= from)) * cycle + to, count, shift }));
  });
  return [new Staffing(weekly, period), { origin: MONDAY, unit }];
}
