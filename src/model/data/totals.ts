import { isFigure } from './cells.js';
import { cellError, type Grid } from './grid.js';

const WORDS = 'totals?|sum|summe|gesamt|gesamtergebnis|ergebnis|average|mean';
const TOTAL = new RegExp(`^(grand |sub-?)?(${WORDS})\\s*:?$`, 'i');
const LIKE_TOTAL = new RegExp(`\\b(sub)?(${WORDS})\\b`, 'i');

/**
 * A total that passed for one more observation would spoil every figure. A lone row that is called just that is refused.
 * Rows that only have such a word, as "total hip" does, or a last row without a name, are refused if they add up.
 */
export function refuseTotals(grid: Grid, column: number, values: readonly (number | null)[]): void {
  const labels = grid.columns.filter(
    (cells, nth) => nth !== column && cells.some((cell) => cell !== '' && !isFigure(cell)),
  );
  const rows = [...values.keys()].filter((row) => values[row] !== null);
  const named = (pattern: RegExp): number[] => rows.filter((row) => labels.some((cells) => pattern.test(cells[row])));
  const last = rows
    .slice(-1)
    .filter(
      (row) =>
        grid.columns.length > 1 &&
        grid.columns.every((cells) => cells[row] === '' || isFigure(cells[row])) &&
        grid.columns.some((cells) => cells[row] === '' && cells[rows[0]] !== ''),
    );
  const suspects = new Set([...named(LIKE_TOTAL), ...last]);
  const whole = rows.reduce((sum, row) => (suspects.has(row) ? sum : sum + (values[row] as number)), 0);
  const sums: number[] = [];
  let part = 0;
  for (const row of rows) {
    const value = values[row] as number;
    if (suspects.has(row) && value !== 0 && [part, whole].some((sum) => Math.abs(value - sum) <= 1e-3 * Math.abs(sum)))
      sums.push(row);
    part = suspects.has(row) ? 0 : part + value;
  }
  const plain = named(TOTAL);
  const [found] = 2 * sums.length > suspects.size && rows.length > 2 ? sums : plain.length <= 2 ? plain : [];
  if (found !== undefined) throw cellError(grid, column, found, 'seems to sum up other rows; remove its row');
}
