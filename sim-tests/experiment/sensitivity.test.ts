import { mean } from 'simple-statistics';
import { expect, test } from 'vitest';
import { perform } from '../../bench/in-process.js';
import { sensitivity } from '../../src/experiment/sensitivity/sensitivity.js';
import { modelSource, workspace } from '../support/cli.js';
import { range } from '../support/statistics.js';

const analyse = (model, options = {}, seed = 1, runs = 20) =>
  perform(model, (file) => sensitivity(file, options, { runs, seed, timeout: 60 }));

const LINEAR = {
  parameters: { small: 2.5, staff: 3, large: 200, idle: 0.5, name: 'a', open: true, rota: [10, 20] },
  ranges: { staff: { min: 1, max: 3 } },
  run: (sim, { small, staff, large, rota }) => ({
    y: 2 * small - 10 * staff + large + rota[1] + sim.random('luck').next(),
  }),
};

test('each number moves by a tenth, a whole one by at least 1 and within its range, and the largest effect is first', async () => {
  const { effects } = (await analyse(LINEAR)).json;
  expect(effects.y).toMatchObject([
    { input: 'large', low: 180, high: 220, effect: expect.closeTo(40, 9), real: true },
    { input: 'staff', low: 2, high: 3, effect: expect.closeTo(-10, 9), real: true },
    { input: 'small', low: 2.25, high: 2.75, effect: expect.closeTo(1, 9), real: true },
    { input: 'idle', effect: 0, real: false },
  ]);
});

test('vary chooses the inputs, and moves a list item by item', async () => {
  const { effects } = (await analyse(LINEAR, { vary: { rota: '50%', small: '1..4' } })).json;
  expect(effects.y).toMatchObject([
    { input: 'rota', low: [5, 10], high: [15, 30], effect: expect.closeTo(20, 9) },
    { input: 'small', low: 1, high: 4, effect: expect.closeTo(6, 9) },
  ]);
});

test('an input that is best at its baseline is not passed over', async () => {
  const { report } = await analyse({ parameters: { x: 10 }, run: (_, { x }) => ({ cost: (x - 10) ** 2 }) });
  expect(report.blocks[0].answer).toEqual([
    'cost is moved most by x from 9 to 11 (at 9: +1, every time; at 11: +1, every time).',
  ]);
});

test('an input at which the model fails is judged by its other value', async () => {
  const { json, report, warnings } = await analyse({
    parameters: { small: 10, fragile: 10 },
    run(_, { small, fragile }) {
      if (fragile > 10) throw new Error('too large');
      return { y: small + 100 * fragile };
    },
  });
  expect(json.effects.y.map(({ input }) => input)).toEqual(['fragile', 'small']);
  expect(report.blocks.find(({ answer }) => answer).answer[0]).toMatch(
    /^y is moved most by fragile .*at 9: −100.*at 11: no value\), then small/,
  );
  expect(warnings.join()).toMatch(/Runs failed with fragile 11\. .*--vary/);
});

test('by default a chance stays a chance, and one server stays; a large step is pointed out', async () => {
  const model = { parameters: { chance: 0.95, servers: 1 }, run: (_, p) => ({ y: p.chance + p.servers }) };
  const { json, report } = await analyse(model);
  expect(json.effects.y).toMatchObject([
    { low: 1, high: 2 },
    { low: 0.855, high: 1 },
  ]);
  expect(JSON.stringify(report.blocks)).toContain('servers ±100%, from 1 to 2');
  expect((await analyse(model, { vary: { servers: '5%' } })).json.effects.y).toMatchObject([{ low: 0.95, high: 1.05 }]);
  const stepped = { ...model, ranges: { servers: { step: 1 } } };
  await expect(async () => analyse(stepped, { vary: { servers: '5%' } })).rejects.toThrow(/gives 0.95.*servers=1..2/);
  expect((await analyse(model, { vary: { chance: '10%' } })).json.effects.y[0].high).toBe(1.045);
  expect((await analyse({ ...model, ranges: { servers: { min: 0, max: 5 } } })).json.effects.y[0].low).toBe(0);
});

test('the intervals of inputs that do nothing hold together', async () => {
  const parameters = Object.fromEntries(range(8).map((nth) => [`x${nth}`, 10]));
  const model = { parameters, run: (sim, p) => ({ y: sim.random(JSON.stringify(p)).next() }) };
  const results = await Promise.all(range(100).map((seed) => analyse(model, {}, seed, 10)));
  // At most 5 are expected, with a standard error of 2.2. Without the allowance it is 34.
  expect(results.filter(({ json }) => json.effects.y.some(({ real }) => real)).length).toBeLessThan(12);
});

test.each([
  ['--vary size=10', /a share up to 100%/],
  ['--vary size=9..3', /give the low value first/],
  ['--vary sise=10%', /sise/],
  ['--vary name=10%', /name is no number/],
  ['--set size=1,2', /one baseline/],
  ['--resample calls', /calls/],
])('sensitivity %s is refused', async (flags, message) => {
  const space = workspace({ 'm.ts': modelSource('return { y: p.size };', "{ size: 5, name: 'a' }") });
  await space.refuses(`sensitivity m.ts ${flags}`, message);
});

const dataModel = (body: string) => `import { defineModel } from 'sandtable';
export default defineModel({ parameters: { scale: 1.5 }, unit: 'hours', data: { calls: './calls.csv' }, run(sim, { scale }, { calls }) { ${body} } });`;

/** Ten days of ten calls. The calls of one day are all as long, so days vary far more than rows suggest. */
const DAYS = [
  'id,came,talk',
  ...range(100).map((nth) => `${nth},2031-03-${10 + Math.floor(nth / 10)} 0${nth % 10}:30,${Math.floor(nth / 10)}`),
].join('\n');
const halfOf = ([low, high]) => (high - low) / 2;

test('resampling rows or days gives the standard error of their mean, and blames the runs for a figure without data', async () => {
  const space = workspace({
    'calls.csv': DAYS,
    'm.ts': dataModel(`const talk = calls.numbers('talk');
      const days = new Set(calls.times('came').map((time) => Math.floor(time / 24)));
      return { talk: talk.reduce((a, b) => a + b) / talk.length, luck: sim.random('luck').next(), days: days.size };`),
  });
  const halves = { rows: [], days: [] };
  for (const seed of [1, 2]) {
    const [rows, days] = [
      await space.result(`sensitivity m.ts --runs 10 --seed ${seed} --resample calls:id`),
      await space.result(`sensitivity m.ts --runs 10 --seed ${seed} --resample calls`),
    ];
    halves.rows.push(halfOf(rows.uncertainty.talk.interval));
    halves.days.push(halfOf(days.uncertainty.talk.interval));
    expect(days.uncertainty).toMatchObject({
      talk: { dataShare: 1, real: true },
      luck: { dataShare: 0, interval: days.baseline.measures.luck.interval },
      // Two copies of a day do not fall on one date.
      days: { interval: [10, 10] },
    });
  }
  // The sd of the days is 3.03. An sd from 100 samples has a standard error of 7%, and 25% is allowed.
  expect(Math.abs(mean(halves.rows) / (2.03 * 0.289) - 1)).toBeLessThan(0.25);
  expect(Math.abs(mean(halves.days) / (2.31 * 0.957) - 1)).toBeLessThan(0.25);
});

test('drawn days keep their weekdays, and days without rows count; a log of one day varies in length', async () => {
  const dateOf = (day) => new Date(Date.UTC(2031, 2, 3 + day)).toISOString().slice(0, 10);
  // Twenty weeks from a Monday. Every Monday has 3 calls, and of the Sundays every other has 8.
  const calls = range(140).flatMap((day) =>
    Array(day % 7 === 0 ? 3 : day % 14 === 13 ? 8 : 0).fill(`${dateOf(day)} 09:00`),
  );
  const space = workspace({
    'calls.csv': ['came', ...calls].join('\n'),
    'one-day.csv': ['came', ...calls.map(() => '2031-03-03 09:00')].join('\n'),
    'm.ts': dataModel(`const days = calls.times('came').map((time) => Math.floor(time / 24));
      return { all: days.length, mondays: days.filter((day) => day % 7 === 0).length };`),
  });
  const [days, rows] = [
    (await space.result('sensitivity m.ts --runs 10 --seed 1 --resample calls:came')).uncertainty,
    (await space.result('sensitivity m.ts --runs 10 --seed 1 --resample calls --data calls=one-day.csv')).uncertainty,
  ];
  expect(days.mondays.interval).toEqual([60, 60]);
  // The sd of the Sundays' total is 4√20, and that of a Poisson count √140. An sd from 50 samples has a standard error of 10%, and 30% is allowed.
  expect(Math.abs(halfOf(days.all.interval) / (2.1 * 4 * Math.sqrt(20)) - 1)).toBeLessThan(0.3);
  expect(Math.abs(halfOf(rows.all.interval) / (2.03 * Math.sqrt(140)) - 1)).toBeLessThan(0.3);
});

test('a table that the model needs whole gets no advice on runs or data', async () => {
  const space = workspace({
    'calls.csv': 'kind,talk\norder,3\nfault,9\nother,1',
    'm.ts': dataModel("return { y: calls.rows.find((row) => row.kind === 'fault').talk };"),
  });
  const { stdout } = await space.execute('sensitivity m.ts --runs 10 --seed 1 --resample calls');
  expect(stdout).toMatch(/failed on \d+ of the 50 samples/);
  expect(stdout).not.toMatch(/not\s+more\s+data/);
});

test('the interval of a figure that grows steeply with the data reaches further up than down', async () => {
  const space = workspace({
    'calls.csv': DAYS,
    'm.ts': dataModel("return { y: Math.exp(calls.numbers('talk').reduce((a, b) => a + b) / 100) };"),
  });
  const { uncertainty } = await space.result('sensitivity m.ts --runs 10 --seed 1 --resample calls:came');
  const [low, high] = uncertainty.y.interval.map(Math.log);
  expect((low + high) / 2).toBeCloseTo(4.5, 6);
});

test('an analysis resumes, is the same on two workers, and replays a run on resampled data', async () => {
  const space = workspace({
    'calls.csv': DAYS,
    'm.ts': dataModel(
      "return { talk: scale * sim.random('talk').empirical({ values: calls.numbers('talk') }).sample() };",
    ),
  });
  const line = 'sensitivity m.ts --seed 3 --resample calls:came';
  await space.result(`${line} --runs 10 --out out`);
  const resumed = await space.result(`${line} --runs 30 --out out`);
  expect(await space.result(`${line} --runs 30 --workers 2`)).toEqual(resumed);
  expect(space.read('out/report.html')).toMatch(
    /scale from 1.35 to 1.65.*<svg.*at its low value|at its low value.*<svg/s,
  );
  const last = space.read('out/runs.csv').trim().split('\n').at(-1).split(',');
  const words = last
    .at(-1)
    .match(/'[^']*'|\S+/g)
    .map((word) => word.replaceAll("'", ''));
  const { stdout } = await space.execute([...words.slice(1, -1), '--json']);
  expect(words).toContain('--resampled');
  expect(JSON.parse(stdout).settings[0].measures.talk.mean).toBe(Number(last.at(-3)));
});

test.each(['run m.ts', 'compare m.ts --set scale=1,2', 'optimise m.ts --set scale=1,2 --minimise y --budget 100'])(
  '%s says what its intervals leave out',
  async (line) => {
    const space = workspace({ 'calls.csv': DAYS, 'm.ts': dataModel('return { y: scale };') });
    expect((await space.execute(line)).stdout).toMatch(/leave out that the data may be only a sample/);
  },
);
