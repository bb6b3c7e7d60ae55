const BATCH = 5;
/** With fewer, the rule has too little to choose from. */
export const LEAST_FOR_WARM_UP = 10 * BATCH;

/**
 * How many of a series' first values to drop, by MSER-5 (White, Cobb and Spratt, 2000): as many batches of five as leave
 * the mean of the rest with the least standard error. Null if that is over half, which means that it has not settled.
 */
export function warmUpLength(values: readonly number[]): number | null {
  const batches = Math.floor(values.length / BATCH);
  let [mean, squares, best, least] = [0, 0, 0, Infinity];
  for (let dropped = batches - 1; dropped >= 0; dropped--) {
    const value = values.slice(BATCH * dropped, BATCH * (dropped + 1)).reduce((sum, one) => sum + one, 0) / BATCH;
    const [kept, before] = [batches - dropped, value - mean];
    mean += before / kept;
    squares += before * (value - mean);
    // The last few batches can agree by luck, so a quarter of the series is always kept.
    if (kept >= batches / 4 && squares / (kept * kept) <= least) [best, least] = [dropped, squares / (kept * kept)];
  }
  return best > batches / 2 ? null : BATCH * best;
}
