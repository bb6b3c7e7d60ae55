import { type Habits, habitReaders, habitsOf } from '../../calendar/arrival-habits.js';
import { anchors, type Calendar } from '../../calendar/calendar.js';
import { lengthOf } from '../../calendar/coverage.js';
import { runningCalendar } from '../../calendar/current.js';
import { checkRates, type RatesOptions, ratesOf } from '../../calendar/rates.js';
import { DAY, HOUR, MILLISECONDS_IN, type TimeUnit, WEEK } from '../../calendar/time-unit.js';
import { instantOf } from '../../calendar/timestamp.js';
import { Timetable } from '../../calendar/timetable.js';
import { onlyKeys, refuse } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { RandomStream } from '../../random/random-stream.js';
import { arrivalLogOf, coverageIn, hasBareDates } from './arrival-log.js';
import { type Ask, Columns } from './columns.js';
import type { DataReader } from './data-file.js';
import { durationsOf, ongoingDurations, workingDurations } from './durations.js';
import { Lists, type MissingOptions } from './lists.js';
import type { RawTable } from './raw-table.js';
import { type Rhythm, type Sampler, samplerOf } from './resample.js';
import { type RotaColumns, rotaIn } from './rota.js';
import { type DataRow, rowsOf, watchedRow } from './rows.js';
import type { Sample } from './sample.js';
import { Selection, type Wanted } from './selection.js';
import { offsetsIn, startOf, TableClock } from './table-clock.js';
import { clockTimes, firstDaysIn, indexesOf, offsetOfColumn, type TimeColumn } from './time-column.js';

/** The options of a table's `durations`. */
export interface DurationOptions {
  /**
   * `skip` leaves out the rows that lack a time. `ongoing` takes a row with no end to have been under way when the log was
   * saved, and gives it a likely whole length. By default such rows are an error.
   */
  readonly missing?: 'skip' | 'ongoing' | undefined;
  /** Counts only the time at which this timetable is above 0, such as the hours when staff are at work. */
  readonly during?: Timetable | undefined;
}

/** A CSV file or a sheet of a workbook. A column's name can be given in any letter case. Times are in the model's unit. */
export interface DataTable {
  /** The names in its header. */
  readonly columns: readonly string[];
  /** An object for each row. A column of numbers gives numbers, and any other gives texts. A missing value is null. */
  readonly rows: DataRow[];
  /** A column's numbers, or its durations such as 1:05:20. Throws for a cell that is missing, no number, or ambiguous. */
  numbers(column: string, options?: MissingOptions): number[];
  /** A column's cells, without the blank space around them. */
  texts(column: string): string[];
  /** A column's timestamps, as times on the model's clock. */
  times(column: TimeColumn, options?: MissingOptions): number[];
  /** The time that passed between two columns of timestamps, with their offsets from UTC allowed for. */
  durations(from: TimeColumn, to: TimeColumn, options?: DurationOptions): number[];
  /** A table of the rows that have these values, or that pass a test. */
  where(test: Readonly<Record<string, Wanted | readonly Wanted[]>> | ((row: Readonly<DataRow>) => unknown)): DataTable;
  /** A table of the rows from one date up to, but not including, another. Null leaves that end open. Its `rates` count over that period. */
  between(column: TimeColumn, from: string | null, to: string | null): DataTable;
  /** The arrivals in a unit of time, for each period, averaged over the time that the rows cover. */
  rates(column: TimeColumn, options: RatesOptions): Timetable;
  /** How many are at work, if each row is a shift. It repeats weekly with weekdays, daily with no days, and with dates only if you give `repeat`. */
  shifts(columns?: RotaColumns): Timetable;
  /** How many are away, if each row is a spell of leave with its dates. Unlike a rota, it can lie anywhere in a run, or outside it. */
  absences(columns?: RotaColumns): Timetable;
}

function where(selection: Selection, test: Parameters<DataTable['where']>[0]): Selection {
  if (typeof test === 'function') {
    const { columns } = selection;
    const shared = columns.memo.get('rows', () =>
      rowsOf(columns, new Selection(columns).rows, () => null).map((row) => Object.freeze(row)),
    );
    return selection.filter((row) => test(watchedRow(columns, shared[row])));
  }
  if (typeof test !== 'object' || test === null || Array.isArray(test))
    refuse('where: the test', "the values to look for, such as { kind: 'order' }, or a function of a row", test);
  return Object.entries(test).reduce((rest, [name, value]) => rest.matching(name, [value].flat()), selection);
}

function between(selection: Selection, name: TimeColumn, from: string | null, to: string | null): Selection {
  const order = selection.columns.table.options.dates || undefined;
  const offsetAt = (utc: number): number => offsetOfColumn(selection.columns, name, utc);
  const first = from === null ? -Infinity : instantOf('between: from', from, order, offsetAt);
  const last = to === null ? Infinity : instantOf('between: to', to, order, offsetAt);
  return last > first ? selection.between(name, [first, last]) : refuse('between: to', `later than ${from}`, to);
}

const inMilliseconds = (length: number, unit: number): number => Number((length * unit).toPrecision(12));

function rates(selection: Selection, clock: TableClock, name: TimeColumn, options: RatesOptions): Timetable {
  checkRates(options);
  const { every, repeat = Infinity } = options;
  const anchor = clock.anchorOf(clockTimes(selection.columns, name), repeat < Infinity);
  const { steps, notices } = selection.memo.get(`rates ${JSON.stringify([name, options, anchor.origin])}`, () => {
    const { unit } = anchor;
    const log = arrivalLogOf(selection, name, {
      every: inMilliseconds(every, unit),
      repeat: inMilliseconds(repeat, unit),
    });
    return { steps: ratesOf(log, anchor, options), notices: log.notices };
  });
  for (const notice of notices) runningCalendar()?.notice(notice);
  return Timetable.of(steps, anchor);
}

function habits(
  selection: Selection,
  clock: TableClock,
  name: TimeColumn,
  given: Partial<RatesOptions>,
): Habits & { rates: Timetable } {
  const anchor = clock.anchorOf(clockTimes(selection.columns, name), true);
  const { unit } = anchor;
  const length = (): number => lengthOf(coverageIn(selection.unsampled, name, { every: HOUR, repeat: DAY }).spans);
  const {
    every = (hasBareDates(selection, name) ? DAY : HOUR) / unit,
    repeat = (length() > 13 * DAY ? WEEK : DAY) / unit,
  } = given;
  const timetable = rates(selection, clock, name, { every, repeat });
  const own = selection.memo.get(`habits ${JSON.stringify([name, every, repeat, anchor.origin])}`, () => {
    const log = arrivalLogOf(selection, name, {
      every: inMilliseconds(every, unit),
      repeat: inMilliseconds(repeat, unit),
    });
    return habitsOf(log, ratesOf(log, anchor, { every, repeat }), anchor, repeat * unit);
  });
  return { ...own, rates: timetable };
}

/** `chosen` has the rows that `where` and `between` have left, and `sample` gives those that a run sees of them. */
function tableOf(chosen: Selection, clock: TableClock, sample: Sampler, lists: Lists): DataTable {
  const { columns } = chosen;
  let rows: DataRow[] | undefined;
  let names: string[] | undefined;
  /** The length of a cycle of whole weeks. It is 1 for any other cycle. */
  const weeksIn = (repeat = 0): number => {
    const weeks = inMilliseconds(repeat, (columns.unit && MILLISECONDS_IN[columns.unit]) || 0) / WEEK;
    return Number.isInteger(weeks) ? Math.max(1, weeks) : 1;
  };
  const table: DataTable = {
    get columns() {
      if (columns.watched) columns.watched.names = true;
      names ??= [...columns.table.names];
      return names;
    },
    get rows() {
      rows ??= rowsOf(columns, sample(chosen).rows, (column) => sample(chosen).totalIn(column)).map((row) =>
        watchedRow(columns, row),
      );
      return rows;
    },
    numbers(name, options = {}) {
      onlyKeys('numbers', options, ['missing']);
      return lists.of('numbers', sample(chosen).numbers(name), options);
    },
    texts(name) {
      const cells = columns.cells(columns.indexOf(name));
      return Array.from(sample(chosen).rows, (row) => cells[row]);
    },
    times(name, options = {}) {
      if (typeof options === 'string')
        refuse('times: the column', "one name, or a list such as ['date', 'time']", [name, options]);
      onlyKeys('times', options, ['missing']);
      const instants = sample(chosen).instants(name);
      const anchor = clock.anchorOf(clockTimes(columns, name), false);
      const list = lists.of('times', instants, options, anchor.origin, anchor.unit);
      anchors.set(list, anchor);
      return list;
    },
    durations(from, to, options = {}) {
      onlyKeys('durations', options, ['missing', 'during']);
      const [selection, { during, missing }] = [sample(chosen), options];
      const isOngoing = missing === 'ongoing';
      if (![undefined, 'skip', 'ongoing'].includes(missing))
        refuse('durations: missing', "'skip' or 'ongoing'", missing);
      const rest = { missing: isOngoing ? undefined : missing };
      if (during !== undefined && isOngoing) refuse('durations: missing', "'skip' when during is given", missing);
      if (during !== undefined)
        return lists.of('durations', workingDurations(selection, clock, from, to, during), rest);
      const passed = (isOngoing ? ongoingDurations : durationsOf)(selection, from, to);
      const unit =
        selection.rows.length > 0 ? columns.millisecondsInUnit(indexesOf(columns, to)[0], selection.rows[0]) : 1;
      if (passed.gap !== null && missing === undefined)
        throw new InputError(`${passed.gap.message}, or for rows that have not ended yet, { missing: 'ongoing' }`);
      return lists.of('durations', passed, rest, 0, unit);
    },
    where: (test) => tableOf(where(chosen, test), clock, sample, lists),
    between: (name, from, to) => tableOf(between(chosen, name, from, to), clock, sample, lists),
    rates(name, options) {
      const rhythm = (): Rhythm => ({ weeks: weeksIn(options?.repeat), hasSpells: false });
      return rates(sample(chosen, rhythm), clock, name, options);
    },
    // A rota is a plan, and no sample.
    shifts: (names = {}) => rotaIn('shifts', chosen, clock, names),
    absences: (names = {}) => rotaIn('absences', chosen, clock, names),
  };
  habitReaders.set(table, (name, options) => {
    const rhythm = (): Rhythm => ({
      weeks: weeksIn(options.repeat),
      hasSpells: habits(chosen, clock, name, options).spellsFrom !== null,
    });
    return habits(sample(chosen, rhythm), clock, name, options);
  });
  return table;
}

/** Gives a table for each run. They share the work of reading, and nothing that a run could change. */
export function tableReader(table: RawTable, unit: TimeUnit | undefined, ask?: Ask): DataReader {
  const whole = new Selection(new Columns(table, unit, ask));
  let latest: { sample: Sample; sampler: Sampler } | undefined;
  const samplerFor = (sample: Sample): Sampler => {
    if (latest?.sample.seed !== sample.seed || latest.sample.column !== sample.column)
      latest = { sample, sampler: samplerOf(whole, sample.column, new RandomStream(sample.seed, 'bootstrap')) };
    return latest.sampler;
  };
  return {
    start: startOf(table),
    offsetAt: offsetsIn(table),
    lacksFirstDay: table.lacksFirstDay === true,
    whole,
    watch() {
      const watched = { read: new Set<string>(), timed: new Set<string>(), names: false };
      whole.columns.watched = watched;
      return () => ({ read: [...watched.read], timed: [...watched.timed], names: watched.names });
    },
    firstDays: () => firstDaysIn(whole.columns),
    read: (calendar?: Calendar, sample?: Sample) =>
      tableOf(
        whole,
        new TableClock(whole.columns, calendar),
        sample ? samplerFor(sample) : (selection) => selection,
        new Lists(),
      ),
  };
}
