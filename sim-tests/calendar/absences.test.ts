// Leave, overtime, and closures that come round.
import { expect, test } from 'vitest';
import { Pool, Resource, Simulation, Timetable } from '../../src/index.js';
import { inModel } from '../support/calendar.js';
import { range } from '../support/statistics.js';

const OPTIONS = { unit: 'hours', startDate: '2031-03-05' };
const office = () => Timetable.shifts([{ day: 'Mon-Fri', from: 9, to: 17 }], { repeat: 168 });
/** Day 0 is a Wednesday. */
const isWeekday = (day) => (day + 702) % 7 < 5;

test.each([
  ['a weekly timetable', office, isWeekday],
  ['a daily one', () => Timetable.shifts([{ from: 9, to: 17 }], { repeat: 24 }), () => true],
  [
    'one that does not repeat',
    () =>
      new Timetable([
        [-100, 0],
        [500, 1],
      ]),
    (day) => day > 20,
  ],
])('%s can close every other Friday, every third Monday, and on one date', (_, make, isOpen) => {
  new Simulation(OPTIONS);
  const hours = make()
    .except(['2031-03-21'], { repeat: 336 })
    .except(['2031-04-01'])
    .except(['2031-03-10'], { repeat: 504 })
    .scaled(3);
  const days = range(200).map((day) => day - 4);
  const expected = days.map((day) => isOpen(day) && day % 14 !== 2 && day % 21 !== 5 && day !== 27);
  expect(days.map((day) => hours.at(24 * day + 10))).toEqual(expected.map((open) => (open ? 3 : 0)));
});

test('work that pauses skips a closure that comes round', () => {
  new Simulation(OPTIONS);
  const hours = office().except(['2031-03-07'], { repeat: 336 });
  expect(hours.workingTime(0, 100 * 336)).toBe(100 * 72);
  expect(hours.addWorkingTime(336 + 24 + 16, 2)).toBe(336 + 5 * 24 + 10);
  expect(() => office().except(['2031-03-07'], { repeat: 14 }).at(0)).toThrow(/whole days, such as 336/);
});

const LEAVE = 'from,to,count\n2031-03-06 00:00,2031-03-08 00:00,1\n2031-03-07 00:00,2031-03-11 00:00,3';
/** How many are on duty at 10:00 on each of 30 days. */
const attendance = (count, repeat) =>
  inModel(
    { leave: LEAVE },
    ({ leave }, sim) => {
      const staff = new Pool(sim, { members: [{ count, away: leave.absences({ repeat }) }] });
      return range(30).map((day) => {
        sim.run({ until: 24 * day + 10 });
        return staff.capacity;
      });
    },
    OPTIONS,
  );
const awayOn = (day) => [0, 1, 4, 3, 3, 3][day] ?? 0;

test('those who are away are taken off those on duty, once or in every cycle', async () => {
  expect(await attendance(5)).toEqual(range(30).map((day) => 5 - awayOn(day)));
  for (const repeat of [undefined, 240, 336])
    expect(await attendance(office().scaled(3), repeat)).toEqual(
      range(30).map((day) => (isWeekday(day) ? Math.max(0, 3 - awayOn(day % ((repeat ?? 1e6) / 24))) : 0)),
    );
  await expect(attendance(5, 48)).rejects.toThrow(/repeat must be at least 120/);
});

test('leave with dates alone needs to be told whether the last is a day off, and does not move time 0', async () => {
  const files = { leave: 'from,to\n2031-08-04,2031-08-08\n2031-08-11,2031-08-11', log: 'came\n2031-03-03 09:00' };
  const daysOff = (options) =>
    inModel(
      files,
      ({ leave, log }, sim) => {
        const [[first], away] = [log.times('came'), leave.absences(options)];
        return [first, away.workingTime(0, sim.timeOf('2031-12-01')) / 24];
      },
      { unit: 'hours' },
    );
  expect(await daysOff({ lastDay: true })).toEqual([9, 6]);
  await expect(inModel({ leave: 'from,to\n47920,47921' }, ({ leave }) => leave.absences())).rejects.toThrow(
    /line 2.*is not a date/,
  );
  await expect(daysOff({})).rejects.toThrow(/line 2.*lastDay: true/);
  await expect(daysOff({ lastDay: false })).rejects.toThrow(/line 3.*not after the start/);
});

test('work waits for somebody who is away, and time away is not idle time', () => {
  const sim = new Simulation();
  const count = Timetable.shifts(
    [
      { from: 0, to: 12, count: 2 },
      { from: 12, to: 24, count: 2 },
    ],
    { repeat: 24 },
  );
  const away = new Timetable([
    [0, 2],
    [10, 1],
    [30, 0],
  ]);
  const staff = new Pool(sim, { members: [{ count, away }] });
  const starts = [];
  for (const _ of range(4))
    sim.spawn(function* () {
      starts.push((yield* staff.timedUse(8)).start);
    });
  sim.run();
  // The one who works late at 12 and at 24 takes nothing from the next shift.
  expect(starts).toEqual([10, 12, 20, 24]);
  expect(staff.statistics().utilisation).toBeCloseTo(32 / 34);
  expect(() => new Pool(sim, { members: [{ away: 1 }] })).toThrow(/member 1: away must be a Timetable/);
});

test.each([
  ['one shift', [{ from: 0, to: 8, count: 2 }]],
  [
    'several',
    [
      { from: 0, to: 8, count: 1 },
      { from: 0, to: 8, count: 1 },
    ],
  ],
])('with overtime, work that is nearly done is finished, and other work pauses (%s)', (_, shifts) => {
  const capacity = Timetable.shifts(shifts, { repeat: 24 });
  const rules = { overrun: 'interrupt', overtime: 0.5 };
  for (const make of [
    (sim) => new Resource(sim, { capacity, ...rules }),
    (sim) => new Pool(sim, { members: [{ count: capacity }], ...rules }),
  ]) {
    const [sim, ends] = [new Simulation(), []];
    const staff = make(sim);
    for (const work of [8.5, 8.75, 1])
      sim.spawn(function* () {
        yield* staff.use(work);
        ends.push(sim.now);
      });
    sim.run();
    expect(ends).toEqual([8.5, 24.75, 25]);
  }
  expect(() => new Resource(new Simulation(), { overtime: 1 })).toThrow(/needs overrun: 'interrupt'/);
});

test('a closure that comes round changes nothing before a rota begins, or on a holiday', () => {
  new Simulation(OPTIONS);
  const fortnightly = (hours) => hours.except(['2031-03-14'], { repeat: 336 });
  const dated = fortnightly(Timetable.shifts([{ from: 33, to: 41 }]));
  const nights = Timetable.shifts([{ day: 'Mon-Fri', from: 22, to: 6 }], { repeat: 168 }).except(['2031-03-05']);
  expect([dated.addWorkingTime(0, 1), fortnightly(nights).addWorkingTime(0, 1)]).toEqual([34, 25]);
  expect(dated.addWorkingTime(0, 9)).toBe(Infinity);
});

/** When each of some jobs begins and ends. A job is its time of arrival, its work and its options. */
function spansOf(pairs, overtime, jobs) {
  const [sim, spans] = [new Simulation(), []];
  const staff = new Resource(sim, { capacity: new Timetable(pairs), overrun: 'interrupt', overtime });
  for (const [nth, [arrival, work, options]] of jobs.entries())
    sim.spawn(function* () {
      yield* sim.holdFor(arrival);
      spans[nth] = `${(yield* staff.timedUse(work, options)).start}-${sim.now}`;
    });
  sim.run();
  return spans;
}

test('when one of two goes home, it is the one whose work is nearly done', () => {
  expect(
    spansOf(
      [
        [0, 2],
        [8, 1],
      ],
      1,
      [
        [0, 8.5],
        [7, 10],
      ],
    ),
  ).toEqual(['0-8.5', '7-17']);
});

test('work that ends with its shift is still wrapped up', () => {
  const job = [0, 8, { wrapUp: 2 }];
  expect(
    spansOf(
      [
        [0, 1],
        [8, 0],
        [8.5, 1],
      ],
      0,
      [job, job],
    ),
  ).toEqual(['0-8', '10-18']);
});
