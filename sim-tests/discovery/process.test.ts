import { expect, test } from 'vitest';
import { distances } from '../../bench/log-distances.js';
import { modelSource } from '../../src/discovery/model-source.js';
import { rolesIn } from '../../src/discovery/report.js';
import { discovered, known, rowsOf, textOf } from '../support/discovery.js';

const activity = ({ activities }, name) => activities.find((one) => one.name === name);
const expectWithin = (share, value, truth) => expect(Math.abs(value / truth - 1)).toBeLessThan(share);

test.each(['a busy line', 'shared staff', 'two calendars', 'permits'])('the roles of "%s" are right', async (words) => {
  const roles = rolesIn(await discovered(textOf(rowsOf(words, 600))));
  const brief = (count, activities) => `${count} ${activities.toSorted()}`;
  expect(roles.map(({ count, activities }) => brief(count, activities)).sort()).toEqual(
    Object.values(known(words).roles)
      .map(({ count, does }) => brief(count, does))
      .sort(),
  );
});

// The means of 1,000 cases have standard errors of about 2%, and these tests allow 10%.
test.each([19, 16])('work is timed in working hours, with timestamps of %i characters', async (length) => {
  const rows = rowsOf('two calendars', 1000).map((row) => row.map((cell) => cell.slice(0, length)));
  const process = await discovered(textOf(rows));
  expect(rolesIn(process).map(({ hours }) => hours)).toEqual([
    'Mon-Sat 07:00-19:00',
    'Mon-Fri 08:00-12:00; Mon-Fri 13:00-17:00',
  ]);
  expectWithin(0.1, activity(process, 'Repair').work, 0.6);
  expect(process.activities.map(({ delay }) => delay)).toEqual([0, 0, 0]);
});

test('a task that spans a night from the stroke of closing, or until that of opening, is no long task', async () => {
  const rows = rowsOf('office hours', 300);
  rows.push(['X', 'Register', 'desk 1', '2031-03-05T17:00:00', '2031-03-06T09:10:00']);
  rows.push(['Y', 'Register', 'desk 2', '2031-03-05T16:50:00', '2031-03-06T09:00:00']);
  const { tasks } = activity(await discovered(textOf(rows)), 'Register');
  expect(Math.max(...tasks.map(({ work }) => work))).toBeLessThan(2);
});

test('delays are told from the queue that follows them', async () => {
  const process = await discovered(textOf(rowsOf('timers', 3000)));
  // Taking the whole wait for a delay would give 5.7, and this allows 15%.
  expectWithin(0.15, activity(process, 'Decide').delay, 4);
  expect(activity(process, 'Pay').delay).toBeCloseTo(2, 1);
  expect(process.timeSpent.queue.value).toBeGreaterThan(0.08);
});

test('a short gap between tasks is no delay', async () => {
  const { delay, setUp } = activity(await discovered(textOf(rowsOf('short gap', 1000))), 'Pack');
  expect(delay).toBeLessThan(0.03);
  expectWithin(0.1, setUp, 0.03);
});

test('branches and loops are found', async () => {
  const routes = (await discovered(textOf(rowsOf('permits', 1000)))).routing.routes(10);
  const branches = routes.filter(({ split }) => split).flatMap(({ next }) => Object.keys(next));
  expect(branches.sort()).toEqual(['Check plans', 'Visit site']);
  // The standard error is 0.011.
  expect(routes.find(({ after }) => after === 'Decide').next['Ask for changes']).toBeCloseTo(0.2, 1);
});

test('cases that the ends of a log cut off or drop do not make it look quicker, or quieter', async () => {
  const [all, from, to] = [rowsOf('permits', 700), '2031-04-07', '2031-06-14'];
  const late = new Set(all.filter((row) => row[4] >= to).map(([id]) => id));
  const truth = new Map((await discovered(textOf(all))).log.traces.map((trace) => [trace[0].start, trace.length]));
  for (const rows of [all.filter((row) => row[3] >= from && row[4] < to), all.filter(([id]) => !late.has(id))]) {
    const { whole, demand } = await discovered(textOf(rows));
    const cut = whole.traces.filter((trace) => truth.get(trace[0].start) !== trace.length);
    expect(cut.length).toBeLessThan(0.01 * whole.traces.length);
    expect(whole.to - whole.until).toBeGreaterThan(168);
    expectWithin(0.12, (168 * demand.times.length) / (demand.times.at(-1) - demand.times[0]), 36);
  }
});

test('a few very slow cases that the end of a log drops do not make it look quicker', async () => {
  let count = 0;
  function* steps({ sim, work }) {
    yield* work('Register', 0.2);
    if (++count % 150 === 0) yield* sim.holdFor(600);
    yield* work('Assess', 1);
  }
  const all = rowsOf({ ...known('a busy line'), rate: 2, steps }, 3000);
  const late = new Set(all.filter((row) => row[4] >= '2031-05-04').map(([id]) => id));
  const [whole, cut] = await Promise.all(
    [all, all.filter(([id]) => !late.has(id))].map((rows) => discovered(textOf(rows))),
  );
  // The slow cases are 4 of the 5.5 hours. With all those that finished, the mean would be a third too low.
  expectWithin(0.1, cut.cycleTime, whole.cycleTime);
});

test('routes come from the cases since a clear change', async () => {
  const rows = rowsOf('a busy line', 600).filter(([id, name]) => name !== 'File' || Number(id.slice(2)) > 300);
  const { routing, whole } = await discovered(textOf(rows));
  expect(whole.hasChanged).toBe(true);
  expect(routing.routes(0).find(({ after }) => after === 'Assess').next.File).toBeGreaterThan(0.98);
});

test.each([
  ['office hours', '2031-03-04', /^Mon-Sun 09/, 24],
  ['office hours', '2031-03-08', /^Mon-Fri 09/, 168],
  ['a busy line', '2031-03-08', /^always/, 24],
])('the days of a short log of "%s" until %s are taken to be alike', async (words, until, hours, repeat) => {
  const process = await discovered(textOf(rowsOf(words, 400).filter((row) => row[4] < until)));
  expect([rolesIn(process)[0].hours, process.demand.repeat]).toEqual([expect.stringMatching(hours), repeat]);
});

test('a model of 20 activities is under 150 lines, and names nobody and no case', async () => {
  const rows = rowsOf('permits', 600).map((row) => {
    const kind =
      row[1] === 'Register' || row[1] === 'Decide' ? '' : Number(row[0].slice(2)) % (row[1][0] < 'D' ? 5 : 4);
    return row.with(1, `${row[1]} of the kind ${kind}`).with(2, `Secret ${row[2]}`);
  });
  const process = await discovered(textOf(rows));
  expect(process.activities).toHaveLength(20);
  expect(modelSource(process).split('\n').length).toBeLessThan(150);
  expect(modelSource(process)).not.toMatch(/Secret|clerk|C-\d/);
});

test('the distances between two logs are those of their definitions', () => {
  const task = (name, start, end) => ({ activity: name, start, end });
  const [first, second] = [[[task('a', 0, 1), task('b', 1, 2)]], [[task('a', 2, 3), task('c', 5, 6)]]];
  // One 3-gram of four is shared. The times differ by 2, 2, 4 and 4, on one weekday of seven.
  expect(distances(first, second)).toEqual([0.75, 3, 3 / 7, 1, 2]);
});
