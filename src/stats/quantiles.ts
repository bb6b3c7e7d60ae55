import { extent } from 'simple-statistics';
import type { ValueCount } from './frequencies.js';
import { Sketch } from './sketch.js';

const areClose = (low: number, high: number): boolean => high - low < Math.abs(low + high) / 4;

/** Quantiles of any number of values, each within 0.4% of the value that it stands for, in whatever order they came. */
export class Quantiles {
  private constructor(
    private readonly plain: Sketch,
    /** Values far from 0 and close together, such as fill weights, are better told apart by their distance from one of them. */
    private centred: Sketch | null,
    private readonly centre: number,
  ) {}

  /** The first values only decide whether a second sketch is worth keeping. They must still be added. */
  static suitedTo(first: readonly number[]): Quantiles {
    if (!areClose(...extent(first as number[]))) return new Quantiles(new Sketch(), null, 0);
    return new Quantiles(new Sketch(), new Sketch(), first.toSorted((a, b) => a - b)[first.length >> 1]);
  }

  addAll(values: readonly number[], count: number): void {
    const { plain, centred, centre } = this;
    for (let nth = 0; nth < count; nth++) plain.add(values[nth]);
    if (centred !== null) for (let nth = 0; nth < count; nth++) centred.add(values[nth] - centre);
  }

  addZeros(count: number): void {
    this.plain.zeros += count;
    if (count > 0) this.centred = null;
  }

  copy(): Quantiles {
    return new Quantiles(this.plain.copy(), this.centred?.copy() ?? null, this.centre);
  }

  /** For each rank, the value with that many others below it. A sketch's error is a share of what it holds, so the smaller is used. */
  at(ranks: readonly number[]): number[] {
    const offsets = this.centred?.at(ranks);
    return this.plain.at(ranks).map((value, nth) => {
      const offset = offsets?.[nth] ?? Infinity;
      return Math.abs(offset) < 0.99 * Math.abs(value) ? this.centre + offset : value;
    });
  }

  /** Each value with its count, rising, from the sketch that better suits values from `low` to `high`. */
  entries(low: number, high: number): ValueCount[] {
    if (this.centred === null || !areClose(low, high)) return this.plain.entries();
    return this.centred.entries().map(([offset, count]) => [this.centre + offset, count]);
  }
}
