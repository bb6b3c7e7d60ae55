import { isFigure } from './cells.js';
import { type Columns, outcome } from './columns.js';
import { numbersOf } from './numbers.js';

const WORDS = 'totals?|sum|summe|gesamt|gesamtergebnis|ergebnis|average|avg|mean|mittelwert|durchschnitt';
const TOTAL = new RegExp(`^(grand |sub-?)?(${WORDS})\\s*:?$`, 'i');
const LIKE_TOTAL = new RegExp(`\\b(sub)?(${WORDS})\\b`, 'i');

/** The suspects whose value is the sum or the mean of the rows since the last suspect, or of all the other rows. */
function summing(values: Float64Array, cells: readonly string[], suspects: ReadonlySet<number>): number[] {
  const [whole, part] = [
    { sum: 0, count: 0 },
    { sum: 0, count: 0 },
  ];
  const add = (to: typeof whole, value: number): unknown =>
    Number.isNaN(value) || Object.assign(to, { sum: to.sum + value, count: to.count + 1 });
  for (const [row, value] of values.entries()) if (!suspects.has(row)) add(whole, value);
  const found: number[] = [];
  for (const [row, value] of values.entries()) {
    if (!suspects.has(row)) {
      add(part, value);
      continue;
    }
    const rounding = 0.51 * 10 ** -(/[.,](\d+)$/.exec(cells[row])?.[1].length ?? 1);
    const figures = [part, whole].flatMap(({ sum, count }) =>
      count > 1 ? [sum, sum / count] : count > 0 ? [sum] : [],
    );
    if (
      value !== 0 &&
      figures.some(
        (figure) =>
          Math.abs(value - figure) <= Math.max(Math.min(rounding, 0.05 * Math.abs(figure)), 1e-3 * Math.abs(figure)),
      )
    )
      found.push(row);
    Object.assign(part, { sum: 0, count: 0 });
  }
  return found;
}

function find(columns: Columns): number[] {
  const { names, lines } = columns.table;
  const [all, last] = [[...names.keys()], lines.length - 1];
  const labelled = all
    .filter((column) => LIKE_TOTAL.test(columns.table.columns[column]))
    .map((column) => columns.cells(column));
  const rowsLike = (pattern: RegExp): number[] =>
    labelled.length === 0 ? [] : [...lines.keys()].filter((row) => labelled.some((cells) => pattern.test(cells[row])));
  const ends = columns.table.columns.map((text) => ({
    first: text.split('\0', 1)[0],
    last: text.slice(text.lastIndexOf('\0') + 1),
  }));
  const isNameless =
    ends.every((end) => end.last === '' || isFigure(end.last)) &&
    ends.some((end) => end.last === '' && end.first !== '');
  const suspects = new Set([...rowsLike(LIKE_TOTAL), ...(isNameless ? [last] : [])]);
  if (suspects.size === 0 || lines.length < 3) return [];
  for (const column of all) {
    const values = outcome(() => numbersOf(columns, column));
    // In a column that hardly varies, any row would pass for a mean.
    const varies = values instanceof Float64Array && values.some((value) => value < values[0] || value > values[0]);
    const found = varies ? summing(values, columns.cells(column), suspects) : [];
    const isCounter =
      varies && values[2] - values[1] === 1 && values[1] - values[0] === 1 && values[last] - values[0] === last;
    if (2 * found.length > suspects.size && !isCounter) return found;
  }
  const plain = rowsLike(TOTAL);
  return plain.length === 1 && plain[0] === last ? plain : [];
}

/**
 * The rows that seem to sum up others, and would spoil every figure if they passed for observations. Such a row has a
 * word like "total" or "average", or is the last and has no name, and its figures add up. A last row that is the only
 * one called "Total" need not add up.
 */
export function totalRows(columns: Columns): readonly number[] {
  return columns.table.options.totals === false ? [] : columns.memo.get('totals', () => find(columns));
}
