// Control variates: a figure is corrected by its regression on quantities whose true means are 0. Each group of runs is
// corrected with coefficients from the other folds. So the correction has no bias, and a useless control shows up as more
// noise, never as less.
import { mean } from 'simple-statistics';
import { dot, leastSquares } from './least-squares.js';
import type { PooledEstimate } from './pooled-estimate.js';
import { Sample } from './sample.js';

const FOLDS = 10;
const GROUPS_A_CONTROL = 20;
/** A control whose mean lies this many standard errors from 0 has extremes that the runs have missed. */
const FAR = 4.5;
/** So may one with a long tail: n groups allow a skewness of the root of n over this. */
const GROUPS_A_SKEW = 25;
const RIDGE = 1e-6;

/** The controls that can be trusted, each scaled to a standard deviation of 1. */
function usable(controls: readonly Float64Array[], groups: number): Float64Array[] {
  return controls
    .flatMap((control) => {
      const [own, sample] = [control.subarray(0, groups), new Sample()];
      for (const value of own) sample.add(value);
      const [sd, middle] = [sample.sd ?? 0, sample.mean ?? 0];
      const isSound = Math.abs(middle) * Math.sqrt(groups) < FAR * sd && GROUPS_A_SKEW * sample.skewness ** 2 < groups;
      return isSound ? [own.map((value) => value / sd)] : [];
    })
    .slice(0, groups / GROUPS_A_CONTROL);
}

/** An estimate, corrected by controls that each have a value for every one of the `groups`. */
export function controlled(
  estimate: PooledEstimate,
  controls: readonly Float64Array[],
  groups: number,
): PooledEstimate {
  const columns = usable(controls, groups);
  const rows = Array.from({ length: groups }, (_, group) => ({
    features: [...columns.map((column) => column[group]), 1],
    value: estimate.pulls.get(group) ?? 0,
    weight: 1,
  }));
  const ridge = rows[0].features.map(() => RIDGE * groups);
  const slopes = Array.from({ length: FOLDS }, (_, fold) =>
    leastSquares(
      rows.filter((_row, group) => group % FOLDS !== fold),
      ridge,
    ),
  );
  const corrections = rows.map(({ features }, group) => dot(slopes[group % FOLDS], features, columns.length));
  const usual = mean(corrections);
  const pulls = new Map(rows.map(({ value }, group) => [group, value - corrections[group] + usual]));
  return { ...estimate, value: estimate.value - groups * usual, pulls };
}
