import { countUpTo, type Frequencies, merged, quantileOf, roundingAt } from './frequencies.js';
import { tReach } from './intervals.js';
import { errorOf, type PooledEstimate } from './pooled-estimate.js';

/** Each group keeps a frequency table, so there are few. With this many, an interval is under 3% wider than with more. */
const GROUPS = 50;

/**
 * Quantiles of all the observations of many runs. The interval is Woodruff's (1952): the share of the observations that lie
 * below the quantile is a ratio, and the ends of that ratio's interval are turned back into values.
 */
export class QuantilePool {
  private readonly tables = new Map<number, Frequencies>();
  private whole: Frequencies | null = null;
  private runs = 0;

  /** `run` counts from 0. */
  add(run: number, table: Frequencies): void {
    if (table.values.length === 0) return;
    const before = this.tables.get(run % GROUPS);
    this.tables.set(run % GROUPS, before ? merged(before, table) : table);
    this.whole = null;
    this.runs++;
  }

  /** Null without observations. */
  estimate(p: number): PooledEstimate | null {
    const { tables, runs } = this;
    if (runs === 0) return null;
    this.whole ??= [...tables.values()].reduce(merged);
    const { whole } = this;
    const value = quantileOf(whole, p);
    const [cut, step] = nearestCut(whole, p);
    const shares = { pulls: this.pullsOnShare(cut, whole), groups: tables.size };
    const reach = tables.size > 1 ? tReach(tables.size - 1) * errorOf(shares) : 0;
    const half = Math.max(value - quantileOf(whole, p - reach), quantileOf(whole, p + reach) - value);
    const slope = reach > 0 ? half / reach : 0;
    return {
      value,
      pulls: new Map(Array.from(shares.pulls, ([group, pull]) => [group, -slope * pull])),
      groups: tables.size,
      runs,
      rounding: roundingAt(value, whole.values[whole.values.length - 1] - whole.values[0]),
      step: half > 0 ? step : 0,
    };
  }

  /** How far each group pulls the share of the observations that are `limit` or less. */
  private pullsOnShare(limit: number, whole: Frequencies): Map<number, number> {
    const [below, total] = [countUpTo(whole, limit), countUpTo(whole, Infinity)];
    return new Map(
      Array.from(this.tables, ([group, table]) => [
        group,
        (countUpTo(table, limit) * total - below * countUpTo(table, Infinity)) / (total * total),
      ]),
    );
  }
}

/** The value, other than the greatest, up to which the share of the observations is nearest to `p`; and the step to the next. */
function nearestCut(table: Frequencies, p: number): [value: number, step: number] {
  const { values, counts } = table;
  const wanted = p * countUpTo(table, Infinity);
  let nth = 0;
  for (let seen = counts[0]; nth < values.length - 2 && seen + counts[nth + 1] / 2 < wanted; seen += counts[nth]) nth++;
  return [values[nth], (values[nth + 1] ?? values[nth]) - values[nth]];
}
