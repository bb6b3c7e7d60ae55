import { isFigure } from './cells.js';
import { type Columns, outcome } from './columns.js';
import { numbersOf } from './numbers.js';

const WORDS = 'totals?|sum|summe|gesamt|gesamtergebnis|ergebnis|average|avg|mean|mittelwert|durchschnitt';
const LIKE_TOTAL = new RegExp(`\\b(sub)?(${WORDS})\\b`, 'i');

interface Sum {
  sum: number;
  count: number;
}

/** The sum of the values above the first suspect, of those between each suspect and the next, and of those below the last. */
function groupsOf(values: Float64Array, suspects: ReadonlySet<number>): Sum[] {
  const groups = [{ sum: 0, count: 0 }];
  for (const [row, value] of values.entries()) {
    const group = groups[groups.length - 1];
    if (suspects.has(row)) groups.push({ sum: 0, count: 0 });
    else if (!Number.isNaN(value)) Object.assign(group, { sum: group.sum + value, count: group.count + 1 });
  }
  return groups;
}

/** Whether a cell with this value could be the sum of a group, or its mean if the row has a name. */
function sumsUp(value: number, cell: string, { sum, count }: Sum, isNamed: boolean): boolean {
  const rounding = 0.51 * 10 ** -(/[.,](\d+)$/.exec(cell)?.[1].length ?? (cell.includes(':') ? 1 : 0));
  const isNear = (figure: number): boolean =>
    Math.abs(value - figure) <= Math.max(Math.min(rounding, 0.2 * Math.abs(figure)), 1e-3 * Math.abs(figure));
  if (value === 0 || count < (isNamed ? 1 : 2)) return false;
  return isNear(sum) || (isNamed && count > 1 && isNear(sum / count));
}

/** The suspects that sum up the rows above them, or else those below them. The first and the last may sum up all. */
function summing(
  values: Float64Array,
  cells: readonly string[],
  suspects: ReadonlySet<number>,
  nameless = -1,
): number[] {
  const [groups, rows] = [groupsOf(values, suspects), [...suspects].sort((a, b) => a - b)];
  const whole = groups.reduce((a, b) => ({ sum: a.sum + b.sum, count: a.count + b.count }));
  const [above, below] = [0, 1].map((side) =>
    rows.filter((row, nth) => {
      const isOuter = rows.length === 1 || groups[nth].count === 0 || groups[nth + 1].count === 0;
      const candidates = isOuter ? [groups[nth + side], whole] : [groups[nth + side]];
      return candidates.some((group) => sumsUp(values[row], cells[row], group, row !== nameless));
    }),
  );
  return below.length > above.length && groups[0].count === 0 ? below : above;
}

function find(columns: Columns): number[] {
  const { names, lines } = columns.table;
  const [all, last] = [[...names.keys()], lines.length - 1];
  const labelled = all.filter((column) => LIKE_TOTAL.test(columns.text(column))).map((column) => columns.cells(column));
  const named =
    labelled.length === 0
      ? []
      : [...lines.keys()].filter((row) => labelled.some((cells) => LIKE_TOTAL.test(cells[row])));
  const ends = columns.table.columns.map((text) => ({
    first: text.split('\0', 1)[0],
    last: text.slice(text.lastIndexOf('\0') + 1),
  }));
  const isNameless =
    ends.every((end) => end.last === '' || isFigure(end.last)) &&
    ends.some((end) => end.last === '' && end.first !== '');
  const suspects = new Set([...named, ...(isNameless ? [last] : [])]);
  if (suspects.size === 0 || lines.length < 3) return [];
  for (const column of all) {
    const values = outcome(() => numbersOf(columns, column));
    // In a column that hardly varies, any row would pass for a mean.
    const varies = values instanceof Float64Array && values.some((value) => value < values[0] || value > values[0]);
    const found = varies ? summing(values, columns.cells(column), suspects, isNameless ? last : -1) : [];
    const isCounter =
      varies &&
      all.some((other) => other !== column && columns.sample(other, isFigure)) &&
      values[2] - values[1] === 1 &&
      values[1] - values[0] === 1 &&
      values[last] - values[0] === last;
    if (2 * found.length > suspects.size && !isCounter) return found;
  }
  return [];
}

/**
 * The rows that seem to sum up others, and would spoil every figure if they passed for observations. Such a row has a
 * word like "total" or "average", or is the last and has no name, and its figures add up.
 */
export function totalRows(columns: Columns): readonly number[] {
  return columns.table.options.totals === false ? [] : columns.shared('totals', undefined, () => find(columns));
}
