import { mean, sampleVariance, sum } from 'simple-statistics';
import type { SampleSize } from '../../model/data/sample.js';
import { type Interval, tReach, Z } from '../../stats/intervals.js';
import { errorOf, type PooledEstimate } from '../../stats/pooled-estimate.js';
import { RatioPool } from '../../stats/ratio-pool.js';
import { type Row, type Success, valueIn } from '../plan.js';
import { PooledFigures } from '../pooled-figures.js';
import { isShare, type Measure } from '../summary.js';
import { scaleFor } from './scales.js';

export const SAMPLES = 50;

/** The uncertainty of a baseline figure, given that the model's data is only a sample. */
export interface Uncertainty {
  /** The 95% interval, allowing for chance in both the data and the runs. Null if too few runs gave a value. */
  readonly interval: Interval | null;
  /** The part of the figure's variance that comes from the data, from 0 to 1. The rest comes from the runs. */
  readonly dataShare: number | null;
  /** Whether the data's share is statistically significant. */
  readonly real: boolean;
}

/** The runs that each bootstrap sample gets. */
export const runsOfSample = (runs: number): number => Math.max(4, Math.min(200, Math.ceil(runs / 5)));

/**
 * Measures how much the figures move from one bootstrap sample of the data to another. All the samples have the same
 * seeds.
 */
export class Bootstrap {
  private readonly samples = Array.from({ length: SAMPLES }, () => ({
    pools: new PooledFigures(),
    runs: new Map<number, Success>(),
  }));

  /** The part of the data's variance that a bootstrap shows: for n rows, (n − 1) / n. */
  private readonly shown: number;
  private readonly degreesOfData: number;

  /** With several files, the corrections are based on the smallest sample. */
  constructor(sizes: readonly SampleSize[]) {
    this.shown = Math.min(...sizes.map(({ groups, strata }) => 1 - strata / groups));
    this.degreesOfData = Math.min(...sizes.flatMap(({ groups, filled, strata }) => [filled - 1, groups - strata]));
  }

  watch(sample: number, run: number, row: Row): void {
    if ('error' in row) return;
    const { pools, runs } = this.samples[sample];
    pools.add(run, row);
    runs.set(run, { outcome: row.outcome, ...(row.remarks && { remarks: row.remarks }) });
  }

  /**
   * A measure's uncertainty, by a two-way analysis of variance. The variance due to the data is the variance between
   * the bootstrap samples, minus the part that their runs cause.
   */
  of(name: string, baseline: Measure | undefined): Uncertainty {
    const estimates = this.estimatesOf(name);
    const { mean: centre = null, interval = null } = baseline ?? {};
    if (centre === null || interval === null || estimates.length < 3)
      return { interval: null, dataShare: null, real: false };
    const count = estimates.length;
    const shared = new Map<number, number>();
    for (const { pulls } of estimates)
      for (const [run, pull] of pulls) shared.set(run, (shared.get(run) ?? 0) + pull / count);
    const ownError = ({ pulls, groups }: PooledEstimate): number =>
      errorOf({ groups, pulls: new Map(Array.from(shared, ([run, pull]) => [run, (pulls.get(run) ?? 0) - pull])) });
    const noise = sum(estimates.map((one) => ownError(one) * ownError(one))) / (count - 1);
    const values = estimates.map(({ value }) => value);
    const between = sampleVariance(values);
    const rounding = 1e-12 * Math.abs(mean(values));
    const fromData = between > rounding * rounding ? Math.max(0, between - noise) / this.shown : 0;
    if (fromData === 0) return { interval, dataShare: 0, real: false };
    const degrees = Math.round(1 / (1 / (count - 1) + 1 / this.degreesOfData));
    const scale = scaleFor([centre, ...values], isShare(baseline));
    const reach = tReach(Math.max(1, degrees)) * Math.sqrt((sampleVariance(values.map(scale.to)) * fromData) / between);
    const [low, high] = [-reach, reach].map((shift, side) => {
      const [ofData, ofRuns] = [scale.from(scale.to(centre) + shift) - centre, interval[side] - centre];
      return Math.sqrt(ofData * ofData + ofRuns * ofRuns);
    });
    const fromRuns = (interval[1] - interval[0]) / 2 / Z;
    // A share such as growth can lie beyond 0 and 1.
    const isPart = isShare(baseline) && [centre, ...values].every((value) => value >= 0 && value <= 1);
    const [least, most] = isPart ? [0, 1] : [-Infinity, Infinity];
    return {
      interval: [Math.max(least, centre - low), Math.min(most, centre + high)],
      dataShare: fromData / (fromData + fromRuns * fromRuns),
      real: between > noise * (1 + 2 * Math.sqrt(2 / (count - 1))),
    };
  }

  /** A measure's estimate from each bootstrap sample. A plain mean over runs is a ratio with denominators of 1. */
  private estimatesOf(name: string): PooledEstimate[] {
    return this.samples.flatMap(({ pools, runs }) => {
      const plain = new RatioPool();
      const pooled = pools.of(name);
      for (const [run, row] of pooled ? [] : runs) {
        const value = valueIn(row, name);
        if (value !== null && typeof value !== 'string') plain.add(run, Number(value), 1);
      }
      const estimate = pooled ? pooled.estimate : plain.estimate();
      return estimate !== null && estimate.groups > 1 ? estimate : [];
    });
  }
}
