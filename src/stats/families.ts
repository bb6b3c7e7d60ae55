import jstat from 'jstat';
import { gammaln, mean, standardDeviation, sum } from 'simple-statistics';
import { minimise } from './minimise.js';

/** One member of a family of distributions. */
export interface Law {
  /** The parameters, as a random stream takes them. */
  readonly parameters: Readonly<Record<string, number>>;
  logDensity(x: number): number;
  /** The chance of a value of `x` or less. */
  below(x: number): number;
}

/** From sorted values, of which two at least differ, to the law of the greatest likelihood, or why there is none. */
type Family = (values: number[]) => Law | string;

const { exp, log } = Math;
const NOT_POSITIVE = 'it needs values above 0';
const logBeta = (a: number, b: number): number => gammaln(a) + gammaln(b) - gammaln(a + b);
const within = (share: number): number => Math.max(0, Math.min(1, share));

function normal(values: number[]): Law {
  const [centre, sd] = [mean(values), standardDeviation(values)];
  return {
    parameters: { mean: centre, sd },
    logDensity: (x) => -(((x - centre) / sd) ** 2) / 2 - log(sd * Math.sqrt(2 * Math.PI)),
    below: (x) => (1 + jstat.erf((x - centre) / sd / Math.SQRT2)) / 2,
  };
}

const lognormal: Family = (values) => {
  if (values[0] <= 0) return NOT_POSITIVE;
  const { parameters, logDensity, below } = normal(values.map((x) => log(x)));
  return {
    parameters: { mu: parameters.mean, sigma: parameters.sd },
    logDensity: (x) => logDensity(log(x)) - log(x),
    below: (x) => (x > 0 ? below(log(x)) : 0),
  };
};

const exponential: Family = (values) => {
  if (values[0] < 0) return 'it needs values of 0 or more';
  const scale = mean(values);
  return {
    parameters: { mean: scale },
    logDensity: (x) => (x < 0 ? -Infinity : -x / scale - log(scale)),
    below: (x) => within(-Math.expm1(-x / scale)),
  };
};

const uniform: Family = (values) => {
  const [min, max] = [values[0], values[values.length - 1]];
  return {
    parameters: { min, max },
    logDensity: (x) => (x < min || x > max ? -Infinity : -log(max - min)),
    below: (x) => within((x - min) / (max - min)),
  };
};

const gamma: Family = (values) => {
  if (values[0] <= 0) return NOT_POSITIVE;
  const centre = mean(values);
  const gap = -mean(values.map((x) => log(x / centre)));
  // Past this, the shape is over 50,000, and rounding spoils its likelihood.
  if (gap < 1e-5) return 'the values are so close together that it is the normal';
  const cost = (k: number): number => gammaln(k) - k * log(k) + k * (1 + gap);
  const shape = exp(minimise(([logShape]) => cost(exp(logShape)), [log(0.5 / gap)])[0]);
  const [scale, logGamma] = [centre / shape, gammaln(shape)];
  return {
    parameters: { shape, scale },
    logDensity: (x) => (shape - 1) * log(x / scale) - x / scale - logGamma - log(scale),
    below: (x) => (x > 0 ? jstat.lowRegGamma(shape, x / scale) : 0),
  };
};

const weibull: Family = (values) => {
  if (values[0] <= 0) return NOT_POSITIVE;
  const top = values[values.length - 1];
  const logs = values.map((x) => log(x / top));
  const meanLog = mean(logs);
  const logMeanPower = (k: number): number => log(logs.reduce((total, one) => total + exp(k * one), 0) / logs.length);
  const cost = ([logShape]: readonly number[]): number =>
    logMeanPower(exp(logShape)) - logShape - exp(logShape) * meanLog;
  const shape = exp(minimise(cost, [log(1.28 / standardDeviation(logs))])[0]);
  const scale = top * exp(logMeanPower(shape) / shape);
  return {
    parameters: { shape, scale },
    logDensity: (x) => log(shape / scale) + (shape - 1) * log(x / scale) - (x / scale) ** shape,
    below: (x) => (x > 0 ? -Math.expm1(-((x / scale) ** shape)) : 0),
  };
};

function betaLaw(parameters: Law['parameters'], a: number, b: number, min: number, max: number): Law {
  const [span, constant] = [max - min, logBeta(a, b) + log(max - min)];
  return {
    parameters,
    logDensity: (x) => (a - 1) * log((x - min) / span) + (b - 1) * log((max - x) / span) - constant,
    below: (x) => jstat.ibeta(within((x - min) / span), a, b),
  };
}

/** Only on 0 to 1. With free ends its likelihood has no greatest value. */
const beta: Family = (values) => {
  if (values[0] <= 0 || values[values.length - 1] >= 1) return 'it needs values between 0 and 1';
  const [left, right, centre] = [
    mean(values.map((x) => log(x))),
    mean(values.map((x) => Math.log1p(-x))),
    mean(values),
  ];
  const weight = (centre * (1 - centre)) / standardDeviation(values) ** 2;
  const cost = ([a, b]: number[]): number => logBeta(a, b) - a * left - b * right;
  const start = [log(centre * weight), log((1 - centre) * weight)];
  const [a, b] = minimise((point) => cost(point.map(exp)), start).map(exp);
  return betaLaw({ alpha: a, beta: b }, a, b, 0, 1);
};

/**
 * Searches for the ends of a law with a `min`, a `mode` and a `max`, which lie outside the values. For given ends,
 * `best` gives the mode, and the log-likelihood with it.
 */
function threePoints(
  values: number[],
  best: (min: number, max: number) => [mode: number, likelihood: number],
): Record<'min' | 'mode' | 'max', number> {
  const [low, high] = [values[0], values[values.length - 1]];
  const least = 4 * Number.EPSILON * Math.max(Math.abs(low), Math.abs(high)) + 1e-9 * (high - low);
  const margin = (logShare: number): number => least + (high - low) * exp(logShare);
  const ends = ([left, right]: readonly number[]): [number, number] => [low - margin(left), high + margin(right)];
  // The likelihood can have several peaks, with the mode inside or at either end. In large samples they merge.
  const starts =
    values.length > 20_000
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
const triangular: Family = (values) => {
  const count = values.length;
  const [rises, falls] = [new Float64Array(count), new Float64Array(count)];
  const { min, mode, max } = threePoints(values, (from, to) => {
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
  const height = (x: number): number => within(x < mode ? (x - min) / (mode - min) : (max - x) / (max - mode));
  return {
    parameters: { min, mode, max },
    logDensity: (x) => log((2 * height(x)) / (max - min)),
    below: (x) => (x < mode ? (height(x) * (x - min)) / (max - min) : 1 - (height(x) * (max - x)) / (max - min)),
  };
};

const pert: Family = (values) => {
  const points = threePoints(values, (from, to) => {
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
  const share = (points.mode - points.min) / (points.max - points.min);
  return betaLaw(points, 1 + 4 * share, 5 - 4 * share, points.min, points.max);
};

/** The continuous distributions of a random stream, by their names there. */
export const FAMILIES: Readonly<Record<string, Family>> = {
  exponential,
  normal,
  lognormal,
  gamma,
  weibull,
  uniform,
  beta,
  triangular,
  pert,
};

export function logLikelihood({ logDensity }: Law, values: readonly number[]): number {
  return sum(values.map(logDensity));
}
