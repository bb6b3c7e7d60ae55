import type { Setting } from '../model/parameters.js';
import { type Interval, tInterval, wilson } from '../stats/intervals.js';
import { Moments } from '../stats/moments.js';
import type { Row } from './plan.js';

/** A number's mean with its t interval, or a boolean's rate with its Wilson interval. */
export interface Measure {
  readonly kind: 'mean' | 'rate';
  /** How many runs gave a value. */
  readonly count: number;
  /** This, `min` and `max` are null if none did. */
  readonly mean: number | null;
  /** Null for a mean of fewer than two values. */
  readonly interval: Interval | null;
  readonly sd: number | null;
  readonly min: number | null;
  readonly max: number | null;
}

export interface FailedRun {
  /** Counted from 1. */
  readonly run: number;
  readonly seed: number;
  readonly error: string;
}

export interface SettingSummary {
  readonly setting: Setting;
  readonly runs: number;
  /** Run n has the seed `firstSeed` + n − 1. */
  readonly firstSeed: number;
  readonly failed: number;
  /** The first few. */
  readonly failures: readonly FailedRun[];
  readonly measures: Readonly<Record<string, Measure>>;
}

const FAILURES_KEPT = 5;

/** How many runs a rate was true in. */
export function successesOf(rate: Measure | undefined): number {
  return rate ? Math.round((rate.mean ?? 0) * rate.count) : 0;
}

/** Sums up the runs of one setting, in constant memory. They must come in order. */
export class Summariser {
  private runs = 0;
  private failed = 0;
  private readonly failures: FailedRun[] = [];
  private readonly values = new Map<string, { moments: Moments; rate: boolean }>();

  constructor(
    private readonly setting: Setting,
    private readonly firstSeed: number,
    /** Collects the name of everything that a run gives, text included. */
    private readonly columns: Set<string>,
  ) {}

  add(row: Row): void {
    this.runs++;
    if ('error' in row) {
      if (this.failed++ < FAILURES_KEPT)
        this.failures.push({ run: this.runs, seed: this.firstSeed + this.runs - 1, error: row.error });
      return;
    }
    for (const name in row.outcome) {
      const value = row.outcome[name];
      this.columns.add(name);
      if (typeof value === 'string') continue;
      const entry = this.values.get(name) ?? { moments: new Moments(), rate: true };
      this.values.set(name, entry);
      if (value === null) continue;
      entry.rate &&= typeof value === 'boolean';
      entry.moments.add(Number(value));
    }
  }

  summary(): SettingSummary {
    const measures = [...this.values].map(([name, { moments, rate }]): [string, Measure] => {
      const { count, sd, min, max } = moments;
      const { mean } = moments;
      if (mean === null) return [name, { kind: 'mean', count, mean, interval: null, sd, min: null, max: null }];
      const interval = rate ? wilson(moments.sum, count) : tInterval(mean, sd ?? 0, count);
      return [name, { kind: rate ? 'rate' : 'mean', count, mean, interval, sd, min, max }];
    });
    const { setting, runs, firstSeed, failed, failures } = this;
    return { setting, runs, firstSeed, failed, failures, measures: Object.fromEntries(measures) };
  }
}
