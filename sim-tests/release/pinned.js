// Seeded results of a built package. Stored replay commands rely on these never changing.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { jsonOf } from './command.js';

export const DISTRIBUTIONS = [
  ['uniform', { min: 2, max: 5 }],
  ['integer', { min: -3, max: 1000 }],
  ['normal', { mean: 10, sd: 3 }],
  ['normal', { mean: 10, sd: 3, min: 9, max: 12 }],
  ['exponential', { mean: 4 }],
  ['exponential', { rate: 3 }],
  ['lognormal', { mean: 5, sd: 2 }],
  ['lognormal', { mu: 1, sigma: 0.5 }],
  ['triangular', { min: 1, mode: 2, max: 7 }],
  ['gamma', { shape: 2.5, scale: 3 }],
  ['gamma', { shape: 0.4, scale: 3 }],
  ['weibull', { shape: 1.7, scale: 3 }],
  ['poisson', { mean: 3 }],
  ['poisson', { mean: 400 }],
  ['bernoulli', { p: 0.3 }],
  ['beta', { alpha: 0.4, beta: 3 }],
  ['pert', { min: 1, mode: 2, max: 7 }],
  ['binomial', { n: 500, p: 0.3 }],
  ['geometric', { p: 0.2 }],
  ['negativeBinomial', { mean: 6, size: 2.5 }],
  ['gamma', { shape: 2, scale: 3, shift: 4, zeros: 0.2 }],
  ['empirical', { values: [1, 2.5, 9] }],
  ['choice', { values: ['a', 'b', 'c'], weights: [1, 2, 5] }],
];
const EXAMPLES = ['bank.ts', 'machine-shop.ts', 'museum.ts', 'call-centre.ts', 'factory.ts', 'treatment-centre.ts'];

const digest = (data) => createHash('sha256').update(JSON.stringify(data)).digest('hex').slice(0, 16);

/** The first draws as they are, and a digest of enough to reach a sampler's rare branches. */
function draws(draw) {
  const values = Array.from({ length: 5000 }, draw);
  return { first: values.slice(0, 5), digest: digest(values) };
}

export async function pinnedResults(root) {
  const load = (path) => import(pathToFileURL(join(root, 'dist', path)).href);
  const [{ Simulation }, { WarGame, strategies }, { ZombieGame }] = await Promise.all(
    ['index.js', 'wargame/index.js', 'zombies/index.js'].map(load),
  );
  const stream = () => new Simulation({ seed: 2026 }).random('pinned');
  const json = (line) => jsonOf(root, line.split(' '));
  const results = {};
  for (const method of ['int32', 'next', 'pick']) {
    const source = stream();
    results[method] = draws(() => source[method]([1, 2, 3, 4, 5, 6, 7]));
  }
  for (const [name, parameters] of DISTRIBUTIONS) {
    const distribution = stream()[name](parameters);
    results[`${name} ${Object.entries(parameters).flat().join(' ')}`] = draws(() => distribution.sample());
  }
  for (const name of ['rush', 'blitz', 'champion', 'general']) {
    const games = Array.from({ length: 20 }, (_, seed) => WarGame.begin({ teamB: strategies[name], seed }));
    const { winner, time } = games[7];
    results[`war ${name}`] = { winner, time, digest: digest(games.map(({ log }) => log.events)) };
  }
  for (const [name, options] of Object.entries({ plain: {}, runners: { pr: 0.02, pp: 0.08, cautious: true } })) {
    const recorded = new ZombieGame({ seed: 7, record: true, ...options });
    recorded.run();
    const result = new ZombieGame({ seed: 7, ...options }).run();
    results[`zombies ${name}`] = { result, digest: digest(recorded.log().events) };
  }
  for (const name of EXAMPLES) {
    const [{ firstSeed, measures }] = json(`run examples/${name} --runs 3 --seed 1`).settings;
    const means = Object.fromEntries(Object.entries(measures).map(([measure, { mean }]) => [measure, mean]));
    results[name] = { firstSeed, means };
  }
  const [sweep] = json('zombies sweep --runs 3 --seed 1').settings;
  results['zombies sweep'] = { firstSeed: sweep.firstSeed, meanTurns: sweep.meanTurns };
  const arena = json('war arena rush --games 20 --seed 1');
  results['war arena'] = { firstSeed: arena.firstSeed, meanWinTime: arena.strategies[0].meanWinTime };
  results['war boards'] = json('war arena rush --games 1 --boards 2 --seed 1').boards;
  return results;
}
