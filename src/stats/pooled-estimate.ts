import { gapBetween } from './gap.js';
import { type Interval, tReach } from './intervals.js';

/**
 * A figure over the observations of many runs. The observations of one run depend on one another, so its error is worked
 * out from groups of whole runs, which do not.
 */
export interface PooledEstimate {
  readonly value: number;
  /** By group: how far its runs pull the figure. They add up to 0. A group without observations has none. */
  readonly pulls: ReadonlyMap<number, number>;
  /** How many independent groups its error rests on. */
  readonly groups: number;
  /** How many runs had observations. */
  readonly runs: number;
  /** How far it can be off because the observations were rounded. */
  readonly rounding: number;
  /** For a quantile of few distinct values: the step to the next value, if chance could have made it that one. */
  readonly step: number;
}

/** The standard error that some pulls show. Infinity with fewer than two groups. */
export function errorOf({ pulls, groups }: Pick<PooledEstimate, 'pulls' | 'groups'>): number {
  if (groups < 2) return Infinity;
  let squares = 0;
  for (const pull of pulls.values()) squares += pull * pull;
  return Math.sqrt((squares * groups) / (groups - 1));
}

export function intervalOf(estimate: PooledEstimate, level = 0.95): Interval | null {
  const { value, groups, rounding } = estimate;
  if (groups < 2) return null;
  const half = tReach(groups - 1, level) * errorOf(estimate) + rounding;
  return [value - half, value + half];
}

/** How lopsided the pulls of single runs are. A group of n runs is less so, by the root of n. */
export function skewnessOf({ pulls, runs }: PooledEstimate): number {
  let [squares, cubes] = [0, 0];
  for (const pull of pulls.values()) [squares, cubes] = [squares + pull * pull, cubes + pull * pull * pull];
  return squares > 0 ? (Math.sqrt(runs) * cubes) / (squares * Math.sqrt(squares)) : 0;
}

/** One figure less another, whose groups had the same seeds. `alike` means that their runs' own figures were equal. */
export function differenceOf(a: PooledEstimate, b: PooledEstimate, alike: boolean): PooledEstimate {
  const groups = new Set([...a.pulls.keys(), ...b.pulls.keys()]);
  const pulls = new Map(
    Array.from(groups, (group) => [group, gapBetween(a.pulls.get(group) ?? 0, b.pulls.get(group) ?? 0)]),
  );
  const value = gapBetween(a.value, b.value);
  const identical = alike && value === 0 && [...pulls.values()].every((pull) => pull === 0);
  return {
    value,
    pulls,
    groups: Math.min(a.groups, b.groups),
    runs: Math.min(a.runs, b.runs),
    // Two quantiles can be a whole step apart by chance, even if every run moves them alike.
    rounding: identical ? 0 : a.rounding + b.rounding + Math.max(a.step, b.step),
    step: 0,
  };
}
