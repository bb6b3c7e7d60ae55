import { excludesZero, type Interval, pairedRates, tInterval, zReach } from '../../stats/intervals.js';
import { Sample } from '../../stats/sample.js';
import { coversShare, type Row, type Success, valueIn } from '../plan.js';
import type { Evidence } from './precision.js';

/** A scenario's figure less the baseline's, over the runs in which both had a value. */
export interface Difference {
  readonly pairs: number;
  readonly mean: number | null;
  /** The intervals of one measure hold together at 95%, over all the scenarios. */
  readonly interval: Interval | null;
  /** Whether it is more than noise. */
  readonly real: boolean;
}

/** One value less another. What only the order of a sum could cause is 0. */
export function gapBetween(value: number, other: number): number {
  return Math.abs(value - other) <= 1e-13 * Math.abs(value) ? 0 : value - other;
}

class Gaps extends Sample {
  booleans = 0;
  /** Of the pairs of booleans: those with only the first true, and with only the second. */
  readonly only = [0, 0];
}

/** The differences of one task from the baseline, run by run, in constant memory. */
export class Pairs {
  private readonly gaps = new Map<string, Gaps>();
  /** How many pairs had each remark in both runs. */
  private readonly topics = new Map<string, number>();

  /** `same` means that the task is the baseline's own, so that it cannot differ. */
  constructor(private readonly same: boolean) {}

  add(row: Success, base: Success): void {
    for (const name in row.outcome) this.pair(name, row, base);
    for (const name in base.outcome) if (!Object.hasOwn(row.outcome, name)) this.pair(name, row, base);
    for (const topic in row.remarks)
      if (base.remarks?.[topic] !== undefined) this.topics.set(topic, (this.topics.get(topic) ?? 0) + 1);
  }

  /** `level` is that of each interval by itself. */
  judge(name: string, level: number): Difference & Evidence {
    const gaps = Object.assign(new Gaps(), this.gaps.get(name));
    // In pairs where neither run entered a state, its share differs by 0.
    for (const [topic, count] of this.topics)
      if (coversShare(topic, name)) gaps.addZeros(Math.max(0, count - gaps.count));
    const { count, mean, sd, only, skewness } = gaps;
    const rate = count > 0 && gaps.booleans === count && !this.same;
    const interval = rate
      ? pairedRates(only[0], only[1], count, zReach(level)).interval
      : tInterval(mean ?? 0, sd ?? 0, count, level);
    // A few whole numbers can all be alike by chance, so those must pass the sign test.
    const believable = rate || sd !== 0 || count > 1 - Math.log2(1 - level);
    const real = interval !== null && excludesZero(interval) && believable;
    return { pairs: count, count, mean, interval, real, skewness, sure: rate || this.same };
  }

  private pair(name: string, row: Success, base: Success): void {
    const [value, other] = [valueIn(row, name), valueIn(base, name)];
    if (value === null || other === null || typeof value === 'string' || typeof other === 'string') return;
    const gaps = this.gaps.get(name) ?? new Gaps();
    this.gaps.set(name, gaps);
    gaps.add(gapBetween(Number(value), Number(other)));
    if (typeof value !== 'boolean' || typeof other !== 'boolean') return;
    gaps.booleans++;
    if (value !== other) gaps.only[value ? 0 : 1]++;
  }
}

/** Holds each run until every task has made it, and then pairs it with the baseline's. */
export class Pairing {
  readonly pairs: readonly Pairs[];
  private readonly open = new Map<number, Map<number, Row>>();

  /** `twinned` asks for the baseline's differences from itself too. */
  constructor(
    tasks: number,
    private readonly baseline: number,
    private readonly twinned: boolean,
  ) {
    this.pairs = Array.from({ length: tasks }, (_, task) => new Pairs(task === baseline));
  }

  watch(task: number, run: number, row: Row): void {
    const rows = (this.open.get(run) ?? new Map<number, Row>()).set(task, row);
    this.open.set(run, rows);
    if (rows.size < this.pairs.length) return;
    this.open.delete(run);
    const base = rows.get(this.baseline) as Row;
    for (const [other, own] of rows)
      if ('outcome' in base && 'outcome' in own && (other !== this.baseline || this.twinned))
        this.pairs[other].add(own, base);
  }
}
