import { type ChunkHead, readRows } from '../../log/chunk.js';
import { intervalOf } from '../../stats/pooled-estimate.js';
import { RatioPool } from '../../stats/ratio-pool.js';
import type { MeanPoint } from './mean-series.js';

/** Whether a chunk is of a tally by period. Such rows have a sum and a count, while a tracked series has one value. */
export const isByPeriod = ({ columns }: ChunkHead): boolean => columns[0]?.includes('count') === true;

/** The periods of one tally of one setting. Each has the mean of all the runs' observations in it. */
export class PooledSeries {
  readonly aligned = true;
  /** The least mean of any period of any run. */
  least = Infinity;
  private readonly pools = new Map<number, RatioPool>();
  private times: number[] | undefined;

  /** `run` counts from 1. */
  add(run: number, chunk: Uint8Array, head: ChunkHead): void {
    readRows(chunk, head, (cells) => {
      const [time, sum, count] = cells as number[];
      const pool = this.pools.get(time) ?? new RatioPool();
      this.pools.set(time, pool);
      pool.add(run - 1, sum, count);
      if (count > 0) this.least = Math.min(this.least, sum / count);
    });
  }

  get length(): number {
    return this.pools.size;
  }

  /** The mean of the `nth` period. No run may be added after the first call. */
  at(nth: number): MeanPoint {
    this.times ??= [...this.pools.keys()].sort((a, b) => a - b);
    const time = this.times[nth];
    const estimate = this.pools.get(time)?.estimate() ?? null;
    return {
      time,
      count: estimate?.runs ?? 0,
      mean: estimate?.value ?? null,
      interval: estimate && intervalOf(estimate),
    };
  }
}
