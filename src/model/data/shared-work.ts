// A table's cells stay in the process that read its file. It does the work on a whole column once, for all the workers.
import type { TimeUnit } from '../../calendar/time-unit.js';
import { Columns, type SharedWork } from './columns.js';
import { numbersOf } from './numbers.js';
import type { RawTable } from './raw-table.js';
import { labelsOf } from './selection.js';
import { firstDaysIn } from './time-column.js';
import { timestampsIn } from './timestamps.js';
import { totalRows } from './totals.js';

const WORK: Record<SharedWork, (columns: Columns, column: number) => unknown> = {
  text: (columns, column) => columns.text(column),
  start: (columns, column) => columns.start(column),
  uncalculated: (columns, column) => columns.isUncalculated(column),
  labels: labelsOf,
  numbers: numbersOf,
  timestamps: timestampsIn,
  totals: totalRows,
  'first days': firstDaysIn,
};

const opened = new WeakMap<RawTable, Columns>();

/** What a worker asks about a table. */
export function sharedWork(table: RawTable, unit: TimeUnit | undefined, work: SharedWork, column = 0): unknown {
  const known = opened.get(table);
  const columns = known && known.unit === unit ? known : new Columns(table, unit);
  opened.set(table, columns);
  return WORK[work](columns, column);
}
