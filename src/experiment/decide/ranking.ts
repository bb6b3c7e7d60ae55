import { median } from 'simple-statistics';
import type { ScoreEstimate } from './score-estimate.js';
import type { Candidate, Trials } from './trials.js';

/** A prospect is a candidate with its estimated scores. The estimates guide which runs to make, but prove nothing. */
export interface Prospect {
  readonly candidate: Candidate;
  /** The estimated score for each criterion. */
  readonly scores: readonly ScoreEstimate[];
  /** By how much it seems to miss the requirements, as shares of their limits; 0 if it seems to meet them. */
  readonly miss: number;
}

/**
 * Ranks the usable candidates, the most promising first. The first few seeds may be lucky or unlucky for all of them,
 * so a candidate is judged by its difference from the `reference`, which has run on more seeds.
 */
export function ranked(trials: Trials, candidates: readonly Candidate[], reference?: Candidate): Prospect[] {
  const prospects = candidates
    .filter((candidate) => trials.isUsable(candidate))
    .map((candidate): Prospect => {
      const scores = trials.criteria.map((_, nth) => {
        const own = trials.own(candidate, nth);
        if (reference === undefined || reference.runs <= candidate.runs || own.error === 0) return own;
        const [gap, base] = [trials.gap(candidate, reference, nth), trials.own(reference, nth)];
        const error = Math.hypot(gap.error, base.error);
        return error < own.error ? { mean: base.mean + gap.mean, error, count: gap.count } : own;
      });
      const miss = scores.reduce((sum, { mean }, nth) => {
        return nth === 0 || trials.meets(nth, mean)
          ? sum
          : sum + mean / (Math.abs(trials.criteria[nth].limit) || 1) + Number.MIN_VALUE;
      }, 0);
      return { candidate, scores, miss };
    });
  const slack = ({ scores }: Prospect): number => scores[1]?.mean ?? 0;
  return prospects.sort((a, b) => a.miss - b.miss || a.scores[0].mean - b.scores[0].mean || slack(a) - slack(b));
}

/** The candidates within `reach` standard errors of beating the leader, the likeliest first. */
export function challengers(
  trials: Trials,
  prospects: readonly Prospect[],
  leader: Prospect,
  reach: number,
): Candidate[] {
  const rows = prospects.map(({ candidate, scores }) => [
    trials.gap(candidate, leader.candidate, 0),
    ...scores.slice(1),
  ]);
  // A few runs can agree by luck, so each standard deviation has a floor, set by the median of the top 20.
  const floors = trials.criteria.map((_, nth) => {
    const spreads = rows.slice(0, 20).map(({ [nth]: { error, count } }) => error * Math.sqrt(count));
    return spreads.some(Number.isFinite) ? 0.7 * median(spreads.filter(Number.isFinite)) : 0;
  });
  const doubts = rows.map((figures) => {
    const misses = figures.map(({ mean, error, count }, nth) => {
      // While nothing seems to meet the requirements, only coming nearer to them counts.
      if (nth === 0 && leader.miss > 0) return -Infinity;
      const excess = nth > 0 && leader.miss > 0 ? mean - Math.max(0, leader.scores[nth].mean) : mean;
      return excess / Math.max(error, floors[nth] / Math.sqrt(count)) || 0;
    });
    return Math.max(...misses);
  });
  const order = [...prospects.keys()].filter((nth) => doubts[nth] <= reach && prospects[nth] !== leader);
  return order.sort((a, b) => doubts[a] - doubts[b] || a - b).map((nth) => prospects[nth].candidate);
}
