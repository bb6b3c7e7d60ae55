import { quantile } from 'simple-statistics';
import { chance, finite } from '../../input/checks.js';
import { Moments } from '../../stats/moments.js';
import { Quantiles } from '../../stats/quantiles.js';
import { type Runtime, runtimeOf } from '../runtime.js';
import type { Simulation } from '../simulation.js';

/** Values are kept as they are up to this many, and then summed up in one tight loop, which is faster than one by one. */
const EXACT = 1000;

/** Each figure is null without enough values. */
export interface TallyStatistics {
  readonly count: number;
  readonly mean: number | null;
  readonly sd: number | null;
  readonly min: number | null;
  readonly max: number | null;
  readonly median: number | null;
  readonly p95: number | null;
}

/** Sums up observations, such as waiting times, in memory that does not grow with their number. */
export class Tally {
  private readonly runtime: Runtime;
  private epoch: number;
  private moments = new Moments();
  /** The first `size` are the latest values. It is overwritten, never emptied, so that it grows only once. */
  private readonly values: number[] = [];
  private size = 0;
  /** How many of `values` are in `moments`. */
  private counted = 0;
  /** Zeros that have only been counted so far. */
  private zeros = 0;
  private sketch: Quantiles | null = null;

  constructor(sim: Simulation) {
    this.runtime = runtimeOf(sim, 'Tally');
    this.epoch = this.runtime.epoch;
  }

  add(value: number): void {
    if (this.epoch !== this.runtime.epoch) this.catchUp();
    if (!Number.isFinite(value)) finite('Tally: a value', value);
    this.values[this.size] = value;
    if (++this.size > EXACT) this.compress();
  }

  /** @internal `add` for values that are mostly 0, which then cost next to nothing. */
  addSparse(value: number): void {
    if (this.epoch !== this.runtime.epoch) this.catchUp();
    if (value === 0) this.zeros++;
    else this.add(value);
  }

  /**
   * The value a share `p` of the way through the sorted observations, interpolated between the two nearest.
   * Those two are exact for up to 1,000 observations, and then within 0.4%.
   */
  quantile(p: number): number | null {
    chance('quantile: p', p);
    const { count, min, max } = this.complete();
    if (count === 0) return null;
    if (p === 0 || p === 1) return p === 0 ? min : max;
    if (this.sketch === null) return quantile(this.values.slice(0, this.size), p);
    const { sketch } = this;
    this.compress();
    const position = p * (count - 1);
    const [low, high] = [Math.floor(position), Math.ceil(position)].map((rank) => {
      if (rank === 0 || rank === count - 1) return rank === 0 ? min : max;
      return Math.max(min, Math.min(max, sketch.at(rank)));
    });
    return low + (position % 1) * (high - low);
  }

  /** @internal */
  count(): number {
    this.catchUp();
    return this.summed().count + this.zeros;
  }

  statistics(): TallyStatistics {
    const { count, mean, sd } = this.complete();
    return {
      count,
      mean,
      sd,
      min: this.quantile(0),
      max: this.quantile(1),
      median: this.quantile(0.5),
      p95: this.quantile(0.95),
    };
  }

  private complete(): Moments {
    this.catchUp();
    for (; this.zeros > 0 && this.sketch === null; this.zeros--) this.add(0);
    this.sketch?.addZeros(this.zeros);
    this.summed().addZeros(this.zeros);
    this.zeros = 0;
    return this.moments;
  }

  private summed(): Moments {
    this.moments.addAll(this.values, this.counted, this.size);
    this.counted = this.size;
    return this.moments;
  }

  private compress(): void {
    this.summed();
    this.sketch ??= new Quantiles(this.values);
    this.sketch.addAll(this.values, this.size);
    this.size = 0;
    this.counted = 0;
  }

  private catchUp(): void {
    if (this.epoch === this.runtime.epoch) return;
    this.epoch = this.runtime.epoch;
    this.moments = new Moments();
    this.size = 0;
    this.counted = 0;
    this.zeros = 0;
    this.sketch = null;
  }
}
