import { expect, test } from 'vitest';
import { Resource, Simulation, Timetable } from '../../src/index.js';
import { inModel } from '../support/calendar.js';
import { range } from '../support/statistics.js';

/** The staff at an hour of each day, for a week from Thursday 6 March 2031. */
const staffed = (rota, make, hour = 10) =>
  inModel({ rota }, ({ rota }) => range(7).map((day) => make(rota).at(24 * day + hour)), {
    unit: 'hours',
    startDate: '2031-03-06',
  });
const NAMES = { from: 'Start time', to: 'End time', count: 'Agents' };
const TICKS = ['Mo', 'Tu', 'We', 'Th', 'Fr', 'Sa', 'Su'];
const THREE_DAYS = 'Day of week,Start time,End time,Agents\nMon,09:00,17:00,2\nTuesday,9am,5 PM,2\nWED,9,17,2\nThu,,,';
const TICKED = `Start time,End time,Agents,${TICKS}\n09:00,17:00,1,x,✓,2,,no,0,-\n09:00,17:00,1,Yes,1,,,,,`;
const DATED =
  'When,Start time,End time,Agents\n10 Mar 2031,09:00,17:00,2\n11 Mar 2031,9:00,17:00,2\n12 Mar 2031,05:00,11:00,2';

test.each([
  [THREE_DAYS, 'Day of week'],
  [TICKED, TICKS],
  [DATED, 'When'],
])('%j has two people from Monday to Wednesday, once its days are named', async (text, day) => {
  expect(await staffed(text, (rota) => rota.shifts({ ...NAMES, day }))).toEqual([0, 0, 0, 0, 2, 2, 2]);
  await expect(staffed(text, (rota) => rota.shifts(NAMES))).rejects.toThrow(
    new RegExp(`not the same on every day.*day: .*${[day].flat().at(-1)}`),
  );
});

test.each([
  ['From,To,Room\n05:00,13:00,3', [1, 1, 1, 1, 1, 1, 1]],
  ['Day,From,To,Count\nWeekdays,05:00,13:00,3\nweekend,22:00,11:00,1', [3, 3, 0, 1, 4, 3, 3]],
  ['Day,From,To\nFri-Mon,00:00,24:00\n"Tue & Thu",09:00,5:00 AM\nWed,off,off', [1, 1, 1, 1, 1, 1, 0]],
])('%j is read alike by its table and from its rows', async (text, counts) => {
  expect(await staffed(text, (rota) => rota.shifts())).toEqual(counts);
  const repeat = text.startsWith('Day') ? 168 : 24;
  if (!text.includes('off'))
    expect(await staffed(text, ({ rows }) => Timetable.shifts(rows, { repeat }))).toEqual(counts);
});

test('a dated rota never repeats, and its shifts can be whole timestamps', async () => {
  const rota = 'From,To\n2031-03-07 22:00,2031-03-09 11:00';
  expect(await staffed(rota, (one) => one.shifts())).toEqual([0, 0, 1, 1, 0, 0, 0]);
  expect(await staffed(rota, (one) => one.shifts(), 178)).toEqual([0, 0, 0, 0, 0, 0, 0]);
});

test.each([
  ['From,To\n9:00,5:00', /could last 8 hours or 20/],
  ['From,To\n09:00,17:00\n00:00,00:00', /a day off or a whole day/],
  ['From,To,Count\n09:00,17:00,2 FTE', /2 FTE/],
  ['From,To,Count\n09:00,17:00,2\n09:00,17:00,', /count|people/],
])('%j is refused in both ways', async (text, message) => {
  await expect(staffed(text, (rota) => rota.shifts())).rejects.toThrow(new RegExp(`line \\d.*(${message.source})`));
  await expect(staffed(text, ({ rows }) => Timetable.shifts(rows, { repeat: 24 }))).rejects.toThrow(message);
});

const NINE_TO_FIVE = { from: 9, to: 17 };

test.each([
  [[{ ...NINE_TO_FIVE, day: 'Mon-Fri' }], 336, /one week/],
  [[{ ...NINE_TO_FIVE, day: 'Mon-Fri' }], 24, /one week/],
  [[{ from: 540, to: 1020, day: 'Mon-Fri' }], 10_080, /a week is 10080 long.*in hours/],
  [[{ ...NINE_TO_FIVE, day: 'Month end' }], 168, /day must be/],
  [[NINE_TO_FIVE], 168, /have no days/],
  [[{ ...NINE_TO_FIVE, count: undefined }], 24, /count must be a whole number/],
  [['Mon', 'Tue'].map((when) => ({ ...NINE_TO_FIVE, when })), 24, /on several days, as "when" shows/],
])('%j with a repeat of %d is refused', (shifts, repeat, message) =>
  expect(
    () => new Resource(new Simulation({ unit: 'hours' }), { capacity: Timetable.shifts(shifts, { repeat }) }),
  ).toThrow(message),
);

const office = Timetable.shifts([{ ...NINE_TO_FIVE, day: 'Mon-Fri', count: 10 }], { repeat: 168 });

test('three working hours from Friday at 16:00 end on Monday at 11:00, or on Tuesday after a holiday', () => {
  const sim = new Simulation({ unit: 'hours', startDate: '2031-03-05' });
  const [friday, holiday] = [sim.timeOf('2031-03-07 16:00'), office.except(['2031-03-10'])];
  const ends = [office.addWorkingTime(friday, 3), holiday.addWorkingTime(friday, 3), office.addWorkingTime(friday, 1)];
  expect(ends.map((time) => sim.dateOf(time))).toEqual([
    '2031-03-10T11:00:00',
    '2031-03-11T11:00:00',
    '2031-03-07T17:00:00',
  ]);
  expect([office.workingTime(friday, ends[1]), holiday.workingTime(friday, ends[1])]).toEqual([11, 3]);
  expect([office.scaled(1.1).at(10), office.at(10), office.scaled(0).addWorkingTime(0, 1)]).toEqual([11, 10, Infinity]);
  expect(() => office.workingTime(2, 1)).toThrow(/to must be 2 or later/);
  expect(() => new Resource(new Simulation({ unit: 'hours' }), { capacity: holiday })).toThrow(/except needs a date/);
});

test('nobody arrives on a holiday, however rare the arrivals are', () => {
  const sim = new Simulation({ seed: 1, unit: 'days', startDate: '2031-01-01' });
  const holidays = range(300).map((nth) => sim.dateOf(2 * nth).slice(0, 10));
  const days = [];
  const rate = new Timetable([[0, 0.5]], { repeat: 1 }).except(holidays);
  sim.arrivals(sim.random('x').poissonArrivals({ rate }), function* () {
    days.push(Math.floor(sim.now));
    yield* sim.holdFor(0);
  });
  sim.run({ until: 1200 });
  expect(days.filter((day) => day < 600 && day % 2 === 0)).toEqual([]);
  // 900 open days give 450 on average, with an sd of 21. Four of those are allowed.
  expect(Math.abs(days.length - 450)).toBeLessThan(85);
});

test('a task that spans a night or a weekend lasts only its working time', async () => {
  const log = 'opened,closed\n2031-03-06 16:58,2031-03-07 09:03\n2031-03-07 16:59,2031-03-11 09:04\n2031-03-11 10:00,';
  const rota = 'Day,From,To\nMon-Fri,09:00,17:00';
  const worked = ({ log, rota }) =>
    log.durations('opened', 'closed', { during: rota.shifts().except(['2031-03-10']), missing: 'skip' });
  expect(await inModel({ log, rota }, worked)).toEqual([5, 5]);
  expect(await inModel({ log, rota }, worked, { startDate: '2040-01-01' })).toEqual([5, 5]);
});

test('one weekday in a column that is not named is refused, and five ticks and 0900 are read', async () => {
  await expect(staffed('When,From,To\nSat,09:00,17:00', (rota) => rota.shifts())).rejects.toThrow(/day: "When"/);
  const five = (rota) => rota.shifts({ day: TICKS.slice(0, 5) });
  expect(await staffed('From,To,Mo,Tu,We,Th,Fr\n0900,1700,x,,,,x', five)).toEqual([0, 1, 0, 0, 1, 0, 0]);
});
