// Leave, days off, and people who join or leave.
import { expect, test } from 'vitest';
import { withoutHolidays } from '../../src/discovery/closures.js';
import { modelFiles } from '../../src/discovery/model-files.js';
import { processBlocks, rolesIn } from '../../src/discovery/report.js';
import { workspace } from '../support/cli.js';
import { discovered, known, rowsOf, textOf } from '../support/discovery.js';
import { project } from '../support/project.js';

/** The process with leave, but with these experts, who are there on the days that `works` says. */
function withExperts(count, rate, works, cases = 2000) {
  const { roles, ...rest } = known('leave');
  const process = { ...rest, rate, roles: { ...roles, expert: { ...roles.expert, count, works } } };
  return discovered(textOf(rowsOf(process, cases)));
}
const leaveIn = (process) => modelFiles(process)['leave.csv']?.trim().split(/\r?\n/).slice(1) ?? [];
const delaysOf = ({ activities }) => activities.map(({ delay }) => Number(delay.toFixed(2)));

test.each([
  ['one of three', 3, 1.9],
  ['the only one', 1, 0.6],
])('the queue while %s is away is no delay, and the absence is written down', async (_, count, rate) => {
  const process = await withExperts(count, rate, (person, day) => person > 0 || day < 21 || day > 27, 600 * rate);
  expect(leaveIn(process)).toEqual([expect.stringMatching(/^assessStaff,2031-03-21T.*,2031-03-31T09:00:00,1$/)]);
  expect(delaysOf(process)).toEqual([0, 0, 0]);
});

test('single days off sick are found in a busy role', async () => {
  const process = await withExperts(4, 3, (person, day) => (day + 4 * person) % 17 !== 0);
  // They miss 1 day in 17, and a day on which no work queued does not show.
  expect(rolesIn(process)[1].away).toBeGreaterThan(0.04);
  expect(rolesIn(process)[1].away).toBeLessThan(0.065);
});

test.each(['office hours', 'a busy line', 'three shifts', 'timers', 'shared staff'])(
  'nobody is away in %s',
  async (name) => {
    expect(leaveIn(await discovered(textOf(rowsOf(name, 1500))))).toEqual([]);
  },
);

test.each([
  ['joins', (day) => day > 70, 4],
  ['leaves', (day) => day < 70, 3],
])('when somebody %s for good, the model has the staff of the end', async (_, isThere, count) => {
  const process = await withExperts(4, 2.4, (person, day) => person > 0 || isThere(day));
  expect([rolesIn(process)[1].count, leaveIn(process), delaysOf(process)]).toEqual([count, [], [0, 0, 0]]);
  expect(JSON.stringify(processBlocks(process, rolesIn(process)))).toMatch(
    /joined or left within the log, in assessStaff/,
  );
});

test('a day that one role takes off in every other week is part of its hours', async () => {
  const process = await withExperts(3, 2, (_, day) => day % 14 !== 11);
  expect(rolesIn(process).map(({ hours }) => hours)).toEqual([
    'Mon-Fri 09:00-17:00',
    'Mon-Fri 09:00-17:00; closed 1 Fri in 2',
  ]);
  expect(modelFiles(process)['model.ts']).toMatch(/\.except\(\['2031-03-14'\],\s+\{ repeat: 2 \* 168 \}\)/);
  expect([leaveIn(process), process.activities[0].hours.closures]).toEqual([[], []]);
});

// The true figures come from long runs of the known processes. The limits are 10% and 25%.
test.each([
  ['leave in turn', 4, 8.02, 1.83],
  ['every other Friday', 3, 10.89, 3.27],
])('with %s, one more person gains what it truly does', async (name, count, cycleTime, gain) => {
  const files = modelFiles(await discovered(textOf(rowsOf(name, 10_000))));
  expect(project({ 'model.ts': files['model.ts'] }).compile()).toBe('');
  const space = workspace({ ...files, 'events.csv': 'case,activity,start,end\n' });
  const { settings } = await space.result(`compare model.ts --runs 8 --seed 1 --set assessStaff=${count},${count + 1}`);
  const [now, more] = settings.map(({ measures }) => measures['cycleTime.mean'].mean);
  expect(Math.abs(now / cycleTime - 1)).toBeLessThan(0.1);
  expect(Math.abs((now - more) / gain - 1)).toBeLessThan(0.25);
});

test("a holiday's arrivals come from a week that has the same days off", () => {
  const days = Array.from({ length: 70 }, (_, day) => day).filter((day) => day % 14 !== 4);
  const noons = (some) => Float64Array.from(some, (day) => 24 * day + 12);
  expect(withoutHolidays(noons(days.filter((day) => day !== 31)), [[24 * 31, 24 * 32]], 2)).toEqual(noons(days));
});
