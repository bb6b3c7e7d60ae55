/** One value less another. What only the order of a sum could cause is 0. */
export function gapBetween(value: number, other: number): number {
  return Math.abs(value - other) <= 1e-13 * Math.abs(value) ? 0 : value - other;
}
