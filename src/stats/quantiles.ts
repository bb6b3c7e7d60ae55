import { extent } from 'simple-statistics';
import { Sketch } from './sketch.js';

/** Quantiles of any number of values, each within 0.4% of the value that it stands for, in whatever order they came. */
export class Quantiles {
  private readonly plain = new Sketch();
  /** Values far from 0 and close together, such as fill weights, are better told apart by their distance from one of them. */
  private centred: Sketch | null;
  private readonly centre: number;

  /** The first values only decide whether a second sketch is worth keeping. They must still be added. */
  constructor(first: readonly number[]) {
    const [low, high] = extent(first as number[]);
    this.centred = high - low < Math.abs(low + high) / 4 ? new Sketch() : null;
    this.centre = this.centred === null ? 0 : first.toSorted((a, b) => a - b)[first.length >> 1];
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

  /** The value with `rank` others below it. A sketch's error is a share of what it holds, so the smaller is used. */
  at(rank: number): number {
    const [value, offset] = [this.plain.at(rank), this.centred?.at(rank) ?? Infinity];
    return Math.abs(offset) < 0.99 * Math.abs(value) ? this.centre + offset : value;
  }
}
