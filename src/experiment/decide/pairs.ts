import { gapBetween } from '../../stats/gap.js';
import { excludesZero, type Interval, pairedRates, tInterval, zReach } from '../../stats/intervals.js';
import { differenceOf } from '../../stats/pooled-estimate.js';
import { Sample } from '../../stats/sample.js';
import { coversShare, type Row, type Success, valueIn } from '../plan.js';
import { PooledFigures } from '../pooled-figures.js';
import { type Correction, correctedEvidence } from './luck-correction.js';
import { type Evidence, pooledEvidence } from './precision.js';

/** A scenario's figure minus the baseline's, over the runs in which both had a value. */
export interface Difference {
  readonly pairs: number;
  readonly mean: number | null;
  /** The confidence interval. All of a comparison's intervals hold jointly at 95%, over its scenarios and measures. */
  readonly interval: Interval | null;
  /** Whether the difference is statistically significant. */
  readonly real: boolean;
  /** The shares of the pairs in which the scenario's own value was higher, and lower. Null without pairs. */
  readonly higher: number | null;
  readonly lower: number | null;
}

/** The run-by-run differences in one measure. */
class Gaps extends Sample {
  booleans = 0;
  higher = 0;
  lower = 0;
  /** For pairs of booleans: how many have only the first true, and how many only the second. */
  readonly only = [0, 0];
}

/** The differences of one task from the baseline, run by run, in bounded memory. */
export class Pairs {
  private readonly gaps = new Map<string, Gaps>();
  /** The pooled figures of the task and of the baseline, from the pairs in which neither run failed. */
  private readonly pools = [new PooledFigures(), new PooledFigures()];
  /** By remark topic: the number of pairs in which both runs made that remark. */
  private readonly topics = new Map<string, number>();

  /** `same` is true if the task is the baseline itself, so that every difference is 0. */
  constructor(private readonly same: boolean) {}

  add(run: number, row: Success, base: Success): void {
    for (const name in row.outcome) this.pair(name, row, base);
    for (const name in base.outcome) if (!Object.hasOwn(row.outcome, name)) this.pair(name, row, base);
    for (const topic in row.remarks)
      if (base.remarks?.[topic] !== undefined) this.topics.set(topic, (this.topics.get(topic) ?? 0) + 1);
    this.pools[0].add(run, row);
    this.pools[1].add(run, base);
  }

  /** How many measures could show a difference: all but those whose values were the same in every pair. */
  contested(): number {
    const differs = (name: string): boolean => !this.neverDiffered(name) || Boolean(this.evidence(name, 0.95).mean);
    return [...new Set([...this.gaps.keys(), ...this.pools[0].names()])].filter(differs).length;
  }

  /** A measure's difference, and whether it is significant. `level` is the confidence level of this one interval. */
  judge(name: string, level: number, correction?: Correction): Difference & Evidence {
    const evidence = { ...this.evidence(name, level), ...(correction && correctedEvidence(correction, level)) };
    const { count, interval, sure } = evidence;
    // A few differences can all be equal by chance, so equal ones must also be enough to pass the sign test.
    const believable = sure || this.gaps.get(name)?.sd !== 0 || count > 1 - Math.log2(1 - level);
    const gaps = this.gapsIn(name);
    const [higher, lower] = [gaps.higher, gaps.lower].map((pairs) => (gaps.count > 0 ? pairs / gaps.count : null));
    return { ...evidence, real: interval !== null && excludesZero(interval) && believable, higher, lower };
  }

  private neverDiffered(name: string): boolean {
    const { min = 0, max = 0 } = this.gaps.get(name) ?? {};
    return min === 0 && max === 0;
  }

  private gapsIn(name: string): Gaps {
    const gaps = Object.assign(new Gaps(), this.gaps.get(name));
    // In pairs where neither run entered a state, its share differs by 0.
    for (const [topic, count] of this.topics)
      if (coversShare(topic, name)) gaps.addZeros(Math.max(0, count - gaps.count));
    return gaps;
  }

  private evidence(name: string, level: number): Evidence & Pick<Difference, 'pairs'> {
    const [own, base] = this.pools.map((pools) => pools.of(name));
    if (own && base) {
      const difference =
        own.estimate && base.estimate && differenceOf(own.estimate, base.estimate, this.neverDiffered(name));
      const pairs = difference ? Math.min(own.runs, base.runs) : 0;
      return { ...pooledEvidence(difference, level), pairs, sure: this.same };
    }
    const gaps = this.gapsIn(name);
    const { count, mean, sd, only, skewness } = gaps;
    const rate = count > 0 && gaps.booleans === count && !this.same;
    const interval = rate
      ? pairedRates(only[0], only[1], count, zReach(level)).interval
      : tInterval(mean ?? 0, sd ?? 0, count, level);
    return { pairs: count, count, mean, interval, skewness, sure: rate || this.same };
  }

  private pair(name: string, row: Success, base: Success): void {
    const [value, other] = [valueIn(row, name), valueIn(base, name)];
    if (value === null || other === null || typeof value === 'string' || typeof other === 'string') return;
    const gaps = this.gaps.get(name) ?? new Gaps();
    this.gaps.set(name, gaps);
    const gap = gapBetween(Number(value), Number(other));
    gaps.add(gap);
    if (gap !== 0) gaps[gap > 0 ? 'higher' : 'lower']++;
    if (typeof value !== 'boolean' || typeof other !== 'boolean') return;
    gaps.booleans++;
    if (value !== other) gaps.only[value ? 0 : 1]++;
  }
}

/** Keeps the results of run n until every task has made its run n, and then pairs each with the baseline's. */
export class Pairing {
  readonly pairs: readonly Pairs[];
  private readonly open = new Map<number, Map<number, Row>>();

  /** `twinned` is true if another scenario shares the baseline's task, which is then paired with itself too. */
  constructor(
    tasks: number,
    private readonly baseline: number,
    private readonly twinned: boolean,
  ) {
    this.pairs = Array.from({ length: tasks }, (_, task) => new Pairs(task === baseline));
  }

  /** The confidence level of each interval. Bonferroni's correction divides the 5% among the nonzero differences. */
  level(): number {
    const contested = this.pairs.reduce((count, pairs) => count + pairs.contested(), 0);
    return contested > 1 ? 1 - 0.05 / contested : 0.95;
  }

  watch(task: number, run: number, row: Row): void {
    const rows = (this.open.get(run) ?? new Map<number, Row>()).set(task, row);
    this.open.set(run, rows);
    if (rows.size < this.pairs.length) return;
    this.open.delete(run);
    const base = rows.get(this.baseline) as Row;
    for (const [other, own] of rows)
      if ('outcome' in base && 'outcome' in own && (other !== this.baseline || this.twinned))
        this.pairs[other].add(run, own, base);
  }
}
