import { finite, onlyKeys, positive, refuse } from '../../input/checks.js';
import { withShares } from '../../stats/shares.js';
import { type Runtime, runtimeOf } from '../runtime.js';
import type { Simulation } from '../simulation.js';

const MAX_BINS = 10_000;

/** Holds the values from `from` up to, but not including, `to`. */
export interface Bin {
  readonly from: number;
  readonly to: number;
  readonly count: number;
  /** The bin's share of all the values; null if there are none. */
  readonly share: number | null;
}

/** 0.1 × 3 is meant as 0.3. */
function tidy(value: number): number {
  const short = Number(value.toPrecision(12));
  return Math.abs(short - value) <= Number.EPSILON * Math.abs(value) && !Number.isInteger(value) ? short : value;
}

function decimalsOf(value: number): number {
  const [digits, exponent] = Math.abs(tidy(value)).toExponential().split('e');
  return Math.max(0, digits.replace('.', '').length - 1 - Number(exponent));
}

/** The edges as a person would write them, so that 0.3 is in the bin that reads "from 0.3", and 2/3 in that from 2/3. */
function edgesOf(from: number, to: number, step: number, bins: number): number[] {
  const decimals = Math.max(decimalsOf(from), decimalsOf(step));
  const decimal = decimals <= 100 && Math.max(Math.abs(from), Math.abs(to)) < Number(`1e${15 - decimals}`);
  return Array.from({ length: bins + 1 }, (_, nth) => {
    if (nth === 0 || nth === bins) return tidy(nth === 0 ? from : to);
    if (decimal) return Number((from + nth * step).toFixed(decimals)) + 0;
    return Number.isInteger(step) ? from + nth * step : (from * (bins - nth) + to * nth) / bins;
  });
}

/**
 * Counts observations in bins of equal width, with one more on each side for all that falls outside.
 * @example
 * ```ts
 * import { Histogram, Simulation } from 'sandtable';
 *
 * const sim = new Simulation();
 * const ages = new Histogram(sim, { from: 0, to: 100, step: 10 });
 * for (const age of [3, 7, 42]) ages.add(age);
 * console.log(ages.bins()[1].count); // 2
 * ```
 */
export class Histogram {
  private readonly runtime: Runtime;
  private epoch: number;
  private readonly step: number;
  private readonly edges: readonly number[];
  private readonly counts: Float64Array;

  constructor(sim: Simulation, options: { from: number; to: number; step: number }) {
    this.runtime = runtimeOf(sim, 'Histogram');
    onlyKeys('Histogram', options, ['from', 'to', 'step']);
    const from = finite('Histogram: from', options.from);
    this.step = positive('Histogram: step', options.step);
    const bins = (finite('Histogram: to', options.to) - from) / this.step;
    if (bins < 0.5 || bins > MAX_BINS || Math.abs(bins - Math.round(bins)) > 1e-6) {
      refuse('Histogram: (to - from) / step', 'a whole number from 1 to 10,000', bins);
    }
    const inner = edgesOf(from, options.to, this.step, Math.round(bins));
    this.edges = [-Infinity, ...inner, Infinity];
    this.counts = new Float64Array(inner.length + 1);
    this.epoch = this.runtime.epoch;
  }

  /** Counts one observation. */
  add(value: number): void {
    const { edges, counts } = this;
    const guess = Math.floor((finite('Histogram: a value', value) - edges[1]) / this.step) + 1;
    const bin = Math.max(0, Math.min(counts.length - 1, guess));
    this.catchUp();
    counts[bin + Number(value >= edges[bin + 1]) - Number(value < edges[bin])]++;
  }

  /** The first bin starts at −Infinity, and the last ends at Infinity. */
  bins(): Bin[] {
    this.catchUp();
    const total = this.counts.reduce((sum, count) => sum + count, 0);
    return Array.from(this.counts, (count, nth) =>
      withShares(
        {
          from: this.edges[nth],
          to: this.edges[nth + 1],
          count,
          share: total > 0 ? count / total : null,
        },
        'share',
      ),
    );
  }

  private catchUp(): void {
    if (this.epoch !== this.runtime.epoch) this.counts.fill(0);
    this.epoch = this.runtime.epoch;
  }
}
