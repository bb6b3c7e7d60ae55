import { fromHighWord, highWord } from '../random/portable-math.js';
import type { ValueCount } from './frequencies.js';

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
  entries(): ValueCount[] {
    const entries: ValueCount[] = [];
    this.counts.forEach((count, nth) => {
      if (count > 0) entries.push([fromHighWord((nth + this.lowest) << DROPPED), count]);
    });
    return entries;
  }

  copy(): Buckets {
    return Object.assign(new Buckets(), { counts: this.counts.slice(), lowest: this.lowest });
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
  constructor(
    private readonly positive = new Buckets(),
    private readonly negative = new Buckets(),
    public zeros = 0,
  ) {}

  add(value: number): void {
    if (value > 0) this.positive.add(value);
    else if (value < 0) this.negative.add(-value);
    else this.zeros++;
  }

  copy(): Sketch {
    return new Sketch(this.positive.copy(), this.negative.copy(), this.zeros);
  }

  /** Each value with its count, rising. */
  entries(): ValueCount[] {
    const negative = this.negative.entries().map(([value, count]): ValueCount => [-value, count]);
    return negative.reverse().concat(this.zeros > 0 ? [[0, this.zeros]] : [], this.positive.entries());
  }

  /** For each rank, the value with that many others below it. */
  at(ranks: readonly number[]): number[] {
    const entries = this.entries();
    return ranks.map((rank) => {
      let nth = 0;
      for (let seen = entries[0][1]; seen <= rank; seen += entries[nth][1]) nth++;
      return entries[nth][0];
    });
  }
}
