import { savedAt, withoutDistant } from '../../calendar/strays.js';
import { DAY } from '../../calendar/time-unit.js';
import { Timetable } from '../../calendar/timetable.js';
import { refuse } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { show } from '../../input/show.js';
import { completed } from '../../stats/censored.js';
import type { Columns } from './columns.js';
import { present, type Selection, type Values } from './selection.js';
import type { TableClock } from './table-clock.js';
import { clockTimes, type Fault, indexesOf, type ReadTimes, readTimes, type TimeColumn } from './time-column.js';
import { columnsOf } from './timestamps.js';

/** Two times of day under one date need no days to give a duration, so a doubt about their days does not matter. */
function endsOf(columns: Columns, from: TimeColumn, to: TimeColumn): ReadTimes[] {
  const both = [indexesOf(columns, from), indexesOf(columns, to)];
  const areTimes = both.every(([column, days]) => days === undefined && columnsOf(columns, 'times').includes(column));
  return both.map((indexes) => readTimes(columns, indexes, !areTimes || columnsOf(columns, 'dates').length > 1));
}

/** The milliseconds that passed between two columns of timestamps, with their offsets from UTC allowed for. */
export function durationsOf(selection: Selection, from: TimeColumn, to: TimeColumn): Values {
  return selection.memo.get(`durations ${JSON.stringify([from, to])}`, () => {
    const { columns } = selection;
    const [begins, ends] = endsOf(columns, from, to);
    const other = show(columns.table.names[begins.column]);
    const sharesDate = ends.days === 'none' || (ends.dayColumn ?? -1) === begins.dayColumn;
    const fail = (row: number, problem: string): never => {
      throw columns.errorAt(ends.column, row, problem);
    };
    const durationOf = (row: number): number => {
      const before = begins.offsets?.[row] ?? Number.NaN;
      const after = ends.offsets?.[row] ?? Number.NaN;
      const passed = ends.clock[row] - begins.clock[row] - (after - before || 0);
      if (Number.isNaN(passed)) return passed;
      if (begins.days !== ends.days) fail(row, `and the time in ${other} must both have a date, or neither`);
      if (Number.isNaN(before) !== Number.isNaN(after))
        fail(row, `and the time in ${other} must both have an offset, or neither`);
      if (passed >= 0) return passed;
      // 23:50 to 00:10 under one date has passed midnight. 10:05 to 10:00 is a mistake.
      if (sharesDate && passed <= -DAY / 2) return passed + DAY;
      return fail(
        row,
        `is before the time in ${other}; correct or remove its row, or in a model leave it out with where`,
      );
    };
    // A cell that is wrong matters more than one that is missing.
    const faultIn = (row: number): Fault => {
      const faults = [begins, ends].filter(({ clock }) => Number.isNaN(clock[row])).map((one) => one.faultIn(row));
      return faults.find(([, , isMissing]) => !isMissing) ?? faults[0];
    };
    return selection.gather(durationOf, faultIn);
  });
}

/** `durationsOf`, with a likely whole length for each row that had begun, and not yet ended, when the log was saved. */
export function ongoingDurations(selection: Selection, from: TimeColumn, to: TimeColumn): Values {
  return selection.memo.get(`ongoing ${JSON.stringify([from, to])}`, () => {
    const { columns, rows } = selection;
    const [{ values }, [begins, ends]] = [durationsOf(selection, from, to), endsOf(columns, from, to)];
    const now = savedAt(new Float64Array([...begins.sorted, ...ends.sorted]).sort());
    // An end after that time is planned or mistyped, and so is a start that lies far before the others.
    const whole = values.map((length, nth) => (ends.clock[rows[nth]] <= now ? length : Number.NaN));
    const [finished, [first]] = [present(whole), withoutDistant(begins.sorted)];
    if (begins.days !== 'dates' || finished.length === 0)
      throw new InputError("durations: missing: 'ongoing' needs timestamps with dates, and some rows that have ended", {
        file: columns.table.file,
      });
    const ageOf = (nth: number): number => now - begins.clock[rows[nth]];
    const open = [...whole.keys()].filter(
      (nth) => Number.isNaN(whole[nth]) && ageOf(nth) >= 0 && ageOf(nth) <= now - first,
    );
    for (const [index, length] of completed(finished, open.map(ageOf)).entries()) whole[open[index]] = length;
    return { values: present(whole), gap: null };
  });
}

/** The time between two columns at which a timetable is above 0, in the model's unit. */
export function workingDurations(
  selection: Selection,
  clock: TableClock,
  from: TimeColumn,
  to: TimeColumn,
  during: Timetable,
): Values {
  if (!(during instanceof Timetable)) refuse('durations: during', 'a Timetable', during);
  const { values, gap } = durationsOf(selection, from, to);
  const [begins, ends] = [from, to].map((name) => clockTimes(selection.columns, name));
  const anchor = clock.anchorOf(begins, true);
  const hours = during.on(clock.calendarAt(anchor));
  const workedUntil = (instant: number): number => hours.workedUntil((instant - anchor.origin) / anchor.unit);
  // A row keeps its own dates here, even in a sample of days, since its holidays are what it waited through.
  const worked = values.map((passed, nth) => {
    if (Number.isNaN(passed)) return passed;
    const row = selection.rows[nth];
    const end = begins.offsets && begins.days === 'dates' ? ends.clock[row] : begins.clock[row] + passed;
    return Math.max(0, Math.round(anchor.unit * (workedUntil(end) - workedUntil(begins.clock[row]))) / anchor.unit);
  });
  return { values: worked, gap };
}
