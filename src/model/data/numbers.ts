import { isDated } from '../../calendar/dates.js';
import { show } from '../../input/show.js';
import { isFigure, isNumber, type Mark, numberIn, secondsIn } from './cells.js';
import type { Columns } from './columns.js';
import { optionText } from './options.js';

const OTHER = { '.': ',', ',': '.' } as const;
const MARKS = ['.', ','] as const;
/** A time with one colon, and no fraction, AM or PM. */
const SHORT_TIME = /^-?\d+:\d\d$/;
/** How Excel shows a timestamp that has fractions of a second, and then saves it. */
const EXCEL_STUB = /^[0-5]\d:\d\d[.,]\d$/;

/** The first row of a column whose cell shows that `mark` is the decimal one; -1 if there is none. */
function proofOf(columns: Columns, column: number, mark: Mark): number {
  // Only a cell with the mark, or with the other one twice, can show it.
  const [text, other] = [columns.text(column), OTHER[mark]];
  if (!text.includes(mark) && !new RegExp(`[${other}]\\d{3}[${other}]`).test(text)) return -1;
  const proves = (cell: string): boolean =>
    (cell.includes('.') || cell.includes(',')) && isNumber(cell, mark) && !isNumber(cell, OTHER[mark]);
  return columns.cells(column).findIndex(proves);
}

/** The decimal mark of a column that does not show its own, as far as the rest of the file tells. */
function markOfFile(columns: Columns, column: number): Mark | null {
  const { names, delimiter } = columns.table;
  const [point, comma] = columns.memo.get('marks', () =>
    MARKS.map((mark) => names.some((_, nth) => proofOf(columns, nth, mark) >= 0)),
  );
  if (point || comma) return point && comma ? null : point ? '.' : ',';
  // Beside 980, both 1.250 and 1,250 look like thousands.
  if (delimiter !== ',' && columns.cells(column).some((cell) => /^-?\d{2,3}$/.test(cell))) return null;
  // Spreadsheets write semicolons where the comma is taken.
  return delimiter === ';' ? ',' : '.';
}

/**
 * A column's decimal mark. "1,234" is read as a fraction if the comma is known to be that mark, and as thousands only if
 * another of the column's cells, such as "1,234.5", can only be read so.
 */
function markOf(columns: Columns, column: number): Mark {
  const { options, lines, delimiter } = columns.table;
  const cells = (): readonly string[] => columns.cells(column);
  const rowWith = (mark: Mark): number =>
    columns.text(column).includes(mark) ? cells().findIndex((cell) => cell.includes(mark) && isFigure(cell)) : -1;
  if (options.decimal) return options.decimal;
  // A workbook's own numbers have a point.
  if (delimiter === '' && rowWith(',') < 0) return '.';
  const [point, comma] = MARKS.map((mark) => proofOf(columns, column, mark));
  if (point >= 0 && comma >= 0) {
    const [first, second] = [Math.min(point, comma), Math.max(point, comma)];
    const other = `${show(cells()[first])} on line ${lines[first]}`;
    throw columns.errorAt(column, second, `has another decimal mark than ${other}; write them alike`);
  }
  const [doubtful] = MARKS.map(rowWith).filter((row) => row >= 0);
  const mark = point >= 0 ? '.' : comma >= 0 ? ',' : doubtful === undefined ? '.' : markOfFile(columns, column);
  const grouping = mark === null ? doubtful : rowWith(OTHER[mark]);
  const isProved = (cell: string): boolean =>
    mark !== null && cell.includes(OTHER[mark]) && isNumber(cell, mark) && !isNumber(cell, OTHER[mark]);
  if (mark !== null && (grouping < 0 || cells().some(isProved))) return mark;
  const readings = `${cells()[grouping].replace(/[.,]/, '')} or ${cells()[grouping].replace(',', '.')}`;
  throw columns.errorAt(column, grouping, `could mean ${readings}; settle it with ${optionText('decimal', '.', ',')}`);
}

/** Whether three steps in four go forward, as the times of a log do. `cycle` is where they wrap round. */
function runsForward(seconds: readonly number[], cycle: number): boolean {
  const forward = seconds.filter((time, nth) => nth > 0 && (time - seconds[nth - 1] + cycle) % cycle <= cycle / 2);
  return forward.length >= 0.75 * (seconds.length - 1);
}

/** Refuses times such as 03:25 and 58:10.0, unless the column shows what they are. */
function checkShortTimes(columns: Columns, column: number): void {
  const cells = columns.cells(column);
  const times = cells.filter((cell) => cell.includes(':') && isFigure(cell));
  const seconds = times.map((cell) => secondsIn(cell) ?? 0);
  const advice = `settle it with ${optionText('durations', 'mm:ss', 'hh:mm')}`;
  const isLate = seconds.some((time) => time >= 1800);
  if (times.every((cell) => EXCEL_STUB.test(cell)) && (isLate || (times.length > 1 && runsForward(seconds, 3600)))) {
    const cause = 'looks like a timestamp that Excel has cut to its minutes and seconds';
    const remedy = `use the .xlsx file itself, or if these are durations, give ${optionText('durations', 'mm:ss')}`;
    throw columns.errorAt(column, cells.indexOf(times[0]), `${cause}; ${remedy}`);
  }
  const short = cells.findIndex((cell) => SHORT_TIME.test(cell));
  const latest = seconds.reduce((a, b) => Math.max(a, b), 0);
  const isPadded = !times.some((cell) => /^\d:\d\d$/.test(cell)) || !times.some((cell) => /:.*:/.test(cell));
  // The manual gives these four names to the times of a rota.
  const isOfRota = /^(from|to|start|end)$/i.test(columns.table.names[column]);
  const isClock = isOfRota || (latest >= 6 * 3600 && runsForward(seconds, 86_400));
  if (short >= 0 && !(isClock && isPadded && latest <= 86_400))
    throw columns.errorAt(column, short, `could be hours or minutes; ${advice}, or read a time of day with times()`);
}

function timesOf(columns: Columns, column: number, first: number): Float64Array {
  const { durations } = columns.table.options;
  const length = columns.millisecondsInUnit(column, first) / 1000;
  if (durations === undefined) checkShortTimes(columns, column);
  return Float64Array.from(columns.cells(column), (cell) => {
    const seconds = cell === '0' ? 0 : secondsIn(cell, durations === 'mm:ss');
    if (seconds === null) return Number.NaN;
    return length < 1 ? Math.round(seconds / length) : seconds / length;
  });
}

/** The first row of a column that holds a time such as 1:05:20; -1 if there is none. */
export function firstTimeIn(columns: Columns, column: number): number {
  if (!columns.text(column).includes(':')) return -1;
  return columns.cells(column).findIndex((cell) => secondsIn(cell) !== null);
}

/** A column as numbers, with NaN for a cell that is none. Times are in the model's unit. Throws if a number is in doubt. */
export function numbersOf(columns: Columns, column: number): Float64Array {
  return columns.shared('numbers', column, () => {
    const first = firstTimeIn(columns, column);
    if (first >= 0) return timesOf(columns, column, first);
    const mark = markOf(columns, column);
    const numbers = new Float64Array(columns.table.lines.length);
    columns.eachCell(column, (cell, row) => {
      // 08 is an hour or a month, but 0815 could be a code or a time.
      const value = isNumber(cell, mark) && !(cell.length > 2 && isCode(cell)) ? numberIn(cell, mark) : Number.NaN;
      numbers[row] = Number.isFinite(value) ? value : Number.NaN;
    });
    return numbers;
  });
}

/** Why `numbersOf` has no number for a cell of a column. */
export function whyNoNumber(columns: Columns, column: number, cell: string): string {
  if (isDated(cell)) return 'is a date; read it with times() or durations()';
  if (!isFigure(cell)) return 'is not a number';
  if (firstTimeIn(columns, column) >= 0) return 'is a plain number among times; write them alike';
  if (isCode(cell))
    return 'begins with 0, so it is a code or a time of day; read it with texts(), or write a time as 08:15';
  return /\d{300}|e/i.test(cell) ? 'is too large' : 'is not a number with the decimal mark of this column';
}

/** Whether a cell would lose its zeros as a number, as 007 would. */
export const isCode = (cell: string): boolean => cell[0] === '0' && /^0\d+$/.test(cell);
