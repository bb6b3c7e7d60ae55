import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY, HOUR, instant, rowsOf, stamp, WEEK } from '../sim-tests/support/calendar.js';
import { table } from '../sim-tests/support/data.js';
import { range } from '../sim-tests/support/statistics.js';
import { Resource, Simulation, Timetable } from '../src/index.js';
import { casesOf } from './support.js';

const MONDAY = instant('2031-03-03');

/** A log of calls in working hours, with the time in one column or in two, and a model that reads it beside a rota. */
async function figures(
  { seed, firstDay, days, isSplit, repeat },
  { weeks = 0, shuffle = false, names = ['called', 'ended'], extra = null },
) {
  const random = new Simulation({ seed }).random('log');
  const rows = [];
  for (
    let time = MONDAY + firstDay * DAY + 11 * HOUR;
    time < MONDAY + (firstDay + days) * DAY;
    time += 1000 * Math.ceil(2400 * random.next())
  ) {
    const [hour, length] = [(time % DAY) / HOUR, 1000 * Math.ceil(900 * random.next())];
    if (hour < 8 || hour >= 18 || new Date(time).getUTCDay() === 0) continue;
    const [called, ended] = [time, time + length].map((one) => stamp(one + 7 * weeks * DAY));
    rows.push(isSplit ? [...called.split(' '), ended.slice(11)] : [called, ended]);
  }
  const header = isSplit ? [`${names[0]} on`, ...names] : [...names];
  if (extra) {
    header.splice(extra.isFirst ? 0 : header.length, 0, 'other');
    for (const row of rows) {
      const other = stamp(MONDAY + DAY * (extra.from + extra.spread * random.next()));
      row.splice(extra.isFirst ? 0 : row.length, 0, extra.isTimed ? other : other.slice(0, 10));
    }
  }
  const log = [header, ...(shuffle ? random.shuffle(rows) : rows)].join('\n');
  const run = (sim, _, { log, rota }) => {
    const staff = rota.shifts();
    const desks = [new Resource(sim, { capacity: staff }), new Resource(sim, { capacity: staff })];
    const work = log.durations(...names, { during: staff }).sort((a, b) => a - b);
    const talk = sim.random('talk').empirical({ values: work });
    const rate = log.rates(names[0], { every: 60, repeat });
    sim.arrivals(sim.random('calls').poissonArrivals({ rate }), function* () {
      yield* desks[0].use(talk.sample());
    });
    sim.arrivalsAt(log.times(names[0]), function* () {
      yield* desks[1].use(10);
    });
    sim.run({ until: 2 * WEEK });
    return { drawn: desks[0].statistics().wait, replayed: desks[1].statistics().wait };
  };
  const [row] = await rowsOf({ run }, { log, rota: 'Day,From,To,Count\nMon-Fri,08:00,18:00,1\nSat,09:00,13:00,2' });
  return row.outcome ?? row.error;
}

const logs = fc.record({
  seed: fc.nat(),
  firstDay: fc.integer({ min: 0, max: 6 }),
  days: fc.integer({ min: 8, max: 20 }),
  isSplit: fc.boolean(),
  repeat: fc.constantFrom(1440, WEEK),
});
const changes = fc.record({
  weeks: fc.integer({ min: -2000, max: 500 }),
  shuffle: fc.boolean(),
  names: fc.shuffledSubarray(['dob', 'newborn_date', 'born', 'start', 'end', 'from', 'to', 'day', 'x'], {
    minLength: 2,
    maxLength: 2,
  }),
  extra: fc.option(
    fc.record({
      isFirst: fc.boolean(),
      isTimed: fc.boolean(),
      from: fc.integer({ min: -20_000, max: 30 }),
      spread: fc.constantFrom(0, 3, 400, 20_000),
    }),
  ),
});

test('figures do not change when a log moves by weeks, is shuffled, is renamed, or gains a column of dates', () =>
  fc.assert(
    fc.asyncProperty(logs, changes, async (log, change) => {
      const usual = await figures(log, {});
      expect(usual['replayed.count']).toBeGreaterThan(100);
      const changed = await figures(log, change);
      // In shuffled rows, nothing need show which of two columns of dates belongs to the times of day.
      const isAmbiguous = log.isSplit && change.shuffle && change.extra?.isTimed === false;
      if (isAmbiguous && typeof changed === 'string') expect(changed).toMatch(/several columns.*name both columns/);
      else expect(changed).toEqual(usual);
    }),
    casesOf(80),
  ));

test('a log made from known rates, and cut at any two instants, gives those rates back', () =>
  fc.assert(
    fc.asyncProperty(
      fc
        .array(fc.constantFrom(0, 30, 60, 120), { minLength: 24, maxLength: 24 })
        .filter((rates) => rates.some(Boolean)),
      fc.integer({ min: 0, max: 7 * 86_400 }),
      fc.integer({ min: 2 * 86_400, max: 5 * 86_400 }),
      async (rates, start, length) => {
        const [from, to] = [start, start + length].map((seconds) => MONDAY + 1000 * seconds);
        const times = range(24 * 12)
          .flatMap((hour) =>
            range(rates[hour % 24]).map((nth) => MONDAY + HOUR * (hour + (nth + 0.5) / rates[hour % 24])),
          )
          .filter((time) => time >= from && time < to);
        const rate = (await table(['at', ...times.map(stamp)].join('\n'))).rates('at', { every: 60, repeat: 1440 });
        // Each cut can hide one arrival, and each hour is seen at least twice.
        for (const hour of range(24))
          expect(Math.abs(60 * rate.at(60 * hour + 30) - rates[hour])).toBeLessThanOrEqual(1.1);
      },
    ),
    casesOf(150),
  ));

test('working time is the count of open hours, and adding it undoes that count', () =>
  fc.assert(
    fc.property(
      fc.array(fc.record({ day: fc.constantFrom('Mon-Fri', 'Sun', 'Thu'), from: fc.nat(23), to: fc.nat(24) }), {
        minLength: 1,
        maxLength: 3,
      }),
      fc.array(fc.integer({ min: -5, max: 20 }), { maxLength: 5 }),
      fc.nat(6),
      fc.integer({ min: -300, max: 600 }),
      fc.nat(400),
      (shifts, holidays, firstDay, from, length) => {
        const dateOf = (day) => stamp(MONDAY + (firstDay + day) * DAY).slice(0, 10);
        new Simulation({ unit: 'hours', startDate: dateOf(0) });
        const staff = Timetable.shifts(shifts, { repeat: 168 }).except(holidays.map(dateOf));
        const isOpen = (hour) =>
          !holidays.includes(Math.floor(hour / 24)) &&
          shifts.some(({ day, from, to }) =>
            ({ 'Mon-Fri': [0, 1, 2, 3, 4], Sun: [6], Thu: [3] })[day].some(
              (weekday) => (hour + 24 * (firstDay - weekday) - from + 1680) % 168 < (to > from ? to : to + 24) - from,
            ),
          );
        const hours = range(length).map((nth) => from + nth);
        expect(hours.map((hour) => staff.at(hour) > 0)).toEqual(hours.map(isOpen));
        const open = hours.filter(isOpen);
        expect(staff.workingTime(from, from + length)).toBe(open.length);
        expect(staff.addWorkingTime(from, open.length)).toBe(open.length > 0 ? open.at(-1) + 1 : from);
      },
    ),
    casesOf(300),
  ));
