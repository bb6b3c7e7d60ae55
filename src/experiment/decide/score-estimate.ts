import { gapBetween } from '../../stats/gap.js';
import { tReach } from '../../stats/intervals.js';
import { Moments } from '../../stats/moments.js';
import { errorOf, type PooledEstimate, skewnessOf } from '../../stats/pooled-estimate.js';
import { LONG_TAIL } from './precision.js';
import type { Criterion } from './problem.js';

/** A setting's score for a criterion, or the difference of two settings' scores. */
export interface ScoreEstimate {
  readonly mean: number;
  /** The standard error of the mean; Infinity with fewer than two values. */
  readonly error: number;
  /** How many runs the estimate rests on; Infinity for an exact score. */
  readonly count: number;
  /** The degrees of freedom of its error, if those are fewer than `count` − 1. */
  readonly degrees?: number;
  /** For long-tailed scores: how many values are needed before the standard error can be trusted (Cochran's rule). */
  readonly needs?: number;
}

const needsOf = (skewness: number): number => (Math.abs(skewness) > LONG_TAIL ? 25 * skewness * skewness : 0);

/** Estimates the mean of the runs' scores. NaN stands for a run without a score, and is left out. */
export function figureOf(scores: readonly number[]): ScoreEstimate {
  const moments = new Moments();
  const known = scores.filter((score) => !Number.isNaN(score));
  moments.addAll(known, 0, known.length);
  const { count, mean, sd } = moments;
  const cube = (value: number): number => value * value * value;
  const skewness = sd ? known.reduce((sum, score) => sum + cube((score - Number(mean)) / sd), 0) / count : 0;
  return {
    mean: mean ?? Number.NaN,
    error: sd === null ? Infinity : sd / Math.sqrt(count),
    count,
    needs: needsOf(skewness),
  };
}

/** The score of a figure that is pooled over `count` runs. */
export function pooledFigure(
  estimate: PooledEstimate | null,
  count: number,
  { sign, limit }: Pick<Criterion, 'sign' | 'limit'>,
): ScoreEstimate {
  if (estimate === null) return figureOf([]);
  return {
    mean: sign * gapBetween(estimate.value, limit),
    // An interval's half-width is about two standard errors or more, so adding half the rounding covers all of it.
    error: errorOf(estimate) + estimate.rounding / 2,
    count,
    degrees: estimate.groups - 1,
    needs: needsOf(skewnessOf(estimate)),
  };
}

/** The half-width of a figure's t interval. */
export function marginOf({ error, count, degrees = count - 1 }: ScoreEstimate, level?: number): number {
  return error > 0 && error < Infinity ? error * tReach(degrees, level) : error;
}
