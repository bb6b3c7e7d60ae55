// People who look free, but are not: the work waits for a colleague, or they are on a break.
import { expect, test } from 'vitest';
import { staffFinding } from '../../src/discovery/finding.js';
import { modelFiles } from '../../src/discovery/model-files.js';
import { processBlocks, rolesIn } from '../../src/discovery/report.js';
import { workspace } from '../support/cli.js';
import { discovered, known, rowsOf, textOf } from '../support/discovery.js';
import { project } from '../support/project.js';
import { range } from '../support/statistics.js';

const found = (process, cases = 2000) => discovered(textOf(rowsOf(process, cases)));
const rulesOf = ({ assignments }) => Object.fromEntries([...assignments.values()].flatMap(({ rules }) => [...rules]));
const breaksOf = ({ teams }) => teams.flatMap(({ roles }) => roles.flatMap(({ breaks }) => breaks ?? []));
const delaysOf = ({ activities }) => activities.map(({ delay }) => Number(delay.toFixed(2)));

/** Three experts, each with a queue. `pick` says who gets a case, which first has a delay with this mean. */
function pushed(pick, delay = 0) {
  const own = range(3).map((nth) => [`expert ${nth}`, { count: 1, does: [`Assess ${nth}`] }]);
  function* steps({ sim, work, luck }) {
    yield* work('Register', 0.2);
    yield* sim.holdFor(2 * delay * luck.next());
    yield* work(`Assess ${pick(luck.next())}`, 1);
  }
  const roles = { desk: known('a busy line').roles.desk, ...Object.fromEntries(own) };
  return discovered(textOf(rowsOf({ roles, rate: 1.8, steps }, 2000).map((row) => row.with(1, row[1].split(' ')[0]))));
}

test('cases that wait for their own handler stay with that person, and the wait is no delay', async () => {
  const process = await found('own handler');
  expect(rulesOf(process)).toEqual({ Assess: { continuity: 0, balance: 0 }, Decide: { continuity: 1, balance: 0 } });
  // The customer takes 9.6 hours on average, with a standard error of 0.45.
  expect(delaysOf(process)).toEqual([0, 0, expect.closeTo(9.6, -0.5)]);
});

test('work that is handed out by chance, unevenly or in turn', async () => {
  const even = await pushed((luck) => Math.floor(3 * luck));
  expect([rulesOf(even), delaysOf(even)]).toEqual([{ Assess: { continuity: 0, balance: 0 } }, [0, 0]]);
  expect(modelFiles(even)['model.ts']).not.toMatch(/caseloads/);
  const [{ caseloads }] = (await pushed((luck) => Number(luck > 0.45) + Number(luck > 0.8))).assignments.values();
  expect([...caseloads.values()]).toEqual([[1.35, 1.05, 0.6].map((share) => expect.closeTo(share, 0.7))]);
  let turn = 0;
  expect(rulesOf(await pushed(() => turn++ % 3)).Assess).toEqual({ continuity: 0, balance: 0, inTurn: true });
});

test('two teams with a queue each get a balance between that of chance and that of one queue', async () => {
  const teams = range(2).map((nth) => [`team ${nth}`, { count: 3, does: [`Assess ${nth}`] }]);
  function* steps({ work, luck }) {
    yield* work('Register', 0.1);
    yield* work(`Assess ${Math.floor(2 * luck.next())}`, 1);
  }
  const rows = rowsOf(
    { roles: { desk: known('a busy line').roles.desk, ...Object.fromEntries(teams) }, rate: 4.8, steps },
    4000,
  );
  const process = await discovered(textOf(rows.map((row) => row.with(1, row[1].split(' ')[0]))));
  const space = workspace({ ...modelFiles(process), 'events.csv': 'case,activity,start,end\n' });
  const { settings } = await space.result('run model.ts --runs 8 --seed 1');
  expect(Math.abs(settings[0].measures['cycleTime.mean'].mean / process.cycleTime - 1)).toBeLessThan(0.1);
});

test('a queue that a delay hides is named as a doubt', async () => {
  expect(staffFinding(await pushed((luck) => Math.floor(3 * luck), 20)).at(-1)).toMatch(/only look free/);
  expect(staffFinding(await found('timers')).join(' ')).not.toMatch(/look free/);
});

test('an hour of lunch at any time near noon is a break, and no delay', async () => {
  const process = await found('lunch at');
  const [{ every, length }] = breaksOf(process);
  expect([length / (every + length), length]).toEqual([expect.closeTo(0.125, 1.2), expect.closeTo(1, 0.3)]);
  expect(delaysOf(process)).toEqual([0, 0, 0]);
});

test('people with queues of their own can have breaks too', async () => {
  const { roles, ...rest } = known('own handler');
  const process = await found({ ...rest, rate: 1.8, roles: { ...roles, handler: { ...roles.handler, lunch: 1 } } });
  const [{ every, length }] = breaksOf(process);
  expect([length / (every + length), delaysOf(process)[1]]).toEqual([expect.closeTo(0.125, 1.2), 0]);
  expect(rulesOf(process).Decide.continuity).toBe(1);
  expect(JSON.stringify(processBlocks(process, rolesIn(process)))).toMatch(
    /In assessStaff, work waits for the person who owns its case.* breaks or other duties take about 1\d% of the time/,
  );
});

test('work that runs on into a lunch break counts only up to it, if work pauses at night', async () => {
  const at = (day, hours) => new Date(Date.UTC(2031, 2, 3 + day) + hours * 3.6e6).toISOString().slice(0, 19);
  // Tasks take 45 minutes, and none begins from 12:00 to 13:00. One that runs past 17:00 is finished on the next morning.
  const rows = range(60).flatMap((day) => {
    const late = (day % 4) / 4 + 0.1;
    const starts = [9, 10, 11, 13, 14, 15, 16].map((hour) => hour + late);
    return starts.map((start) => [
      `${day} ${start}`,
      'See',
      `doctor ${day % 2}`,
      at(day, start),
      at(day, start + (start > 16.25 ? 16.75 : 0.75)),
    ]);
  });
  const [{ tasks }] = (await discovered(textOf(rows.filter(([id], nth) => !id.includes(' 11.') || nth % 3 > 0))))
    .activities;
  const beforeLunch = tasks.filter(({ start }) => start % 24 > 11.25 && start % 24 < 12);
  expect(beforeLunch.map(({ start, work }) => (start + work) % 24)).toEqual(
    beforeLunch.map(() => expect.closeTo(12, 3)),
  );
});

test('delays that arise only around noon pass at all the other working hours too', async () => {
  function* steps({ sim, work, luck }) {
    yield* work('Register', 0.05);
    if (sim.now % 24 > 12 && sim.now % 24 < 14) yield* sim.holdFor(luck.next() / 2);
    if (sim.now % 24 > 16.95 && luck.next() < 0.5) yield* sim.holdFor(open.addWorkingTime(sim.now, 0.1) - sim.now);
    yield* work('Assess', 0.2);
  }
  const { open, roles } = known('lunch at');
  const { during } = (
    await found({ open, rate: 3, steps, roles: { ...roles, expert: { ...roles.expert, lunch: 0 } } }, 4000)
  ).activities[1];
  expect(during.shifts).toEqual([{ day: 'Mon-Fri', from: 9, to: 17 }]);
});

test('work that waits for a courier comes in batches, and queues in the model as in the log', async () => {
  function* steps({ sim, work }) {
    yield* work('Register', 0.2);
    yield* sim.holdFor(Math.min(...[10.5, 14, 19].map((hour) => (hour + 24 - (sim.now % 24)) % 24)));
    yield* work('Assess', 1);
  }
  const { open, roles } = known('lunch at');
  const process = await found(
    { open, rate: 1.8, steps, roles: { ...roles, expert: { ...roles.expert, lunch: 0 } } },
    4000,
  );
  // The batch of the evening is first seen at the opening.
  expect(process.activities.map(({ batches }) => batches)).toEqual([null, [9, 10.5, 14]]);
  const files = modelFiles(process);
  expect(project({ 'model.ts': files['model.ts'] }).compile()).toBe('');
  const { settings } = await workspace({ ...files, 'events.csv': 'case,activity,start,end\n' }).result(
    'run model.ts --runs 8 --seed 1',
  );
  expect(Math.abs(settings[0].measures['cycleTime.mean'].mean / process.cycleTime - 1)).toBeLessThan(0.1);
});

test('work that is looked at only now and then has a delay, although it keeps its order', async () => {
  const { desk, expert } = known('a busy line').roles;
  function* steps({ sim, work, luck }) {
    yield* work('Register', 0.2);
    yield* sim.holdFor(sim.now % 3.7 < 1 ? 0 : 3.7 - 0.999 * (sim.now % 3.7));
    yield* work('Assess', 0.1 + luck.next() / 10);
  }
  const process = await found(
    {
      ...known('a busy line'),
      rate: 1,
      steps,
      roles: { desk, expert: { ...expert, count: 1, lunch: 1 } },
    },
    6000,
  );
  expect(breaksOf(process)).toEqual([]);
  expect(delaysOf(process)[1]).toBeGreaterThan(0.8);
});

test.each([
  'a busy line',
  'office hours',
  'timers',
  'every other Friday',
  'three shifts',
  'shared staff',
  'leave in turn',
  'wrap up',
])('there are no breaks, personal queues or batches in %s', async (name) => {
  const process = await found(name, 3000);
  expect([breaksOf(process), rulesOf(process), process.activities.filter(({ batches }) => batches)]).toEqual([
    [],
    {},
    [],
  ]);
});

test('a task that lies unfinished while its person is on leave is no long task', async () => {
  const rows = rowsOf('leave in turn', 2000);
  const own = rows.filter((row) => row[2] === 'expert 2');
  const nth = own.findIndex((row, place) => Date.parse(own[place + 1][3]) - Date.parse(row[4]) > 10 * 24 * 3.6e6);
  const stretched = rows.map((row) => (row === own[nth] ? row.with(4, own[nth + 1][3]) : row));
  const [before, after] = await Promise.all([rows, stretched].map((some) => discovered(textOf(some))));
  const longestIn = ({ activities }) =>
    Math.max(...activities.find(({ name }) => name === 'Assess').tasks.map(({ work }) => work));
  expect(longestIn(after)).toBe(longestIn(before));
  expect(modelFiles(after)['leave.csv'].split('\n').length).toBe(modelFiles(before)['leave.csv'].split('\n').length);
});

// The true figures come from long runs of the known processes. The limits are 10% and 25%.
test.each([
  ['own handler', 4, 33.82, 5.36],
  ['lunch at', 3, 8.23, 2.09],
  ['seniors who help', 3, 2.4, 0.47],
])(
  'in the process with the words "%s", one more person gains what it truly does',
  async (name, count, cycleTime, gain) => {
    const files = modelFiles(await found(name, 10_000));
    expect(project({ 'model.ts': files['model.ts'] }).compile()).toBe('');
    const space = workspace({ ...files, 'events.csv': 'case,activity,start,end\n' });
    const { settings } = await space.result(
      `compare model.ts --runs 8 --seed 1 --set assessStaff=${count},${count + 1}`,
    );
    const [now, more] = settings.map(({ measures }) => measures['cycleTime.mean'].mean);
    expect(Math.abs(now / cycleTime - 1)).toBeLessThan(0.1);
    expect(Math.abs((now - more) / gain - 1)).toBeLessThan(0.25);
  },
);
