// How people work: in what order, how fast, and with what gaps.
import { mean, sampleStandardDeviation } from 'simple-statistics';
import { expect, test } from 'vitest';
import { modelFiles } from '../../src/discovery/model-files.js';
import { Pool, Simulation } from '../../src/index.js';
import { workspace } from '../support/cli.js';
import { discovered, known, rowsOf, textOf } from '../support/discovery.js';
import { project } from '../support/project.js';

const SHARED = known('one team for two steps');
const ALL_THREE = { roles: { expert: { count: 3, does: ['Register', 'Assess', 'File'] } }, rate: 1.6 };
const found = (process, cases = 2000) => discovered(textOf(rowsOf(process, cases)));
const spreadOf = (values) => sampleStandardDeviation(values) / mean(values);
const worksOf = (process, activity) =>
  modelFiles(process)
    ['observations.csv'].split(/\r?\n/)
    .filter((line) => line.startsWith(`${activity},`))
    .map((line) => Number(line.split(',').at(-1)));

test.each([
  ['first come, first served', { priority: undefined }, null],
  ['first come, first served, with the first step', { ...ALL_THREE, priority: undefined }, null],
  ['in no order', { priority: (id, _, time) => (id * time * 1e6) % 1 }, null],
  ['by activity', {}, { Assess: 0, File: 1 }],
  ['oldest first', { priority: (id) => id }, 'oldest'],
  ['oldest first, with the first step', { ...ALL_THREE, priority: (id) => id }, { Register: 3, Assess: 0, File: 0 }],
  ['shortest first', { priority: (_, __, time) => time }, 'shortest'],
])('a queue that is served %s', async (_, changes, expected) => {
  const order = [...(await found({ ...SHARED, ...changes })).orders.values()].at(-1)?.rule ?? null;
  expect(order instanceof Map ? Object.fromEntries(order) : order).toEqual(expected);
});

test.each([
  ['goes first', (_, activity) => Number(activity === 'Assess'), { Assess: 1, File: 0 }],
  ['waits its turn', undefined, null],
  ['is of an urgent case', (id) => Number(id % 3 > 0), null],
])('a step that always has a delay, and then %s', async (_, priority, expected) => {
  function* steps({ sim, work, luck }) {
    yield* work('Register', 0.2);
    yield* work('Assess', 1);
    yield* sim.holdFor(0.2 + luck.next());
    yield* work('File', 0.3);
  }
  const order = [...(await found({ ...SHARED, priority, steps }, 4000)).orders.values()].at(-1)?.rule ?? null;
  expect(order instanceof Map ? Object.fromEntries(order) : order).toEqual(expected);
});

test('where people carry on with their case, its later steps do not wait in the model', async () => {
  const process = await found({ ...SHARED, ...ALL_THREE, priority: (id) => id, wrapUp: 1e-9 });
  const space = workspace({ ...modelFiles(process), 'events.csv': 'case,activity,start,end\n' });
  const { settings } = await space.result('run model.ts --runs 4 --seed 1');
  // The three steps take 1.5 hours. With first come, first served, a case takes about 2.6.
  expect(settings[0].measures['cycleTime.mean'].mean).toBeCloseTo(1.5, 1);
});

test('a gap after each task is a wrap-up, and one before it a set-up', async () => {
  const gapsOf = async (name, changes) => {
    const { setUp, wrapUp, delay } = (await found({ ...known(name), ...changes })).activities[1];
    return [setUp, wrapUp, delay];
  };
  expect(await gapsOf('wrap up')).toEqual([0, 0.15, 0].map((hours) => expect.closeTo(hours, 1)));
  expect(await gapsOf('leave in turn', { rate: 2.4, wrapUp: 0.1 })).toEqual(
    [0, 0.1, 0].map((hours) => expect.closeTo(hours, 1)),
  );
  expect(await gapsOf('a short gap')).toEqual([expect.closeTo(0.03, 2), 0, expect.closeTo(0, 1)]);
});

// Each person's work has a spread of 0.6. With all three pooled, it is 0.77.
test('quick and slow people do not make the work look more variable', async () => {
  expect(spreadOf(worksOf(await found(known('quick and slow'), 4000), 'Assess'))).toBeCloseTo(0.6, 1);
});

test('the observations of a large log keep the spread of its work, with one very long task', async () => {
  const rows = rowsOf({ ...known('a busy line'), rate: 0.5 }, 10_000).filter((row) => row[1] === 'Assess');
  const later = new Date(Date.parse(`${rows[5][3]}Z`) + 60 * 3.6e6).toISOString().slice(0, 19);
  const process = await discovered(textOf(rows.with(5, rows[5].with(4, later))));
  // The log's spread is 0.84. Keeping that task among 2,000 would give 1.4.
  expect(spreadOf(worksOf(process, 'Assess'))).toBeLessThan(0.9);
  expect(mean(worksOf(process, 'Assess'))).toBeCloseTo(process.activities[0].work, 2);
});

test('a model with an order and a wrap-up compiles, and has the loads of its log', async () => {
  const process = await found({ ...SHARED, rate: 1.55, wrapUp: 0.1 });
  const files = modelFiles(process);
  expect(files['model.ts']).toMatch(/wrapUp: 0\.\d+, order: 1/);
  expect(project({ 'model.ts': files['model.ts'] }).compile()).toBe('');
  const space = workspace({ ...files, 'events.csv': 'case,activity,start,end\n' });
  const { settings } = await space.result('run model.ts --runs 4 --seed 1');
  // 1.55 cases an hour need 1.3 hours of work and 0.2 of wrap-up, from three people. Without that, it is 0.67.
  expect(settings[0].measures['load.Assess staff'].mean).toBeCloseTo(0.775, 1);
});

test('a process goes on while its member wraps up, and the queue waits', () => {
  const sim = new Simulation();
  const [staff, spans] = [new Pool(sim, { members: [{}] }), []];
  for (const _ of [1, 2])
    sim.spawn(function* () {
      spans.push([(yield* staff.timedUse(3, { wrapUp: 1 })).start, sim.now]);
    });
  expect(sim.run().time).toBe(8);
  expect(spans).toEqual([
    [0, 3],
    [4, 7],
  ]);
  expect(staff.statistics()).toMatchObject({ utilisation: 0.75, down: 0.25 });
});

test('cases that come in fives still do, although only two can begin at once', async () => {
  const draws = new Simulation({ seed: 1 }).random('groups');
  const stamp = (seconds) => new Date(Date.UTC(2031, 2, 3) + 1000 * seconds).toISOString().slice(0, 19);
  const free = [0, 0];
  let came = 0;
  const rows = Array.from({ length: 2000 }, (_, nth) => {
    if (nth % 5 === 0) came += Math.ceil(draws.exponential({ mean: 7200 }).sample());
    const person = Number(free[1] < free[0]);
    const start = Math.max(came, free[person]);
    free[person] = start + 300 + Math.floor(900 * draws.next());
    return [`${nth}`, 'Open', `clerk ${person}`, stamp(start), stamp(free[person])];
  });
  const { times } = (await discovered(textOf(rows))).demand;
  // Without the cases that queued, a group would have about 1.2.
  expect(times.length / new Set(times).size).toBeCloseTo(5, 1);
});
