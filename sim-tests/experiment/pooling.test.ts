import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { mean, quantile, sampleStandardDeviation, sum } from 'simple-statistics';
import { expect, test } from 'vitest';
import { compare, optimise, sweep } from '../../bench/in-process.js';
import { quietAndBusyDays } from '../../bench/known-problems.js';
import { Resource, ratio, Simulation, Tally, Timetable } from '../../src/index.js';
import { tReach } from '../../src/stats/intervals.js';
import { modelSource, ROOT, workspace } from '../support/cli.js';
import { expectRate, range } from '../support/statistics.js';

/** A model that tallies what `draw` gives for each run. */
const tallying = (draw) => ({
  parameters: { shift: 0 },
  run(sim, { shift }) {
    const x = new Tally(sim);
    for (const value of draw(sim.random('x'))) x.add(value + shift);
    return { x, again: { deep: x.statistics() }, plain: x.statistics().mean };
  },
});
const runsOf = (draw, { firstSeed, runs }) =>
  range(runs).map((run) => draw(new Simulation({ seed: firstSeed + run }).random('x')));
const sized = (size, value) => (stream) => {
  const busy = stream.next() < 0.3;
  return range(busy ? size : size / 5).map(() => value(stream, busy));
};
const waits = sized(50, (stream, busy) => Math.max(0, (busy ? 9 : 2) * stream.next() - 0.5));
const half = ({ interval }) => (interval[1] - interval[0]) / 2;

test.each([
  ['waits', waits, 0.04],
  ['waits, over 1,000 in a run', sized(1500, (stream, busy) => (busy ? 9 : 2) * stream.next()), 0.04],
  ['values on both sides of 0', sized(50, (stream, busy) => (busy ? -9 : 20) * stream.next()), 0.08],
  ['fill weights', sized(50, (stream, busy) => 500 + (busy ? 1 : 0.1) * stream.next()), 0.01],
  ['fill weights, over 1,000 in a run', sized(1500, (stream, busy) => 500 + (busy ? 1 : 0.1) * stream.next()), 0.01],
  ['whole numbers', sized(50, (stream, busy) => Math.floor((busy ? 9 : 2) * stream.next())), 1e-9],
])('a tally of %s is pooled over all its observations', async (_, draw, tolerance) => {
  const [setting] = (await sweep(tallying(draw), { runs: 70 })).json.settings;
  const [{ measures }, runs] = [setting, runsOf(draw, setting)];
  expect(measures['x.mean']).toMatchObject({
    mean: expect.closeTo(mean(runs.flat()), 9),
    over: 'observations',
    count: 70,
  });
  for (const [name, p] of Object.entries({ median: 0.5, p95: 0.95 })) {
    expect(Math.abs(measures[`x.${name}`].mean - quantile(runs.flat(), p))).toBeLessThan(tolerance);
    expect(measures[`again.deep.${name}`]).toEqual(measures[`x.${name}`]);
  }
  expect(measures.plain).toMatchObject({ mean: expect.closeTo(mean(runs.map(mean)), 9), over: 'runs' });
  expect(measures['x.count']).toMatchObject({ mean: runs.flat().length / 70, over: 'runs' });
});

test("a single run's figures are its own", async () => {
  const [setting] = (await sweep(tallying(waits), { runs: 1 })).json.settings;
  const [own] = runsOf(waits, setting);
  expect(setting.measures['x.p95']).toMatchObject({ mean: quantile(own, 0.95), interval: null });
});

test('a ratio is the sum of the tops over the sum of the bottoms, with the interval of the ratio estimator', async () => {
  const parts = (stream) => [stream.next(), 1 + 9 * stream.next()];
  const model = { run: (sim) => ({ share: ratio(...parts(sim.random('x'))) }) };
  const [setting] = (await sweep(model, {})).json.settings;
  const runs = runsOf(parts, setting);
  const [top, bottom] = [0, 1].map((side) => sum(runs.map((run) => run[side])));
  const error = (sampleStandardDeviation(runs.map(([a, b]) => a - (top / bottom) * b)) * Math.sqrt(200)) / bottom;
  expect(setting.measures.share).toMatchObject({ mean: expect.closeTo(top / bottom, 12), over: 'totals' });
  expect(half(setting.measures.share)).toBeCloseTo(tReach(199) * error, 12);
});

test('the intervals take runs as the unit, however many observations each has', async () => {
  const { model, truths } = quietAndBusyDays;
  const results = await Promise.all(range(100).map((seed) => sweep(model, { seed, runs: 60 })));
  for (const [name, truth] of Object.entries(truths(1))) {
    const missed = results.filter(
      ({ json }) => Math.abs(json.settings[0].measures[name].mean - truth) > half(json.settings[0].measures[name]),
    );
    // With callers as the unit, the mean's interval would miss about 55 times in 100.
    expectRate(missed.length, 100, 0.06);
  }
});

test('a run without observations is no loss, and a plain number among ratios is named', async () => {
  const model = {
    run(sim) {
      const [came, none] = [sim.seed % 4, new Tally(sim)];
      return { share: ratio(came > 1 ? 1 : 0, came), muddled: came > 0 ? ratio(1, came) : 0, none };
    },
  };
  const { settings, warnings } = (await sweep(model, { runs: 8 })).json;
  expect(settings[0].measures).toMatchObject({
    share: { mean: 2 / 6, count: 8 },
    muddled: { mean: expect.closeTo(11 / 24, 12), over: 'runs' },
    'none.p95': { mean: null, count: 0 },
  });
  expect(warnings).toEqual([expect.stringMatching(/^"muddled" is a plain number in some runs/)]);
  expect(() => ratio(1, Number.NaN)).toThrow('ratio: the bottom must be a finite number');
});

test('a difference is that of the pooled figures, paired run by run', async () => {
  const { settings } = (await compare(tallying(waits), { set: { shift: [0, 0.25] } })).json;
  const [base, { measures, differences }] = settings;
  for (const name of ['x.mean', 'x.median', 'x.p95']) {
    expect(differences[name]).toMatchObject({ real: true, pairs: 200 });
    expect(differences[name].mean).toBeCloseTo(measures[name].mean - base.measures[name].mean, 12);
    expect(Math.abs(differences[name].mean - 0.25)).toBeLessThanOrEqual(half(differences[name]) + 1e-12);
  }
  const twins = await compare({ ...tallying(waits), parameters: { shift: 0, idle: 0 } }, { set: { idle: [0, 1] } });
  expect(twins.json.settings[1].differences['x.p95']).toEqual({
    higher: 0,
    lower: 0,
    mean: 0,
    interval: [0, 0],
    real: false,
    pairs: 200,
  });
});

test.each([
  // Of the callers, 50.1% are in time at scale 1 and 61.6% at 0.7. The mean of the days' shares is 72.3% at scale 1.
  [{ maximise: 'scale', require: 'inTime>=60%' }, 0.7],
  [{ maximise: 'scale', require: 'wait.p95<=6.5' }, 0.4],
  [{ minimise: 'wait.p95' }, 0.4],
  [{ maximise: 'inTime' }, 0.4],
])('optimise judges by the pooled figure: %j', async (aim, scale) => {
  const { json } = await optimise(quietAndBusyDays.model, { ...aim, set: { scale: [0.4, 0.7, 1] }, budget: 3000 });
  expect(json).toMatchObject({ verdict: 'clear', best: { setting: { scale } } });
});

test('optimise does not give up on a setting whose tally is mostly empty', async () => {
  const model = {
    parameters: { often: false },
    run(sim, { often }) {
      const [repair, luck] = [new Tally(sim), sim.random('luck')];
      if (luck.next() < (often ? 0.9 : 0.03)) repair.add((often ? 10 : 1) + luck.next());
      return { repair };
    },
  };
  const aim = { set: { often: [true, false] }, minimise: 'repair.mean', budget: 3000 };
  const results = await Promise.all(range(6).map((seed) => optimise(model, { ...aim, seed })));
  expect(results.map(({ json }) => json.best.setting.often)).toEqual(range(6).fill(false));
});

test('a figure that few runs showed says so, and rounding does not pass for equality', async () => {
  const rare = { run: (sim) => ({ saved: sim.seed % 100 === 0 ? ratio(1, 1) : ratio(0, 0) }) };
  expect((await sweep(rare, {})).report.blocks[1].table.rows[0][1]).toBe('1 (same in all 2 runs) [2 of 200 runs]');
  const weights = (stream) => [-999, ...range(30).map(() => 999 + stream.next() / 4)];
  const { settings } = (await compare(tallying(weights), { set: { shift: [0, 0.5] } })).json;
  expect(settings[1].differences['x.median'].interval[1]).toBeGreaterThan(0.5);
});

test('a precision is that of the pooled figure', async () => {
  const precision = { 'wait.p95': '3%', inTime: 0.01 };
  const [{ measures, precision: reached, runs }] = (await sweep(quietAndBusyDays.model, { precision })).json.settings;
  expect(reached['wait.p95']).toMatchObject({ met: true, halfWidth: half(measures['wait.p95']) });
  expect([reached.inTime.met, half(measures.inTime) <= 0.01, runs > 200]).toEqual([true, true, true]);
});

test('the desk that stays open has the least wait', async () => {
  const model = {
    parameters: { closesAt: 480 },
    run(sim, { closesAt }) {
      const desk = new Resource(sim, {
        capacity: new Timetable([
          [0, 2],
          [closesAt, 0],
        ]),
      });
      sim.arrivals(sim.random('gaps').exponential({ mean: 2.2 }), function* () {
        yield* desk.use(4);
      });
      sim.run({ until: 480 });
      return { wait: desk.statistics().wait.mean };
    },
  };
  const { json } = await optimise(model, { set: { closesAt: [60, 120, 240, 480] }, minimise: 'wait', budget: 600 });
  expect(json).toMatchObject({ verdict: 'clear', best: { setting: { closesAt: 480 } } });
});

test('the output and the files say what each figure is over, and a resume gives the same bytes', async () => {
  const body = `const x = new Tally(sim); const n = 1 + (sim.seed % 7);
for (let nth = 0; nth < n; nth++) x.add(n * sim.random('x').next());
return { x, share: ratio(1, n), n };`;
  const space = workspace({ 'm.ts': modelSource(body) });
  const { stdout } = await space.execute('run m.ts --seed 1 --workers 1 --out out');
  expect(stdout.replaceAll('\n', ' ')).toMatch(
    /observations of all the runs: x.mean, x.median and x.p95\. Pooled as a ratio.*: share\. Each other figure is a mean over runs/,
  );
  expect(space.read('out/summary.csv')).toMatch(
    /,x.meanOver,x.medianOver,x.p95Over,shareOver,replay\n.*,observations,totals,/,
  );
  expect(space.read('out/runs.csv')).toMatch(/,share,n,shareTop,shareBottom,error,replay\n.*,(\d),1,\1,,/);
  const [whole, journal] = ['summary.json', 'journal.jsonl'].map((name) => space.read(`out/${name}`));
  space.write('out/journal.jsonl', journal.slice(0, journal.length / 2));
  expect((await space.execute('run m.ts --workers 2 --out out')).stderr).toMatch(/Resuming/);
  expect(space.read('out/summary.json')).toBe(whole);
});

test('a checkpoint from before pooling opens whole, and its runs are made again if it needs more', async () => {
  const space = workspace();
  cpSync(join(ROOT, 'sim-tests/samples/tally-checkpoint-v2'), space.dir, { recursive: true });
  const saved = space.read('out/journal.jsonl');
  const result = await space.result('run days.ts --set scale=1,2 --out out');
  const fresh = await space.result(`run days.ts --set scale=1,2 --runs 6 --seed ${result.seed}`);
  expect([result.settings, result.settings[0].measures['wait.p95'].over]).toEqual([fresh.settings, 'observations']);
  expect([result.warnings, space.read('out/superseded-1/journal.jsonl')]).toEqual([
    [expect.stringMatching(/made again/)],
    saved,
  ]);
  expect((await space.result('run days.ts --set scale=1,2 --runs 8 --out out')).warnings).toEqual([]);

  cpSync(join(ROOT, 'sim-tests/samples/tally-checkpoint-v2/out'), space.path('whole'), { recursive: true });
  space.write('whole/experiment.json', space.read('whole/experiment.json').replace('"runs":6', '"runs":3'));
  const opened = await space.result('run days.ts --set scale=1,2 --out whole');
  expect([opened.settings[0].measures['wait.p95'].over, opened.warnings, space.read('whole/journal.jsonl')]).toEqual([
    'runs',
    [expect.stringMatching(/begun before tallies were pooled/)],
    saved,
  ]);
});

test("a tally's periods are pooled over the runs, written and charted", async () => {
  const body = `const waits = new Tally(sim, { name: 'waits', every: 1, repeat: 3 });
for (const value of sim.seed % 2 ? [1, 1, 1] : [5]) waits.add(value, 4);
return { waits };`;
  const space = workspace({ 'm.ts': modelSource(body) });
  const { settings, warmUps } = await space.result('run m.ts --runs 10 --seed 1 --out out');
  const { mean, interval } = settings[0].measures['waits.mean'];
  expect([mean, warmUps]).toEqual([2, undefined]);
  expect(space.read('out/series-waits.csv')).toBe(`time,runs,mean,low,high\n0,0,,,\n1,10,2,${interval}\n2,0,,,\n`);
  expect(space.read('out/report.html')).toContain('waits: the mean by period');
});
