import { fromHighWord, highWord } from '../random/portable-math.js';

/** Of the 20 fraction bits in the high word, 7 are kept. */
const DROPPED = 13;

/** Counts positive numbers, rounded to 8 significant bits: to within 0.4%, and exactly for whole numbers up to 256. */
class Buckets {
  private counts = new Float64Array(0);
  private lowest = 0;

  add(value: number): void {
    const key = (highWord(value) + (1 << (DROPPED - 1))) >> DROPPED;
    const { counts } = this;
    const nth = key - this.lowest;
    if (nth >= 0 && nth < counts.length) counts[nth]++;
    else this.widen(key)[key - this.lowest]++;
  }

  /** Each value with its count, rising. */
  entries(): [value: number, count: number][] {
    const entries: [number, number][] = [];
    this.counts.forEach((count, nth) => {
      if (count > 0) entries.push([fromHighWord((nth + this.lowest) << DROPPED), count]);
    });
    return entries;
  }

  private widen(key: number): Float64Array {
    const old = this.counts;
    const lowest = old.length === 0 || key < this.lowest ? key - 128 : this.lowest;
    const end = Math.max(key + 128, old.length === 0 ? 0 : this.lowest + old.length);
    this.counts = new Float64Array(end - lowest);
    if (old.length > 0) this.counts.set(old, this.lowest - lowest);
    this.lowest = lowest;
    return this.counts;
  }
}

/** Approximate quantiles, in memory that depends on the range of the values and not on their number. */
export class Sketch {
  private readonly positive = new Buckets();
  private readonly negative = new Buckets();
  zeros = 0;

  add(value: number): void {
    if (value > 0) this.positive.add(value);
    else if (value < 0) this.negative.add(-value);
    else this.zeros++;
  }

  /** The value with `rank` others below it. */
  at(rank: number): number {
    const negative = this.negative.entries().map(([value, count]) => [-value, count]);
    let seen = 0;
    for (const [value, count] of [...negative.reverse(), [0, this.zeros], ...this.positive.entries()]) {
      seen += count;
      if (seen > rank) return value;
    }
    return Infinity;
  }
}
