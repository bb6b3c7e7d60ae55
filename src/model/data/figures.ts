import { show } from '../../input/show.js';
import { SECONDS_IN, type TimeUnit } from '../../input/time-unit.js';
import { isFigure, isNumber, type Mark, numberIn, secondsIn } from './cells.js';
import { cellError, type Grid } from './grid.js';
import { refuseTotals } from './totals.js';

const OTHER = { '.': ',', ',': '.' } as const;
const MARK_NAMES = { '.': 'point', ',': 'comma' } as const;
const DATE = /^\d{1,4}([-/.])\d{1,2}\1\d{1,4}/;

/** Whether a cell shows which mark is the decimal one. */
const proves = (cell: string, mark: Mark): boolean => isNumber(cell, mark) && !isNumber(cell, OTHER[mark]);

/** The decimal mark of a column that does not show its own, as far as the rest of the file tells. */
function markOfFile({ columns, delimiter }: Grid, column: number): Mark | null {
  const [point, comma] = (['.', ','] as const).map((mark) =>
    columns.some((cells) => cells.some((cell) => proves(cell, mark))),
  );
  if (point || comma) return point && comma ? null : point ? '.' : ',';
  // Beside 980, both 1.250 and 1,250 look like thousands.
  if (delimiter !== ',' && columns[column].some((cell) => /^-?\d{2,3}$/.test(cell))) return null;
  // Spreadsheets write semicolons where the comma is taken.
  return delimiter === ';' ? ',' : '.';
}

/**
 * A column's decimal mark. "1,234" is read as a fraction if the comma is known to be that mark, and as thousands only if
 * another of the column's cells, such as "1,234.5", can only be read so.
 */
function markOf(grid: Grid, column: number): Mark {
  const cells = grid.columns[column];
  const [point, comma] = (['.', ','] as const).map((mark) => cells.findIndex((cell) => proves(cell, mark)));
  if (point >= 0 && comma >= 0) {
    const [first, second] = [Math.min(point, comma), Math.max(point, comma)];
    const other = `${show(cells[first])} on line ${grid.lines[first]}`;
    throw cellError(grid, column, second, `has another decimal mark than ${other}; write them alike`);
  }
  const doubtful = cells.findIndex((cell) => /[.,]/.test(cell));
  const mark = point >= 0 ? '.' : comma >= 0 ? ',' : doubtful < 0 ? '.' : markOfFile(grid, column);
  const grouping = mark === null ? doubtful : cells.findIndex((cell) => cell.includes(OTHER[mark]));
  if (mark !== null && (grouping < 0 || cells.some((cell) => cell.includes(OTHER[mark]) && proves(cell, mark))))
    return mark;
  const cell = cells[grouping];
  const [whole, fraction] = [cell.replace(/[.,]/, ''), `${cell.replace(',', '.')}`];
  const used = MARK_NAMES[cell.includes(',') ? ',' : '.'];
  throw cellError(
    grid,
    column,
    grouping,
    `could mean ${whole} or ${fraction}, since a ${used} can mark thousands; save the file without thousands separators, and with another number of decimals than 3`,
  );
}

function timesOf(grid: Grid, column: number, unit: TimeUnit | undefined): (number | null)[] {
  const cells = grid.columns[column];
  const length = unit && SECONDS_IN[unit];
  const hasSeconds = cells.some((cell) => /:.*:/.test(cell));
  return cells.map((cell, row) => {
    if (cell === '' || cell === '0') return cell === '' ? null : 0;
    const seconds = secondsIn(cell);
    if (seconds === null) throw cellError(grid, column, row, 'is a plain number among times; write them alike');
    if (!length) throw cellError(grid, column, row, "is a time; give the model a unit, such as unit: 'minutes'");
    if (/^-?\d+:\d\d$/.test(cell) && (Math.abs(seconds) > 86_400 || (hasSeconds && cell.length === 4)))
      throw cellError(grid, column, row, `could be hours or minutes; write ${cell}:00 or 0:${cell}, in all its cells`);
    return length < 1 ? Math.round(seconds / length) : seconds / length;
  });
}

/** A column as numbers, with null for an empty cell. Times are in `unit`. Throws at the first cell that is in doubt. */
export function figuresOf(grid: Grid, column: number, unit: TimeUnit | undefined): (number | null)[] {
  const cells = grid.columns[column];
  const bad = cells.findIndex((cell) => cell !== '' && !isFigure(cell));
  if (bad >= 0) {
    const problem = DATE.test(cells[bad]) ? 'is a date; give the time since the start instead' : 'is not a number';
    throw cellError(grid, column, bad, problem);
  }
  const values = cells.some((cell) => cell.includes(':')) ? timesOf(grid, column, unit) : numbersOf(grid, column);
  refuseTotals(grid, column, values);
  return values;
}

function numbersOf(grid: Grid, column: number): (number | null)[] {
  const cells = grid.columns[column];
  const mark = markOf(grid, column);
  return cells.map((cell, row) => {
    const value = cell === '' ? null : numberIn(cell, mark);
    if (value === null || Number.isFinite(value)) return value;
    throw cellError(grid, column, row, 'is too large');
  });
}
