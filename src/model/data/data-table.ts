import { onlyKeys, refuse } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import type { TimeUnit } from '../../input/time-unit.js';
import { Timetable } from '../../input/timetable.js';
import { RandomStream } from '../../random/random-stream.js';
import { Columns } from './columns.js';
import { checkRates, type RatesOptions } from './rates.js';
import type { RawTable } from './raw-table.js';
import { resampled } from './resample.js';
import { type DataRow, rowsOf } from './rows.js';
import type { Sample } from './sample.js';
import { Selection, type TimeColumn, type Values, type Wanted } from './selection.js';

/** What to do with a missing value. */
export interface MissingOptions {
  /** `skip` leaves out the rows whose cell is empty, or says N/A, #DIV/0! or the like. By default they are an error. */
  readonly missing?: 'skip' | undefined;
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
  /** A column's timestamps, by the clock as it is written, since the table's start. */
  times(column: TimeColumn, options?: MissingOptions): number[];
  /** The time that passed between two columns of timestamps, with their offsets from UTC allowed for. */
  durations(from: TimeColumn, to: TimeColumn, options?: MissingOptions): number[];
  /** A table of the rows that have these values, or that pass a test. It keeps this table's start. */
  where(test: Readonly<Record<string, Wanted | readonly Wanted[]>> | ((row: Readonly<DataRow>) => unknown)): DataTable;
  /** The arrivals in a unit of time, for each period, averaged over the cycles that the file covers. */
  rates(column: TimeColumn, options: RatesOptions): Timetable;
}

function listOf(method: string, { values, gap }: Values, options: MissingOptions = {}): number[] {
  onlyKeys(method, options, ['missing']);
  if (options.missing !== undefined && options.missing !== 'skip')
    refuse(`${method}: missing`, "'skip'", options.missing);
  if (gap !== null && options.missing === undefined) throw new InputError(gap.message);
  const list: number[] = [];
  for (let nth = 0; nth < values.length; nth++) if (!Number.isNaN(values[nth])) list.push(values[nth]);
  return list;
}

function where(selection: Selection, test: Parameters<DataTable['where']>[0]): Selection {
  if (typeof test === 'function') {
    const { columns } = selection;
    const shared = columns.memo.get('rows', () =>
      rowsOf(columns, new Selection(columns).rows, () => null).map((row) => Object.freeze(row)),
    );
    return selection.filter((row) => test(shared[row]));
  }
  if (typeof test !== 'object' || test === null || Array.isArray(test))
    refuse('where: the test', "the values to look for, such as { kind: 'order' }, or a function of a row", test);
  return Object.entries(test).reduce((rest, [name, value]) => rest.matching(name, [value].flat()), selection);
}

function tableOf(selection: Selection): DataTable {
  const { columns } = selection;
  let rows: DataRow[] | undefined;
  return {
    columns: [...columns.table.names],
    get rows() {
      rows ??= rowsOf(columns, selection.rows, (column) => selection.totalIn(column));
      return rows;
    },
    numbers: (name, options) => listOf('numbers', selection.numbers(name), options),
    texts(name) {
      const cells = columns.cells(columns.indexOf(name));
      return Array.from(selection.rows, (row) => cells[row]);
    },
    times(name, options) {
      if (typeof options === 'string')
        refuse('times: the column', "one name, or a list such as ['date', 'time']", [name, options]);
      return listOf('times', selection.times(name), options);
    },
    durations: (from, to, options) => listOf('durations', selection.durations(from, to), options),
    where: (test) => tableOf(where(selection, test)),
    rates(name, options) {
      checkRates(options);
      return new Timetable(selection.rates(name, options), { repeat: options.repeat });
    },
  };
}

/** Gives a table for each run. They share the work of reading, and nothing that a run could change. */
export function tablesOf(table: RawTable, unit: TimeUnit | undefined): (sample?: Sample) => DataTable {
  const whole = new Selection(new Columns(table, unit));
  let latest: { sample: Sample; selection: Selection } | undefined;
  return (sample) => {
    if (sample === undefined) return tableOf(whole);
    if (latest?.sample.seed !== sample.seed || latest.sample.column !== sample.column)
      latest = {
        sample,
        selection: resampled(whole.columns, sample.column, new RandomStream(sample.seed, 'bootstrap', () => 0)),
      };
    return tableOf(latest.selection);
  };
}
