import { errorFunction } from 'simple-statistics';
import { chance, duration, finite, nonNegative, onlyKeys, positive, refuse, whole } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { exp, log, log1p, root } from './portable-math.js';
import { poisson, standardExponential, standardGamma, standardNormal, triangular, weightedIndex } from './samplers.js';

/** A distribution bound to a stream. */
export interface Distribution<T = number> {
  sample(): T;
}

const TWO_32 = 2 ** 32;

function ordered(name: string, min: number, max: number): void {
  if (min > max) throw new InputError(`${name}: min (${min}) is above max (${max})`);
}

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
  exponential(parameters: { mean: number; rate?: never } | { rate: number; mean?: never }): Distribution {
    onlyKeys('exponential', parameters, ['mean', 'rate']);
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
  lognormal(parameters: { mean: number; sd: number } | { mu: number; sigma: number }): Distribution {
    onlyKeys('lognormal', parameters, ['mean', 'sd', 'mu', 'sigma']);
    if ('mu' in parameters) {
      onlyKeys('lognormal with mu', parameters, ['mu', 'sigma']);
      const mu = finite('lognormal: mu', parameters.mu);
      const sigma = nonNegative('lognormal: sigma', parameters.sigma);
      return { sample: () => exp(mu + sigma * standardNormal(this)) };
    }
    onlyKeys('lognormal without mu', parameters, ['mean', 'sd']);
    const mean = positive('lognormal: mean', parameters.mean);
    const spread = nonNegative('lognormal: sd', parameters.sd) / mean;
    const variance = log1p(spread * spread);
    return this.lognormal({ mu: log(mean) - variance / 2, sigma: Math.sqrt(variance) });
  }

  triangular(parameters: { min: number; mode: number; max: number }): Distribution {
    onlyKeys('triangular', parameters, ['min', 'mode', 'max']);
    const min = finite('triangular: min', parameters.min);
    const mode = finite('triangular: mode', parameters.mode);
    const max = finite('triangular: max', parameters.max);
    ordered('triangular', min, max);
    if (mode < min || mode > max) refuse('triangular: mode', `from min (${min}) to max (${max})`, mode);
    return { sample: () => triangular(this, min, mode, max) };
  }

  /** The mean is `shape` × `scale`. */
  gamma(parameters: { shape: number; scale: number }): Distribution {
    onlyKeys('gamma', parameters, ['shape', 'scale']);
    const shape = positive('gamma: shape', parameters.shape);
    const scale = positive('gamma: scale', parameters.scale);
    return { sample: () => scale * standardGamma(this, shape) };
  }

  weibull(parameters: { shape: number; scale: number }): Distribution {
    onlyKeys('weibull', parameters, ['shape', 'scale']);
    const shape = positive('weibull: shape', parameters.shape);
    const scale = positive('weibull: scale', parameters.scale);
    return { sample: () => scale * root(-log(this.next()), shape) };
  }

  /** Counts with the given mean, which is at most 10^12. */
  poisson(parameters: { mean: number }): Distribution {
    onlyKeys('poisson', parameters, ['mean']);
    const mean = nonNegative('poisson: mean', parameters.mean);
    if (mean > 1e12) refuse('poisson: mean', 'at most 1e12', mean);
    return { sample: () => poisson(this, mean) };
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
