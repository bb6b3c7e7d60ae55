import { quantile } from 'simple-statistics';
import { chance, finite } from '../input/checks.js';
import { type Runtime, runtimeOf } from '../kernel/runtime.js';
import type { Simulation } from '../kernel/simulation.js';
import { Moments } from './moments.js';
import { Sketch } from './sketch.js';

/** Up to this many values are kept as they are. */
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
  private values: number[] = [];
  private sketch: Sketch | null = null;

  constructor(sim: Simulation) {
    this.runtime = runtimeOf(sim, 'Tally');
    this.epoch = this.runtime.epoch;
  }

  add(value: number): void {
    if (this.epoch !== this.runtime.epoch) this.catchUp();
    this.moments.add(finite('Tally: a value', value));
    if (this.sketch !== null) this.sketch.add(value);
    else if (this.values.push(value) > EXACT) this.compress();
  }

  /** The value that a share `p` of the observations is at or below: exact up to 1,000 of them, then to within 0.4%. */
  quantile(p: number): number | null {
    chance('quantile: p', p);
    this.catchUp();
    const { count, min, max } = this.moments;
    if (this.sketch === null) return count === 0 ? null : quantile(this.values, p);
    if (p === 0 || p === 1) return p === 0 ? min : max;
    return Math.max(min, Math.min(max, this.sketch.at(Math.round(p * (count - 1)))));
  }

  statistics(): TallyStatistics {
    this.catchUp();
    const { count, mean, sd } = this.moments;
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

  private compress(): void {
    this.sketch = new Sketch();
    for (const value of this.values.splice(0)) this.sketch.add(value);
  }

  private catchUp(): void {
    if (this.epoch === this.runtime.epoch) return;
    this.epoch = this.runtime.epoch;
    this.moments = new Moments();
    this.values = [];
    this.sketch = null;
  }
}
