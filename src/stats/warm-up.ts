import { extent, mean, median, sampleStandardDeviation, standardDeviation } from 'simple-statistics';
import { type Interval, tReach } from './intervals.js';

const BATCH = 5;
/** With fewer samples than this, the rule has too little to choose from. */
export const LEAST_FOR_WARM_UP = 10 * BATCH;

/**
 * How many of a series' first values to drop, by MSER-5 (White, Cobb and Spratt, 2000): as many batches of five as leave
 * the mean of the rest with the least standard error. Null if that is over half, which means that it has not settled.
 */
export function warmUpLength(values: readonly number[]): number | null {
  const batches = Math.floor(values.length / BATCH);
  let [centre, squares, best, least] = [0, 0, 0, Infinity];
  for (let dropped = batches - 1; dropped >= 0; dropped--) {
    const value = values.slice(BATCH * dropped, BATCH * (dropped + 1)).reduce((sum, one) => sum + one, 0) / BATCH;
    const [kept, before] = [batches - dropped, value - centre];
    centre += before / kept;
    squares += before * (value - centre);
    // The last few batches can agree by luck, so a quarter of the series is always kept.
    if (kept >= batches / 4 && squares / (kept * kept) <= least) [best, least] = [dropped, squares / (kept * kept)];
  }
  return best > batches / 2 ? null : BATCH * best;
}

const PARTS = 8;

const partsOf = (values: readonly number[]): number[][] =>
  Array.from({ length: PARTS }, (_, nth) =>
    values.slice((nth * values.length) / PARTS, ((nth + 1) * values.length) / PARTS),
  );

/**
 * Whether the values that a warm-up keeps stay level. MSER-5 alone is blind to a late rise or fall, since no cut can
 * remove that. A part must stray by more than `noise` explains, and by a good share of the whole series' range, to count.
 */
export function staysLevel(values: readonly number[], dropped: number, noise: number | null): boolean {
  const kept = values.slice(dropped);
  const parts = partsOf(kept);
  const [low, high] = extent(values as number[]);
  const allowed = Math.max(4 * (noise ?? median(parts.map(standardDeviation))), 0.2 * (high - low));
  return parts.every((part) => Math.abs(mean(part) - mean(kept)) <= allowed + 1e-9 * Math.abs(high));
}

/** For a single run: the interval of how far its later half lies above its earlier half, by the means of its parts. */
export function driftWithin(values: readonly number[]): Interval {
  const means = partsOf(values).map(mean);
  const drift = mean(means.slice(PARTS / 2)) - mean(means.slice(0, PARTS / 2));
  const half = tReach(PARTS - 1) * sampleStandardDeviation(means) * Math.sqrt(4 / PARTS);
  return [drift - half, drift + half];
}

/**
 * How far the later half of the kept values may lie from the earlier half, in a series that has settled. It is a third of
 * the series' rise, or of the `spread` between its runs if that is more. It shrinks once the warm-up is over a seventh of
 * the run, since a series that is still rising slowly looks level over a short stretch.
 */
export function allowedDrift(values: readonly number[], dropped: number, spread: number | null): number {
  const kept = values.slice(dropped);
  const scale = Math.max(Math.abs(mean(kept) - values[0]), spread ?? standardDeviation(kept));
  return (scale / 3) * Math.min(1, kept.length / (6 * dropped)) + 1e-9 * Math.abs(mean(kept));
}
