import fc from 'fast-check';
import jstat from 'jstat';
import { erf, gammaln } from 'simple-statistics';
import { expect, test } from 'vitest';
import { expectRate } from '../sim-tests/support/statistics.js';
import { Simulation } from '../src/index.js';
import { holds, seeds } from './support.js';

const DRAWS = 20_000;
/** By the Dvoretzky–Kiefer–Wolfowitz bound, a right sampler strays this far less than once in a million cases. */
const TOLERANCE = Math.sqrt(Math.log(2e6) / (2 * DRAWS));

const real = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((n) => n / 100);
const phi = (z) => (1 + erf(z / Math.SQRT2)) / 2;
const sumTo = (last, term) => Array.from({ length: last + 1 }, (_, k) => term(k)).reduce((a, b) => a + b, 0);
const gammaCdf = (shape, x) => sumTo(400, (k) => Math.exp((shape + k) * Math.log(x) - x - gammaln(shape + k + 1)));
const spanned = fc.tuple(real(-9, 9), real(1, 9), real(0, 1));

const LAWS = [
  ['uniform', spanned.map(([min, span]) => ({ min, max: min + span })), (p, x) => (x - p.min) / (p.max - p.min)],
  [
    'integer',
    fc.record({ min: fc.integer({ min: -5, max: 0 }), max: fc.nat(9) }),
    (p, x) => (x - p.min + 1) / (p.max - p.min + 1),
  ],
  ['normal', fc.record({ mean: real(-9, 9), sd: real(1, 9) }), (p, x) => phi((x - p.mean) / p.sd)],
  ['normal', real(-2, 2).map((min) => ({ mean: 0, sd: 1, min })), (p, x) => (phi(x) - phi(p.min)) / (1 - phi(p.min))],
  ['exponential', fc.record({ mean: real(1, 9) }), (p, x) => 1 - Math.exp(-x / p.mean)],
  ['exponential', fc.record({ mean: real(1, 9), shift: real(0, 9) }), (p, x) => 1 - Math.exp(-(x - p.shift) / p.mean)],
  [
    'negativeBinomial',
    fc.record({ mean: real(1, 9), size: real(1, 9), zeros: real(0, 1) }),
    ({ mean, size, zeros }, x) => (x < 0 ? 0 : zeros + (1 - zeros) * jstat.ibeta(size / (size + mean), size, x + 1)),
  ],
  ['exponential', fc.record({ rate: real(1, 9) }), (p, x) => 1 - Math.exp(-x * p.rate)],
  ['lognormal', fc.record({ mu: real(-2, 2), sigma: real(1, 2) }), (p, x) => phi((Math.log(x) - p.mu) / p.sigma)],
  [
    'lognormal',
    fc.record({ mean: real(1, 9), sd: real(1, 9) }),
    ({ mean, sd }, x) =>
      phi(Math.log((x * Math.hypot(mean, sd)) / mean ** 2) / Math.sqrt(Math.log(1 + (sd / mean) ** 2))),
  ],
  [
    'triangular',
    spanned.map(([min, span, share]) => ({ min, mode: min + span * share, max: min + span })),
    ({ min, mode, max }, x) =>
      x < mode ? (x - min) ** 2 / ((max - min) * (mode - min)) : 1 - (max - x) ** 2 / ((max - min) * (max - mode)),
  ],
  [
    'gamma',
    fc.record({ shape: fc.oneof(real(0.25, 1), real(1, 30)), scale: real(1, 9) }),
    (p, x) => gammaCdf(p.shape, x / p.scale),
  ],
  [
    'weibull',
    fc.record({ shape: real(0.5, 5), scale: real(1, 9) }),
    (p, x) => 1 - Math.exp(-((x / p.scale) ** p.shape)),
  ],
  [
    'poisson',
    fc.record({ mean: fc.oneof(real(0.25, 12), real(10, 900)) }),
    ({ mean }, x) => sumTo(x, (k) => Math.exp(k * Math.log(mean) - mean - gammaln(k + 1))),
  ],
  [
    'beta',
    fc.record({ alpha: real(0.5, 9), beta: real(0.5, 9), min: real(-9, 0), max: real(1, 9) }),
    (p, x) => jstat.ibeta((x - p.min) / (p.max - p.min), p.alpha, p.beta),
  ],
  [
    'pert',
    spanned.map(([min, span, share]) => ({ min, mode: min + span * share, max: min + span })),
    ({ min, mode, max }, x) =>
      jstat.ibeta((x - min) / (max - min), 1 + (4 * (mode - min)) / (max - min), 1 + (4 * (max - mode)) / (max - min)),
  ],
  [
    'binomial',
    fc.record({ n: fc.integer({ min: 1, max: 400 }), p: real(0.25, 0.75) }),
    ({ n, p }, x) =>
      sumTo(x, (k) => Math.exp(gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)) * p ** k * (1 - p) ** (n - k)),
  ],
  ['geometric', fc.record({ p: real(0.01, 1) }), ({ p }, x) => 1 - (1 - p) ** x],
  [
    'empirical',
    fc.record({ values: fc.array(real(-2, 2), { minLength: 1 }) }),
    ({ values }, x) => values.filter((value) => value <= x).length / values.length,
  ],
  ['bernoulli', fc.record({ p: real(0, 1) }), ({ p }, x) => (x ? 1 : 1 - p)],
  [
    'choice',
    fc
      .array(fc.nat(5), { minLength: 3, maxLength: 3 })
      .map((weights) => ({ values: [0, 1, 2, 3], weights: [...weights, 1] })),
    ({ weights }, x) => sumTo(x, (k) => weights[k]) / sumTo(3, (k) => weights[k]),
  ],
];

test.each(LAWS)('%s has the shape of its distribution function (%#)', (name, parameters, cdf) => {
  holds(
    fc.property(seeds, parameters, (seed, values) => {
      const distribution = new Simulation({ seed }).random('law')[name](values);
      const draws = Float64Array.from({ length: DRAWS }, () => distribution.sample()).sort();
      for (let i = 200; i < DRAWS; i += 400) {
        const share = (draws.lastIndexOf(draws[i]) + 1) / DRAWS;
        expect(Math.abs(share - cdf(values, draws[i]))).toBeLessThan(TOLERANCE);
      }
    }),
    15,
  );
});

test('the exponential has the right weight in its far tail, which the ziggurat draws apart', () => {
  const exponential = new Simulation({ seed: 1 }).random('tail').exponential({ mean: 1 });
  const draws = Float64Array.from({ length: 2_000_000 }, () => exponential.sample());
  for (const x of [0.02, 1, 5, 7, 9]) expectRate(draws.filter((draw) => draw > x).length, draws.length, Math.exp(-x));
});
