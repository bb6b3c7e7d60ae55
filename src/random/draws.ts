import { errorFunction, gammaln } from 'simple-statistics';
import { countUpTo } from '../calendar/sorted.js';
import { chance, duration, finite, nonNegative, onlyKeys, positive, refuse, whole } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { loose } from '../input/loose.js';
import { groupBy } from '../stats/groups.js';
import { drawAbove, gammaAbove, lifetime, normalAbove } from './lifetime.js';
import { type Crowd, StreamLuck } from './luck.js';
import { observedValues } from './observed-values.js';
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

/** A distribution of numbers, which can also stand for the length of something that has already begun. */
export interface Lifetime extends Distribution {
  /** Draws what is left, given that it has lasted `age` so far. Gives 0 if no draw could be that long. */
  remaining(age: number): number;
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
  make: (rest: P) => Lifetime,
): Lifetime {
  const { shift = 0, zeros = 0, ...rest } = parameters;
  const [plain, least, share] = [make(rest as P), finite(`${name}: shift`, shift), chance(`${name}: zeros`, zeros)];
  return lifetime(
    () => (share > 0 && source.next() < share ? 0 : least + plain.sample()),
    (age) => (age < least ? least + plain.sample() : age + plain.remaining(age - least)),
  );
}

const ADJUSTMENTS = ['shift', 'zeros'];

/** All that can be drawn from a source of random bits. Parameters are checked when a distribution is made. */
export abstract class Draws {
  readonly #luck: StreamLuck;

  /** @internal */
  constructor(crowd: Crowd = { living: 0 }) {
    this.#luck = new StreamLuck(crowd);
  }

  /** @internal */
  get luck(): StreamLuck {
    return this.#luck;
  }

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
  uniform(parameters: { min: number; max: number }): Lifetime {
    onlyKeys('uniform', parameters, ['min', 'max']);
    const min = finite('uniform: min', parameters.min);
    const max = finite('uniform: max', parameters.max);
    ordered('uniform', min, max);
    const span = finite('uniform: max - min', max - min);
    const mean = min + span / 2;
    const luck = this.luck.of(mean);
    return lifetime(
      () => luck.add(min + span * this.next(), mean),
      (age) => max - Math.min(span, Math.max(0, max - age)) * this.next(),
    );
  }

  /** Whole numbers from `min` to `max`, both included. The range holds at most 2^32 values. */
  integer(parameters: { min: number; max: number }): Lifetime {
    onlyKeys('integer', parameters, ['min', 'max']);
    const min = whole('integer: min', parameters.min);
    const max = whole('integer: max', parameters.max);
    ordered('integer', min, max);
    const count = whole('integer: the number of values', max - min + 1, 1, TWO_32);
    const limit = TWO_32 - (TWO_32 % count); // Draws past the last whole lap would favour low values.
    const mean = (min + max) / 2;
    const luck = this.luck.of(mean);
    const sample = (): number => {
      for (;;) {
        const bits = this.int32() >>> 0;
        if (bits < limit) return luck.add(min + (bits % count), mean);
      }
    };
    return lifetime(sample, (age) =>
      age >= max ? age : this.integer({ min: Math.max(min, Math.floor(age) + 1), max }).sample(),
    );
  }

  /** A draw outside `min` or `max` is made again, so `mean` and `sd` are those before the cut. */
  normal(parameters: { mean: number; sd: number; min?: number; max?: number }): Lifetime {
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
    const luck = this.luck.of(mean);
    const sample = (): number => {
      for (;;) {
        const value = luck.add(mean + sd * standardNormal(this), mean);
        if (value >= min && value <= max) return value;
      }
    };
    const above = (age: number): number => mean + sd * normalAbove(this, (Math.max(min, age) - mean) / sd);
    return lifetime(
      sample,
      sd > 0 ? (age) => drawAbove(() => [above(age)].find((value) => value <= max) ?? age, age) : undefined,
    );
  }

  /** Give the `mean`, or the `rate` (1 / mean). A rate of 0 gives Infinity: never. */
  exponential(parameters: ({ mean: number; rate?: never } | { rate: number; mean?: never }) & Adjustments): Lifetime {
    onlyKeys('exponential', parameters, ['mean', 'rate', ...ADJUSTMENTS]);
    if (isAdjusted(parameters)) return adjusted(this, 'exponential', parameters, (rest) => this.exponential(rest));
    if ((parameters.mean === undefined) === (parameters.rate === undefined)) {
      throw new InputError('exponential takes either mean or rate');
    }
    const mean =
      parameters.rate === undefined
        ? duration('exponential: mean', parameters.mean)
        : 1 / Math.abs(duration('exponential: rate', parameters.rate));
    const luck = this.luck.of(mean);
    return lifetime(
      () => luck.add(mean * standardExponential(this), mean),
      (age) => age + mean * standardExponential(this),
    );
  }

  /** Give the `mean` and `sd` of the values, or the `mu` and `sigma` of their logarithms. */
  lognormal(parameters: ({ mean: number; sd: number } | { mu: number; sigma: number }) & Adjustments): Lifetime {
    onlyKeys('lognormal', parameters, ['mean', 'sd', 'mu', 'sigma', ...ADJUSTMENTS]);
    if (isAdjusted(parameters)) return adjusted(this, 'lognormal', parameters, (rest) => this.lognormal(rest));
    if ('mu' in parameters) {
      onlyKeys('lognormal with mu', parameters, ['mu', 'sigma', ...ADJUSTMENTS]);
      const mu = finite('lognormal: mu', parameters.mu);
      const sigma = nonNegative('lognormal: sigma', parameters.sigma);
      const above = (age: number): number =>
        exp(mu + sigma * normalAbove(this, age > 0 ? (log(age) - mu) / sigma : -Infinity));
      const mean = exp(mu + (sigma * sigma) / 2);
      const luck = this.luck.of(mean);
      return lifetime(() => luck.add(exp(mu + sigma * standardNormal(this)), mean), sigma > 0 ? above : undefined);
    }
    onlyKeys('lognormal without mu', parameters, ['mean', 'sd', ...ADJUSTMENTS]);
    const mean = positive('lognormal: mean', parameters.mean);
    const spread = nonNegative('lognormal: sd', parameters.sd) / mean;
    const variance = log1p(spread * spread);
    return this.lognormal({ mu: log(mean) - variance / 2, sigma: Math.sqrt(variance) });
  }

  /** From `min` to `max`, and most often near `mode`. */
  triangular(parameters: { min: number; mode: number; max: number }): Lifetime {
    const { min, mode, max } = threePoints('triangular', parameters);
    const mean = (min + mode + max) / 3;
    const luck = this.luck.of(mean);
    return lifetime(() => luck.add(triangular(this, min, mode, max), mean));
  }

  /** The mean is `shape` × `scale`. */
  gamma(parameters: { shape: number; scale: number } & Adjustments): Lifetime {
    onlyKeys('gamma', parameters, ['shape', 'scale', ...ADJUSTMENTS]);
    if (isAdjusted(parameters)) return adjusted(this, 'gamma', parameters, (rest) => this.gamma(rest));
    const shape = positive('gamma: shape', parameters.shape);
    const scale = positive('gamma: scale', parameters.scale);
    const luck = this.luck.of(shape * scale);
    return lifetime(
      () => luck.add(scale * standardGamma(this, shape), shape * scale),
      (age) => scale * gammaAbove(this, shape, age / scale),
    );
  }

  /** Often used for the time to a failure. With a `shape` above 1, failures grow likelier with age. */
  weibull(parameters: { shape: number; scale: number } & Adjustments): Lifetime {
    onlyKeys('weibull', parameters, ['shape', 'scale', ...ADJUSTMENTS]);
    if (isAdjusted(parameters)) return adjusted(this, 'weibull', parameters, (rest) => this.weibull(rest));
    const shape = positive('weibull: shape', parameters.shape);
    const scale = positive('weibull: scale', parameters.scale);
    const hazard = (age: number): number => (age > 0 ? exp(shape * log(age / scale)) : 0);
    const mean = scale * exp(gammaln(1 + 1 / shape));
    const luck = this.luck.of(mean);
    return lifetime(
      () => luck.add(scale * root(-log(this.next()), shape), mean),
      (age) => scale * root(hazard(age) - log(this.next()), shape),
    );
  }

  /** From `min` to `max`, which are 0 and 1 by default. */
  beta(parameters: { alpha: number; beta: number; min?: number; max?: number }): Lifetime {
    onlyKeys('beta', parameters, ['alpha', 'beta', 'min', 'max']);
    const alpha = positive('beta: alpha', parameters.alpha);
    const beta = positive('beta: beta', parameters.beta);
    const min = finite('beta: min', parameters.min ?? 0);
    const max = finite('beta: max', parameters.max ?? 1);
    ordered('beta', min, max);
    const span = finite('beta: max - min', max - min);
    const mean = min + (span * alpha) / (alpha + beta);
    const luck = this.luck.of(mean);
    return lifetime(() => luck.add(Math.min(max, min + span * standardBeta(this, alpha, beta)), mean));
  }

  /** A smooth form of three estimates. The mean is (`min` + 4 × `mode` + `max`) / 6. */
  pert(parameters: { min: number; mode: number; max: number }): Lifetime {
    const { min, mode, max } = threePoints('pert', parameters);
    const share = max > min ? (mode - min) / finite('pert: max - min', max - min) : 0;
    return this.beta({ alpha: 1 + 4 * share, beta: 5 - 4 * share, min, max });
  }

  /** One of the observed `values`, each as likely as any other. With `mean`, all of them are first scaled to have that mean. */
  empirical(parameters: { values: readonly number[]; mean?: number | undefined }): Lifetime {
    onlyKeys('empirical', parameters, ['values', 'mean']);
    const { values, mean, reach } = observedValues('empirical', parameters);
    let sorted: Float64Array | undefined;
    const above = (age: number): number => {
      sorted ??= Float64Array.from(values).sort();
      const first = countUpTo(sorted, age);
      return sorted[first + Math.floor(this.next() * (sorted.length - first))] ?? age;
    };
    const luck = this.luck.ofObserved(mean, reach);
    return lifetime(() => luck.add(values[Math.floor(this.next() * values.length)], mean), above);
  }

  /**
   * `empirical` for values that differ by group, such as by ward. `groups` has the group of each value, and `sample(group)`
   * draws from that group, or from all the values if it has none. `mean` is that of all the values. With `subgroups` too,
   * such as the hour of the day, `sample(group, subgroup)` draws from that part of the group if it has any values.
   */
  empiricalBy(parameters: {
    values: readonly number[];
    groups: readonly string[];
    subgroups?: readonly (string | number)[] | undefined;
    mean?: number | undefined;
  }): {
    /** Draws one of the group's values. */
    sample(group: string, subgroup?: string | number): number;
  } {
    onlyKeys('empiricalBy', parameters, ['values', 'groups', 'subgroups', 'mean']);
    const [{ values }, { groups, subgroups }] = [observedValues('empiricalBy', parameters), parameters];
    for (const [name, list] of Object.entries({ groups, subgroups: subgroups ?? groups }))
      if (!Array.isArray(list) || list.length !== values.length)
        refuse(`empiricalBy: ${name}`, `an array of ${values.length}, one for each value`, list);
    const keyOf = (...names: unknown[]): string => names.map((name) => loose(String(name))).join('\n');
    const byGroup = groupBy(values, (_, nth) => keyOf(groups[nth]));
    const bySubgroup = groupBy(subgroups ? values : [], (_, nth) => keyOf(groups[nth], subgroups?.[nth]));
    const asked = new Map<string, Distribution>();
    return {
      sample: (group, subgroup) => {
        const key = subgroup === undefined ? group : `${group}\n${subgroup}`;
        if (!asked.has(key)) {
          const own = bySubgroup.get(keyOf(group, subgroup)) ?? byGroup.get(keyOf(group));
          asked.set(key, this.empirical({ values: own ?? values }));
        }
        return (asked.get(key) as Distribution).sample();
      },
    };
  }

  /** The successes in `n` trials, each with chance `p`. */
  binomial(parameters: { n: number; p: number }): Lifetime {
    onlyKeys('binomial', parameters, ['n', 'p']);
    const n = whole('binomial: n', parameters.n, 0, 1e12);
    const p = chance('binomial: p', parameters.p);
    const luck = this.luck.of(n * p);
    return lifetime(() => luck.add(binomial(this, n, p), n * p));
  }

  /** The trials up to and including the first success: 1, 2, … The mean is 1 / `p`. */
  geometric(parameters: { p: number } & Adjustments): Lifetime {
    onlyKeys('geometric', parameters, ['p', ...ADJUSTMENTS]);
    if (isAdjusted(parameters)) return adjusted(this, 'geometric', parameters, (rest) => this.geometric(rest));
    const p = chance('geometric: p', parameters.p);
    if (p === 0) return lifetime(() => Infinity);
    const rate = log1p(p / (1 - p));
    const luck = this.luck.of(1 / p);
    const sample = (): number => luck.add(1 + Math.floor(-log(this.next()) / rate), 1 / p);
    return lifetime(sample, (age) => Math.floor(age) + sample());
  }

  /** Counts with the given mean, which is at most 10^12. */
  poisson(parameters: { mean: number } & Adjustments): Lifetime {
    onlyKeys('poisson', parameters, ['mean', ...ADJUSTMENTS]);
    if (isAdjusted(parameters)) return adjusted(this, 'poisson', parameters, (rest) => this.poisson(rest));
    const mean = nonNegative('poisson: mean', parameters.mean);
    if (mean > 1e12) refuse('poisson: mean', 'at most 1e12', mean);
    const luck = this.luck.of(mean);
    return lifetime(() => luck.add(poisson(this, mean), mean));
  }

  /** Counts from 0 that vary more than Poisson's. The variance is `mean` + `mean`² / `size`. */
  negativeBinomial(parameters: { mean: number; size: number } & Adjustments): Lifetime {
    onlyKeys('negativeBinomial', parameters, ['mean', 'size', ...ADJUSTMENTS]);
    if (isAdjusted(parameters))
      return adjusted(this, 'negativeBinomial', parameters, (rest) => this.negativeBinomial(rest));
    const mean = nonNegative('negativeBinomial: mean', parameters.mean);
    const size = positive('negativeBinomial: size', parameters.size);
    if (mean > 1e9) refuse('negativeBinomial: mean', 'at most 1e9', mean);
    const luck = this.luck.of(mean);
    return lifetime(() => luck.add(poisson(this, (mean / size) * standardGamma(this, size)), mean));
  }

  /** True with chance `p`. */
  bernoulli(parameters: { p: number }): Distribution<boolean> {
    onlyKeys('bernoulli', parameters, ['p']);
    const p = chance('bernoulli: p', parameters.p);
    const luck = this.luck.of(p);
    return { sample: () => luck.add(Number(this.next() < p), p) === 1 };
  }

  /** One of the `values`, in proportion to its weight. Without `weights` the draw is even. */
  choice<T>(parameters: {
    values: readonly T[];
    weights?: readonly number[];
  }): Distribution<T> & Pick<Lifetime, 'remaining'> {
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
    // Its luck is that of the value's place in the list.
    const mean = totals.reduce((later, upTo) => later + (total - upTo) / total, 0);
    const luck = this.luck.of(mean);
    const sample = (): T => values[luck.add(weightedIndex(this, totals), mean)];
    return { sample, remaining: lifetime(() => finite('remaining: each of the values', sample())).remaining };
  }
}

// Strategies are handed objects of this class, and must not be able to change how the game draws.
Object.freeze(Draws.prototype);
