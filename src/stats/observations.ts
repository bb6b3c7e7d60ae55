import { quickselect } from 'simple-statistics';
import { type FrequencyTable, tabulate, type ValueCount } from './frequencies.js';
import { Moments } from './moments.js';
import { Quantiles } from './quantiles.js';
import { withShares } from './shares.js';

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

const sources = new WeakMap<object, Observations>();

/** The observations that a tally's statistics were taken from. Undefined for any other object. */
export function observationsBehind(statistics: object): Observations | undefined {
  return sources.get(statistics);
}

/** Any number of finite values, in memory that does not grow with their number. */
export class Observations {
  /** Zeros that have only been counted so far. */
  zeros = 0;
  /** How many of the values stand for booleans. If all do, their mean is a share. */
  booleans = 0;
  private size: number;
  /** How many of `values` are in `moments`. */
  private counted: number;

  /** It starts with some values, or with none. Only `with` gives the other two arguments. */
  constructor(
    /** The first `size` are the latest values. It is overwritten, never emptied, so that it grows only once. */
    private readonly values: number[] = [],
    private readonly moments = new Moments(),
    private sketch: Quantiles | null = null,
  ) {
    this.size = values.length;
    this.counted = sketch === null ? moments.count : 0;
    if (this.size > EXACT) this.compress();
  }

  get count(): number {
    return this.summed().count + this.zeros;
  }

  get sum(): number {
    return this.summed().sum;
  }

  add(value: number): void {
    this.values[this.size] = value;
    if (++this.size > EXACT) this.compress();
  }

  /** A copy that has some more values. */
  with(more: readonly number[]): Observations {
    const moments = this.complete().copy();
    const values = this.values.slice(0, this.size);
    const copy = new Observations(more.length > 0 ? values.concat(more) : values, moments, this.sketch?.copy() ?? null);
    copy.booleans = this.booleans;
    return copy;
  }

  /** The value a share `p` of the way through the sorted values, interpolated between the two nearest. */
  quantile(p: number): number | null {
    const { count } = this.complete();
    if (count === 0) return null;
    const position = p * (count - 1);
    const [low, high] = this.neighbours(Math.floor(position), Math.ceil(position));
    return low + (position % 1) * (high - low);
  }

  /** The 5th and 95th percentiles, between which 9 values in 10 lie. Null for fewer than two values. */
  range(): readonly [low: number, high: number] | null {
    return this.count < 2 ? null : [this.quantile(0.05) as number, this.quantile(0.95) as number];
  }

  frequencies(): FrequencyTable {
    const { min, max } = this.complete();
    if (this.sketch === null) {
      const sorted = new Float64Array(this.values.slice(0, this.size)).sort();
      return tabulate(Array.from(sorted, (value): ValueCount => [value, 1]));
    }
    return tabulate(
      this.sketch.entries(min, max).map(([value, count]) => [Math.max(min, Math.min(max, value)), count]),
    );
  }

  /** Its figures, which lead back to it. So nothing may be added afterwards: take them from a copy. */
  statistics(): TallyStatistics {
    const { count, mean, sd, min, max } = this.complete();
    const median = this.quantile(0.5);
    const p95 = this.quantile(0.95);
    const statistics = { count, mean, sd, min: count > 0 ? min : null, max: count > 0 ? max : null, median, p95 };
    sources.set(statistics, this);
    return count > 0 && this.booleans === count ? withShares(statistics, 'mean') : statistics;
  }

  /** The values at two ranks that are equal or next to each other. */
  private neighbours(low: number, high: number): number[] {
    const { values, size, sketch } = this;
    const { count, min, max } = this.moments;
    if (sketch !== null) {
      return sketch.at([low, high]).map((value, nth) => {
        const rank = nth === 0 ? low : high;
        return rank === 0 ? min : rank === count - 1 ? max : Math.max(min, Math.min(max, value));
      });
    }
    quickselect(values, low, 0, size - 1);
    let above = high === low ? values[low] : max;
    for (let nth = high; nth < size; nth++) if (values[nth] < above) above = values[nth];
    return [values[low], above];
  }

  /** Brings the moments, and the sketch if there is one, up to date. */
  private complete(): Moments {
    for (; this.zeros > 0 && this.sketch === null; this.zeros--) this.add(0);
    if (this.sketch !== null) this.compress();
    this.sketch?.addZeros(this.zeros);
    this.summed().addZeros(this.zeros);
    this.zeros = 0;
    return this.moments;
  }

  private summed(): Moments {
    if (this.counted < this.size) this.moments.addAll(this.values, this.counted, this.size);
    this.counted = this.size;
    return this.moments;
  }

  private compress(): void {
    this.summed();
    this.sketch ??= Quantiles.suitedTo(this.values);
    this.sketch.addAll(this.values, this.size);
    this.size = 0;
    this.counted = 0;
  }
}
