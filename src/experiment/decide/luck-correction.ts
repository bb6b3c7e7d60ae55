import { sumNthPowerDeviations } from 'simple-statistics';
import { plainKeyOf } from '../../random/luck.js';
import { controlled } from '../../stats/control-variates.js';
import { differenceOf, errorOf, type PooledEstimate, skewnessOf } from '../../stats/pooled-estimate.js';
import { GROUPS, RatioPool } from '../../stats/ratio-pool.js';
import { type Row, valueIn } from '../plan.js';
import { countOf, type Measure, measureOf, type Summary } from '../summary.js';
import { COCHRAN, type Evidence, pooledEvidence } from './precision.js';

const MOST_CONTROLS = 48;
const LEAST_GROUPS = 100;
/** A correction is used if it divides the variance by this much. */
const LEAST_GAIN = 1.1;
/** It is never credited with more than this, since an event that no run has shown would then outweigh the error that is left. */
const MOST_GAIN = 50;
/** One draw may add at most this share to a sum's scatter over the runs. Missing it then moves a figure by under a standard error. */
const MOST_LEVERAGE = 1 / (2 * MOST_GAIN);

/** A figure as the runs give it, and as it is once their luck is allowed for. */
export interface Correction {
  readonly plain: PooledEstimate;
  readonly corrected: PooledEstimate;
}

const varianceOf = (estimate: PooledEstimate): number => errorOf(estimate) * errorOf(estimate);

/** Whether some corrections, taken together, make the intervals narrower. */
export function helps(all: readonly Correction[]): boolean {
  const total = (key: keyof Correction): number => all.reduce((sum, one) => sum + varianceOf(one[key]), 0);
  return LEAST_GAIN * total('corrected') < total('plain');
}

/** The evidence of a corrected figure. A long tail counts whether it shows before the correction or after it. */
export function correctedEvidence({ plain, corrected }: Correction, level?: number): Evidence {
  const gain = Math.min(MOST_GAIN, varianceOf(plain) / varianceOf(corrected)) || 1;
  const scaled = (by: number): PooledEstimate['pulls'] =>
    new Map(Array.from(plain.pulls, ([group, pull]) => [group, pull * by]));
  const credited = gain < MOST_GAIN ? corrected : { ...corrected, pulls: scaled(1 / Math.sqrt(gain)) };
  const skewness = Math.max(...[plain, credited].map((estimate) => Math.abs(skewnessOf(estimate))));
  return { ...pooledEvidence(credited, level), skewness, gain };
}

/** Keeps the luck of one setting's runs beside some of their measures, in bounded memory. */
export class LuckCorrector {
  private readonly pools: ReadonlyMap<string, RatioPool>;
  private readonly controls = new Map<string, Float64Array>();
  private readonly reaches = new Map<string, number>();
  private runs = 0;

  constructor(measures: readonly string[]) {
    this.pools = new Map(measures.map((name) => [name, new RatioPool()]));
  }

  /** `run` counts from 0. */
  add(run: number, row: Row): void {
    this.runs++;
    if ('error' in row) return;
    for (const [name, pool] of this.pools) {
      const value = valueIn(row, name);
      if (row.ratios && Object.hasOwn(row.ratios, name)) pool.add(run, ...row.ratios[name]);
      else if (typeof value === 'number') pool.add(run, value, 1);
    }
    for (const key in row.luck) {
      if (!this.controls.has(key) && this.controls.size < MOST_CONTROLS)
        this.controls.set(key, new Float64Array(GROUPS));
      const sums = this.controls.get(key);
      if (sums) sums[run % GROUPS] += row.luck[key];
    }
    for (const key in row.reach)
      if (this.controls.has(key)) this.reaches.set(key, Math.max(this.reaches.get(key) ?? 0, row.reach[key]));
  }

  /** The sums whose true means do not rest on an outlier of the data that the runs may not have drawn. */
  private soundControls(groups: number): Float64Array[] {
    const isSound = (key: string): boolean => {
      const [reach, sums] = [this.reaches.get(key), this.controls.get(key)];
      return !reach || !sums || reach * reach < MOST_LEVERAGE * sumNthPowerDeviations([...sums.subarray(0, groups)], 2);
    };
    return [...this.controls].flatMap(([key, sums]) => (isSound(plainKeyOf(key)) ? [sums] : []));
  }

  /**
   * Null for a rate or a quantile, and for a figure that rests on a few extreme runs. It is null too once a run has failed,
   * since the luck of the others need not add up to 0.
   */
  correct(name: string, summary: Summary): Correction | null {
    const [measure, plain] = [measureOf(summary, name), this.pools.get(name)?.estimate()];
    if (!plain || measure?.kind !== 'mean' || summary.failed > 0 || plain.groups < LEAST_GROUPS) return null;
    const isOwn = Math.abs(plain.value - Number(measure.mean)) <= 1e-6 * errorOf(plain);
    if (!isOwn || (COCHRAN / 2) * skewnessOf(plain) ** 2 > plain.runs) return null;
    const groups = Math.min(GROUPS, this.runs);
    return { plain, corrected: controlled(plain, this.soundControls(groups), groups) };
  }
}

/** A summary with some of its figures corrected. A share that was within 0 and 1 in every run stays so. */
export function withCorrections(summary: Summary, corrections: ReadonlyMap<string, Correction | null>): Summary {
  const changed = [...corrections].map(([name, correction]): [string, Measure | undefined] => {
    const own = measureOf(summary, name);
    const { mean, interval } = correction ? correctedEvidence(correction) : (own ?? {});
    if (!own || !interval) return [name, own];
    const isBounded = own.share && Number(own.min) >= 0 && Number(own.max) <= 1;
    const within = (value: number): number => (isBounded ? Math.max(0, Math.min(1, value)) : value);
    return [name, { ...own, mean: within(Number(mean)), interval: [within(interval[0]), within(interval[1])] }];
  });
  const known = changed.filter((entry): entry is [string, Measure] => entry[1] !== undefined);
  return { ...summary, measures: { ...summary.measures, ...Object.fromEntries(known) } };
}

/** The corrections of one measure in a comparison: of each task's figure, and of its difference from the baseline's. */
export interface PairedCorrections {
  readonly figures: readonly Correction[];
  readonly differences: readonly (Correction | undefined)[];
}

/** All the tasks are corrected or none is, so that each difference is still one figure less another. */
export function pairedCorrections(
  name: string,
  correctors: readonly LuckCorrector[],
  summaries: readonly Summary[],
  baseline: number,
): PairedCorrections | null {
  // A plain difference leaves out a pair in which one run has no value.
  const isWhole = (summary: Summary): boolean => countOf(summary, name) === summary.runs;
  if (!summaries.every(isWhole)) return null;
  const figures = correctors.flatMap((corrector, task) => corrector.correct(name, summaries[task]) ?? []);
  if (figures.length < correctors.length) return null;
  const differences = figures.map((own, task) => {
    const [plain, corrected] = (['plain', 'corrected'] as const).map((key) =>
      differenceOf(own[key], figures[baseline][key], true),
    );
    return task === baseline || errorOf(plain) === 0 ? undefined : { plain, corrected };
  });
  return helps(differences.filter((one) => one !== undefined)) ? { figures, differences } : null;
}
