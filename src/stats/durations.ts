import { highWord } from './sketch.js';

/** Whole numbers from 0 to below this, which most levels are, have a place each. */
const COUNTS = 4096;
/** Other values share a bucket if they agree in 10 bits of fraction, and so are within 0.1% of one another. */
const DROPPED = 10;

/** The time at a bucket's least and greatest value is kept apart, so that "empty" and "full" stay exact. */
class Bucket {
  high: number;
  atHigh = 0;
  between = 0;

  constructor(
    public low: number,
    public atLow: number,
  ) {
    this.high = low;
  }

  add(value: number, time: number): void {
    if (value > this.low && value < this.high) this.between += time;
    else if (value === this.low) this.atLow += time;
    else if (value === this.high) this.atHigh += time;
    else if (value > this.high) {
      this.between += this.atHigh;
      this.high = value;
      this.atHigh = time;
    } else {
      if (this.high === this.low) this.atHigh = this.atLow;
      else this.between += this.atLow;
      this.low = value;
      this.atLow = time;
    }
  }
}

/** A time that was spent evenly between two values, or at one if they are the same. */
type Stretch = readonly [low: number, high: number, time: number];

/** How long a quantity has spent at each value, in memory that depends on its range and not on the length of the run. */
export class Durations {
  private counts = new Float64Array(8);
  private readonly buckets = new Map<number, Bucket>();

  add(value: number, time: number): void {
    if ((value | 0) === value && value >= 0 && value < this.counts.length) this.counts[value | 0] += time;
    else if (time > 0) this.addOther(value, time);
  }

  /** The least value at or below which a share `p` of the time was spent, counting a stay that is not yet over. */
  quantile(p: number, ongoing: number, time: number): number | null {
    const stretches = this.stretches(ongoing, time);
    let left = p * stretches.reduce((sum, stretch) => sum + stretch[2], 0) * (1 - 4 * Number.EPSILON);
    for (const [low, high, length] of p < 1 ? stretches : []) {
      if (left <= length) return low + ((high - low) * left) / length;
      left -= length;
    }
    return stretches.reduce<number | null>((most, [, high]) => Math.max(most ?? high, high), null);
  }

  shareAtLeast(value: number, ongoing: number, time: number): number | null {
    let [above, total] = [0, 0];
    for (const [low, high, length] of this.stretches(ongoing, time)) {
      above += low >= value ? length : high > value ? (length * (high - value)) / (high - low) : 0;
      total += length;
    }
    return total > 0 ? above / total : null;
  }

  private addOther(value: number, time: number): void {
    if (Number.isInteger(value) && value >= 0 && value < COUNTS) {
      const counts = new Float64Array(Math.min(COUNTS, 2 * value));
      counts.set(this.counts);
      counts[value] = time;
      this.counts = counts;
      return;
    }
    const key = highWord(value) >> DROPPED;
    const bucket = this.buckets.get(key);
    if (bucket === undefined) this.buckets.set(key, new Bucket(value, time));
    else bucket.add(value, time);
  }

  private stretches(ongoing: number, time: number): Stretch[] {
    const all: Stretch[] = [[ongoing, ongoing, time]];
    for (const [value, length] of this.counts.entries()) all.push([value, value, length]);
    for (const { low, high, atLow, atHigh, between } of this.buckets.values())
      all.push([low, low, atLow], [low, high, between], [high, high, atHigh]);
    return all.filter((stretch) => stretch[2] > 0).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  }
}
