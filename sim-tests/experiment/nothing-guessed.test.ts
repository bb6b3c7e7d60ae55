import { expect, test } from 'vitest';
import { optimise, sweep } from '../../bench/in-process.js';
import { Fleet, Resource, ratio, Site, share, Tally } from '../../src/index.js';
import { workspace } from '../support/cli.js';
import { range } from '../support/statistics.js';

test('a measure is a share if it says so, whatever its name and its value', async () => {
  const run = (sim) => {
    const [desk, quick, mixed] = [new Resource(sim), new Tally(sim), new Tally(sim)];
    const fleet = new Fleet(sim, { site: new Site(sim, { places: { a: [0, 0] } }), speed: 1 });
    for (const value of [true, false]) for (const tally of [quick, mixed]) tally.add(value);
    mixed.add(1);
    sim.run({ until: 1 });
    return {
      hours: { down: 0.45, utilisation: 0.5 },
      orders: ratio(6, 10),
      served: share(6, 10),
      growth: share(1.2),
      copied: { ...desk.statistics(), down: 0.45 },
      fleet: fleet.statistics(),
      quick,
      mixed,
    };
  };
  const [{ measures }] = (await sweep({ run }, { runs: 2 })).json.settings;
  const fleet = ['utilisation', 'down', 'empty', 'loaded'];
  expect(Object.keys(measures).filter((name) => measures[name].share)).toEqual([
    'served',
    'growth',
    'copied.utilisation',
    ...['fleet.', 'fleet.vehicles.0.'].flatMap((prefix) => fleet.map((name) => prefix + name)),
    'quick.mean',
  ]);
  expect(measures.served).toMatchObject({ mean: 0.6, over: 'totals' });
});

test.each(['', '--precision x=0.2'])(
  'a resume %s never mixes runs from two values of an environment variable',
  (flag) => {
    const space = workspace({
      'm.ts': "export default { run: (sim) => ({ x: Number(process.env.SIZE) + sim.random('x').next() / 100 }) };",
    });
    const meanWith = (SIZE, flags) => {
      const { stdout } = space.run(`run m.ts --out out --json ${flags}`.trim(), { env: { ...process.env, SIZE } });
      const { settings, warnings } = JSON.parse(stdout);
      return [Math.round(settings[0].measures.x.mean), warnings.length];
    };
    expect([meanWith('1', '--runs 10'), meanWith('1', '--runs 15'), meanWith('9', `--runs 30 ${flag}`)]).toEqual([
      [1, 0],
      [1, 0],
      [9, 1],
    ]);
  },
);

test('a change that touches only a rare run is noticed before a resume', () => {
  const space = workspace({
    'm.ts': 'export default { run: (sim) => ({ loss: sim.seed % 50 === 7 ? Number(process.env.SIZE) : 0 }) };',
  });
  const meanWith = (SIZE, runs) =>
    JSON.parse(space.run(`run m.ts --out out --json --runs ${runs}`, { env: { ...process.env, SIZE } }).stdout)
      .settings[0].measures.loss.mean;
  expect(meanWith('50', 100)).toBeCloseTo(1, 9);
  expect(meanWith('500', 200)).toBeCloseTo(10, 9);
});

test('state that is kept on a library class does not escape the repeat check', async () => {
  const space = workspace({
    'm.ts': `import { Resource } from 'sandtable';
      export default { run: () => ({ x: Object.assign(Resource, { n: (Resource.n ?? 0) + 1 }).n % 7 }) };`,
    'page.ts':
      "import { runSensitivity } from 'sandtable/experiment';\nexport default { run: () => ({ x: runSensitivity.length }) };",
  });
  expect((await space.result('run m.ts --runs 7')).warnings).toEqual([expect.stringMatching(/gave another result/)]);
  await space.refuses('app page.ts --export page.html', /line 1.*runSensitivity needs Node/);
});

const coverOf = (needs) => ({
  parameters: { roster: needs.slice(1).map(() => 5) },
  scenarios: { today: {} },
  run: (_, { roster }) => ({
    short: needs.reduce((sum, need, nth) => sum + Math.max(0, need - (roster[nth] ?? 0) - (roster[nth - 1] ?? 0)), 0),
  }),
});

test.each([
  [[0, 2, 5, 3, 1], 6],
  [[3, 1, 8, 9, 2, 7, 4, 1], 20],
])('a rota with no chance in it, for %j, has %d people and one run of each setting', async (needs, people) => {
  for (const seed of range(3)) {
    const set = { roster: `[${needs.slice(1).map(() => '0..10')}]` };
    const { json, report } = await optimise(coverOf(needs), {
      set,
      minimise: 'roster',
      require: 'short<=0',
      from: 'today',
      seed,
    });
    expect([json.objective, json.from.objective, json.runs - json.tried]).toEqual([people, 5 * (needs.length - 1), 2]);
    expect(report.blocks.flatMap(({ answer }) => answer)).toContain(
      `Its total is ${people}, against ${json.from.objective} for "today".`,
    );
  }
});

test('a model that takes its chance from its seed is not run just once', async () => {
  const model = { parameters: { n: 1 }, run: (sim, { n }) => ({ x: n + (sim.seed % 2) }) };
  expect((await optimise(model, { set: { n: [1, 2] }, minimise: 'x', seed: 1 })).json.runs).toBeGreaterThan(1000);
});
