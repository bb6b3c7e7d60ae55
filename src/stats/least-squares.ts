/** One observation for a regression. */
export interface Observation {
  readonly features: readonly number[];
  readonly value: number;
  readonly weight: number;
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>, length = Math.min(a.length, b.length)): number {
  let sum = 0;
  for (let nth = 0; nth < length; nth++) sum += a[nth] * b[nth];
  return sum;
}

/**
 * The coefficients with the least weighted sum of squared errors, plus `ridge` times each one's own square.
 * It solves the normal equations by Cholesky's method, so every ridge must be above 0.
 */
export function leastSquares(observations: readonly Observation[], ridge: readonly number[]): Float64Array {
  const size = ridge.length;
  const lower = ridge.map((penalty, row) => new Float64Array(row + 1).fill(penalty, row));
  const solution = new Float64Array(size);
  for (const { features, value, weight } of observations) {
    for (let row = 0; row < size; row++) {
      const scaled = weight * features[row];
      if (scaled === 0) continue;
      solution[row] += scaled * value;
      for (let column = 0; column <= row; column++) lower[row][column] += scaled * features[column];
    }
  }
  for (let row = 0; row < size; row++) {
    for (let column = 0; column <= row; column++) {
      const rest = lower[row][column] - dot(lower[row], lower[column], column);
      lower[row][column] = column < row ? rest / lower[column][column] : Math.sqrt(Math.max(rest, ridge[row]));
    }
    solution[row] = (solution[row] - dot(lower[row], solution, row)) / lower[row][row];
  }
  for (let row = size - 1; row >= 0; row--) {
    for (let later = row + 1; later < size; later++) solution[row] -= lower[later][row] * solution[later];
    solution[row] /= lower[row][row];
  }
  return solution;
}
