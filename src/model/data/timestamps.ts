import { type DateOrder, isDated, midnightOf, ordersOf } from '../../calendar/dates.js';
import { bareDate, partsOf } from '../../calendar/timestamp.js';
import { loose } from '../../input/loose.js';
import { show } from '../../input/show.js';
import { isMissing } from './cells.js';
import type { Columns } from './columns.js';
import { optionText } from './options.js';

const COMPACT_DATE = /^(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])$/;

/** The timestamps of a column, in milliseconds. NaN stands for a cell that is none. */
export interface Timestamps {
  /** By the clock as it is written, counted from 1970. Without a date, counted from the first midnight. */
  readonly clock: Float64Array;
  /** How far each is ahead of UTC, with NaN where it does not say. Null if none does. 32 bits hold any offset exactly. */
  readonly offsets: Float32Array | null;
  /** What tells their days apart. With weekdays alone, the clock counts from 1970 as if they had dates. */
  readonly days: 'dates' | 'weekdays' | 'none';
  /** The column that gives their days, if it is another one. */
  readonly dayColumn?: number;
  /** The other columns that they depend on: that one, and any that shows a row to have passed midnight. */
  readonly sources?: readonly number[];
}

type Kind = 'timestamps' | 'dates' | 'times';

const hasTime = (cell: string): boolean => cell.includes(':') && !Number.isNaN(partsOf(cell)[1]);

/** The manual says that a column called `date` holds dates, even such as 310304. */
const isCalledDate = (columns: Columns, column: number): boolean => loose(columns.table.names[column]) === 'date';

/** What the start of a column holds. */
function kindOf(columns: Columns, column: number): Kind | undefined {
  if (columns.sample(column, (cell) => isDated(cell) && partsOf(cell)[1] > 0)) return 'timestamps';
  if (columns.sample(column, (cell) => hasTime(cell) && partsOf(cell)[0] === '')) return 'times';
  // Any column of long numbers may have a few that look like 20310304.
  const isOther = (cell: string): boolean => /^\d{8,}$/.test(cell) && !COMPACT_DATE.test(cell);
  const hasDates = columns.sample(column, (cell) => isDated(cell) || COMPACT_DATE.test(cell));
  const isNamed = isCalledDate(columns, column) && columns.sample(column, (cell) => /\d{4}/.test(cell));
  return isNamed || (hasDates && !columns.sample(column, isOther)) ? 'dates' : undefined;
}

/** The indexes of the columns of these kinds. */
export function columnsOf(columns: Columns, ...kinds: Kind[]): number[] {
  const all = columns.memo.get('kinds', () => columns.table.names.map((_, column) => kindOf(columns, column)));
  return [...all.keys()].filter((column) => kinds.some((kind) => kind === all[column]));
}

/** The dates of a column that can be read in more orders than one, each with those orders and its first row. */
function openDates(columns: Columns, column: number): { row: number; orders: DateOrder[] }[] {
  return columns.memo.get(`dates ${column}`, () => {
    const rows = new Map<string, number>();
    // No cell is open if each is empty or begins like 2031-.
    if (!/(^|\0)(?!\d{4}-|\0|$)/.test(columns.text(column))) return [];
    let last = '';
    columns.eachCell(column, (cell, row) => {
      const colon = cell.indexOf(':');
      if (colon > 2 && last !== '' && cell.slice(0, colon - 2) === last) return;
      const isYearFirst = /^\d{4}(?!\d\d$)/.test(cell);
      const date = isYearFirst ? '' : colon < 0 ? partsOf(cell)[0] : cell.slice(0, colon - 1).replace(/\d$/, '');
      if (!rows.has(date)) rows.set(date, row);
      last = date;
    });
    return [...rows]
      .map(([date, row]) => ({ row, orders: ordersOf(bareDate(date)) }))
      .filter(({ orders }) => orders.length > 0);
  });
}

/** The order of day and month in a column: the one that all its dates allow, or else all the file's. */
function orderOf(columns: Columns, column: number): DateOrder {
  const { options, lines } = columns.table;
  const own = options.dates ? [] : openDates(columns, column);
  if (own.length === 0) return options.dates || 'dmy';
  const allowedBy = (dates: typeof own): DateOrder[] =>
    (['dmy', 'mdy', 'ymd'] as const).filter((order) => dates.every(({ orders }) => orders.includes(order)));
  const allowed = allowedBy(own);
  if (allowed.length === 0) {
    const [first, ...later] = own.filter(({ orders }) => !orders.includes('dmy') || !orders.includes('mdy'));
    const other = later.find(({ orders }) => !orders.includes(first.orders[0])) ?? first;
    const cause = `has its day and month in another order than ${show(columns.cells(column)[first.row])} on line ${lines[first.row]}`;
    throw columns.errorAt(column, other.row, `${cause}; write them alike`);
  }
  const dated = columnsOf(columns, 'timestamps', 'dates');
  const settled =
    allowed.length > 1 ? allowedBy([...own, ...dated.flatMap((one) => openDates(columns, one))]) : allowed;
  if (settled.length === 1) return settled[0];
  throw columns.errorAt(
    column,
    own[0].row,
    `could have the day or the month first; settle it with ${optionText('dates', ...allowed)}`,
  );
}

/** The timestamps in a column's own cells. */
export function timestampsIn(columns: Columns, column: number): Timestamps {
  return columns.shared('timestamps', column, () => {
    const order = columns.memo.get(`order ${column}`, () => orderOf(columns, column));
    const hasDates = !columnsOf(columns, 'times').includes(column);
    const isNamed = isCalledDate(columns, column);
    const midnights = new Map([['', hasDates ? Number.NaN : 0]]);
    const clock = new Float64Array(columns.table.lines.length);
    let offsets: Float32Array | null = null;
    let [lastDate, midnight] = ['', midnights.get('') as number];
    columns.eachCell(column, (cell, row) => {
      const [date, time, offset] = partsOf(cell);
      if (date !== lastDate) {
        const isDate = (): boolean =>
          hasDates && (isDated(date) || /^\d{8}(\b|T)/.test(date) || (isNamed && isDated(bareDate(date))));
        midnight = midnights.get(date) ?? (isDate() ? midnightOf(bareDate(date), order) : Number.NaN);
        midnights.set(date, midnight);
        lastDate = date;
      }
      clock[row] = midnight + time;
      if (Number.isNaN(offset)) return;
      offsets ??= new Float32Array(clock.length).fill(Number.NaN);
      offsets[row] = offset;
    });
    return { clock, offsets, days: hasDates ? 'dates' : 'none' };
  });
}

/** Why a cell gives no timestamp. */
export function whyNoTimestamp(cell: string): string {
  if (/^[0-5]\d:\d\d[.,]\d$/.test(cell))
    return 'is a timestamp that Excel has cut to its minutes and seconds; use the .xlsx file itself';
  return isMissing(cell) || !/\d[-/. ]+\p{L}{3}/u.test(cell)
    ? 'is not a date or a time that exists, such as 2031-03-04 08:05'
    : 'is not a date that exists, or its month has a name that is not known; write it as 2031-03-04';
}
