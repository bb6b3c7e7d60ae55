import { InputError } from '../../input/input-error.js';
import { show } from '../../input/show.js';
import { isDated, isMissing } from './cells.js';
import type { Columns } from './columns.js';
import { type DateOrder, midnightOf, ordersOf } from './dates.js';
import { optionText } from './options.js';

export const DAY = 86_400_000;

const TIME =
  /(\d{1,2}):([0-5]\d)(?::([0-5]\d)(?:[.,](\d+))?)?(?:\s?([ap])\.?m\.?)?\s?(?:(Z|UTC|GMT)?([+-]\d\d?):?(\d\d)?|(Z|UTC|GMT))?$/iy;
const BEFORE_TIME = /(?:T|\sat|,)?\s*$/i;
const COMPACT_DATE = /^(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])$/;
const DATE_NAME = /(^|[\s_])(date|datum)$/i;
const BIRTH_NAME = /birth|born|^dob$/i;

/** The timestamps of a column, in milliseconds. NaN stands for a cell that is none. */
export interface Timestamps {
  /** By the clock as it is written, counted from 1970. Without a date, counted from midnight. */
  readonly clock: Float64Array;
  /** How far each is ahead of UTC, with NaN where it does not say. Null if none does. */
  readonly offsets: Float64Array | null;
  readonly hasDates: boolean;
  /** The column that gives the dates, if it is another one. */
  readonly dateColumn?: number;
}

/** A cell as what stands before its time, the milliseconds since that midnight, and its offset from UTC. */
function partsOf(cell: string): [date: string, time: number, offset: number] {
  const colon = cell.indexOf(':');
  if (colon < 0) return [cell, cell === '' ? Number.NaN : 0, Number.NaN];
  const tens = cell[colon - 2];
  const start = colon - (tens >= '0' && tens <= '9' ? 2 : 1);
  TIME.lastIndex = start;
  const match = TIME.exec(cell);
  if (match === null || (match[5] && +match[1] > 12)) return ['', Number.NaN, Number.NaN];
  const hours = match[5] ? (+match[1] % 12) + (match[5].toLowerCase() === 'p' ? 12 : 0) : +match[1];
  const time = 1000 * (3600 * hours + 60 * +match[2] + +(match[3] ?? 0)) + (match[4] ? +`0.${match[4]}e3` : 0);
  const zone = match[7]
    ? (match[7][0] === '-' ? -60_000 : 60_000) * (60 * Math.abs(+match[7]) + +(match[8] ?? 0))
    : match[9]
      ? 0
      : Number.NaN;
  return [cell.slice(0, start), time <= DAY ? time : Number.NaN, zone];
}

/** A date without what leads to its time. 310304 is read as 31-03-04 is. */
const bare = (date: string): string => date.replace(BEFORE_TIME, '').replace(/^(\d\d)(\d\d)(\d\d)$/, '$1-$2-$3');
const hasTime = (cell: string): boolean => cell.includes(':') && !Number.isNaN(partsOf(cell)[1]);

/** What the start of a column holds. Dates of birth are a kind of their own, since they say nothing of when a row happened. */
function kindOf(columns: Columns, column: number): 'timestamps' | 'dates' | 'births' | 'times' | undefined {
  const name = columns.table.names[column];
  const hasDates = columns.sample(column, (cell) => isDated(cell) || COMPACT_DATE.test(cell));
  if (hasDates && BIRTH_NAME.test(name)) return 'births';
  if (columns.sample(column, (cell) => isDated(cell) && partsOf(cell)[1] > 0)) return 'timestamps';
  if (columns.sample(column, (cell) => hasTime(cell) && partsOf(cell)[0] === '')) return 'times';
  // Any column of long numbers may have a few that look like 20310304.
  const isOther = (cell: string): boolean => /^\d{8,}$/.test(cell) && !COMPACT_DATE.test(cell);
  const isNamed = DATE_NAME.test(name) && columns.sample(column, (cell) => !isMissing(cell));
  return isNamed || (hasDates && !columns.sample(column, isOther)) ? 'dates' : undefined;
}

function columnsOf(columns: Columns, ...kinds: string[]): number[] {
  const all = columns.memo.get('kinds', () => columns.table.names.map((_, column) => kindOf(columns, column)));
  return [...all.keys()].filter((column) => kinds.includes(all[column] ?? ''));
}

/** The dates of a column that can be read in more orders than one, each with those orders and its first row. */
function openDates(columns: Columns, column: number): { row: number; orders: DateOrder[] }[] {
  return columns.memo.get(`dates ${column}`, () => {
    const rows = new Map<string, number>();
    columns.cells(column).forEach((cell, row) => {
      const colon = cell.indexOf(':');
      const date = /^\d{4}(?!\d\d$)/.test(cell) ? '' : colon < 0 ? cell : cell.slice(0, colon - 1).replace(/\d$/, '');
      if (!rows.has(date)) rows.set(date, row);
    });
    return [...rows]
      .map(([date, row]) => ({ row, orders: ordersOf(bare(date)) }))
      .filter(({ orders }) => orders.length > 0);
  });
}

/** The order of day and month in a column: the one that all its dates allow, or else all the file's. */
function orderOf(columns: Columns, column: number): DateOrder {
  const { options, lines } = columns.table;
  const own = options.dates ? [] : openDates(columns, column);
  if (own.length === 0) return options.dates ?? 'dmy';
  const allowedBy = (dates: typeof own): DateOrder[] =>
    (['dmy', 'mdy', 'ymd'] as const).filter((order) => dates.every(({ orders }) => orders.includes(order)));
  const allowed = allowedBy(own);
  if (allowed.length === 0) {
    const [first, ...later] = own.filter(({ orders }) => !orders.includes('dmy') || !orders.includes('mdy'));
    const other = later.find(({ orders }) => !orders.includes(first.orders[0])) ?? first;
    const cause = `has its day and month in another order than ${show(columns.cells(column)[first.row])} on line ${lines[first.row]}`;
    throw columns.errorAt(column, other.row, `${cause}; write them alike`);
  }
  const dated = columnsOf(columns, 'timestamps', 'dates', 'births');
  const settled =
    allowed.length > 1 ? allowedBy([...own, ...dated.flatMap((one) => openDates(columns, one))]) : allowed;
  if (settled.length === 1) return settled[0];
  throw columns.errorAt(
    column,
    own[0].row,
    `could have the day or the month first; settle it with ${optionText('dates', ...allowed)}`,
  );
}

function read(columns: Columns, column: number): Timestamps {
  return columns.memo.get(`timestamps ${column}`, () => {
    const [cells, order] = [columns.cells(column), orderOf(columns, column)];
    const hasDates = !columnsOf(columns, 'times').includes(column);
    const isNamed = DATE_NAME.test(columns.table.names[column]);
    const midnights = new Map([['', hasDates ? Number.NaN : 0]]);
    const clock = new Float64Array(cells.length);
    let offsets: Float64Array | null = null;
    let [lastDate, midnight] = ['', midnights.get('') as number];
    for (let row = 0; row < cells.length; row++) {
      const [date, time, offset] = partsOf(cells[row]);
      if (date !== lastDate) {
        const isDate = (): boolean =>
          hasDates && (isDated(date) || /^\d{8}(\b|T)/.test(date) || (isNamed && isDated(bare(date))));
        midnight = midnights.get(date) ?? (isDate() ? midnightOf(bare(date), order) : Number.NaN);
        midnights.set(date, midnight);
        lastDate = date;
      }
      clock[row] = midnight + time;
      if (Number.isNaN(offset)) continue;
      offsets ??= new Float64Array(cells.length).fill(Number.NaN);
      offsets[row] = offset;
    }
    return { clock, offsets, hasDates };
  });
}

/** The column that holds the dates for a column of times: the file's only one, or the one just before it. */
function dateColumnFor(columns: Columns, column: number): number | undefined {
  const dates = columnsOf(columns, 'dates');
  if (dates.length < 2 || dates.includes(column - 1)) return dates.length < 2 ? dates[0] : column - 1;
  const { file, names } = columns.table;
  const example = `[${show(names[dates[0]])}, ${show(names[column])}]`;
  throw new InputError(
    `several columns could hold the dates of ${show(names[column])}; name both columns, as in ${example}`,
    { file },
  );
}

/** A column's timestamps. A column of times gets its dates from `dateColumn`, or by default from the file's. */
export function timestampsOf(columns: Columns, column: number, dateColumn?: number): Timestamps {
  const own = read(columns, column);
  const from = own.hasDates ? undefined : (dateColumn ?? dateColumnFor(columns, column));
  if (from === undefined) return own;
  return columns.memo.get(`timestamps ${from} ${column}`, () => {
    const days = read(columns, from).clock;
    const clock = own.clock.map((time, row) => DAY * Math.floor(days[row] / DAY) + time);
    return { clock, offsets: own.offsets, hasDates: true, dateColumn: from };
  });
}

/** The column in which a row has no timestamp: this one, or the one with its dates. */
export function faultyColumn(columns: Columns, column: number, { dateColumn }: Timestamps, row: number): number {
  return Number.isNaN(read(columns, column).clock[row]) ? column : (dateColumn ?? column);
}

export const earliest = (times: Float64Array): number =>
  times.reduce((a, b) => (Number.isNaN(b) ? a : Math.min(a, b)), Infinity);
export const latest = (times: Float64Array): number =>
  times.reduce((a, b) => (Number.isNaN(b) ? a : Math.max(a, b)), -Infinity);

function declaredStart(columns: Columns, start: string): number {
  const { file, options } = columns.table;
  const [before, time] = partsOf(start.trim());
  const date = bare(before);
  const isClear = options.dates !== undefined || ordersOf(date).length < 2;
  const moment =
    isClear && !isMissing(date) ? midnightOf(date, options.dates ?? ordersOf(date)[0] ?? 'dmy') + time : Number.NaN;
  if (!Number.isNaN(moment)) return moment;
  throw new InputError(`the option start must be a date or a timestamp, such as 2031-03-03, not ${show(start)}`, {
    file,
  });
}

/** Time 0 of a table, on the clock of `Timestamps`. Other bare dates than a row's own count only if no column has more. */
export function startOf(columns: Columns, asked: Timestamps): number {
  const { start } = columns.table.options;
  if (start !== undefined) return declaredStart(columns, start);
  const first = columns.memo.get('start', () => {
    const [timed, dates] = [columnsOf(columns, 'timestamps'), columnsOf(columns, 'dates')];
    const times = columnsOf(columns, 'times');
    const paired = dates.filter(
      (column) =>
        (times.includes(column + 1) || dates.length === 1) &&
        (timed.length === 0 || /^(date|datum|day)$/i.test(columns.table.names[column])),
    );
    const counted = timed.length + paired.length > 0 ? [...timed, ...paired] : dates;
    return Math.min(...counted.map((column) => earliest(read(columns, column).clock)));
  });
  return DAY * Math.floor((first < Infinity ? first : earliest(asked.clock)) / DAY);
}
