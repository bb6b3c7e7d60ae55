import { expect, test } from 'vitest';
import { compare, optimise, sweep } from '../../bench/in-process.js';
import { insurance, upTo } from '../../bench/known-problems.js';
import { settlingOf } from '../../bench/settling.js';
import { range } from '../support/statistics.js';

const over = async (count, experiment) => (await Promise.all(range(count).map(experiment))).map(({ json }) => json);
const wordsOf = ({ report }) => JSON.stringify(report.blocks);
const set = { insured: [false, true] };

test('by default, compare seldom calls insurance dearer', async () => {
  const results = await over(60, (seed) => compare(insurance(1000, 1 / 50), { seed, set }));
  // 200 runs lack the loss for 1.8% of seeds, and 30 runs for 55%.
  expect(results.filter(({ settings }) => settings[1].differences.cost.interval[0] > 0).length).toBeLessThan(5);
});

test.each([
  ['loss', 4000, true],
  ['gain', -4000, false],
])('optimise is not clear and wrong about a %s in one run of 200', async (_, loss, insured) => {
  const model = insurance(loss, 1 / 200, 10 * Math.sign(loss));
  const results = await over(8, (seed) => optimise(model, { seed, set, minimise: 'cost' }));
  // Each seed is wrong with a chance under 1%. With 128 runs for the winner and 16 for the loser, that is over 50%.
  expect(results.filter(({ verdict, best }) => verdict === 'clear' && best.setting.insured !== insured)).toEqual([]);
});

test.each([
  [{ minimise: 'cost' }, /fresh runs were far worse/],
  [{ minimise: 'insured', require: 'cost<=110' }, /On fresh seeds, the setting that was chosen misses cost <= 110/],
])('a loss that only the fresh runs meet undoes the verdict: %j', async (aim, warning) => {
  let first = Infinity;
  const model = {
    parameters: { insured: false },
    run(sim, { insured }) {
      first = Math.min(first, sim.seed);
      return { cost: 100 + (insured ? 10 : sim.seed === first + 10_000_003 ? 4000 : 0) };
    },
  };
  const { json } = await optimise(model, { ...aim, set });
  expect([json.verdict, json.warnings]).toEqual(['undecided', [expect.stringMatching(warning)]]);
});

test('the verdicts of a comparison hold together over its measures', async () => {
  const model = {
    parameters: { twin: 0 },
    run: (sim, { twin }) => ({ x: upTo(1, 20).map(() => sim.random(`twin ${twin}`).next()), fixed: range(50) }),
  };
  const results = await over(150, (seed) => compare(model, { seed, runs: 10, set: { twin: [1, 2] } }));
  const alarms = results.filter(({ settings }) => Object.values(settings[1].differences).some(({ real }) => real));
  // 5% is 7.5, with a standard error of 2.7. Without the allowance it is 96.
  expect(alarms.length).toSatisfy((count) => count > 0 && count < 17);
});

test('a figure that never varied says so, and what its runs cannot rule out', async () => {
  const model = {
    parameters: { n: 1 },
    run: (sim, { n }) => ({ cost: 0.1 * n, lost: Math.floor(sim.random('x').next()) }),
  };
  const set = { n: [1, 2] };
  for (const done of [
    await sweep(model, {}),
    await compare(model, { set }),
    await optimise(model, { set, minimise: 'cost' }),
  ]) {
    expect(wordsOf(done)).not.toMatch(/± 0/);
    expect(wordsOf(done)).toMatch(
      /0\.1 \(same in all 200 runs\).*200 runs cannot rule out an event that happens in up to 1 run in 67/,
    );
  }
});

test('a warm-up is suggested for a queue that settles, and not for one that is still rising', () => {
  const settled = (load, runs) =>
    range(12).filter((seed) => settlingOf({ load, minutes: 1000, runs, seed }) === 'settles').length;
  // Without the check of each run's drift, about 7 in 12 settle at load 0.95. With it, about 1 in 100 do.
  expect([settled(1.02, 10), settled(0.95, 10), settled(0.95, 1)]).toEqual([0, 0, 0]);
  expect(settled(0.5, 30)).toBeGreaterThanOrEqual(9);
});
