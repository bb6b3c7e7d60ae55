import { mean, sampleStandardDeviation } from 'simple-statistics';
import { expect, test } from 'vitest';
import { compare, sweep } from '../../bench/in-process.js';
import { LUCKY, MM1, trueWait } from '../../bench/lucky-models.js';
import { Simulation, share } from '../../src/index.js';
import { range } from '../support/statistics.js';

const answerOf = ({ report }) => JSON.stringify(report.blocks);
const holds = ([low, high], truth) => low <= truth && truth <= high;

const FAMILIES = {
  uniform: (random) => random.uniform({ min: 2, max: 5 }),
  integer: (random) => random.integer({ min: 2, max: 5 }),
  normal: (random) => random.normal({ mean: 3, sd: 2 }),
  'normal with a minimum': (random) => random.normal({ mean: 1, sd: 2, min: 0 }),
  exponential: (random) => random.exponential({ rate: 4 }),
  lognormal: (random) => random.lognormal({ mu: 1, sigma: 0.5 }),
  triangular: (random) => random.triangular({ min: 1, mode: 2, max: 9 }),
  gamma: (random) => random.gamma({ shape: 2, scale: 3 }),
  weibull: (random) => random.weibull({ shape: 1.5, scale: 3 }),
  pert: (random) => random.pert({ min: 1, mode: 2, max: 9 }),
  empirical: (random) => random.empirical({ values: [1, 2, 9] }),
  'empirical with a mean': (random) => random.empirical({ values: [1, 2, 9], mean: 7 }),
  binomial: (random) => random.binomial({ n: 7, p: 0.3 }),
  geometric: (random) => random.geometric({ p: 0.3 }),
  poisson: (random) => random.poisson({ mean: 3 }),
  negativeBinomial: (random) => random.negativeBinomial({ mean: 3, size: 2 }),
  bernoulli: (random) => random.bernoulli({ p: 0.3 }),
  choice: (random) => random.choice({ values: ['a', 'b', 'c'], weights: [1, 5, 2] }),
};

// Within four standard errors, which a mean that is 3% of a standard deviation off would miss.
test.each(Object.keys(FAMILIES))('the luck of %s draws averages 0', (family) => {
  const random = new Simulation({ seed: 1 }).random('x');
  const distribution = FAMILIES[family](random);
  const total = () => random.luck.sums()[0];
  const steps = range(20_000).map(() => {
    const before = total();
    distribution.sample();
    return total() - before;
  });
  expect(sampleStandardDeviation(steps)).toBeGreaterThan(0);
  expect(Math.abs(mean(steps))).toBeLessThan((4 * sampleStandardDeviation(steps)) / Math.sqrt(steps.length));
});

test('a precision takes far fewer runs than the plain interval needs, and the output says how many', async () => {
  const done = await sweep(MM1, { precision: { x: '2%' } });
  const [{ runs, measures, precision }] = done.json.settings;
  const [plain] = (await sweep(MM1, { runs })).json.settings;
  const width = ({ interval }) => interval[1] - interval[0];
  const gain = (width(plain.measures.x) / width(measures.x)) ** 2;
  expect(gain).toBeGreaterThan(1.5);
  expect(holds(measures.x.interval, trueWait(0.6, 0.6))).toBe(true);
  expect(precision.x.runsSaved).toBeGreaterThan(0.3 * runs);
  expect(precision.x.runsSaved).toBeLessThanOrEqual(Math.ceil((gain - 1) * runs));
  expect(answerOf(done)).toMatch(/Allowing for the luck of each run saved about [\d,]+ runs/);
  // The runs are the same, and a measure with no precision keeps its plain figure.
  expect([measures.x.min, measures.x.max, measures.waited]).toEqual([
    plain.measures.x.min,
    plain.measures.x.max,
    plain.measures.waited,
  ]);
});

test('without a precision, a figure is the plain mean of its runs', async () => {
  const model = { run: (sim) => ({ x: sim.random('x').normal({ mean: 10, sd: 3 }).sample() }) };
  const [{ measures, firstSeed }] = (await sweep(model, { runs: 600 })).json.settings;
  expect(measures.x.mean).toBeCloseTo(
    mean(range(600).map((run) => model.run(new Simulation({ seed: firstSeed + run })).x)),
    9,
  );
});

test('a corrected difference is one corrected figure less the other', async () => {
  const [today, faster] = (await compare(MM1, { set: { mean: [0.6, 0.5] }, precision: { x: '2%' } })).json.settings;
  expect(faster.precision.x.runsSaved).toBeGreaterThan(0);
  expect(faster.differences.x.mean).toBeCloseTo(faster.measures.x.mean - today.measures.x.mean, 9);
  expect(holds(faster.differences.x.interval, trueWait(0.5, 0.5) - trueWait(0.6, 0.6))).toBe(true);
});

// A correction by the mean of all the values would be 1.7 too high, which is ten times its interval.
test('an outlier of the data that no run has drawn does not move a figure', async () => {
  const [model, truth, x] = LUCKY['observed values with a rare outlier, which the model cuts short'];
  for (const seed of [1, 2, 3]) {
    const [{ measures }] = (await sweep(model, { seed, precision: { x } })).json.settings;
    expect(holds(measures.x.interval, truth)).toBe(true);
  }
});

test('observed values with no outlier still save runs', async () => {
  const model = {
    run: (sim) => ({
      x: sim
        .random('x')
        .empirical({ values: range(100) })
        .sample(),
    }),
  };
  const [{ measures, precision }] = (await sweep(model, { precision: { x: '1%' } })).json.settings;
  expect([holds(measures.x.interval, 49.5), precision.x.runsSaved > 5000]).toEqual([true, true]);
});

test('a share stays within 0 and 1', async () => {
  const model = {
    run(sim) {
      const { sample } = sim.random('x').bernoulli({ p: 0.9995 });
      return { x: share(range(200).filter(sample).length, 200) };
    },
  };
  for (const seed of [1, 2, 3]) {
    const [{ measures, precision }] = (await sweep(model, { seed, precision: { x: 0.00004 } })).json.settings;
    expect(precision.x.runsSaved).toBeGreaterThan(0);
    expect(holds(measures.x.interval, 0.9995) && measures.x.interval[1] <= 1).toBe(true);
  }
});

test('once a run has failed, luck is not allowed for, since the unlucky ones may be missing', async () => {
  const model = {
    run(sim) {
      const x = sim.random('x').uniform({ min: 0, max: 1 }).sample();
      if (x > 0.8) throw new Error('too large');
      return { x };
    },
  };
  const [{ measures, precision }] = (await sweep(model, { precision: { x: 0.02 } })).json.settings;
  expect([precision.x.runsSaved, holds(measures.x.interval, 0.4)]).toEqual([0, true]);
});

// Four of five intervals must hold the truth. A bias of two half-widths would leave almost none.
test.each([
  'a model that looks at a draw before it makes it',
  'the least of two draws, one of them infinite or heavy-tailed',
  'a sum of draws, and a rare loss',
])('it does not mislead with %s', async (name) => {
  const [model, truth, x] = LUCKY[name];
  const all = await Promise.all(range(5).map((seed) => sweep(model, { seed, precision: { x } })));
  expect(all.filter(({ json }) => holds(json.settings[0].measures.x.interval, truth)).length).toBeGreaterThanOrEqual(4);
});
