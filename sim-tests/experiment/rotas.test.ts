import { expect, test } from 'vitest';
import { optimise } from '../../bench/in-process.js';
import { jobsProblem, ROTAS, rotaProblem } from '../../bench/rota-problems.js';
import { modelSource, workspace } from '../support/cli.js';

/** Counts the runs of each setting. */
function counting(model) {
  const runs = new Map();
  const run = (sim, p) => {
    runs.set(String(Object.values(p)), (runs.get(String(Object.values(p))) ?? 0) + 1);
    return model.run(sim, p);
  };
  return { runs, model: { ...model, run } };
}

test.each([1, 2])(
  'of a million rotas, seed %d finds one that meets the target, within 3% of the cheapest',
  async (seed) => {
    const { model, options, service, cost, optimum } = rotaProblem(ROTAS['long and short shifts']);
    const { best, settingCount } = (await optimise(model, { ...options, seed })).json;
    expect(settingCount).toBeGreaterThan(1e6);
    expect(service(best.setting.roster)).toBeGreaterThanOrEqual(0.8);
    expect(cost(best.setting.roster) / optimum()).toBeLessThanOrEqual(1.03);
  },
);

test.each([300, 1000, 2500])('with a budget of %d, the best rota still meets the target', async (budget) => {
  const { model, options, service } = rotaProblem(ROTAS['long and short shifts']);
  const { best } = (await optimise(model, { ...options, budget })).json;
  expect(service(best.setting.roster)).toBeGreaterThanOrEqual(0.8);
});

const NOISY = {
  parameters: { staff: 1 },
  run: (sim, { staff }) => ({
    cost: 10 * staff,
    level: staff + sim.random('luck').normal({ mean: 0, sd: 1 }).sample(),
  }),
};
const STAFF = { set: { staff: Array.from({ length: 40 }, (_, nth) => nth + 1) }, minimise: 'cost' };

test('a cheaper setting that only just meets the target is a rival, and not the best', async () => {
  const { best, rivals } = (await optimise(NOISY, { ...STAFF, require: 'level>=4.999' })).json;
  expect([best.setting.staff, rivals.map(({ setting }) => setting.staff)]).toEqual([6, [5]]);
});

test('a setting that its cost rules out gets one run at most, once the cost is known not to vary', async () => {
  const { runs, model } = counting(NOISY);
  const { best } = (await optimise(model, { ...STAFF, require: 'level>=4.5' })).json;
  expect(best.setting.staff).toBe(5);
  // Ten pilots show that the cost never varies, and a few dearer settings are tried in order to secure one.
  expect([...runs].filter(([staff, count]) => Number(staff) > 5 && count > 1).length).toBeLessThan(15);
  expect(Math.max(...[...runs].map(([staff, count]) => (Number(staff) > 10 ? count : 0)))).toBeLessThanOrEqual(16);
});

test('a search starts from a scenario, which finds what no other setting leads to', async () => {
  const model = {
    parameters: { roster: [0, 0, 0, 0] },
    scenarios: { today: { roster: [17, 3, 11, 8] } },
    run: (sim, { roster }) => ({ level: Number(String(roster) === '17,3,11,8') + 0.1 * sim.random('luck').next() }),
  };
  const options = {
    set: { roster: '[0..30,0..30,0..30,0..30]' },
    minimise: 'roster',
    require: 'level>=0.5',
    budget: 2000,
  };
  expect((await optimise(model, options)).json.best).toBeNull();
  expect((await optimise(model, { ...options, from: 'today' })).json.best.setting.roster).toEqual([17, 3, 11, 8]);
});

test('ranges inside a list give every combination', async () => {
  const space = workspace({ 'm.ts': modelSource('return { y: 1 };', '{ roster: [1, 1, 1] }') });
  const { settings } = await space.result('run m.ts --runs 1 --set roster=[1..2,5,0..4:4]');
  expect(settings.map(({ setting }) => String(setting.roster))).toEqual(['1,5,0', '1,5,4', '2,5,0', '2,5,4']);
  await space.refuses('run m.ts --set roster=[0..99,0..99,0..99]', /10,000/);
  await space.refuses('optimise m.ts --set roster=[1..2,1,1] --minimise y --from never', /never/);
});

test('a small budget still gives a rota that meets the target, and not the dearest', async () => {
  const { model, options, service, cost } = jobsProblem(0.9);
  for (const seed of [1, 2, 3, 4, 5]) {
    const { roster } = (await optimise(model, { ...options, seed, budget: 700 })).json.best.setting;
    expect(service(roster)).toBeGreaterThan(0.9);
    // The cheapest costs 45.5, and the dearest 119.
    expect(cost(roster)).toBeLessThan(65);
  }
});

test('a start outside the ranges is pointed out', async () => {
  const { model, options } = jobsProblem(0.9);
  const scenarios = { inside: { roster: [9, 9, 9, 9, 9] }, outside: { roster: [9, 9, 20, 9, 9] } };
  const warningsFrom = async (from) =>
    (await optimise({ ...model, scenarios }, { ...options, from, budget: 100 })).warnings.join();
  expect(await warningsFrom('outside')).toContain('the search began at roster [9,9,14,9,9]');
  expect(await warningsFrom('inside')).not.toContain('began');
});

test('a rota that misses on fresh seeds gives way to a safer one', async () => {
  const { model, options, service } = jobsProblem(0.98);
  const { json, rows } = await optimise(model, { ...options, seed: 3 });
  expect(rows.filter((row) => row.at(-1) === true)).toHaveLength(2);
  expect(service(json.best.setting.roster)).toBeGreaterThan(0.98);
  expect(json.runs).toBeLessThanOrEqual(json.budget);
});
