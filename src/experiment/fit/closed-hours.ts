import { Calendar } from '../../calendar/calendar.js';
import { openSlots, shiftsOf } from '../../calendar/opening-hours.js';
import { HOUR, type TimeUnit } from '../../calendar/time-unit.js';
import { Timetable } from '../../calendar/timetable.js';
import { InputError } from '../../input/input-error.js';
import { outcome } from '../../model/data/columns.js';
import { durationsOf, workingDurations } from '../../model/data/durations.js';
import type { Selection } from '../../model/data/selection.js';
import { TableClock } from '../../model/data/table-clock.js';
import { clockTimes } from '../../model/data/time-column.js';
import { hoursCode } from './arrivals.js';
import { type Question, timeColumn } from './subject.js';

/** The opening hours inferred from a log in which some durations run through closed hours. */
export interface OpenHours {
  /** In words, such as "Mon-Fri 08:00 to 16:00". */
  readonly text: string;
  /** The code for a `Timetable` of the opening hours. */
  readonly code: string;
  /** How many of the durations pass through closed hours. */
  readonly spanning: number;
  /** Each selected row's duration within the open hours, in the model's unit. */
  readonly durations: Float64Array;
}

const clockText = (hours: number): string =>
  [Math.floor(hours), 60 * (hours % 1)].map((part) => String(part).padStart(2, '0')).join(':');

/**
 * Infers the opening hours. Null unless the question is about the time between two columns, and some of that time falls
 * in hours when nothing ever happens.
 */
export function openHoursIn(selection: Selection, question: Question): OpenHours | null {
  if (question.from === undefined || question.to === undefined) return null;
  const { columns } = selection;
  const [from, to] = [timeColumn(columns, question.from), timeColumn(columns, question.to)];
  const passed = durationsOf(selection, from, to).values;
  // A duration needs no time of day, so a column without clock times is not an error here.
  const both = outcome(() => [clockTimes(columns, from), clockTimes(columns, to)]);
  if (both instanceof InputError || both[0].days === 'none') return null;
  const hours = columns.memo.get(`open ${from} ${to}`, () => {
    const slots = openSlots(both[0].clock, both[1].clock);
    return slots.every(Boolean) ? null : shiftsOf(slots);
  });
  if (hours === null) return null;
  const [unit, length] = [columns.unit as TimeUnit, columns.millisecondsInUnit(both[0].column, 0)];
  const inUnit = (count: number): number => (count * HOUR) / length;
  const shifts = hours.map((shift) => ({ ...shift, from: inUnit(shift.from), to: inUnit(shift.to) }));
  const open = Timetable.shifts(shifts, { repeat: inUnit(168) });
  const durations = workingDurations(selection, new TableClock(columns, new Calendar(unit)), from, to, open).values;
  const spanning = durations.filter((worked, nth) => passed[nth] - worked * length > HOUR / 4).length;
  if (spanning === 0) return null;
  const list = hours.map(
    (shift) => `{ day: '${shift.day}', from: ${hoursCode(shift.from, unit)}, to: ${hoursCode(shift.to, unit)} }`,
  );
  return {
    text: hours.map((shift) => `${shift.day} ${clockText(shift.from)} to ${clockText(shift.to)}`).join('; '),
    code: `Timetable.shifts([${list.join(', ')}], { repeat: ${hoursCode(168, unit)} })`,
    spanning,
    durations,
  };
}
