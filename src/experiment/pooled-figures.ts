import type { PooledEstimate } from '../stats/pooled-estimate.js';
import { QuantilePool } from '../stats/quantile-pool.js';
import { RatioPool } from '../stats/ratio-pool.js';
import type { Success } from './plan.js';

/** The quantiles among a tally's statistics. */
const QUANTILES = { median: 0.5, p95: 0.95 };

/** What a pooled figure is over: the observations of a tally, or the two totals of a `ratio`. */
export type PooledOver = 'observations' | 'totals';

/** A measure that some runs gave as a ratio, or as the mean or a quantile of a tally. */
interface Pooled {
  readonly over: PooledOver;
  estimate(): PooledEstimate | null;
  runs: number;
  /** The measure's value in the latest run that had one, and whether any earlier run had a different value. */
  own: number | null;
  varies: boolean;
}

/** A pooled measure's estimate from the runs so far. */
export interface PooledFigure {
  readonly over: PooledOver;
  /** How many runs reported the measure, including those without observations. */
  readonly runs: number;
  /** Null without observations. */
  readonly estimate: PooledEstimate | null;
}

/**
 * The tallies and ratios of one setting, pooled: estimated from all its runs' observations together, not run by run.
 */
export class PooledFigures {
  private readonly ratios = new Map<string, RatioPool>();
  private readonly tallies = new Map<string, QuantilePool>();
  private readonly measures = new Map<string, Pooled>();
  /** The measures that some run gave as a plain number or boolean. */
  private readonly plain = new Set<string>();

  /** `run` counts from 0. Two settings on common seeds can be compared if their runs have the same numbers. */
  add(run: number, { outcome, ratios = {}, tallies = {} }: Success): void {
    const pooled = new Set<string>();
    const note = (name: string, over: PooledOver, estimate: Pooled['estimate']): void => {
      const measure = this.measures.get(name) ?? { over, estimate, runs: 0, own: null, varies: false };
      const own = outcome[name] as number | null;
      measure.runs++;
      measure.varies ||= own !== null && measure.own !== null && own !== measure.own;
      measure.own = own ?? measure.own;
      this.measures.set(name, measure);
      pooled.add(name);
    };
    for (const [name, [top, bottom]] of Object.entries(ratios)) {
      const pool = this.ratios.get(name) ?? new RatioPool();
      this.ratios.set(name, pool);
      pool.add(run, top, bottom);
      note(name, isMeanOf(tallies, name) ? 'observations' : 'totals', () => pool.estimate());
    }
    for (const [prefix, table] of Object.entries(tallies)) {
      const pool = this.tallies.get(prefix) ?? new QuantilePool();
      this.tallies.set(prefix, pool);
      pool.add(run, table);
      for (const [name, p] of Object.entries(QUANTILES)) note(prefix + name, 'observations', () => pool.estimate(p));
    }
    for (const name in outcome) if (outcome[name] !== null && !pooled.has(name)) this.plain.add(name);
  }

  /** A measure's pooled figure. Undefined unless every run that gave it a value gave it as a ratio or a tally. */
  of(name: string): PooledFigure | undefined {
    const measure = this.measures.get(name);
    if (measure === undefined || this.plain.has(name)) return undefined;
    const { over, runs, own, varies } = measure;
    const estimate = measure.estimate();
    if (estimate === null || own === null || varies) return { over, runs, estimate };
    // If a quantile was the same in every run, use that exact value in place of the rounded estimate.
    const isOwn = estimate.runs === 1 || Math.abs(estimate.value - own) <= estimate.rounding;
    return { over, runs, estimate: isOwn ? { ...estimate, value: own, rounding: 0 } : estimate };
  }

  /** The names of its measures: all, or those of one kind. */
  names(over?: PooledOver): string[] {
    return [...this.measures].flatMap(([name, measure]) => (over === undefined || measure.over === over ? [name] : []));
  }

  /** The measures that some runs gave for pooling, and others as a plain number. They cannot be pooled. */
  mixed(): string[] {
    return this.names().filter((name) => this.plain.has(name));
  }

  /** Fixes the estimates, and frees the observations. No run may be added afterwards. */
  close(): void {
    for (const measure of this.measures.values()) measure.estimate = constantly(measure.estimate());
    this.ratios.clear();
    this.tallies.clear();
  }
}

const isMeanOf = (tallies: object, name: string): boolean =>
  name.endsWith('mean') && Object.hasOwn(tallies, name.slice(0, -'mean'.length));

const constantly =
  <T>(value: T) =>
  (): T =>
    value;
