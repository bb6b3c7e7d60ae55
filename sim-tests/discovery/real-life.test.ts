// Shifts, rotas, holidays and clocks, as real logs have them.
import { expect, test } from 'vitest';
import { staffFinding } from '../../src/discovery/finding.js';
import { rolesIn } from '../../src/discovery/report.js';
import { Simulation, Timetable } from '../../src/index.js';
import { discovered, known, rowsOf, textOf } from '../support/discovery.js';
import { range } from '../support/statistics.js';

const HOUR = 3.6e6;
const instant = (stamp) => Date.parse(`${stamp}Z`);
/** The rows, with each time from a date on moved by some hours. */
const moved = (rows, date, hours) =>
  rows.map((row) =>
    row.map((cell, nth) =>
      nth > 2 && cell >= date ? new Date(instant(cell) + hours * HOUR).toISOString().slice(0, 19) : cell,
    ),
  );
const workOf = ({ activities }) => activities.map(({ work }) => work);
const OFFICE = rowsOf('office hours', 1000);

test('each of three shifts is a role, for each kind of work', async () => {
  const line = known('a busy line');
  const roles = Object.entries(line.roles).flatMap(([name, role]) =>
    [6, 14, 22].map((from) => [
      `${name} from ${from}`,
      { ...role, hours: Timetable.shifts([{ from, to: (from + 8) % 24 }], { repeat: 24 }) },
    ]),
  );
  const found = rolesIn(await discovered(textOf(rowsOf({ ...line, roles: Object.fromEntries(roles) }, 2000))));
  expect(found.map(({ count }) => count)).toEqual([2, 2, 2, 3, 3, 3, 2, 2, 2]);
});

test('people who take turns by the day count as those who are on duty', async () => {
  const draws = new Simulation({ seed: 1 }).random('rota');
  const rota = range(200).map(() =>
    range(7)
      .map((person) => [draws.next(), person])
      .sort((a, b) => a[0] - b[0]),
  );
  const office = known('office hours');
  const roles = { ...office.roles, expert: { ...office.roles.expert, count: 3 } };
  function* steps({ work }) {
    yield* work('Register', 0.2);
    yield* work('Assess', 1.5);
  }
  const rows = rowsOf({ ...office, roles, steps, rate: 1.5, pauses: false }, 1000).map((row) => {
    const onDuty = rota[Math.floor(instant(row[3]) / (24 * HOUR)) % 200];
    return row[1] === 'Assess' ? row.with(2, `expert ${onDuty[row[2].at(-1) - 1][1]}`) : row;
  });
  expect(rolesIn(await discovered(textOf(rows))).at(-1)).toMatchObject({ count: 3, people: 7 });
});

test('a week of holiday adds nothing to the work that pauses over it', async () => {
  const [usual, closed] = await Promise.all(
    [OFFICE, moved(OFFICE, '2031-04-10', 168)].map((rows) => discovered(textOf(rows))),
  );
  const longest = ({ activities }) => Math.max(...activities.flatMap(({ tasks }) => tasks.map(({ work }) => work)));
  expect(closed.activities[0].hours.closures).toHaveLength(1);
  expect(longest(closed)).toBeCloseTo(longest(usual), 3);
  expect(workOf(closed)).toEqual(workOf(usual).map((work) => expect.closeTo(work, 1)));
  expect([closed.activities.map(({ delay }) => delay), usual.activities[0].hours.closures]).toEqual([[0, 0, 0], []]);
});

test('cases that wait for the opening do not arrive before the closing', async () => {
  const { demand } = await discovered(textOf(rowsOf({ ...known('office hours'), open: undefined, rate: 0.4 }, 1000)));
  // One case in 2,000 truly comes in the last minute of a working day.
  expect(demand.times.filter((time) => time % 24 > 16 + 59 / 60).length).toBeLessThan(5);
});

test("a small log's arrivals stay within the working hours", async () => {
  for (const seed of range(10)) {
    const { demand } = await discovered(textOf(rowsOf({ ...known('office hours'), rate: 0.25 }, 40, seed)));
    expect(demand.every).toBe(1);
  }
});

test('a working day that moves by an hour brings the advice to give a zone', async () => {
  const warningsOf = async (rows) => (await discovered(textOf(rows))).warnings;
  expect(await warningsOf(moved(OFFICE, '2031-03-30', -1))).toEqual([expect.stringMatching(/--zone/)]);
  expect(await warningsOf(OFFICE)).toEqual([]);
});

test('a queue for the first step is not said to show little', async () => {
  const finding = staffFinding(await discovered(textOf(OFFICE.filter((row) => row[1] === 'Assess')))).join(' ');
  expect(finding).toMatch(/wait for the staff of their first step/);
  expect(finding).not.toMatch(/show little/);
});

test('slow cases that were under way when a short log began are not taken for quick ones', async () => {
  const slow = {
    ...known('timers'),
    rate: 0.5,
    *steps({ sim, work, luck }) {
      yield* work('Ask', 0.2);
      yield* sim.holdFor(luck.lognormal({ mean: 500, sd: 350 }).sample());
      yield* work('Pay', 0.2);
    },
  };
  const rows = rowsOf(slow, 3000).filter((row) => row[3] > '2031-07-01' && row[4] < '2031-10-01');
  const { whole } = await discovered(textOf(rows));
  expect([whole.hasChanged, whole.traces.filter(([first]) => first.activity === 'Pay')]).toEqual([false, []]);
});
