import { errorFunction } from 'simple-statistics';
import { chance, duration, finite, nonNegative, onlyKeys, positive, refuse, whole } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { exp, log, log1p, root } from './portable-math.js';
import {
  binomial,
  poisson,
  standardBeta,
  standardExponential,
  standardGamma,
  standardNormal,
  triangular,
  weightedIndex,
} from './samplers.js';

/** A distribution bound to a stream. */
export interface Distribution<T = number> {
  /** Draws the next value. */
  sample(): T;
}

const TWO_32 = 2 ** 32;

function ordered(name: string, min: number, max: number): void {
  if (min > max) throw new InputError(`${name}: min (${min}) is above max (${max})`);
}

function threePoints<Points extends Record<'min' | 'mode' | 'max', number>>(name: string, points: Points): Points {
  const keys = ['min', 'mode', 'max'] as const;
  onlyKeys(name, points, keys);
  const [min, mode, max] = keys.map((key) => finite(`${name}: ${key}`, points[key]));
  ordered(name, min, max);
  if (mode < min || mode > max) refuse(`${name}: mode`, `from min (${min}) to max (${max})`, mode);
  return points;
}

/** Options of the distributions that begin at 0 or 1. */
export interface Adjustments {
  /** Added to every draw, for a quantity that has a least value. */
  shift?: number;
  /** The share of draws that are exactly 0, as when many customers do not wait at all. */
  zeros?: number;
}

const isAdjusted = (parameters: Adjustments): boolean =>
  parameters?.shift !== undefined || parameters?.zeros !== undefined;

/** The distribution that `make` gives for the other parameters, with its adjustments. */
function adjusted<P extends Adjustments>(
  source: Draws,
  name: string,
  parameters: P,
  make: (rest: P) => Distribution,
): Distribution {
  const { shift = 0, zeros = 0, ...rest } = parameters;
  const [plain, least, share] = [make(rest as P), finite(`${name}: shift`, shift), chance(`${name}: zeros`, zeros)];
  return { sample: () => (share > 0 && source.next() < share ? 0 : least + plain.sample()) };
}

const ADJUSTMENTS = ['shift', 'zeros'];

/** All that can be drawn from a source of random bits. Parameters are checked when a distribution is made. */
export abstract class Draws {
  /** 32 random bits as a signed integer: the cheapest draw, for hot loops. */
  abstract int32(): number;

  /** Uniform between 0 and 1, and never either, with 52 random bits. */
  next(): number {
    return ((this.int32() >>> 6) * 67108864 + (this.int32() >>> 6) + 0.5) / 4503599627370496;
  }

  /** One of the items, drawn evenly. Throws when there is none. */
  pick<T>(items: readonly T[]): T {
    if (!Array.isArray(items) || items.length === 0) refuse('pick: the list', 'an array with items', items);
    return items[Math.floor(this.next() * items.length)];
  }

  /** A new list with the same items, in an order that is drawn evenly from all orders. */
  shuffle<T>(items: readonly T[]): T[] {
    if (!Array.isArray(items)) refuse('shuffle: the list', 'an array', items);
    const shuffled: T[] = [...items];
    // Fisher and Yates's method.
    for (let last = shuffled.length - 1; last > 0; last--) {
      const drawn = Math.floor(this.next() * (last + 1));
      const item = shuffled[drawn];
      shuffled[drawn] = shuffled[last];
      shuffled[last] = item;
    }
    return shuffled;
  }

  /** Real numbers from `min` to `max`. */
  uniform(parameters: { min: number; max: number }): Distribution {
    onlyKeys('uniform', parameters, ['min', 'max']);
    const min = finite('uniform: min', parameters.min);
    const max = finite('uniform: max', parameters.max);
    ordered('uniform', min, max);
    const span = finite('uniform: max - min', max - min);
    return { sample: () => min + span * this.next() };
  }

  /** Whole numbers from `min` to `max`, both included. The range holds at most 2^32 values. */
  integer(parameters: { min: number; max: number }): Distribution {
    onlyKeys('integer', parameters, ['min', 'max']);
    const min = whole('integer: min', parameters.min);
    const max = whole('integer: max', parameters.max);
    ordered('integer', min, max);
    const count = whole('integer: the number of values', max - min + 1, 1, TWO_32);
    const limit = TWO_32 - (TWO_32 % count); // Draws past the last whole lap would favour low values.
    return {
      sample: () => {
        for (;;) {
          const bits = this.int32() >>> 0;
          if (bits < limit) return min + (bits % count);
        }
      },
    };
  }

  /** A draw outside `min` or `max` is made again, so `mean` and `sd` are those before the cut. */
  normal(parameters: { mean: number; sd: number; min?: number; max?: number }): Distribution {
    onlyKeys('normal', parameters, ['mean', 'sd', 'min', 'max']);
    const mean = finite('normal: mean', parameters.mean);
    const sd = nonNegative('normal: sd', parameters.sd);
    const { min = -Infinity, max = Infinity } = parameters;
    if (min !== -Infinity) finite('normal: min', min);
    if (max !== Infinity) finite('normal: max', max);
    ordered('normal', min, max);
    const below = (x: number): number => errorFunction(Math.max(-9, Math.min(9, (x - mean) / sd)) / Math.SQRT2) / 2;
    const kept = sd > 0 ? below(max) - below(min) : Number(mean >= min && mean <= max);
    if (kept < 0.001) throw new InputError('normal: fewer than 1 draw in 1,000 would fall between min and max');
    return {
      sample: () => {
        for (;;) {
          const value = mean + sd * standardNormal(this);
          if (value >= min && value <= max) return value;
        }
      },
    };
  }

  /** Give the `mean`, or the `rate` (1 / mean). A rate of 0 gives Infinity: never. */
  exponential(
    parameters: ({ mean: number; rate?: never } | { rate: number; mean?: never }) & Adjustments,
  ): Distribution {
    onlyKeys('exponential', parameters, ['mean', 'rate', ...ADJUSTMENTS]);
    if (isAdjusted(parameters)) return adjusted(this, 'exponential', parameters, (rest) => this.exponential(rest));
    if ((parameters.mean === undefined) === (parameters.rate === undefined)) {
      throw new InputError('exponential takes either mean or rate');
    }
    const mean =
      parameters.rate === undefined
        ? duration('exponential: mean', parameters.mean)
        : 1 / Math.abs(duration('exponential: rate', parameters.rate));
    return { sample: () => mean * standardExponential(this) };
  }

  /** Give the `mean` and `sd` of the values, or the `mu` and `sigma` of their logarithms. */
  lognormal(parameters: ({ mean: number; sd: number } | { mu: number; sigma: number }) & Adjustments): Distribution {
    onlyKeys('lognormal', parameters, ['mean', 'sd', 'mu', 'sigma', ...ADJUSTMENTS]);
    if (isAdjusted(parameters)) return adjusted(this, 'lognormal', parameters, (rest) => this.lognormal(rest));
    if ('mu' in parameters) {
      onlyKeys('lognormal with mu', parameters, ['mu', 'sigma', ...ADJUSTMENTS]);
      const mu = finite('lognormal: mu', parameters.mu);
      const sigma = nonNegative('lognormal: sigma', parameters.sigma);
      return { sample: () => exp(mu + sigma * standardNormal(this)) };
    }
    onlyKeys('lognormal without mu', parameters, ['mean', 'sd', ...ADJUSTMENTS]);
    const mean = positive('lognormal: mean', parameters.mean);
    const spread = nonNegative('lognormal: sd', parameters.sd) / mean;
    const variance = log1p(spread * spread);
    return this.lognormal({ mu: log(mean) - variance / 2, sigma: Math.sqrt(variance) });
  }

  /** From `min` to `max`, and most often near `mode`. */
  triangular(parameters: { min: number; mode: number; max: number }): Distribution {
    const { min, mode, max } = threePoints('triangular', parameters);
    return { sample: () => triangular(this, min, mode, max) };
  }

  /** The mean is `shape` × `scale`. */
  gamma(parameters: { shape: number; scale: number } & Adjustments): Distribution {
    onlyKeys('gamma', parameters, ['shape', 'scale', ...ADJUSTMENTS]);
    if (isAdjusted(parameters)) return adjusted(this, 'gamma', parameters, (rest) => this.gamma(rest));
    const shape = positive('gamma: shape', parameters.shape);
    const scale = positive('gamma: scale', parameters.scale);
    return { sample: () => scale * standardGamma(this, shape) };
  }

  /** Often used for the time to a failure. With a `shape` above 1, failures grow likelier with age. */
  weibull(parameters: { shape: number; scale: number } & Adjustments): Distribution {
    onlyKeys('weibull', parameters, ['shape', 'scale', ...ADJUSTMENTS]);
    if (isAdjusted(parameters)) return adjusted(this, 'weibull', parameters, (rest) => this.weibull(rest));
    const shape = positive('weibull: shape', parameters.shape);
    const scale = positive('weibull: scale', parameters.scale);
    return { sample: () => scale * root(-log(this.next()), shape) };
  }

  /** From `min` to `max`, which are 0 and 1 by default. */
  beta(parameters: { alpha: number; beta: number; min?: number; max?: number }): Distribution {
    onlyKeys('beta', parameters, ['alpha', 'beta', 'min', 'max']);
    const alpha = positive('beta: alpha', parameters.alpha);
    const beta = positive('beta: beta', parameters.beta);
    const min = finite('beta: min', parameters.min ?? 0);
    const max = finite('beta: max', parameters.max ?? 1);
    ordered('beta', min, max);
    const span = finite('beta: max - min', max - min);
    return { sample: () => Math.min(max, min + span * standardBeta(this, alpha, beta)) };
  }

  /** A smooth form of three estimates. The mean is (`min` + 4 × `mode` + `max`) / 6. */
  pert(parameters: { min: number; mode: number; max: number }): Distribution {
    const { min, mode, max } = threePoints('pert', parameters);
    const share = max > min ? (mode - min) / finite('pert: max - min', max - min) : 0;
    return this.beta({ alpha: 1 + 4 * share, beta: 5 - 4 * share, min, max });
  }

  /** One of the observed `values`, each as likely as any other. It never gives a value that was not observed. */
  empirical(parameters: { values: readonly number[] }): Distribution {
    onlyKeys('empirical', parameters, ['values']);
    if (!Array.isArray(parameters.values) || parameters.values.length === 0)
      refuse('empirical: values', 'an array of numbers', parameters.values);
    const values = [...parameters.values];
    const bad = values.findIndex((value) => !Number.isFinite(value));
    if (bad >= 0) finite(`empirical: values[${bad}]`, values[bad]);
    return { sample: () => values[Math.floor(this.next() * values.length)] };
  }

  /** The successes in `n` trials, each with chance `p`. */
  binomial(parameters: { n: number; p: number }): Distribution {
    onlyKeys('binomial', parameters, ['n', 'p']);
    const n = whole('binomial: n', parameters.n, 0, 1e12);
    const p = chance('binomial: p', parameters.p);
    return { sample: () => binomial(this, n, p) };
  }

  /** The trials up to and including the first success: 1, 2, … The mean is 1 / `p`. */
  geometric(parameters: { p: number } & Adjustments): Distribution {
    onlyKeys('geometric', parameters, ['p', ...ADJUSTMENTS]);
    if (isAdjusted(parameters)) return adjusted(this, 'geometric', parameters, (rest) => this.geometric(rest));
    const p = chance('geometric: p', parameters.p);
    if (p === 0) return { sample: () => Infinity };
    const rate = log1p(p / (1 - p));
    return { sample: () => 1 + Math.floor(-log(this.next()) / rate) };
  }

  /** Counts with the given mean, which is at most 10^12. */
  poisson(parameters: { mean: number } & Adjustments): Distribution {
    onlyKeys('poisson', parameters, ['mean', ...ADJUSTMENTS]);
    if (isAdjusted(parameters)) return adjusted(this, 'poisson', parameters, (rest) => this.poisson(rest));
    const mean = nonNegative('poisson: mean', parameters.mean);
    if (mean > 1e12) refuse('poisson: mean', 'at most 1e12', mean);
    return { sample: () => poisson(this, mean) };
  }

  /** Counts from 0 that vary more than Poisson's. The variance is `mean` + `mean`² / `size`. */
  negativeBinomial(parameters: { mean: number; size: number } & Adjustments): Distribution {
    onlyKeys('negativeBinomial', parameters, ['mean', 'size', ...ADJUSTMENTS]);
    if (isAdjusted(parameters))
      return adjusted(this, 'negativeBinomial', parameters, (rest) => this.negativeBinomial(rest));
    const mean = nonNegative('negativeBinomial: mean', parameters.mean);
    const size = positive('negativeBinomial: size', parameters.size);
    if (mean > 1e9) refuse('negativeBinomial: mean', 'at most 1e9', mean);
    return { sample: () => poisson(this, (mean / size) * standardGamma(this, size)) };
  }

  /** True with chance `p`. */
  bernoulli(parameters: { p: number }): Distribution<boolean> {
    onlyKeys('bernoulli', parameters, ['p']);
    const p = chance('bernoulli: p', parameters.p);
    return { sample: () => this.next() < p };
  }

  /** One of the `values`, in proportion to its weight. Without `weights` the draw is even. */
  choice<T>(parameters: { values: readonly T[]; weights?: readonly number[] }): Distribution<T> {
    onlyKeys('choice', parameters, ['values', 'weights']);
    if (!Array.isArray(parameters.values) || parameters.values.length === 0) {
      refuse('choice: values', 'an array with items', parameters.values);
    }
    const values = [...parameters.values];
    const { weights = values.map(() => 1) } = parameters;
    if (!Array.isArray(weights) || weights.length !== values.length) {
      refuse('choice: weights', `an array of ${values.length}, one for each value`, weights);
    }
    let total = 0;
    const totals = Array.from(weights, (weight, index) => {
      total += nonNegative(`choice: weights[${index}]`, weight);
      return total;
    });
    positive('choice: the sum of the weights', total);
    return { sample: () => values[weightedIndex(this, totals)] };
  }
}

// Strategies are handed objects of this class, and must not be able to change how the game draws.
Object.freeze(Draws.prototype);
