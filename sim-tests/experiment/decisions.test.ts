import { mean, sampleStandardDeviation } from 'simple-statistics';
import { expect, test } from 'vitest';
import { compare, optimise, sweep } from '../../bench/in-process.js';
import { callCentre, SURFACES, surfaceModel, upTo } from '../../bench/known-problems.js';
import { Simulation } from '../../src/index.js';
import { tInterval } from '../../src/stats/intervals.js';
import { staysLevel, warmUpLength } from '../../src/stats/warm-up.js';
import { expectRate, range } from '../support/statistics.js';

const draw = (sim, name) => sim.random(name).normal({ mean: 0, sd: 1 }).sample();
const over = async (count, experiment) => (await Promise.all(range(count).map(experiment))).map(({ json }) => json);
const answerOf = ({ report }) => report.blocks.flatMap((block) => block.answer ?? []).join(' ');

/** Most of its noise is the same for all settings on one seed. */
const shifted = {
  parameters: { shift: 0, twin: 0 },
  scenarios: { today: {}, better: { shift: -1 }, again: {} },
  run: (sim, { shift, twin }) => ({ x: 50 + shift + 10 * draw(sim, 'shared') + draw(sim, `${shift} ${twin}`) }),
};

test('a difference has the t interval of the pairs, and tells apart what the figures alone cannot', async () => {
  const done = await compare(shifted, { runs: 30 });
  const [today, better, again] = done.json.settings;
  const x = (shift, run) => shifted.run(new Simulation({ seed: today.firstSeed + run }), { shift, twin: 0 }).x;
  const gaps = range(30).map((run) => x(-1, run) - x(0, run));
  const interval = tInterval(mean(gaps), sampleStandardDeviation(gaps), 30).map((end) => expect.closeTo(end, 9));
  expect([today.differences, better.differences.x]).toEqual([
    null,
    {
      mean: expect.closeTo(mean(gaps), 9),
      interval,
      real: true,
      pairs: 30,
      higher: gaps.filter((gap) => gap > 0).length / 30,
      lower: gaps.filter((gap) => gap < 0).length / 30,
    },
  ]);
  expect(better.measures.x.interval[1]).toBeGreaterThan(today.measures.x.mean);
  expect(again.differences.x).toEqual({ higher: 0, lower: 0, mean: 0, interval: [0, 0], real: false, pairs: 30 });
  expect(answerOf(done)).toMatch(/^Against today, these differences are real: x is lower with better \(−/);
});

test('a difference that never varies is called neither real nor noise until it has six pairs', async () => {
  const model = { parameters: { n: 1 }, run: (_sim, { n }) => ({ cost: 5 * n }) };
  const cell = async (runs) => (await compare(model, { set: { n: [1, 2] }, runs })).report.blocks[1].table.rows[1][2];
  expect([await cell(5), await cell(6)]).toEqual([
    '+5 (same in all 5 pairs) too few runs',
    '+5 (same in all 6 pairs) real',
  ]);
  expect(answerOf(await compare(model, { set: { n: [1, 2] }, runs: 5 }))).toMatch(/^There are too few pairs/);
});

test('with 10 equal scenarios, some difference is called real in at most 5% of comparisons', async () => {
  const results = await over(400, (seed) => compare(shifted, { seed, runs: 8, set: { twin: upTo(1, 10) } }));
  // Without the allowance, it is 28%.
  expectRate(
    results.filter(({ settings }) => settings.some(({ differences }) => differences?.x.real)).length,
    400,
    0.04,
  );
});

test('a run that failed or has no value leaves its pair out, and that is said', async () => {
  const model = {
    parameters: { risky: false },
    run(sim, { risky }) {
      const luck = sim.random('luck').next();
      if (risky && luck < 0.2) throw new Error(`jam ${luck}`);
      return { x: luck > 0.8 && !risky ? null : luck + Number(risky), up: risky || luck > 0.5 };
    },
  };
  const { settings, warnings } = (
    await compare(model, { set: { risky: [true, false] }, baseline: { risky: false }, runs: 100 })
  ).json;
  const [{ failed, differences }, base] = settings;
  const pairs = base.measures.x.count - failed;
  expect(differences).toMatchObject({
    x: { mean: expect.closeTo(1, 12), pairs },
    up: { pairs: 100 - failed, real: true },
  });
  expect(warnings).toContainEqual(
    expect.stringContaining(`"x" for risky true leaves out ${100 - pairs} of its 100 pairs`),
  );
});

test('runs are added until each setting is precise enough, or the cap is reached', async () => {
  // With a random sign, the allowance for luck can explain none of the noise.
  const noise = (sim) => draw(sim, 'x') * Math.sign(draw(sim, 'sign'));
  const model = { parameters: { sd: 1 }, run: (sim, { sd }) => ({ x: 10 + sd * noise(sim) }) };
  const done = await sweep(model, { set: { sd: [0, 0.1, 1, 9] }, precision: { x: '1%' }, maxRuns: 1000 });
  const { settings, warnings } = done.json;
  expect(settings.map(({ precision }) => precision.x.met)).toEqual([false, true, true, false]);
  expect(settings.map(({ runs }) => runs)).toEqual([
    1000,
    525,
    expect.toSatisfy((runs) => runs > 300 && runs < 600),
    1000,
  ]);
  expect(warnings).toEqual([
    expect.stringMatching(/sd 0 is not met.*never varied/),
    expect.stringMatching(/cap of 1,000 runs.*it has ±0.5/),
  ]);
  await expect(sweep(model, { precision: { y: 1 } })).rejects.toThrow(
    'the model has no measure "y" that is a number or a boolean; it has x',
  );
});

test('a rare event does not end the runs before it has often been seen', async () => {
  const model = { run: (sim) => ({ x: 5 + sim.random('x').next() + (sim.random('y').next() < 0.05 ? 100 : 0) }) };
  const results = await over(10, (seed) => sweep(model, { seed, precision: { x: 5 } }));
  expect(Math.min(...results.map(({ settings }) => settings[0].runs))).toBeGreaterThan(50 / 0.05);
});

test("in a comparison, the precision is the difference's", async () => {
  const [, better] = (await compare(shifted, { scenario: ['today', 'better'], precision: { x: '10%' } })).json.settings;
  const { mean: gap, interval } = better.differences.x;
  expect([better.precision.x.met, (interval[1] - gap) / -gap < 0.1, better.runs < 1500]).toEqual([true, true, true]);
});

test('MSER-5 finds the end of a transient, and none in a trend', () => {
  const noise = new Simulation({ seed: 1 }).random('x').normal({ mean: 0, sd: 1 });
  expect(warmUpLength(range(500).map((nth) => (nth < 60 ? 0 : 20) + noise.sample()))).toBe(60);
  expect(warmUpLength(range(500).map((nth) => nth / 20 + noise.sample()))).toBeNull();
  expect(warmUpLength(range(500).fill(3))).toBe(0);
  const shapes = [
    () => 5,
    (nth) => (nth > 450 ? 25 : 5),
    (nth) => Math.exp(nth / 50),
    (nth) => 250 - Math.abs(nth - 250),
  ];
  expect(
    shapes.map((shape) =>
      staysLevel(
        range(500).map((nth) => shape(nth) + noise.sample()),
        0,
        1,
      ),
    ),
  ).toEqual([true, false, false, false]);
});

test('14 agents are the fewest to answer 85% in time, and their figures come from fresh seeds', async () => {
  const seen = [];
  const model = {
    ...callCentre,
    run: (sim, parameters) => seen.push([parameters.agents, sim.seed]) && callCentre.run(sim, parameters),
  };
  const { json } = await optimise(model, { set: { agents: upTo(10, 30) }, minimise: 'agents', require: 'inTime>=85%' });
  expect(json).toMatchObject({
    verdict: 'clear',
    best: { setting: { agents: 14 } },
    rivals: [],
    runs: seen.length - 1,
  });
  const fresh = seen.filter(([, seed]) => seed >= json.best.firstSeed);
  expect([new Set(fresh.map(([agents]) => agents)), fresh.length - 1]).toEqual([new Set([14]), json.best.runs]);
  expect(Math.abs(json.best.measures.inTime.mean - 0.8884)).toBeLessThan(0.025); // Four standard errors.
});

test.each([
  ['bowl', { x: 37, y: 62 }],
  ['two valleys', { x: 81, y: 77 }],
])('the search finds the best of 10,000 settings: %s', async (name, setting) => {
  const { json } = await optimise(surfaceModel(SURFACES[name]), {
    set: { x: upTo(1, 100), y: upTo(1, 100) },
    minimise: 'cost',
  });
  expect(json).toMatchObject({ best: { setting }, searched: true, runs: expect.toSatisfy((runs) => runs < 4000) });
});

test('it says when nothing meets the requirements, when the budget is too small, and when settings tie', async () => {
  const set = { shift: upTo(0, 5) };
  const none = await optimise(shifted, { set, minimise: 'shift', require: 'x>=90' });
  expect([none.json.verdict, none.json.best, answerOf(none)]).toEqual([
    'infeasible',
    null,
    expect.stringMatching(/^No setting meets x >= 90/),
  ]);
  for (const budget of [10, 40, 300]) {
    const { json } = await optimise(shifted, { set: { twin: upTo(1, 8) }, maximise: 'x', budget });
    expect([json.verdict, json.runs <= budget, json.rivalCount > 0]).toEqual(['undecided', true, true]);
    expect(json.warnings[0]).toMatch(/too small/);
  }
  const { json } = await optimise(shifted, {
    set: { ...set, twin: [1, 2] },
    maximise: 'shift',
    require: ['shift<4', 'x>0'],
  });
  expect(json).toMatchObject({ verdict: 'tied', best: { setting: { shift: 3 } }, rivals: [{ setting: { shift: 3 } }] });
});

test('a setting whose runs fail does not win', async () => {
  const model = {
    parameters: { n: 1 },
    run: (sim, { n }) => ({ cost: n > 2 || sim.random('x').next() < 0.2 ? n : JSON.parse('') }),
  };
  const { json } = await optimise(model, { set: { n: upTo(1, 6) }, minimise: 'cost' });
  expect([json.best.setting.n, json.warnings[0]]).toEqual([3, expect.stringMatching(/^2 settings could not win/)]);
});

test.each([{ minimise: 'cost' }, { minimise: 'spares', require: 'lost<=0.01' }])(
  'a rare loss is not overlooked: %j',
  async (aim) => {
    const model = {
      parameters: { spares: 1 },
      run(sim, { spares }) {
        const lost = Number(sim.random('luck').next() < [0.06, 0.04, 0.001][spares - 1]);
        return { cost: spares + 200 * lost, lost };
      },
    };
    const results = await over(12, (seed) =>
      optimise(model, { ...aim, seed, set: { spares: [1, 2, 3] }, budget: 4000 }),
    );
    expect(results.map(({ best }) => best.setting.spares)).toEqual(range(12).fill(3));
  },
);

test('a search climbs to a narrow corner that meets the requirements, or blames the budget', async () => {
  const set = { shift: upTo(1, 500), twin: upTo(1, 90) };
  const corner = await optimise(shifted, { set, minimise: 'x', require: ['shift>=500', 'twin>=90'], budget: 200 });
  expect(corner.json.best.setting).toEqual({ shift: 500, twin: 90 });
  const short = await optimise(shifted, { set, minimise: 'shift', require: 'x>=549', budget: 40 });
  expect(short.json.verdict).toBe('undecided');
});
