import { sampleCorrelation } from 'simple-statistics';
import { expect, test } from 'vitest';
import { Simulation } from '../../src/index.js';
import { range, SIGMAS } from '../support/statistics.js';

const stream = (seed = 1, name = 'a') => new Simulation({ seed }).random(name);

test('seeded output is pinned', () => {
  const draws = stream();
  expect([draws.int32(), draws.next(), draws.normal({ mean: 0, sd: 1 }).sample()]).toMatchInlineSnapshot(`
    [
      542971351,
      0.49651370954811125,
      -0.5686904204880332,
    ]
  `);
});

test('a stream depends on its seed and name only', () => {
  const sim = new Simulation({ seed: 1 });
  sim.random('other').next();
  expect(sim.random('a')).toBe(sim.random('a'));
  expect(sim.random('a').next()).toBe(stream().next());
  const others = [stream(), stream(11), stream(1, '1a'), stream(11, 'a\0'), stream(-1)];
  expect(new Set(others.map((other) => other.next())).size).toBe(5);
});

test('neighbouring seeds and names are uncorrelated from the first draw', () => {
  const count = 20_000;
  const bySeed = range(count + 1).map((i) => stream(i).next());
  const byName = range(count + 1).map((i) => stream(1, `run:${i}`).next());
  for (const draws of [bySeed, byName]) {
    expect(Math.abs(sampleCorrelation(draws.slice(1), draws.slice(0, -1)))).toBeLessThan(SIGMAS / Math.sqrt(count));
  }
});

test('a saved state goes on exactly, through JSON and in distributions made earlier', () => {
  const first = stream();
  const normal = first.normal({ mean: 0, sd: 1 });
  normal.sample();
  const saved = JSON.stringify(first.save());
  const expected = range(5).map(() => normal.sample());
  first.restore(JSON.parse(saved));
  expect(range(5).map(() => normal.sample())).toEqual(expected);
  expect(() => first.restore([0, 0, 0, 0])).toThrow(/four integers/);
});

test.each([
  ['uniform', { min: 2, max: 1 }, /min \(2\) is above max/],
  ['integer', { min: 0.5, max: 1 }, /min must be a whole number/],
  ['normal', { mean: 0, sd: -1 }, /sd must be/],
  ['normal', { mean: 0, sd: 1, min: 9 }, /fewer than 1 draw/],
  ['exponential', { mean: 1, rate: 1 }, /either mean or rate/],
  ['exponential', { lambda: 1 }, /no "lambda"/],
  ['exponential', 2, /named fields/],
  ['lognormal', { mu: 0, sd: 1 }, /no "sd"/],
  ['triangular', { min: 0, mode: 3, max: 2 }, /mode must be/],
  ['gamma', { shape: 0, scale: 1 }, /shape must be/],
  ['weibull', { shape: 1 }, /scale must be .* not undefined/],
  ['poisson', { mean: Number.NaN }, /not NaN/],
  ['bernoulli', { p: 2 }, /from 0 to 1/],
  ['choice', { values: [1, 2], weights: [0, 0] }, /sum of the weights/],
  ['choice', { values: [1, 2], weights: [1] }, /one for each value/],
])('%s refuses %j', (name, parameters, message) => {
  expect(() => stream()[name](parameters)).toThrow(message);
});
