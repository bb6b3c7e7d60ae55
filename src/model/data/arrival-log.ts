import {
  type Coverage,
  coverageBetween,
  coverageOf,
  coverageOfKept,
  lengthOf,
  shutWeekdays,
} from '../../calendar/coverage.js';
import { type Cycle, endsOf } from '../../calendar/log-ends.js';
import type { ArrivalLog } from '../../calendar/rates.js';
import { slice, sortedOf } from '../../calendar/sorted.js';
import type { Span } from '../../calendar/step-function.js';
import { withoutDistant } from '../../calendar/strays.js';
import { dayText } from '../../calendar/time-text.js';
import { DAY, WEEK } from '../../calendar/time-unit.js';
import { InputError } from '../../input/input-error.js';
import { counted, show } from '../../input/show.js';
import type { Selection } from './selection.js';
import { clockTimes, type TimeColumn } from './time-column.js';

/** The timestamps of some rows, in order. A cell that is wrong is passed over, since a later `where` may leave it out. */
function sortedTimes(selection: Selection, name: TimeColumn): Float64Array {
  const { clock, sorted } = clockTimes(selection.columns, name);
  if (selection.parent === undefined) return sorted;
  return selection.memo.get(`sorted ${JSON.stringify(name)}`, () =>
    sortedOf(Float64Array.from(selection.rows).map((row) => clock[row])),
  );
}

/** The time that some rows cover, by a column of timestamps. It follows from how they were chosen. */
export function coverageIn(selection: Selection, name: TimeColumn, cycle: Cycle): Coverage {
  return selection.memo.get(`coverage ${JSON.stringify([name, cycle])}`, () => {
    const { parent, dates, columns } = selection;
    const times = sortedTimes(selection, name);
    if (parent === undefined) return coverageOf(times, cycle);
    const before = coverageIn(parent, name, cycle);
    if (dates?.column === clockTimes(columns, name).column) return coverageBetween(before, dates.span);
    return coverageOfKept(before, sortedTimes(parent, name), times, cycle);
  });
}

/** Without a cycle nothing is averaged, so all that matters is where the file or the chosen dates begin and end. */
function wholeSpan(selection: Selection, name: TimeColumn, cycle: Cycle): Span[] {
  const { sorted } = clockTimes(selection.columns, name);
  const { spans, chosen } = coverageIn(selection, name, cycle);
  if (chosen && spans.length > 0) return [[spans[0][0], spans[spans.length - 1][1]]];
  return sorted.length > 0 ? [endsOf(withoutDistant(sorted), cycle)] : [];
}

/** Dates beyond a file's rows count as a quiet time, unless they last this long and would usually have this many rows. */
const UNKNOWN = { length: 2 * WEEK, rows: 30 };

/** Refuses chosen dates that go far beyond the file, since a time of which it knows nothing would thin out the rates. */
function checkWithinFile({ columns }: Selection, name: TimeColumn, { spans, chosen }: Coverage): void {
  if (chosen !== 'dates' || spans.length === 0) return;
  const { sorted } = clockTimes(columns, name);
  const [first, last] = [sorted[0], sorted[sorted.length - 1]];
  const [early, late] = [first - spans[0][0], spans[spans.length - 1][1] - last];
  const beyond = Math.max(early, late);
  if (!(beyond > UNKNOWN.length) || beyond * (sorted.length - 1) < UNKNOWN.rows * Math.max(DAY, last - first)) return;
  const [edge, end] = early > late ? [`begins on ${dayText(first)}`, 'first'] : [`ends on ${dayText(last)}`, 'last'];
  throw new InputError(
    `between goes ${counted(Math.floor(beyond / DAY), 'day')} beyond the file, which ${edge}; to count only the time that the file covers, give null in place of the ${end} date`,
    { file: columns.table.file },
  );
}

/** What the rates of a log do not show by themselves. */
function noticesOf(selection: Selection, name: TimeColumn, { times, spans }: ArrivalLog, cycle: Cycle): string[] {
  const { file, lines, names } = selection.columns.table;
  const { clock, column } = clockTimes(selection.columns, name);
  if (spans.length === 0 || times.length === 0) return [];
  const [from, to] = [spans[0][0], spans[spans.length - 1][1]];
  const strays = times.length - slice(times, from, to).length;
  const stray = strays > 0 ? selection.rows.find((row) => clock[row] < from || clock[row] >= to) : undefined;
  const subject = `The rates of ${show(names[column])} in ${file}`;
  const filled = times[times.length - 1] - times[0];
  return [
    stray !== undefined &&
      `${subject} leave out ${counted(strays, 'row')} dated far from the others, the first on line ${lines[stray]}.`,
    cycle.repeat < Infinity &&
      cycle.repeat - (to - from) > 2.5 * DAY &&
      `${subject} are 0 for a part of each cycle, since its rows cover only ${counted(Math.ceil(lengthOf(spans) / DAY), 'day')}.`,
    selection.dates !== undefined &&
      times.length >= 100 &&
      to - from - filled > Math.max(WEEK, filled / 4) &&
      `${subject} are counted from ${dayText(from)} to ${dayText(to)}, but its rows go only from ${dayText(times[0])} to ${dayText(times[times.length - 1])}.`,
  ].filter((notice) => typeof notice === 'string');
}

/** Whether a column has dates, and no times of day. */
export function hasBareDates({ columns }: Selection, name: TimeColumn): boolean {
  const { sorted, days, dayColumn } = clockTimes(columns, name);
  return days === 'dates' && dayColumn === undefined && sorted.length > 0 && sorted.every((time) => time % DAY === 0);
}

/** The arrivals in a column of timestamps, and the time that they are to be counted over. A row without a timestamp is no arrival. */
export function arrivalLogOf(selection: Selection, name: TimeColumn, cycle: Cycle): ArrivalLog & { notices: string[] } {
  const { columns, unsampled } = selection;
  const { column, days } = clockTimes(columns, name);
  const times = sortedOf(selection.instants(name).values);
  if (cycle.every % DAY !== 0 && times.length > 0 && hasBareDates(selection, name)) {
    const day = DAY / columns.millisecondsInUnit(column, 0);
    const advice = `count by the day, with every: ${day}, or if another column has the times, name both, as in ['date', 'time']`;
    throw columns.errorAt(column, selection.rows[0], `has no time of day, so it gives no rate within a day; ${advice}`);
  }
  const coverage = coverageIn(unsampled, name, cycle);
  const { spans, doubt } = coverage;
  if (cycle.repeat < Infinity) checkWithinFile(unsampled, name, coverage);
  if (doubt && cycle.repeat < Infinity) {
    const between = (span: Span): string =>
      `between(${show(name)}, '${dayText(span[0])}', '${dayText(span[1] + DAY - 1)}')`;
    const whole = between([spans[0][0], spans[spans.length - 1][1]]);
    throw new InputError(
      `these rows fill only a part of the time that the file covers; for their rate in that part, add ${between(doubt)}, or for their average over all of it, ${whole}`,
      { file: columns.table.file },
    );
  }
  const log = {
    times,
    spans: cycle.repeat < Infinity ? spans : wholeSpan(unsampled, name, cycle),
    shut: days === 'none' ? [] : shutWeekdays(sortedTimes(unsampled, name), spans),
  };
  return { ...log, notices: selection === unsampled ? noticesOf(selection, name, log, cycle) : [] };
}
