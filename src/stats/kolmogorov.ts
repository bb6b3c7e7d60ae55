/** The widest gap between the share of sorted values up to a point, and the share that a distribution gives. */
export function kolmogorovGap(values: readonly number[], below: (x: number) => number): number {
  let gap = 0;
  for (let from = 0, to = 0; from < values.length; from = to) {
    while (values[to] === values[from]) to++;
    const expected = below(values[from]);
    gap = Math.max(gap, expected - from / values.length, to / values.length - expected);
  }
  return gap;
}

/** The chance of so wide a gap if the distribution is right, by Kolmogorov's series with Stephens's (1970) correction. */
export function kolmogorovChance(gap: number, count: number): number {
  const scaled = gap * (Math.sqrt(count) + 0.12 + 0.11 / Math.sqrt(count));
  if (scaled < 0.2) return 1;
  let chance = 0;
  for (let k = 1; k <= 50; k++) chance += (k % 2 === 1 ? 2 : -2) * Math.exp(-2 * k * k * scaled * scaled);
  return Math.max(0, Math.min(1, chance));
}
