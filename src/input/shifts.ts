import { refuse, whole } from './checks.js';
import { InputError } from './input-error.js';
import { show } from './show.js';

/** Some people who work from one time to another. A row of a data file with these columns will do. */
export interface Shift {
  readonly from: number;
  /** If this is not later than `from`, the shift ends in the next cycle, as 22 to 6 does. */
  readonly to: number;
  /** The default is 1. */
  readonly count?: number;
  /** In a rota that repeats each week: a day or some days, such as `Sat` or `Mon-Fri`. Time 0 is the start of Monday. */
  readonly day?: string;
}

const ALIASES: Readonly<Record<string, string>> = {
  start: 'from',
  end: 'to',
  until: 'to',
  days: 'day',
  weekday: 'day',
};
/** Numbers that a rota can have which are surely not its count. */
const NO_COUNT = /^(from|to|speed|id|pay|cost|wage)$/;
const DAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'];
const MINUTES_A_DAY = 24 * 60;

type Fields = ReadonlyMap<string, unknown>;

function fieldsOf(given: object, place: string): Fields {
  if (typeof given !== 'object' || given === null || Array.isArray(given)) refuse(place, '{ from, to, count }', given);
  const fields = new Map(Object.entries(given).map(([name, value]) => [name.toLowerCase(), value]));
  for (const [alias, name] of Object.entries(ALIASES))
    if (fields.has(alias) && !fields.has(name)) fields.set(name, fields.get(alias)).delete(alias);
  return fields;
}

/** `cycle` is the time after which a shift's `from` and `to` come round again. */
function checked(fields: Fields, place: string, cycle: number): Required<Omit<Shift, 'day'>> {
  const [from, to] = ['from', 'to'].map((name) => {
    const time = fields.get(name);
    return Number.isFinite(time)
      ? (time as number)
      : refuse(`${place}: ${name}`, 'a number, or in a file a time such as 08:00', time);
  });
  const [other] = [...fields].find(([name, value]) => typeof value === 'number' && !NO_COUNT.test(name)) ?? [];
  if (fields.get('count') === undefined && other !== undefined)
    throw new InputError(
      `${place} has ${show(other)} but no count; call the number of people "count", or add a count of 1`,
    );
  const count = whole(`${place}: count`, fields.get('count') === undefined ? 1 : fields.get('count'), 0);
  if (cycle === Infinity) {
    if (to <= from)
      throw new InputError(`${place} goes from ${from} to ${to}; to end on the next day, it needs repeat`);
    return { from, to, count };
  }
  if (from < 0 || from > cycle) refuse(`${place}: from`, `from 0 to ${cycle}`, from);
  if (to < 0 || to > from + cycle) refuse(`${place}: to`, `from 0 to ${from + cycle}`, to);
  return { from, to, count };
}

/** The numbers of the days that a text names, from 0 for Monday. */
function daysIn(text: unknown, place: string): number[] {
  const dayOf = (word: string): number => {
    const day = DAYS.indexOf(word.trim().slice(0, 3).toLowerCase());
    return day >= 0 ? day : refuse(`${place}: day`, 'a day or some days, such as "Sat" or "Mon-Fri"', text);
  };
  return String(text)
    .trim()
    .replace(/\s*(-|–|\bto\b)\s*/g, '-')
    .split(/[,;/&\s]+/)
    .flatMap((part) => {
      const [first, last = first] = part.split('-').map(dayOf);
      return Array.from({ length: ((last - first + 7) % 7) + 1 }, (_, nth) => (first + nth) % 7);
    });
}

/** The pairs of a timetable of how many are at work. `period` is Infinity if the shifts do not repeat. */
export function staffingOf(shifts: readonly object[], period: number): [from: number, count: number][] {
  if (!Array.isArray(shifts)) refuse('Timetable.shifts: the shifts', 'a list of { from, to, count }', shifts);
  const placeOf = (nth: number): string => `Timetable.shifts: shift ${nth + 1}`;
  const rows = shifts.map((given, nth) => fieldsOf(given, placeOf(nth)));
  const varies = (name: string): boolean => new Set(rows.map((row) => row.get(name))).size > 1;
  const isWeekly = period % 7 === 0 && rows.some((row) => row.has('day'));
  if (varies('date') || (varies('day') && !isWeekly))
    throw new InputError(
      'Timetable.shifts: the shifts are on several days; give each a day such as "Mon", with a repeat of one week',
    );
  const cycle = isWeekly ? period / 7 : period;
  const spans = rows.map((row, nth) => checked(row, placeOf(nth), cycle));
  if (cycle % MINUTES_A_DAY === 0 && spans.length > 0 && spans.every(({ from, to }) => Math.max(from, to) <= 24))
    throw new InputError(
      `Timetable.shifts: the shifts look like hours, but a day here is ${cycle}; write 8 * 60, or in a file 08:00`,
    );
  const changes = new Map([[0, 0]]);
  const add = (time: number, change: number): unknown => changes.set(time, (changes.get(time) ?? 0) + change);
  for (const [nth, shift] of spans.entries()) {
    for (const day of isWeekly ? new Set(daysIn(rows[nth].get('day'), placeOf(nth))) : [0]) {
      const lastDay = isWeekly && shift.to <= shift.from ? day + 1 : day;
      const [from, to] = isWeekly ? [day * cycle + shift.from, lastDay * cycle + shift.to] : [shift.from, shift.to];
      add(from % period, shift.count);
      add(to % period, -shift.count);
      // A shift that passes the end of the cycle is at work at its start.
      if (to % period <= from % period) add(0, shift.count);
    }
  }
  let atWork = 0;
  const times = [...changes].filter(([time, change]) => change !== 0 || time === 0).sort(([a], [b]) => a - b);
  return times.map(([time, change]) => {
    atWork += change;
    return [time, atWork];
  });
}
