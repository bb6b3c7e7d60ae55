import type { Value } from '../../model/parameters.js';
import type { Interval } from '../../stats/intervals.js';
import { type Difference, Pairs } from '../decide/pairs.js';
import type { Row } from '../plan.js';
import type { Input } from './inputs.js';

/** What one input does to one measure. All the intervals of an analysis hold together at 95%. */
export interface Effect {
  readonly input: string;
  /** The input's two values. */
  readonly low: Value;
  readonly high: Value;
  /** The measure at the high value, less the measure at the low one. Null if no pair of runs had a value. */
  readonly effect: number | null;
  readonly interval: Interval | null;
  /** Whether the effect is more than noise. */
  readonly real: boolean;
  /** The measure at each of the two values, less the baseline's. */
  readonly atLow: Difference;
  readonly atHigh: Difference;
}

/**
 * The largest change that an input makes to a measure. It can be above 0 when `effect` is 0, if the low and the high
 * value move the measure the same way.
 */
export const spanOf = ({ effect, atLow, atHigh }: Effect): number =>
  Math.max(...[effect, atLow.mean, atHigh.mean].map((change) => Math.abs(change ?? 0)));

/** Whether any of an input's three differences (high to low, and each to the baseline) is significant. */
export const matters = ({ real, atLow, atHigh }: Effect): boolean => real || atLow.real || atHigh.real;

/** Pairs the runs of each input's two values with each other, and with the baseline's, which is task 0. */
export class Effects {
  /** For each input: high against low, low against the baseline, and high against the baseline. */
  private readonly comparisons: { tasks: readonly number[]; pairs: Pairs }[][];
  private readonly open = new Map<number, Map<number, Row>>();
  private readonly taskCount: number;

  /** `tasks` has the tasks of each input's low and high value. */
  constructor(
    private readonly inputs: readonly Input[],
    tasks: readonly (readonly [low: number, high: number])[],
  ) {
    this.taskCount = new Set([0, ...tasks.flat()]).size;
    this.comparisons = tasks.map(([low, high]) =>
      [
        [high, low],
        [low, 0],
        [high, 0],
      ].map((pair) => ({ tasks: pair, pairs: new Pairs(pair[0] === pair[1]) })),
    );
  }

  watch(task: number, run: number, row: Row): void {
    const rows = (this.open.get(run) ?? new Map<number, Row>()).set(task, row);
    this.open.set(run, rows);
    if (rows.size < this.taskCount) return;
    this.open.delete(run);
    for (const { tasks, pairs } of this.comparisons.flat()) {
      const [own, other] = tasks.map((one) => rows.get(one) as Row);
      if ('outcome' in own && 'outcome' in other) pairs.add(run, own, other);
    }
  }

  /**
   * Each measure's effects, the largest first. Bonferroni's correction divides the 5% among the nonzero differences.
   */
  of(measures: readonly string[]): Record<string, Effect[]> {
    const contested = this.comparisons.flat().reduce((count, { pairs }) => count + pairs.contested(), 0);
    const level = 1 - 0.05 / Math.max(1, contested);
    const effectsOn = (measure: string): Effect[] =>
      this.inputs.map(({ name, low, high }, nth) => {
        const [across, atLow, atHigh] = this.comparisons[nth].map(({ pairs }): Difference => {
          const { pairs: count, mean, interval, real, higher, lower } = pairs.judge(measure, level);
          return { pairs: count, mean, interval, real, higher, lower };
        });
        return {
          input: name,
          low,
          high,
          effect: across.mean,
          interval: across.interval,
          real: across.real,
          atLow,
          atHigh,
        };
      });
    return Object.fromEntries(measures.map((name) => [name, effectsOn(name).sort((a, b) => spanOf(b) - spanOf(a))]));
  }
}
