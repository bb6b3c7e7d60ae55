// The parameters of the greatest likelihood, for values that are exact and complete.

import { gammaln, mean, standardDeviation, variance } from 'simple-statistics';
import { logBeta, type Parameters } from './laws.js';
import { minimise } from './minimise.js';

/** Takes sorted values, of which two at least differ, and the least that a draw may be. A text says why there is no fit. */
export type Estimator = (values: number[], floor: number) => Parameters | string;

const { exp, log } = Math;
const NEGATIVE = 'it needs values of 0 or more';

export const exponential: Estimator = (values) => (values[0] < 0 ? NEGATIVE : { mean: mean(values) });

export const normal: Estimator = (values, floor) => ({
  mean: mean(values),
  sd: standardDeviation(values),
  ...(floor > -Infinity && { min: floor }),
});

export const lognormal: Estimator = (values) => {
  const logs = values.map((x) => log(x));
  return values[0] <= 0 ? NEGATIVE : { mu: mean(logs), sigma: standardDeviation(logs) };
};

export const uniform: Estimator = (values) => ({ min: values[0], max: values[values.length - 1] });

export const gamma: Estimator = (values) => {
  if (values[0] <= 0) return NEGATIVE;
  const centre = mean(values);
  const gap = -mean(values.map((x) => log(x / centre)));
  // Past this, the shape is over 50,000, and rounding spoils its likelihood.
  if (gap < 1e-5) return 'the values are so close together that it is the normal';
  const cost = (k: number): number => gammaln(k) - k * log(k) + k * (1 + gap);
  const shape = exp(minimise(([logShape]) => cost(exp(logShape)), [log(0.5 / gap)])[0]);
  return { shape, scale: centre / shape };
};

export const weibull: Estimator = (values) => {
  if (values[0] <= 0) return NEGATIVE;
  const top = values[values.length - 1];
  const logs = values.map((x) => log(x / top));
  const meanLog = mean(logs);
  const logMeanPower = (k: number): number => log(logs.reduce((total, one) => total + exp(k * one), 0) / logs.length);
  const cost = ([logShape]: readonly number[]): number =>
    logMeanPower(exp(logShape)) - logShape - exp(logShape) * meanLog;
  const shape = exp(minimise(cost, [log(1.28 / standardDeviation(logs))])[0]);
  return { shape, scale: top * exp(logMeanPower(shape) / shape) };
};

/** Only on 0 to 1. With free ends its likelihood has no greatest value. */
export const beta: Estimator = (values) => {
  if (values[0] <= 0 || values[values.length - 1] >= 1) return 'it needs values between 0 and 1';
  const [left, right] = [mean(values.map((x) => log(x))), mean(values.map((x) => Math.log1p(-x)))];
  const centre = mean(values);
  const weight = (centre * (1 - centre)) / variance(values);
  const cost = ([a, b]: number[]): number => logBeta(a, b) - a * left - b * right;
  const [a, b] = minimise((point) => cost(point.map(exp)), [log(centre * weight), log((1 - centre) * weight)]).map(exp);
  return { alpha: a, beta: b };
};

/**
 * Searches for the ends of a law with a `min`, a `mode` and a `max`, which lie outside the values, and not below `floor`. For given ends,
 * `best` gives the mode, and the log-likelihood with it.
 */
function threePoints(
  values: number[],
  floor: number,
  best: (min: number, max: number) => [mode: number, likelihood: number],
): Record<'min' | 'mode' | 'max', number> {
  const [low, high] = [values[0], values[values.length - 1]];
  const least = 4 * Number.EPSILON * Math.max(Math.abs(low), Math.abs(high)) + 1e-9 * (high - low);
  const margin = (logShare: number): number => least + (high - low) * exp(logShare);
  const ends = ([left, right]: readonly number[]): [number, number] => [
    Math.max(floor, low - margin(left)),
    high + margin(right),
  ];
  // The likelihood can have several peaks, with the mode inside or at either end. In large samples they merge.
  const starts =
    values.length > 2000
      ? [[-4, -4]]
      : [
          [-3, -3],
          [-1, -1],
          [-12, -2],
          [-2, -12],
        ];
  const [min, max] = ends(minimise((point) => -best(...ends(point))[1], ...starts));
  return { min, mode: best(min, max)[0], max };
}

/** The best mode is always one of the values (Oliver, 1972). */
export const triangular: Estimator = (values, floor) => {
  const count = values.length;
  const [rises, falls] = [new Float64Array(count), new Float64Array(count)];
  return threePoints(values, floor, (from, to) => {
    let [left, right] = [0, 0];
    for (let nth = 0; nth < count; nth++) {
      rises[nth] = log(values[nth] - from);
      falls[nth] = log(to - values[nth]);
      right += falls[nth];
    }
    let [peak, most] = [0, -Infinity];
    for (let nth = 0; nth < count; nth++) {
      const likelihood = left - nth * rises[nth] + right - (count - nth) * falls[nth];
      if (likelihood > most) [peak, most] = [nth, likelihood];
      left += rises[nth];
      right -= falls[nth];
    }
    return [values[peak], most - count * log(to - from)];
  });
};

export const pert: Estimator = (values, floor) => {
  return threePoints(values, floor, (from, to) => {
    const [span, count] = [to - from, values.length];
    let [left, right] = [0, 0];
    for (const x of values) {
      left += log((x - from) / span) / count;
      right += log((to - x) / span) / count;
    }
    const cost = (share: number): number =>
      logBeta(1 + 4 * share, 5 - 4 * share) - 4 * share * left - 4 * (1 - share) * right;
    const shareOf = ([angle]: readonly number[]): number => Math.sin(angle) ** 2;
    const share = shareOf(minimise((point) => cost(shareOf(point)), [0.6]));
    return [Math.min(to, from + share * span), -count * (cost(share) + log(span))];
  });
};

export const poisson: Estimator = (values) => ({ mean: mean(values) });

export const geometric: Estimator = (values) => ({ p: Math.min(0.999, 1 / mean(values)) });

/** By its moments, which is only a start. */
export const negativeBinomial: Estimator = (values) => {
  const [centre, excess] = [mean(values), variance(values) - mean(values)];
  return excess > 0 ? { mean: centre, size: centre ** 2 / excess } : 'the counts vary no more than Poisson counts do';
};
