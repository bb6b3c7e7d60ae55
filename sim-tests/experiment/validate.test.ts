import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { calibrate, validate } from '../../bench/in-process.js';
import { fileOf, KNOWN, logOf } from '../../bench/known-logs.js';
import { withFineStep } from '../../src/experiment/sweep-values.js';
import { valuesOf } from '../../src/experiment/text-values.js';
import { defineModel, Table } from '../../src/index.js';
import { repoFile, workspace } from '../support/cli.js';

const [desk, line, , claims] = Object.values(KNOWN);
const check = async (model, options = {}, log = logOf(model, 3)) =>
  (await validate(model, { log: await fileOf(log) }, { runs: 20, ...options })).json;
const figure = ({ figures }, name) => figures.find((one) => one.name === name);

test('the true model does not differ, and each fault is found in its own figure', async () => {
  expect((await check(desk)).verdict).toBe('undecided');
  for (const [set, name] of [
    [{ slow: 1.2 }, /^time from seen to left/],
    [{ lunch: 1 }, /^arrivals in the hour from 1[23]:00/],
    [{ swing: 0.02 }, /^spread/],
  ]) {
    const { verdict, figures } = await check(desk, { set });
    expect(verdict).toBe('differs');
    expect(figures.filter((one) => one.verdict === 'differs').map((one) => one.name)).toContainEqual(
      expect.stringMatching(name),
    );
  }
});

test('a log of events gives the cycle time, the activities and the paths, in any letter case', async () => {
  const result = await check(claims, { set: { slow: 1.3 } }, logOf(claims, 3).replaceAll('Assess', 'ASSESS'));
  // Four weeks have about 2,500 cases, so these means are known to within 3%.
  expect(figure(result, 'ASSESS, mean duration').observed / 15).toBeCloseTo(1, 1);
  expect(figure(result, 'ASSESS, mean duration').verdict).toBe('differs');
  expect(figure(result, 'ASSESS, count for each case').verdict).toBe('agrees');
  expect(figure(result, 'share of path 1').simulated).toBeCloseTo(0.56, 1);
  expect(figure(result, 'cycle time, mean').verdict).toBe('differs');
});

/** On weekdays, one comes at ten past each hour and stays for five hours. The first `spoilt` days have twice as many. */
const steady = (days, spoilt, more = {}) =>
  defineModel({
    unit: 'hours',
    data: { log: './log.csv' },
    observed: { visits: { data: 'log', times: { came: 'In', left: 'Out' } } },
    ...more,
    run(sim, _parameters, { log }) {
      const visits = new Table(sim, { name: 'visits' });
      more.title && expect(log.rows.length).toBe(Number(more.title));
      const hours = Array.from({ length: 24 * days }, (_, hour) => hour + 1 / 6).filter((hour) => hour % 168 < 120);
      sim.arrivalsAt([...hours, ...hours.slice(0, 24 * spoilt)], function* () {
        const came = sim.now;
        yield* sim.holdFor(5);
        visits.add({ came, left: sim.now });
      });
      if (spoilt > 0) sim.schedule(24 * spoilt + 6, () => sim.resetStatistics());
      sim.run({ until: 24 * days });
      return {};
    },
  });
const stamp = (hour) => new Date(Date.UTC(2031, 2, 3, hour, 10)).toISOString().slice(0, 16);
const fromThursday = Array.from({ length: 24 * 28 }, (_, hour) => hour + 72).filter((hour) => hour % 168 < 120);
const STEADY = ['In,Out', ...fromThursday.map((hour) => `${stamp(hour)},${stamp(hour + 5)}`)].join('\n');

test.each([
  [10, 0],
  [17, 2],
  [60, 0],
])('weekdays meet, the warm-up is left out, and the ends are cut alike: %d days, %d spoilt', async (days, spoilt) => {
  const { verdict, figures } = await check(steady(days, spoilt), {}, STEADY);
  expect(figures.length).toBeGreaterThan(50);
  expect(figures.filter(({ observed, simulated }) => Math.abs(observed - simulated) > 1e-9)).toEqual([]);
  expect(verdict).toBe('agrees');
});

test('with a split, the model sees only the earlier rows', async () => {
  const { failed, verdict } = await check(steady(20, 0, { title: String(24 * 12) }), { split: '2031-03-24' }, STEADY);
  expect([failed, verdict]).toEqual([0, 'agrees']);
  await expect(check(desk, { split: '2040-01-01' })).rejects.toThrow(/leaves no rows on one side/);
  await expect(check(desk, { split: '80' })).rejects.toThrow(/such as 80%/);
});

test('a slip in observed names its cause', async () => {
  const pair = async (observed) => check(defineModel({ ...desk, observed }), {}, logOf(desk, 3));
  await expect(pair(undefined)).rejects.toThrow(/names no log/);
  await expect(pair({ trips: desk.observed.visits })).rejects.toThrow(/has no new Table\(sim, { name: "trips" }\)/);
  await expect(pair({ visits: { data: 'log', times: { in: 'came' } } })).rejects.toThrow(
    /no column "in"; it has "came"/,
  );
  await expect(pair({ visits: { data: 'log', times: { came: 'In' } } })).rejects.toThrow(/no column "In"/);
  await expect(pair({ visits: { data: 'logs', times: { came: 'came' } } })).rejects.toThrow(/logs/);
});

test('the command exits with 1 if they differ, and gives the same on any workers and after a resume', async () => {
  const space = workspace({
    'ward.ts': repoFile('examples/ward.ts'),
    'ward-log.csv': repoFile('examples/ward-log.csv'),
  });
  const run = (more) => space.execute(`validate ward.ts --set demand=1.5 --seed 1 --json ${more}`.split(' '));
  await run('--runs 10 --workers 1 --out check');
  const [resumed, whole] = [await run('--runs 20 --workers 1 --out check'), await run('--runs 20 --workers 2')];
  expect([resumed.status, JSON.parse(resumed.stdout).verdict]).toEqual([1, 'differs']);
  expect(resumed.stdout).toBe(whole.stdout);
  expect(readFileSync(space.path('check/report.html'), 'utf8')).toContain('Arrivals by the hour of the day');
});

const steps = Array.from({ length: 91 }, (_, nth) => (10 + nth) / 10);
const sums = defineModel({
  parameters: { a: 1, b: 1 },
  run(sim, { a, b }) {
    const noise = sim.random('noise').normal({ mean: 0, sd: 0.1 });
    return { first: a + noise.sample(), both: a + b + noise.sample() };
  },
});
const find = async (set, match) => (await calibrate(sums, {}, { set, match, budget: 400 })).json;

test('calibrate gives the values that one run cannot rule out', async () => {
  const { verdict, best, plausible } = await find({ a: steps }, { first: 4 });
  expect([verdict, best.setting]).toEqual(['matched', { a: 4, b: 1 }]);
  // The exact interval is 4 ± 1.96 × 0.1, and 400 runs find its ends to within 0.05.
  expect(plausible.a[0]).toBeCloseTo(3.8, 1);
  expect(plausible.a[1]).toBeCloseTo(4.2, 1);
});

test('calibrate says when inputs cannot be told apart, and when nothing matches', async () => {
  expect((await find({ a: steps, b: steps }, { both: 9 })).confounded).toEqual(['a', 'b']);
  expect(await find({ a: steps, b: steps }, { both: 9, first: 3 })).toMatchObject({
    verdict: 'matched',
    confounded: [],
  });
  expect(await find({ a: steps }, { first: 12 })).toMatchObject({ verdict: 'no match', plausible: {} });
  expect((await find({ a: steps }, { first: 4, both: 7 })).verdict).toBe('no match');
  await expect(find({ a: steps }, { frist: 4 })).rejects.toThrow(/frist/);
});

test.each([
  ['0.5..2', 1, 151, [0.5, 0.51, 2]],
  ['1..2.0', 1, 101, [1, 1.01, 2]],
  ['1..3', 1.5, 201, [1, 1.01, 3]],
  ['2%..9%', 0, 701, [0.02, 0.0201, 0.09]],
  ['0.125..2', 1, 189, [0.125, expect.closeTo(0.135, 3), 2]],
  ['1..3', 2, 3, [1, 2, 3]],
  ['0.5..2:0.5', 1, 4, [0.5, 1, 2]],
])('calibrate searches %s, for a default of %d, in %d steps', (range, usual, count, values) => {
  const all = valuesOf('pace', withFineStep(range, usual), usual);
  expect([all.length, [all[0], all[1], all.at(-1)]]).toEqual([count, values]);
});

test('each item of a list gets fine steps by itself', () => {
  expect(withFineStep('[0.5..2,1..3,2]', [1, 1, 2])).toBe('[0.5..2:1e-2,1..3,2]');
});

test('the calibrate command finds a fraction that lies between the whole steps of its range', async () => {
  const model = `export default { parameters: { pace: 1 }, run: (sim, { pace }) => ({ time: (10 + sim.random('noise').next() / 10) / pace }) };`;
  const { verdict, best } = await workspace({ 'm.js': model }).result(
    'calibrate m.js --set pace=0.5..2 --match time=8.375 --seed 1',
  );
  expect([verdict, best.setting]).toEqual(['matched', { pace: 1.2 }]);
});

test('calibrate finds the patience behind a log', async () => {
  const log = await fileOf(logOf(line, 1, { patience: 7, days: 7 }));
  const { json } = await calibrate(
    line,
    { log },
    { set: { patience: steps.map((step) => 3 * step), days: 7 }, budget: 200 },
  );
  expect(json.plausible.patience[0]).toBeLessThan(7);
  expect(json.plausible.patience[1]).toBeGreaterThan(7);
  expect(json.plausible.patience[1]).toBeLessThan(12);
});
