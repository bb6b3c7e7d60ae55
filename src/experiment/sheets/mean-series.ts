import { isAt } from '../../calendar/time-rounding.js';
import { type ChunkHead, readRows } from '../../log/chunk.js';
import { type Interval, tInterval } from '../../stats/intervals.js';
import { Observations } from '../../stats/observations.js';
import { LEAST_FOR_RANGE } from '../report/figures.js';

/** The most times for which the runs' own values are kept, to give their range. */
const MOST_RANGES = 1600;

export interface MeanPoint {
  readonly time: number;
  /** How many runs had a value then. */
  readonly count: number;
  readonly mean: number | null;
  readonly interval: Interval | null;
  /** Where 9 runs in 10 lie. A long series has it only at evenly spaced times. */
  readonly range?: Interval | null | undefined;
}

/** One series of one setting, averaged across its runs at each time (Welford's method). */
export class MeanSeries {
  /** False if the runs sampled at different times, so that there is nothing to average. */
  aligned = true;
  /** The least value of any run. */
  least = Infinity;
  private readonly times: number[] = [];
  private readonly counts: number[] = [];
  private readonly sums: number[] = [];
  private readonly squares: number[] = [];
  private readonly values = new Map<number, Observations>();
  private stride = 1;
  private run = 0;
  private next = 0;

  /** The chunks must come in order. */
  add(run: number, chunk: Uint8Array, head: ChunkHead): void {
    const { times, counts, sums, squares } = this;
    if (run !== this.run) [this.run, this.next] = [run, 0];
    readRows(chunk, head, (cells) => {
      const [time, value, nth] = [cells[0] as number, cells[1] as number | null, this.next++];
      if (nth === times.length) [times[nth], counts[nth], sums[nth], squares[nth]] = [time, 0, 0, 0];
      this.aligned &&= isAt(time, times[nth]);
      if (value === null) return;
      if (nth % this.stride === 0) this.keep(nth, value);
      this.least = Math.min(this.least, value);
      const before = counts[nth] > 0 ? value - sums[nth] / counts[nth] : 0;
      sums[nth] += value;
      squares[nth] += before * (value - sums[nth] / ++counts[nth]);
    });
  }

  private keep(nth: number, value: number): void {
    const { values } = this;
    if (!values.has(nth)) values.set(nth, new Observations());
    values.get(nth)?.add(value);
    if (values.size <= MOST_RANGES) return;
    this.stride *= 2;
    for (const kept of values.keys()) if (kept % this.stride !== 0) values.delete(kept);
  }

  get length(): number {
    return this.times.length;
  }

  /**
   * The times at which at least `runs` runs had a value, and the means at those times. `noise` is the means' typical
   * standard error, and `spread` the runs' typical standard deviation.
   */
  means(runs: number): { times: number[]; means: number[]; noise: number | null; spread: number | null } {
    const { counts, sums, squares } = this;
    const places = [...counts.keys()].filter((nth) => counts[nth] >= runs);
    const typical = (divisor: (count: number) => number): number | null => {
      const total = places.reduce((sum, nth) => sum + Math.max(0, squares[nth]) / divisor(counts[nth]), 0);
      return Number.isFinite(total) ? Math.sqrt(total / places.length) : null;
    };
    return {
      times: places.map((nth) => this.times[nth]),
      means: places.map((nth) => sums[nth] / counts[nth]),
      noise: typical((count) => (count - 1) * count),
      spread: typical((count) => count - 1),
    };
  }

  at(nth: number): MeanPoint {
    const [time, count] = [this.times[nth], this.counts[nth]];
    if (count === 0) return { time, count, mean: null, interval: null };
    const mean = this.sums[nth] / count;
    return {
      time,
      count,
      mean,
      interval: tInterval(mean, Math.sqrt(Math.max(0, this.squares[nth]) / (count - 1)), count),
      range: count >= LEAST_FOR_RANGE ? this.values.get(nth)?.range() : null,
    };
  }
}
