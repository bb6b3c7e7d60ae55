// How often the test of fit rejects: 3 to 8 times in 100 for the true family, and far more often for a wrong one.
import { Simulation } from '#src/index';
import { fitFamily } from '#src/stats/fitting/fit-family';
import { chanceOfMisfit } from '#src/stats/fitting/goodness';
import { Observed, recordingOf } from '#src/stats/fitting/observed';
import { report } from './measure.js';

const SAMPLES = Number(process.env.SAMPLES ?? 600);

/** @typedef {import('#src/stats/fitting/families').FamilyName} Family */
/** @typedef {{ count?: number, step?: number, censored?: number, atOnce?: number, fit?: Family, stamps?: true }} Recording */

/** @type {[Family, Record<string, number>, Recording][]} */
const CASES = [
  ['exponential', { mean: 5 }, {}],
  ['lognormal', { mu: 1.5, sigma: 0.6 }, {}],
  ['gamma', { shape: 4, scale: 1 }, {}],
  ['weibull', { shape: 1.7, scale: 3 }, {}],
  ['normal', { mean: 50, sd: 5 }, {}],
  ['normal', { mean: 5, sd: 4, min: 0 }, {}],
  ['uniform', { min: 2, max: 9 }, {}],
  ['beta', { alpha: 2, beta: 5 }, {}],
  ['triangular', { min: 1, mode: 2, max: 7 }, {}],
  ['pert', { min: 1, mode: 2, max: 7 }, {}],
  ['lognormal', { mu: 1.5, sigma: 0.6 }, { count: 20 }],
  ['lognormal', { mu: 1.5, sigma: 0.6 }, { count: 5000 }],
  ['lognormal', { mu: 1.5, sigma: 0.6 }, { count: 500, step: 1 }],
  ['lognormal', { mu: 1.5, sigma: 0.6 }, { count: 5000, step: 1 }],
  ['exponential', { mean: 3 }, { count: 500, step: 1 }],
  ['exponential', { mean: 2 }, { count: 5000, step: 1, stamps: true }],
  ['gamma', { shape: 4, scale: 2 }, { step: 1 }],
  ['normal', { mean: 20, sd: 3 }, { step: 1 }],
  ['uniform', { min: 2.2, max: 19 }, { step: 1 }],
  ['triangular', { min: 5, mode: 10, max: 30 }, { step: 1 }],
  ['gamma', { shape: 2, scale: 2, shift: 10 }, { count: 300 }],
  ['lognormal', { mu: 1.5, sigma: 0.6, zeros: 0.3 }, { count: 300 }],
  ['exponential', { mean: 6 }, { count: 500, censored: 1.5 }],
  ['weibull', { shape: 1.5, scale: 300 }, { count: 2000, step: 1, censored: 100 }],
  ['exponential', { mean: 6 }, { count: 2000, step: 1, censored: 1.5, atOnce: 0.4 }],
  ['exponential', { mean: 6 }, { count: 2000, step: 1, censored: 4, atOnce: 0.4, stamps: true }],
  ['poisson', { mean: 4 }, {}],
  ['geometric', { p: 0.3 }, {}],
  ['negativeBinomial', { mean: 6, size: 2 }, {}],
  ['gamma', { shape: 4, scale: 1 }, { fit: 'normal' }],
  ['lognormal', { mu: 1.5, sigma: 1 }, { fit: 'gamma', step: 1 }],
];

/** @param {number} seed @param {(typeof CASES)[number]} which */
function isRejected(seed, [family, parameters, { count = 100, step, censored, atOnce = 0, fit = family, stamps }]) {
  const sim = new Simulation({ seed });
  const random = sim.random('data');
  const [truth, cut] = [
    random[family](/** @type {never} */ (parameters)),
    random.exponential({ mean: censored ?? Infinity }),
  ];
  /** @param {number} x */
  const recorded = (x) => (step ? step * Math.floor(x / step + (stamps ? random.next() : 0.5)) : x);
  const pairs = Array.from({ length: count }, () => [
    truth.sample(),
    atOnce > 0 && random.next() < atOnce ? 0 : cut.sample(),
  ]);
  /** @param {number[][]} some */
  const sorted = (some) => some.map((pair) => recorded(Math.min(...pair))).sort((a, b) => a - b);
  const [values, lowerBounds] = [true, false].map((isWhole) =>
    sorted(pairs.filter(([x, limit]) => x <= limit === isWhole)),
  );
  const all = [...values, ...lowerBounds].sort((a, b) => a - b);
  const observed = new Observed(values, lowerBounds, recordingOf(all, stamps === true));
  const fits = fitFamily(observed, fit);
  const fitted = 'shift' in parameters ? fits[fits.length - 1] : fits[0];
  return typeof fitted === 'string' || chanceOfMisfit(observed, fitted, sim.random('test')) <= 0.05;
}

export default function fit() {
  for (const which of CASES) {
    const start = performance.now();
    const rejected = Array.from({ length: SAMPLES }, (_, seed) => isRejected(seed, which)).filter(Boolean).length;
    const name = `${which[0]} ${Object.values(which[1]).join(' ')} ${Object.entries(which[2]).flat().join(' ')}`;
    report(
      name,
      `rejected ${((100 * rejected) / SAMPLES).toFixed(1)}%, in ${((performance.now() - start) / SAMPLES).toFixed(0)} ms each`,
    );
  }
}
