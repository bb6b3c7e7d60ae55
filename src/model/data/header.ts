import { isDated } from '../../calendar/dates.js';
import { InputError } from '../../input/input-error.js';
import { clip, show } from '../../input/show.js';
import { isFigure, isMissing } from './cells.js';
import { type DataOptions, optionText } from './options.js';
import type { FileRow } from './raw-table.js';

const isValue = (cell: string): boolean => isFigure(cell) || isDated(cell);
const isYear = (cell: string): boolean => /^(19|20)\d\d$/.test(cell);
const kindOf = (cell: string): string => (isDated(cell) ? 'date' : cell.includes(':') ? 'time' : 'number');

export const onlyValues = ({ cells }: FileRow): boolean => cells.every((cell) => cell === '' || isValue(cell));
const onlyNames = ({ cells }: FileRow): boolean => !cells.some(isValue) && !cells.every(isMissing);

/** Whether a row of words stands over a column that has nothing else but values, as a header does. */
function headsValues(rows: readonly FileRow[], index: number): boolean {
  const [{ cells: names }, below] = [rows[index], rows.slice(index + 1)];
  const hasValues = (column: number): boolean => {
    const filled = below.map(({ cells }) => cells[column] ?? '').filter((cell) => !isMissing(cell));
    return filled.length > 0 && filled.every(isValue);
  };
  return onlyNames(rows[index]) && names.some((name, column) => !isMissing(name) && hasValues(column));
}

/** The index of the first row that is not a title. A title is narrower than the table, or is one row above an empty one. */
export function tableStart(rows: readonly FileRow[]): number {
  const widths = rows.slice(rows.length >> 1).map(({ cells }) => cells.length);
  const usual = widths.sort((a, b) => a - b)[(widths.length - 1) >> 1];
  const first = rows.findIndex(({ cells }) => cells.length >= usual);
  const above: FileRow | undefined = rows[first - 1];
  // Names straight above a row with values are its header, even if they are too few.
  const hasNamesAbove = above?.line === rows[first].line - 1 && onlyNames(above);
  if (hasNamesAbove && !onlyNames(rows[first]) && (above.cells.length > 1 || onlyValues(rows[first]))) return first - 1;
  const next = rows.findIndex((row, nth) => {
    const before: FileRow | undefined = rows[nth - 1];
    if (nth <= first || nth > first + 10 || row.cells.length < usual) return false;
    const isApart =
      (nth === first + 1 && row.line > before.line + 1) ||
      rows.slice(first, nth).every(({ cells }) => cells.length < row.cells.length);
    return isApart && headsValues(rows, nth) && !rows.slice(first + 1, nth).some((one) => sharesCell(one, row));
  });
  return Math.max(first, next);
}

/** Rows with the same word in one column are both data. */
const sharesCell = (a: FileRow, b: FileRow): boolean =>
  a.cells.some((cell, nth) => cell !== '' && cell === b.cells[nth]);

/** Whether the first row of a file of values is like the next, and not a header of years, dates or times. */
function isLikeNext({ cells }: FileRow, next: FileRow | undefined): boolean {
  if (next === undefined) return true;
  if (cells.every(isYear) && !next.cells.every(isYear)) return cells.length === 1 && /^\d{3,4}$/.test(next.cells[0]);
  return cells.every(
    (cell, nth) => cell === '' || !isValue(next.cells[nth] ?? '') || kindOf(cell) === kindOf(next.cells[nth]),
  );
}

/** The header among the first rows of a file; undefined if it has none. Throws if that is in doubt. */
export function headerIn(rows: readonly FileRow[], file: string, { header }: DataOptions): FileRow | undefined {
  if (header === false) return undefined;
  if (header !== undefined && rows[0]?.line !== header)
    throw new InputError(`the option header names line ${header}, which is empty`, { file });
  if (header !== undefined || rows.length === 0) return rows[0];
  const start = tableStart(rows);
  const [row, next] = rows.slice(start);
  const doubt = (problem: string, ...choices: unknown[]): never => {
    throw new InputError(`${problem}; settle it with ${optionText('header', ...choices)}`, { file, line: row.line });
  };
  const shown = ({ cells }: FileRow): string => show(clip(cells.join(', '), 60));
  const last = rows.findIndex((one, nth) => nth > start && one.cells.some(isValue)) - 1;
  const rival = last > start && headsValues(rows, last) ? rows[last] : undefined;
  const isData = (one: FileRow): boolean => rival !== undefined && sharesCell(one, rival);
  if (rival && rival.cells.filter(Boolean).length >= row.cells.length && !rows.slice(start + 1, last).some(isData))
    doubt(
      `the header could be ${shown(row)} or, further down, ${shown(rival)} (if that row gives units, delete it)`,
      row.line,
      rival.line,
    );
  if (onlyNames(row)) return row;
  if (start === 0 && onlyValues(row) && isLikeNext(row, next)) return undefined;
  return doubt(`${shown(row)} could be the header or a row of data`, row.line, false);
}
