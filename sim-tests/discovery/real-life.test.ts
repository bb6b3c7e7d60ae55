// Shifts, rotas, holidays and clocks, as real logs have them.
import { expect, test } from 'vitest';
import { staffFinding } from '../../src/discovery/finding.js';
import { modelFiles } from '../../src/discovery/model-files.js';
import { modelSource } from '../../src/discovery/model-source.js';
import { rolesIn } from '../../src/discovery/report.js';
import { Simulation, Timetable } from '../../src/index.js';
import { workspace } from '../support/cli.js';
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

/** The busy line, with its experts in these crews. Each crew has a number of people, and a timetable. */
async function expertsOf(crews, rate, nameOf) {
  const { expert, ...others } = known('a busy line').roles;
  const own = crews.map(([count, day, from, to], nth) => [
    `crew${nth}`,
    { ...expert, count, hours: Timetable.shifts([{ day, from, to }], { repeat: 168 }) },
  ]);
  const rows = rowsOf({ ...known('a busy line'), rate, roles: { ...others, ...Object.fromEntries(own) } }, 1500).map(
    (row) => {
      const [, crew, number] = /crew(\d) (\d)/.exec(row[2]) ?? [];
      const week = Math.floor((instant(row[3]) - instant('2031-03-03T06:00:00')) / (168 * HOUR)) + 1;
      return crew ? row.with(2, nameOf(Number(crew), Number(number), week)) : row;
    },
  );
  const roles = rolesIn(await discovered(textOf(rows))).filter(({ activities }) => activities.includes('Assess'));
  return roles.map(({ count, hours }) => `${count} ${hours}`).sort();
}

test('teams that change shift each week, with a double shift between, are on duty one at a time', async () => {
  const crews = [6, 14, 22].map((from) => [3, 'Mon-Sun', from, (from + 8) % 24]);
  expect(await expertsOf(crews, 2, (crew, number, week) => `team ${(crew + 2 * week) % 3} ${number}`)).toEqual([
    '3 Mon-Sun 06:00-14:00',
    '3 Mon-Sun 14:00-22:00',
    '3 Mon-Sun 22:00-06:00',
  ]);
});

test('a weekend that one of the team covers in turn has one person', async () => {
  const crews = [
    [3, 'Mon-Fri', 9, 17],
    [1, 'Sat-Sun', 9, 17],
  ];
  expect(
    await expertsOf(crews, 0.65, (crew, number, week) => `expert ${crew === 0 ? number : 1 + (week % 3)}`),
  ).toEqual(['1 Sat-Sun 09:00-17:00', '3 Mon-Fri 09:00-17:00']);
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
  // The holiday's week has the arrivals of a usual one, which are 80, give or take 9.
  expect(closed.demand.times.length - usual.demand.times.length).toBeGreaterThan(45);
  expect(longest(closed)).toBeCloseTo(longest(usual), 3);
  expect(workOf(closed)).toEqual(workOf(usual).map((work) => expect.closeTo(work, 1)));
  expect([closed.activities.map(({ delay }) => delay), usual.activities[0].hours.closures]).toEqual([[0, 0, 0], []]);
});

test.each([
  ['a quarter of a short log', '2031-03-13', 168],
  ["a log's second day", '2031-03-04', 24],
])('a holiday is found that is %s', async (_, date, hours) => {
  // Only the first week's days move by a day, so the holiday's Friday is dropped.
  const week = OFFICE.filter((row) => row[4] < (hours > 24 ? '2031-03-22' : '2031-03-07'));
  const later = hours > 24 ? [] : OFFICE.filter((row) => row[3] > '2031-03-10' && row[4] < '2031-03-29');
  const { activities } = await discovered(textOf([...moved(week, date, hours), ...later]));
  expect(activities[0].hours.closures).toHaveLength(1);
});

test('cases that wait for the opening do not arrive before the closing', async () => {
  const { demand } = await discovered(textOf(rowsOf({ ...known('office hours'), open: undefined, rate: 0.4 }, 1000)));
  // One case in 2,000 truly comes in the last minute of a working day.
  expect(demand.times.filter((time) => time % 24 > 16 + 59 / 60 && time % 24 <= 17).length).toBeLessThan(5);
});

test("a small log's arrivals stay within the working hours", async () => {
  for (const seed of range(10)) {
    const { demand } = await discovered(textOf(rowsOf({ ...known('office hours'), rate: 0.25 }, 40, seed)));
    expect(demand.every).toBe(1);
  }
});

test.each([
  ['Europe', '2031-03-30'],
  ['America', '2031-03-09'],
])('a log in UTC from %s gives the hours and the work of the local one', async (_, date) => {
  const [local, utc] = await Promise.all([OFFICE, moved(OFFICE, date, -1)].map((rows) => discovered(textOf(rows))));
  expect(rolesIn(utc).map(({ hours }) => hours)).toEqual(['Mon-Fri 08:00-16:00', 'Mon-Fri 08:00-16:00']);
  expect(workOf(utc)).toEqual(workOf(local).map((work) => expect.closeTo(work, 6)));
  expect([utc.warnings, local.warnings]).toEqual([[expect.stringMatching(/--zone/)], []]);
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

test('twenty activities with thirty shifts fit into 150 lines, and each shift says when it begins', async () => {
  const steps = range(20).map((nth) => `Step ${nth}`);
  const roles = range(10).flatMap((team) =>
    [6, 14, 22].map((from) => [
      `team ${team} from ${from}`,
      {
        count: 2,
        does: steps.slice(2 * team, 2 * team + 2),
        hours: Timetable.shifts([{ from, to: (from + 8) % 24 }], { repeat: 24 }),
      },
    ]),
  );
  function* all({ work }) {
    for (const [nth, step] of steps.entries()) yield* work(step, nth % 2 ? 0.2 : 0.5);
  }
  const process = await discovered(textOf(rowsOf({ roles: Object.fromEntries(roles), rate: 2, steps: all }, 600)));
  const lines = modelSource(process).split('\n');
  expect(
    rolesIn(process)
      .map(({ parameter }) => parameter)
      .sort(),
  ).toEqual(
    range(10)
      .flatMap((team) => ['06', '14', '22'].map((from) => `step${2 * team}StaffFrom${from}`))
      .sort(),
  );
  expect(lines.length).toBeLessThan(150);
  expect(Math.max(...lines.map(({ length }) => length))).toBeLessThanOrEqual(300);
});

test('appointments keep their times of day, and show the hours', async () => {
  const at = (nth, minutes) =>
    new Date(instant('2031-03-03T09:20:00') + Math.floor(nth / 8) * 24 * HOUR + (nth % 8) * HOUR + 6e4 * minutes)
      .toISOString()
      .slice(0, 19);
  const rows = range(240).map((nth) => [`${nth}`, 'See', 'doctor', at(nth, 0), at(nth, 10 + (nth % 7))]);
  expect((await discovered(textOf(rows))).demand).toMatchObject({ every: 1 / 12, repeat: 24 });
  expect(rolesIn(await discovered(textOf(rows)))[0].hours).toBe('Mon-Sun 09:15-17:15');
  expect((await discovered(textOf(OFFICE))).demand.every).toBeGreaterThanOrEqual(1);
});

test('an appointment on the stroke of closing time does not make the others uneven', async () => {
  const at = (day, hours) =>
    new Date(instant('2031-03-03T09:00:00') + (24 * day + hours) * HOUR).toISOString().slice(0, 19);
  // Each day has one every half hour from 09:00 to 13:00. The last of them is finished on the next morning.
  const rows = range(40).flatMap((day) =>
    range(9).flatMap((nth) => {
      const [id, from] = [`${day} ${nth}`, nth / 2];
      const ended = (nth < 8 ? from : 24) + 0.05 + ((7 * day + nth) % 40) / 100;
      return [
        [id, 'See', `doctor ${(day + nth) % 2}`, at(day, from), at(day, ended)],
        [id, 'Note', `doctor ${(day + nth) % 2}`, at(day, ended), at(day, ended + 0.01)],
      ];
    }),
  );
  const space = workspace({ ...modelFiles(await discovered(textOf(rows))), 'events.csv': 'case,activity,start,end\n' });
  await space.result('run model.ts --runs 1 --seed 1 --out out');
  const starts = space
    .read('out/table-events.csv')
    .match(/,See,[^,]*,[\d.]+/g)
    .map((cells) => Number(cells.split(',').at(-1)));
  starts.sort((a, b) => a - b);
  expect(starts.filter((start, nth) => start - starts[nth - 1] < 0.3)).toEqual([]);
});

test('a delay does not count the hours in which only the odd task is done', async () => {
  const office = Timetable.shifts([{ day: 'Mon-Fri', from: 9, to: 17 }], { repeat: 168 });
  const long = Timetable.shifts([{ day: 'Mon-Fri', from: 6, to: 17 }], { repeat: 168 });
  function* steps({ sim, work, luck }) {
    yield* work('Ask', 0.1);
    const hours = luck.next() < 0.15 ? long : office;
    yield* sim.holdFor(hours.addWorkingTime(sim.now, 30 * luck.next()) - sim.now);
    yield* work('Call', 0.1);
  }
  const roles = { desk: { count: 4, does: ['Ask', 'Call'], hours: long } };
  const { activities } = await discovered(textOf(rowsOf({ roles, steps, rate: 2, open: office }, 4000)));
  expect([activities[1].hours.shifts[0].from, activities[1].during.shifts[0].from]).toEqual([6, 9]);
});

test('if short work is finished late and long work pauses, the limit between them is found', async () => {
  const { teams } = await discovered(textOf(rowsOf({ ...known('office hours'), overtime: 0.4 }, 2000)));
  expect(teams[1].overtime).toBeCloseTo(0.4, 1);
  expect((await discovered(textOf(OFFICE))).teams.map(({ overtime }) => overtime)).toEqual([null, null]);
});

test('names that each do one or two tasks make no shifts', async () => {
  const draws = new Simulation({ seed: 1 }).random('names');
  const rows = rowsOf('office hours', 3000).map((row) =>
    row[1] === 'Assess' ? row.with(2, `temp ${Math.floor(3000 * draws.next())}`) : row,
  );
  expect(rolesIn(await discovered(textOf(rows))).map(({ count }) => count)).toEqual([2, 2]);
});

test('cases that come at all hours to a busy first step arrive at night in the model too', async () => {
  const office = known('office hours');
  const process = { ...office, open: undefined, rate: 0.48, steps: ({ work }) => work('Assess', 0.8) };
  const isClosed = (time) => time % 168 >= 120 || time % 24 < 9 || time % 24 >= 17;
  const shareClosed = async (rows) => {
    const { times } = (await discovered(textOf(rows))).demand;
    return times.filter(isClosed).length / times.length;
  };
  // The office is closed for 128 hours of 168.
  expect(await shareClosed(rowsOf(process, 2000))).toBeCloseTo(0.76, 1);
  expect(await shareClosed(rowsOf({ ...process, open: office.open, rate: 2 }, 2000))).toBeLessThan(0.01);
});

test('work that a part-timer takes up again the next day does not count the hours of the others', async () => {
  const office = known('office hours');
  const mornings = Timetable.shifts([{ day: 'Mon-Fri', from: 9, to: 13 }], { repeat: 168 });
  const alone = (name, hours, rate, seed) =>
    rowsOf(
      {
        roles: { [name]: { count: 2, does: ['Assess'], hours } },
        open: hours,
        pauses: true,
        rate,
        steps: ({ work }) => work('Assess', 1),
      },
      500 * seed,
      seed,
    ).map((row) => row.with(0, name + row[0]));
  const rows = [...alone('part', mornings, 1.5, 1), ...alone('full', office.open, 1.5, 2)];
  // Counting the afternoons gives about 1.3.
  expect(workOf(await discovered(textOf(rows)))[0]).toBeCloseTo(1, 1);
});

test('a branch with a wait in it stays one branch, although its last step nearly always comes last', async () => {
  const does = ['Open', 'Assess', 'Write', 'Check', 'Verify'];
  function* steps({ sim, work, luck }) {
    function* first() {
      yield* work('Assess', 1);
      yield* work('Write', 0.4);
    }
    function* second() {
      yield* work('Check', 0.1);
      yield* sim.holdFor(luck.exponential({ mean: 30 }).sample());
      yield* work('Verify', 0.2);
    }
    yield* work('Open', 0.1);
    yield* sim.all([first(), second()]);
  }
  const { routing } = await discovered(textOf(rowsOf({ roles: { all: { count: 9, does } }, rate: 1, steps }, 2000)));
  expect(routing.routes(0)).toEqual(
    expect.arrayContaining([
      { after: 'Assess', next: { Write: 1 } },
      { after: 'Check', next: { Verify: 1 } },
    ]),
  );
});
