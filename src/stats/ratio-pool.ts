import { sum } from 'simple-statistics';
import { gapBetween } from './gap.js';
import type { PooledEstimate } from './pooled-estimate.js';

/** Up to this many runs, each is a group of its own. More share the groups, so that memory stays bounded. */
export const GROUPS = 1000;

/** The sum of the runs' tops over the sum of their bottoms: the ratio estimator of Cochran's Sampling Techniques (1977). */
export class RatioPool {
  private readonly tops: number[] = [];
  private readonly bottoms: number[] = [];
  private runs = 0;

  /** `run` counts from 0. */
  add(run: number, top: number, bottom: number): void {
    if (top === 0 && bottom === 0) return;
    const group = run % GROUPS;
    this.tops[group] = (this.tops[group] ?? 0) + top;
    this.bottoms[group] = (this.bottoms[group] ?? 0) + bottom;
    this.runs++;
  }

  /** Null if the bottoms add up to 0. */
  estimate(): PooledEstimate | null {
    const { tops, bottoms, runs } = this;
    const total = sum(Object.values(bottoms));
    if (total === 0) return null;
    const value = sum(Object.values(tops)) / total;
    const pulls = new Map<number, number>();
    tops.forEach((top, group) => {
      pulls.set(group, gapBetween(top, value * bottoms[group]) / total);
    });
    return { value, pulls, groups: pulls.size, runs, rounding: 0, step: 0 };
  }
}
