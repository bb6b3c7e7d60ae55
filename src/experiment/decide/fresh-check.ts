import { measureOf, type Summary } from '../summary.js';
import type { Criterion } from './problem.js';
import { marginOf } from './score-estimate.js';
import type { Candidate, Trials } from './trials.js';

/** The level of the interval within which the fresh runs are taken to agree with the selection's runs. */
const USUAL = 0.999;

/** The evidence against the winner from its fresh runs, which use seeds that played no part in choosing it. */
export interface Objections {
  /** The requirements that the fresh runs miss. */
  readonly missed: readonly Criterion[];
  /** Whether the fresh runs' objective is unexpectedly bad, and so bad that another setting may be better. */
  readonly surprised: boolean;
}

/**
 * Compares the winner's fresh runs with the runs that chose it. A rare event that only the fresh runs met widens their
 * interval, so the interval alone proves nothing. But the event also moves their mean far from the earlier one.
 */
export function objectionsTo(trials: Trials, winner: Candidate, fresh: Summary): Objections {
  const scores = trials.criteria.map(({ name, sign, limit }, nth) => {
    const { mean = null, interval = null, count = 0 } = measureOf(fresh, name) ?? {};
    if (trials.isParameter(nth) || mean === null || interval === null) return null;
    const [score, best, worst] = [mean, ...(sign > 0 ? interval : interval.toReversed())].map(
      (end) => sign * (end - limit),
    );
    const own = trials.own(winner, nth);
    const allowed = marginOf(own, USUAL) * Math.sqrt(1 + (own.error && own.count / count)) + 1e-9 * Math.abs(mean);
    return { score, best, worst, isUnexpected: score - own.mean > allowed };
  });
  const missed = trials.criteria.filter((_, nth) => {
    const figure = scores[nth];
    return nth > 0 && figure !== null && (figure.best > 0 || (figure.isUnexpected && figure.score > 0));
  });
  const [objective] = scores;
  const mayBeBetter = (other: Candidate): boolean =>
    other !== winner &&
    other.heat === 0 &&
    trials.isUsable(other) &&
    trials.criteria.every((_, nth) => {
      const { mean } = trials.own(other, nth);
      return nth === 0 ? mean < (objective?.worst ?? -Infinity) : trials.meets(nth, mean);
    });
  return { missed, surprised: objective?.isUnexpected === true && trials.tried.some(mayBeBetter) };
}

/**
 * Picks a replacement for a winner that missed a requirement on fresh seeds: the best fallback that would still meet
 * the requirements if its scores worsened as much as the winner's did.
 */
export function fallbackFor(
  trials: Trials,
  winner: Candidate,
  fresh: Summary,
  fallbacks: readonly Candidate[],
): Candidate | undefined {
  const isSafe = (fallback: Candidate, nth: number): boolean => {
    const { name, sign, limit } = trials.criteria[nth];
    const worsening = sign * (Number(measureOf(fresh, name)?.mean) - limit) - trials.own(winner, nth).mean;
    return trials.meets(nth, trials.own(fallback, nth).mean + Math.max(0, worsening));
  };
  return fallbacks.find((one) => trials.measured().every((nth) => isSafe(one, nth)));
}
