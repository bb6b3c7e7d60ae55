import type { Runtime } from '../runtime.js';

/** The figures of a quantity over time. Each value counts for as long as it lasted. */
export interface LevelStatistics {
  /** Weighted by time; null until some has passed. */
  readonly mean: number | null;
  readonly min: number;
  readonly max: number;
  readonly current: number;
}

/** A quantity over time, with no checks: the inside of a Level, and of every resource's figures. */
export class Gauge {
  private area = 0;
  private min: number;
  private max: number;
  private start: number;
  private changed: number;
  private epoch: number;

  /** It is a line named `series` in the log's chart named `chart`. Without a series, it is not logged. */
  constructor(
    private readonly runtime: Runtime,
    public value: number,
    private readonly chart = '',
    private readonly series: string | null = null,
  ) {
    this.min = value;
    this.max = value;
    this.start = runtime.agenda.now;
    this.changed = this.start;
    this.epoch = runtime.epoch;
    if (series !== null) runtime.trace?.level(chart, series, value);
  }

  set(value: number): void {
    const { runtime } = this;
    const { now } = runtime.agenda;
    if (this.epoch !== runtime.epoch) this.restart();
    this.area += this.value * (now - this.changed);
    this.changed = now;
    this.value = value;
    if (value > this.max || value < this.min || runtime.trace !== null) this.remark();
  }

  /** `set` for a gauge that can be infinite. Being so for no time at all adds nothing to its total. */
  setEndless(value: number): void {
    this.total();
    if (this.value === Infinity && this.changed === this.runtime.agenda.now) this.value = 0;
    this.set(value);
  }

  /** The integral of the value over time. */
  total(): number {
    if (this.epoch !== this.runtime.epoch) this.restart();
    return this.area + this.value * (this.runtime.agenda.now - this.changed);
  }

  /** For how long it has had its value, or since the reset if that is later. */
  age(): number {
    if (this.epoch !== this.runtime.epoch) this.restart();
    return this.runtime.agenda.now - this.changed;
  }

  statistics(): LevelStatistics {
    const total = this.total();
    const span = this.runtime.agenda.now - this.start;
    return { mean: span > 0 ? total / span : null, min: this.min, max: this.max, current: this.value };
  }

  /** The rare part of `set`, apart so that the rest is small enough for V8 to inline. */
  private remark(): void {
    this.max = Math.max(this.max, this.value);
    this.min = Math.min(this.min, this.value);
    if (this.series !== null) this.runtime.trace?.level(this.chart, this.series, this.value);
  }

  /** The value has not changed since the reset, or this would have run then. */
  private restart(): void {
    this.epoch = this.runtime.epoch;
    this.start = this.runtime.epochTime;
    this.changed = this.start;
    this.area = 0;
    this.min = this.value;
    this.max = this.value;
  }
}
