import { finite, refuse, whole } from './checks.js';
import { InputError } from './input-error.js';
import { show } from './show.js';

/** Some people who work from one time to another. A row of a data file with these columns will do. */
export interface Shift {
  readonly from: number;
  /** If this is not later than `from`, the shift ends in the next cycle, as 22 to 6 does. */
  readonly to: number;
  /** The default is 1. */
  readonly count?: number;
}

function checked(given: object, place: string, period: number): Required<Shift> {
  if (typeof given !== 'object' || given === null || Array.isArray(given)) refuse(place, '{ from, to, count }', given);
  const fields = new Map(Object.entries(given).map(([name, value]) => [name.toLowerCase(), value]));
  const [from, end] = ['from', 'to'].map((name) => finite(`${place}: ${name}`, fields.get(name)));
  const [other] =
    [...fields].find(([name, value]) => typeof value === 'number' && name !== 'from' && name !== 'to') ?? [];
  if (fields.get('count') === undefined && other !== undefined)
    throw new InputError(`${place} has ${show(other)} but no count; call the number of people "count"`);
  const count = whole(`${place}: count`, fields.get('count') === undefined ? 1 : fields.get('count'), 0);
  if (period === Infinity) {
    if (end <= from)
      throw new InputError(`${place} goes from ${from} to ${end}; to end on the next day, it needs repeat`);
    return { from, to: end, count };
  }
  if (from < 0 || from > period) refuse(`${place}: from`, `from 0 to repeat (${period})`, from);
  if (end < 0 || end > from + period) refuse(`${place}: to`, `from 0 to ${from + period}`, end);
  return { from, to: end, count };
}

/** The pairs of a timetable of how many are at work. `period` is Infinity if the shifts do not repeat. */
export function staffingOf(shifts: readonly object[], period: number): [from: number, count: number][] {
  if (!Array.isArray(shifts)) refuse('Timetable.shifts: the shifts', 'a list of { from, to, count }', shifts);
  const changes = new Map([[0, 0]]);
  const add = (time: number, change: number): unknown => changes.set(time, (changes.get(time) ?? 0) + change);
  for (const [nth, given] of shifts.entries()) {
    const shift = checked(given, `Timetable.shifts: shift ${nth + 1}`, period);
    const [from, to] = [shift.from % period, shift.to % period];
    add(from, shift.count);
    add(to, -shift.count);
    // A shift that passes the end of the cycle is at work at its start.
    if (to <= from) add(0, shift.count);
  }
  let atWork = 0;
  const times = [...changes].filter(([time, change]) => change !== 0 || time === 0).sort(([a], [b]) => a - b);
  return times.map(([time, change]) => {
    atWork += change;
    return [time, atWork];
  });
}
