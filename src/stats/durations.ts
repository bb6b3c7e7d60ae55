import { highWord } from '../random/portable-math.js';

/** Whole numbers from 0 to below this, which most levels are, have a place each. */
const COUNTS = 4096;
/** Other values share a bucket if they agree in 8 bits of fraction, and so are within 0.4% of one another. */
const BUCKETS = 256;
/** A bucket keeps the time at its least and its greatest value apart, so that "empty" and "full" stay exact. */
const [LOW, HIGH, AT_LOW, AT_HIGH, BETWEEN, SLOTS] = [0, 1, 2, 3, 4, 5];

/** Adds a value that is at or beyond an end of the bucket that begins `at`. */
function stretchBucket(page: Float64Array, at: number, value: number, time: number): void {
  if (page[at + AT_LOW] === 0) page.fill(value, at + LOW, at + HIGH + 1);
  if (value > page[at + HIGH]) {
    page[at + BETWEEN] += page[at + AT_HIGH];
    page[at + HIGH] = value;
    page[at + AT_HIGH] = 0;
  } else if (value < page[at + LOW]) {
    page[at + (page[at + LOW] === page[at + HIGH] ? AT_HIGH : BETWEEN)] += page[at + AT_LOW];
    page[at + LOW] = value;
    page[at + AT_LOW] = 0;
  }
  page[at + (value === page[at + LOW] ? AT_LOW : AT_HIGH)] += time;
}

/** A time that was spent evenly between two values, or at one if they are the same. */
type Stretch = readonly [low: number, high: number, time: number];

/** How long a quantity has spent at each value, in memory that depends on its range and not on the length of the run. */
export class Durations {
  private counts = new Float64Array(8);
  /** The buckets for each sign and exponent. */
  private readonly pages = new Map<number, Float64Array>();
  private page: Float64Array | undefined = undefined;
  private pageKey = 0;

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
    const word = highWord(value);
    const page = (word >> 20 === this.pageKey && this.page) || this.turnTo(word >> 20);
    const at = ((word >> 12) & (BUCKETS - 1)) * SLOTS;
    if (value > page[at + LOW] && value < page[at + HIGH]) page[at + BETWEEN] += time;
    else stretchBucket(page, at, value, time);
  }

  private turnTo(key: number): Float64Array {
    this.pageKey = key;
    this.page = this.pages.get(key);
    if (this.page === undefined) {
      this.page = new Float64Array(BUCKETS * SLOTS);
      this.pages.set(key, this.page);
    }
    return this.page;
  }

  private stretches(ongoing: number, time: number): Stretch[] {
    const all: Stretch[] = [[ongoing, ongoing, time]];
    for (const [value, length] of this.counts.entries()) all.push([value, value, length]);
    for (const page of this.pages.values()) {
      for (let at = 0; at < page.length; at += SLOTS) {
        const [low, high] = [page[at + LOW], page[at + HIGH]];
        if (page[at + AT_LOW] > 0)
          all.push([low, low, page[at + AT_LOW]], [low, high, page[at + BETWEEN]], [high, high, page[at + AT_HIGH]]);
      }
    }
    return all.filter((stretch) => stretch[2] > 0).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  }
}
