// A column of times of day says nothing of their days. These come from another column, or from the order of the rows.
import { sortedOf } from '../../calendar/sorted.js';
import { withoutPlaceholders } from '../../calendar/strays.js';
import { DAY, HOUR } from '../../calendar/time-unit.js';
import { midnightBefore } from '../../calendar/timestamp.js';
import { MONDAY, modulo, weekdayNamed } from '../../calendar/weekdays.js';
import { InputError } from '../../input/input-error.js';
import { show } from '../../input/show.js';
import { isMissing } from './cells.js';
import { type Columns, outcome } from './columns.js';
import { optionText } from './options.js';
import { columnsOf, type Timestamps, timestampsIn } from './timestamps.js';

/** Times that are this near to one another across midnight are of one night. */
const NIGHT_STEP = 6 * HOUR;
/** It takes this many rows to show that they are in order. */
const LEAST_IN_ORDER = 8;

const known = (values: Float64Array): Float64Array => values.filter((value) => !Number.isNaN(value));

/** Whether values rise, or fall, at nine steps in ten. */
function isInOrder(all: Float64Array): boolean {
  const values = known(all);
  const steps = (sign: number): number => values.filter((value, nth) => sign * (value - values[nth - 1]) > 0).length;
  return Math.min(steps(1), steps(-1)) <= values.length / 10;
}

function spanOf(values: Float64Array): number {
  const sorted = withoutPlaceholders(sortedOf(values));
  return sorted[sorted.length - 1] - sorted[0];
}

/** Whether, in four rows of five, one time of day comes within half a day after another. */
function follows(later: Float64Array, earlier: Float64Array): boolean {
  const gaps = known(later.map((time, row) => modulo(time - earlier[row], DAY)));
  return gaps.filter((gap) => gap < DAY / 2).length >= 0.8 * gaps.length && gaps.some((gap) => gap > 0);
}

/** How a message says to name the column that has the days of a column of times. */
function pairText(columns: Columns, days: number | undefined, column: number): string {
  const { names } = columns.table;
  const pair = `[${show(days === undefined ? 'day' : names[days])}, ${show(names[column])}]`;
  return `name both columns, as in ${pair}, or if all are of one day, give ${optionText('dates', false)}`;
}

/** A column of dates, and what shows whether they are the dates on which its rows happened. */
interface Candidate {
  readonly index: number;
  readonly clock: Float64Array;
  readonly varies: boolean;
  readonly isOrdered: boolean;
  /** Whether they are spread thinly over years, as dates of birth are. */
  readonly isSparse: boolean;
}

function candidateIn(columns: Columns, index: number): Candidate {
  const stamps = outcome(() => timestampsIn(columns, index));
  const clock = stamps instanceof InputError ? new Float64Array() : stamps.clock;
  const span = spanOf(clock);
  const isSparse = span > DAY * Math.max(5 * 365, clock.length) && !columns.named('date').includes(index);
  const isOrdered = isInOrder(clock) && (!isSparse || clock.length >= LEAST_IN_ORDER);
  return { index, clock, varies: span > 0, isOrdered, isSparse };
}

/** Whether one column of dates could be the ends of what begins on another's. */
function couldEnd(ends: Candidate, begins: Candidate): boolean {
  const gaps = known(ends.clock.map((day, row) => day - begins.clock[row]));
  return ends.varies && gaps.filter((gap) => gap < 0).length <= gaps.length / 100;
}

/**
 * The column that holds the dates for a column of times: the file's only one, or the one just before it. Dates that are
 * spread over years, or that are out of order where others are in order, may be about something else, such as a birth.
 */
function dateColumnFor(columns: Columns, column: number): number | undefined {
  const [all, times] = [columnsOf(columns, 'dates'), columnsOf(columns, 'times')];
  const areAfter = times.every((one) => all.includes(one + 1)) && !all.includes(times[0] - 1);
  const side = areAfter && times.length > 1 ? 1 : -1;
  // A date beside another column of times is that column's own.
  const dates = all.includes(column + side)
    ? all.filter((one) => one === column + side || !times.includes(one - side))
    : all;
  const candidates = dates.map((one) => candidateIn(columns, one));
  const own = timestampsIn(columns, column).clock;
  const isOneDay = known(own).length >= LEAST_IN_ORDER && isInOrder(own) && restartIn(own) === undefined;
  if (candidates.every(({ isOrdered, isSparse }) => isSparse && !isOrdered && isOneDay)) return undefined;

  const dense = candidates.filter(({ isSparse }) => !isSparse);
  const hasOrdered = isOneDay || dense.some(({ isOrdered, varies }) => isOrdered && varies);
  const likely = (dense.length > 0 ? dense : candidates).filter(
    ({ isOrdered, isSparse }) => isOrdered || !(hasOrdered || isSparse),
  );
  if (likely.length === 1) return likely[0].index;
  // One date can stand before several columns of times.
  let beside = column + side;
  while (times.includes(beside)) beside += side;
  const nearest = likely.find(({ index }) => index === beside);
  if (
    nearest &&
    (beside === column + side || !likely.some((one) => one.index === column - side && couldEnd(one, nearest)))
  )
    return beside;
  const { file, names } = columns.table;
  const doubt = dates.length > 1 ? 'several columns could hold' : `${show(names[dates[0]])} may or may not hold`;
  throw new InputError(`${doubt} the dates of ${show(names[column])}; ${pairText(columns, dates[0], column)}`, {
    file,
  });
}

/** A column of weekdays, or of numbers that count the days. */
function weekdayColumnIn(columns: Columns): number | undefined {
  const isOther = (cell: string): boolean => !isMissing(cell) && weekdayNamed(cell) < 0;
  const weekdays = [...columns.table.names.keys()].find(
    (one) => !columns.sample(one, isOther) && !columns.cells(one).some(isOther) && columns.cells(one).some(Boolean),
  );
  // The manual says that whole numbers in a column called `day` count the days.
  return weekdays ?? columns.named('day').find((one) => columns.cells(one).every((cell) => /^\d{1,4}$/.test(cell)));
}

/** The column that gives the days of a column of times, if the file has one. A timestamp that the times follow will do. */
function dayColumnFor(columns: Columns, column: number): number | undefined {
  const found = columns.memo.get(`day column ${column}`, () => {
    const isFollowed = (one: number): boolean =>
      follows(timestampsIn(columns, column).clock, timestampsIn(columns, one).clock);
    return (
      dateColumnFor(columns, column) ??
      columnsOf(columns, 'timestamps').find(isFollowed) ??
      weekdayColumnIn(columns) ??
      null
    );
  });
  if (found !== null) columns.checkKept(columns.table.names[found]);
  return found ?? undefined;
}

/** The first row at which times that run in order go back to the start of their day, if they do so only now and then. */
function restartIn(clock: Float64Array): number | undefined {
  const rows = [...clock.keys()].filter((row) => !Number.isNaN(clock[row]));
  const sign = rows.filter((row, nth) => clock[row] < clock[rows[nth - 1]]).length > 0.75 * rows.length ? -1 : 1;
  const steps = rows.filter((row, nth) => sign * (clock[rows[nth - 1]] - clock[row]) > HOUR);
  if ((steps.length + 1) * LEAST_IN_ORDER > rows.length) return undefined;
  // One time that is out of order is no restart, so the rows a little above and below must be far apart too.
  const most = 0.5 * spanOf(clock);
  return steps.find((row) => sign * (clock[row - 2] - clock[row + 1]) > most);
}

/** Times alone, with those after midnight on the next day if the rows pass midnight and all lie within 24 hours. */
function throughTheNight(clock: Float64Array): Float64Array {
  const times = known(clock);
  if (times.every((time, nth) => !(time < times[nth - 1]))) return clock;
  let [day, before] = [0, times[0]];
  const unwrapped = clock.map((time) => {
    if (Math.abs(time - before) >= DAY - NIGHT_STEP) day += Math.sign(before - time);
    before = Number.isNaN(time) ? before : time;
    return time + day * DAY;
  });
  const sorted = sortedOf(unwrapped);
  return sorted[sorted.length - 1] - sorted[0] < DAY
    ? unwrapped.map((time) => time - midnightBefore(sorted[0]))
    : clock;
}

/** The midnight of each row by its weekday. The rows must be in order, unless they are `oneWeek`. */
function weekdayMidnights(columns: Columns, days: number, column: number, oneWeek: boolean): Float64Array {
  const weekdays = Float64Array.from(columns.cells(days), (cell) =>
    isMissing(cell) ? Number.NaN : weekdayNamed(cell),
  );
  const list = known(weekdays);
  const changes = list.filter((weekday, nth) => nth > 0 && weekday !== list[nth - 1]).length;
  const different = new Set(list).size;
  let [day, before] = [list[0], list[0]];
  const inTurn = weekdays.map((weekday) => {
    day += modulo(weekday - before, 7) || 0;
    before = Number.isNaN(weekday) ? before : weekday;
    return Number.isNaN(weekday) ? weekday : day;
  });
  // Rows in order go on to the next weekday that the log has, so a week passes for each round of them.
  const isInTurn = day - list[0] < 7 * Math.ceil((changes + 1) / different);
  const { clock } = timestampsIn(columns, column);
  const weeks = inTurn.map((nth) => Math.floor((nth - list[0]) / 7));
  // Rounds that another column tells apart could be those of each agent, say, within one week.
  const marksRounds = (one: number): boolean =>
    columns
      .cells(one)
      .every((cell, row, cells) => row === 0 || (cell !== cells[row - 1]) === (weeks[row] !== weeks[row - 1]));
  const isOrdered =
    changes < different ||
    (isInTurn &&
      isInOrder(clock.map((time, row) => time + DAY * inTurn[row])) &&
      ![...columns.table.names.keys()].some(marksRounds));
  if (!isOrdered && !oneWeek) {
    const { file, names } = columns.table;
    const pair = `[${show(names[days])}, ${show(names[column])}]`;
    throw new InputError(
      `the weekdays in ${show(names[days])} could be of one week or of several; give the rows dates, or if they are of one week, name both columns, as in ${pair}`,
      { file },
    );
  }
  return (isOrdered && isInTurn ? inTurn : weekdays).map((nth) => MONDAY + nth * DAY);
}

/** The times of a column on the days that another gives: by its dates, its weekdays, or whole numbers that count the days. */
function onDaysOf(columns: Columns, days: number, column: number, isNamed: boolean): Timestamps {
  const own = timestampsIn(columns, column);
  const cells = columns.cells(days);
  const on = (midnights: Float64Array, kind: Timestamps['days']): Timestamps => ({
    clock: own.clock.map((time, row) => midnights[row] + time),
    offsets: own.offsets,
    days: kind,
    dayColumn: days,
  });
  if (cells.every((cell) => isMissing(cell) || weekdayNamed(cell) >= 0))
    return on(weekdayMidnights(columns, days, column, isNamed), 'weekdays');
  if (!cells.every((cell) => isMissing(cell) || /^\d{1,4}$/.test(cell)))
    return on(timestampsIn(columns, days).clock.map(midnightBefore), 'dates');
  const numbers = Float64Array.from(cells, (cell) => (isMissing(cell) ? Number.NaN : Number(cell)));
  const [first] = sortedOf(numbers);
  return on(
    numbers.map((day) => (day - first) * DAY),
    'none',
  );
}

function placed(columns: Columns, column: number, days: number | undefined, isNamed: boolean): Timestamps {
  if (days !== undefined) return onDaysOf(columns, days, column, isNamed);
  const own = timestampsIn(columns, column);
  return { ...own, clock: throughTheNight(own.clock) };
}

/**
 * A column's timestamps, with their days. Those come from the column `named`, or by default from the file's own column
 * of days. Where a row has one day and goes from 23:50 in one column to 00:40 in another, the second is on the next day.
 */
export function withDays(columns: Columns, column: number, named?: number): Timestamps {
  const own = timestampsIn(columns, column);
  if (own.days !== 'none' || (named === undefined && columns.table.options.dates === false)) return own;
  return columns.memo.get(`days ${named} ${column}`, () => {
    const days = named ?? dayColumnFor(columns, column);
    const stamps = placed(columns, column, days, named !== undefined);
    const restart = named === undefined && stamps.days !== 'dates' ? restartIn(stamps.clock) : undefined;
    if (restart !== undefined) {
      const doubt = 'is much earlier than the times above it, so the rows could be of several days';
      throw columns.errorAt(column, restart, `${doubt}; ${pairText(columns, days, column)}`);
    }
    const hasOwnDate = (one: number): boolean => {
      const other = outcome(() => dayColumnFor(columns, one));
      return typeof other === 'number' && other !== days;
    };
    const others = columnsOf(columns, 'times')
      .filter((one) => one !== column && !hasOwnDate(one))
      .map((one) => ({ one, clock: placed(columns, one, days, true).clock }));
    if (days !== undefined && columnsOf(columns, 'timestamps').includes(days))
      others.push({ one: days, clock: timestampsIn(columns, days).clock });
    const isPast = (other: Float64Array, row: number): boolean => other[row] - stamps.clock[row] > DAY / 2;
    const earlier = others.filter(
      ({ clock }) => follows(stamps.clock, clock) && clock.some((_, row) => isPast(clock, row)),
    );
    return {
      ...stamps,
      clock: stamps.clock.map((time, row) => (earlier.some(({ clock }) => isPast(clock, row)) ? time + DAY : time)),
      sources: [...(days === undefined ? [] : [days]), ...earlier.map(({ one }) => one)],
    };
  });
}
