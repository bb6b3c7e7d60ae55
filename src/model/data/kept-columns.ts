// A page is sent to others, so it holds only those columns of a table that its model reads.
import { InputError } from '../../input/input-error.js';
import { Columns, type ColumnUse, fingerprint, outcome } from './columns.js';
import type { DataFile } from './data-file.js';
import { numbersOf } from './numbers.js';
import type { RawTable } from './raw-table.js';
import { firstDaysIn, readTimes } from './time-column.js';
import { columnsOf, timestampsIn } from './timestamps.js';
import { totalRows } from './totals.js';

/** What a table's other columns can show about those that are kept, by its key in their memo. It is worked out beforehand. */
const SETTLED = /^(totals|marks|order \d+|day column \d+)$/;

/** The indexes of the columns to keep. A column of times of day needs those that give it its days. */
function keptOf(columns: Columns, { read, timed }: ColumnUse): Set<number> {
  const indexesOf = (names: readonly string[]): number[] => names.flatMap((name) => columns.named(name));
  const sources = indexesOf(timed).flatMap((column) => {
    const times = outcome(() => readTimes(columns, [column]));
    return times instanceof InputError ? [] : (times.sources ?? []);
  });
  return new Set([...indexesOf(read), ...sources]);
}

function tableWith(table: RawTable, use: ColumnUse): RawTable {
  const columns = new Columns(table, 'seconds');
  const kept = keptOf(columns, use);
  totalRows(columns);
  for (const column of kept) for (const work of [numbersOf, timestampsIn]) outcome(() => work(columns, column));
  const others = [...table.names.keys()].filter((column) => !kept.has(column));
  const settled = columns.memo.entries().filter(([key]) => SETTLED.test(key));
  // The first day of a column can be somebody's date of birth. So only a day that is the model's time 0 is kept.
  const days = use.firstDay ? firstDaysIn(columns) : [];
  if (use.firstDay) settled.push(['first days', days.length > 0 ? [Math.min(...days)] : []]);
  return {
    ...table,
    names: table.names.map((name, column) => (kept.has(column) || use.names ? name : `column ${column + 1}`)),
    columns: table.columns.map((cells, column) => (kept.has(column) ? cells : '')),
    ...(!use.firstDay &&
      columnsOf(columns, 'timestamps', 'dates').some((column) => !kept.has(column)) && { lacksFirstDay: true }),
    leftOut: Object.fromEntries(others.map((column) => [column, fingerprint(table.names[column])])),
    settled,
  };
}

/** A data file without the columns that its model does not use. Those that stay read just as they did. */
export function withUsedColumns(file: DataFile, use: ColumnUse | undefined): DataFile {
  const { content } = file;
  return typeof content === 'string' || use === undefined ? file : { ...file, content: tableWith(content, use) };
}

/** The indexes of the columns whose cells a table has. */
export const keptIn = ({ names, leftOut = {} }: RawTable): number[] =>
  [...names.keys()].filter((column) => !Object.hasOwn(leftOut, column));
