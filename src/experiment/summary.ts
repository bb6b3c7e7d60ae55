import type { Setting } from '../model/parameters.js';
import { type Interval, tInterval, wilson } from '../stats/intervals.js';
import { Moments } from '../stats/moments.js';
import { Observations } from '../stats/observations.js';
import { intervalOf } from '../stats/pooled-estimate.js';
import { coversShare, DEADLOCK, type Row } from './plan.js';
import { type PooledFigure, PooledFigures } from './pooled-figures.js';

/** A number's mean with its t interval, a boolean's rate with its Wilson interval, or a pooled figure. */
export interface Measure {
  readonly kind: 'mean' | 'rate';
  /**
   * Set for a `share`, the mean of a tally of booleans, or a share in the library's own statistics. Reports show these
   * as percentages, as they do rates.
   */
  readonly share?: true;
  /**
   * `runs`: each run counts once. `observations`: a tally's mean, median or p95 over all the observations of all the
   * runs. `totals`: a `ratio`, the sum of its tops over the sum of its bottoms.
   */
  readonly over: 'runs' | 'observations' | 'totals';
  /** How many runs gave a value. If it is pooled and has varied, a run without observations counts too. */
  readonly count: number;
  /** The figure itself. This, `min` and `max` are null if no run gave a value. */
  readonly mean: number | null;
  /** Null for a mean of fewer than two values. */
  readonly interval: Interval | null;
  /**
   * The 5th and 95th percentiles of the runs' own values: what a single run may give. More runs narrow the `interval`,
   * but not this. Null for fewer than two values.
   */
  readonly range: Interval | null;
  /** The standard deviation of the runs' own values. `min` and `max` are also of the runs' own values. */
  readonly sd: number | null;
  readonly min: number | null;
  readonly max: number | null;
}

/** A run that threw an error, or had to be stopped. */
export interface FailedRun {
  /** Counted from 1. */
  readonly run: number;
  readonly seed: number;
  readonly error: string;
}

/** The figures of all the runs of one setting. */
export interface SettingSummary {
  readonly setting: Setting;
  readonly runs: number;
  /** Run n has the seed `firstSeed` + n − 1. */
  readonly firstSeed: number;
  readonly failed: number;
  /** The first few failed runs. */
  readonly failures: readonly FailedRun[];
  /** How many runs ended with processes that were deadlocked. The figures include them. */
  readonly deadlocked: number;
  readonly measures: Readonly<Record<string, Measure>>;
}

/** The runs of a setting that made a remark on one topic. */
export interface Remarked {
  readonly count: number;
  /** The seed of the first such run. */
  readonly seed: number;
  readonly text: string;
}

/** A setting's summary, with the extra details that reports and warnings need. */
export interface Summary extends SettingSummary {
  readonly remarks: ReadonlyMap<string, Remarked>;
  /** The measures that were a number in some runs and a boolean in others. */
  readonly mixed: readonly string[];
  /** The measures that were a ratio or part of a tally in some runs, and a plain number in others. */
  readonly unpooled: readonly string[];
  /** The failures, grouped by their error messages with the numbers removed. */
  readonly errors: ReadonlyMap<string, ErrorKind>;
}

/** A group of runs that failed with the same kind of error: the first such run, and their count. */
export interface ErrorKind extends FailedRun {
  readonly count: number;
}

/** The part of a summary that results show. */
export function publicSummary({ remarks, mixed, unpooled, errors, ...summary }: Summary): SettingSummary {
  return summary;
}

const FAILURES_KEPT = 5;
const ERROR_KINDS_KEPT = 50;

export function measureOf({ measures }: SettingSummary, name: string): Measure | undefined {
  return Object.hasOwn(measures, name) ? measures[name] : undefined;
}

export const isShare = (measure: Measure | undefined): boolean => measure?.kind === 'rate' || measure?.share === true;

/** How many runs gave a measure a value. */
export function countOf(summary: SettingSummary, name: string): number {
  return measureOf(summary, name)?.count ?? 0;
}

/** How many runs a rate was true in. */
export function successesOf(rate: Measure | undefined): number {
  return rate ? Math.round((rate.mean ?? 0) * rate.count) : 0;
}

/** The values that the runs gave for one measure. */
interface RunValues {
  readonly moments: Moments;
  /** The values themselves, or only their range once no more runs can come. */
  spread: Observations | Interval | null;
  booleans: number;
}

function measureOver({ moments, spread, booleans }: RunValues): Measure {
  const { count, mean, sum, sd, min, max } = moments;
  const [isRate, range] = [booleans === count, spread instanceof Observations ? spread.range() : spread];
  if (mean === null)
    return { kind: 'mean', over: 'runs', count, mean, interval: null, range, sd, min: null, max: null };
  const interval = isRate ? wilson(sum, count) : tInterval(mean, sd ?? 0, count);
  return { kind: isRate ? 'rate' : 'mean', over: 'runs', count, mean, interval, range, sd, min, max };
}

function pooledMeasure(own: Measure, { over, runs, estimate }: PooledFigure): Measure {
  if (estimate === null) return { ...own, over, count: 0, mean: null, interval: null };
  // If all the values were equal, count only the runs with observations, since only those are evidence.
  const count = own.min === own.max ? estimate.runs : runs;
  return { ...own, over, count, mean: estimate.value, interval: intervalOf(estimate) };
}

/** Sums up the runs of one setting, in bounded memory. They must come in order. */
export class Summariser {
  /** The names of all the values that any run returned, including texts. */
  readonly columns = new Set<string>();
  readonly pools = new PooledFigures();
  private runs = 0;
  private failed = 0;
  private readonly failures: FailedRun[] = [];
  private readonly errors = new Map<string, ErrorKind>();
  private readonly values = new Map<string, RunValues>();
  private readonly shares = new Set<string>();
  private readonly remarks = new Map<string, Remarked>();

  constructor(
    private readonly setting: Setting,
    private readonly firstSeed: number,
  ) {}

  add(row: Row): void {
    this.runs++;
    if ('error' in row) {
      const failure = { run: this.runs, seed: this.firstSeed + this.runs - 1, error: row.error };
      if (this.failed++ < FAILURES_KEPT) this.failures.push(failure);
      // Ignore the numbers in a message, except the line number at its end, which tells errors apart.
      const kind = row.error.replace(/-?\d[\d.:e+-]*(?![\d]*\)$)/g, '#');
      const before = this.errors.get(kind) ?? { ...failure, count: 0 };
      if (before.count > 0 || this.errors.size < ERROR_KINDS_KEPT)
        this.errors.set(kind, { ...before, count: before.count + 1 });
      return;
    }
    for (const [topic, text] of Object.entries(row.remarks ?? {})) {
      const before = this.remarks.get(topic) ?? { count: 0, seed: this.firstSeed + this.runs - 1, text };
      this.remarks.set(topic, { ...before, count: before.count + 1 });
    }
    for (const name of row.shares ?? []) this.shares.add(name);
    this.pools.add(this.runs - 1, row);
    for (const name in row.outcome) {
      const value = row.outcome[name];
      this.columns.add(name);
      if (typeof value === 'string') continue;
      const entry = this.values.get(name) ?? { moments: new Moments(), spread: new Observations(), booleans: 0 };
      this.values.set(name, entry);
      if (value === null) continue;
      if (typeof value === 'boolean') entry.booleans++;
      entry.moments.add(Number(value));
      (entry.spread as Observations).add(Number(value));
    }
  }

  /** Fixes the figures, and frees the values behind them. No run may be added afterwards. */
  close(): void {
    this.pools.close();
    for (const [name, values] of this.withShares(this.columns))
      this.values.set(name, { ...values, spread: measureOver(values).range });
  }

  /** The measures' statistics, with a share of 0 added for each run that never entered a state. */
  private withShares(columns: Iterable<string>): Map<string, RunValues> {
    const values = new Map(this.values);
    for (const [topic, { count }] of this.remarks) {
      for (const name of [...columns].filter((column) => coversShare(topic, column))) {
        const moments = Object.assign(new Moments(), values.get(name)?.moments);
        const zeros = Math.max(0, count - moments.count);
        const { spread: own = new Observations() } = values.get(name) ?? {};
        const spread = own instanceof Observations ? Object.assign(own.with([]), { zeros }) : own;
        moments.addZeros(zeros);
        values.set(name, { moments, spread, booleans: 0 });
      }
    }
    return values;
  }

  /** The summary so far. `columns` may include names that only other settings returned. */
  summary(columns: Iterable<string> = this.columns): Summary {
    const topics = [...this.remarks.keys()];
    const measures = [...this.withShares(columns)].map(([name, values]): [string, Measure] => {
      const [own, pooled] = [measureOver(values), this.pools.of(name)];
      const share = this.shares.has(name) || topics.some((topic) => coversShare(topic, name));
      return [name, { ...(pooled ? pooledMeasure(own, pooled) : own), ...(share && { share }) }];
    });
    const mixed = [...this.values].flatMap(([name, { moments, booleans }]) =>
      booleans > 0 && booleans < moments.count ? [name] : [],
    );
    const { setting, runs, firstSeed, failed, failures, remarks } = this;
    const deadlocked = remarks.get(DEADLOCK)?.count ?? 0;
    return {
      setting,
      runs,
      firstSeed,
      failed,
      failures,
      deadlocked,
      measures: Object.fromEntries(measures),
      remarks,
      mixed,
      unpooled: this.pools.mixed(),
      errors: this.errors,
    };
  }
}
