import { expect, test } from 'vitest';
import { Fleet, Resource, Simulation, Site, Timetable } from '../../src/index.js';
import { everyMinute, inModel, inOfficeHours, isWeekday, logOf, rowsOf, WEEK } from '../support/calendar.js';
import { workspace } from '../support/cli.js';
import { table } from '../support/data.js';

/** Two working weeks from a Thursday. */
const LOG = logOf(everyMinute('2023-02-09', '2023-02-23', (time) => isWeekday(time) && inOfficeHours(time)));
const rota = () => Timetable.shifts([{ day: 'Mon-Fri', from: 540, to: 1020, count: 9 }], { repeat: WEEK });
const SHARED = rota();

const ARRIVALS = {
  rates: (sim, log, caller) =>
    sim.arrivals(sim.random('x').poissonArrivals({ rate: log.rates('called', { every: 60, repeat: WEEK }) }), caller),
  replay: (sim, log, caller) => sim.arrivalsAt(log.times('called'), caller),
};

function desk(sim, staff, arrive) {
  const agents = new Resource(sim, { capacity: staff });
  let unstaffed = 0;
  arrive(function* () {
    unstaffed += Number(staff.at(sim.now) === 0);
    yield* agents.use(0.01);
  });
  sim.run({ until: WEEK });
  const { wait } = agents.statistics();
  return { unstaffed, longest: wait.max, isBusy: wait.count > 2000 };
}
const NO_WAIT = { unstaffed: 0, longest: 0, isBusy: true };

test.each(Object.keys(ARRIVALS))('a weekly rota meets the %s of a log that begins on a Thursday', async (how) => {
  for (const staff of [rota, () => SHARED]) {
    const run = (sim, _, { log }) => desk(sim, staff(), (caller) => ARRIVALS[how](sim, log, caller));
    const rows = await rowsOf({ run }, { log: LOG }, [1, 2]);
    expect(rows.map(({ outcome, error }) => outcome ?? error)).toEqual([NO_WAIT, NO_WAIT]);
  }
});

test('in a program, the rates follow a rota that came first, and a replay names the start date that it needs', async () => {
  const play = async (how, startDate?) => {
    const [log, sim] = [await table(LOG), new Simulation({ seed: 1, unit: 'minutes', startDate })];
    return desk(sim, rota(), (caller) => ARRIVALS[how](sim, log, caller));
  };
  expect([await play('rates'), await play('rates', '2023-02-11'), await play('replay', '2023-02-09')]).toEqual([
    NO_WAIT,
    NO_WAIT,
    NO_WAIT,
  ]);
  await expect(play('replay')).rejects.toThrow(/give the Simulation startDate: '2023-02-09'/);
});

test('times that were read before their simulation was made are moved to its dates', async () => {
  const times = (await table(LOG)).times('called');
  const sim = new Simulation({ unit: 'minutes', startDate: '2023-02-06' });
  const dates = [];
  sim.arrivalsAt(times, function* () {
    dates.push(sim.dateOf(sim.now));
    yield* sim.holdFor(0);
  });
  sim.run();
  expect(dates[0]).toBe('2023-02-09T09:00:30');
  const late = new Simulation({ unit: 'minutes', startDate: '2023-02-10' });
  expect(() => late.arrivalsAt(times, function* () {})).toThrow(/row at 2023-02-09T09:00:30.*between/);
});

test('only the columns that a model reads set time 0, in whichever order it reads them', async () => {
  const log = `Account created,booked,called,answered
2029-06-14 10:00,2031-03-02 23:00,2031-03-03 08:00,1900-01-01 00:00
2030-01-05 11:00,2031-03-03 07:00,2031-03-03 09:00,2031-03-03 09:01
2030-01-06 11:00,2031-03-03 07:00,2031-03-03 09:30,2031-03-03 09:31`;
  const firsts = (...names) =>
    inModel({ log }, ({ log }) => names.map((name) => log.times(name, { missing: 'skip' })[0]));
  expect(await firsts('called', 'answered')).toEqual([480, 541]);
  expect([await firsts('called', 'booked'), await firsts('booked', 'called')]).toEqual([
    [1920, 1380],
    [1380, 1920],
  ]);
  await expect(inModel({ log }, ({ log }) => log.durations('called', 'answered'))).rejects.toThrow(
    /line 2.*stands for a missing one.*missing: 'skip'/,
  );
});

test('files that overlap share time 0, a pattern from another year has no say, and two years are refused', async () => {
  const [a, b] = ['at\n2031-03-05 08:00\n2031-03-09 08:00', 'at\n2031-03-03 09:00\n2031-03-06 09:00'];
  const both = ({ a, b }) => [a.times('at')[0], b.times('at')[0]];
  expect(await inModel({ a, b }, both)).toEqual([2 * 1440 + 480, 540]);
  const withPattern = ({ log, a }) => [
    log.rates('called', { every: 60, repeat: WEEK }).at(3 * 1440 + 600),
    a.times('at')[0],
  ];
  expect(await inModel({ log: LOG, a }, withPattern)).toEqual([0, 480]);
  const old = b.replaceAll('2031', '2030');
  await expect(inModel({ a, b: old }, both)).rejects.toThrow(/from 2030-03-03.*startDate.*option start/);
  expect(await inModel({ a: [a, { start: '2031-03-05' }], b: [old, { start: '2030-03-03' }] }, both)).toEqual([
    480, 540,
  ]);
});

test('a run does not depend on the columns that the runs before it read', async () => {
  const log = 'a,b\n2031-03-03 08:00,2031-03-05 09:00';
  const run = (sim, _, { log }) => ({ a: sim.seed % 2 && log.times('a')[0], b: log.times('b')[0] });
  expect((await rowsOf({ run }, { log }, [1, 2, 3, 4])).map(({ outcome }) => outcome.b)).toEqual([
    3420, 540, 3420, 540,
  ]);
});

test('a model that catches every error still gets the right calendar', async () => {
  const body = ({ log }) => {
    const saturday = rota().at(2 * 1440 + 600);
    try {
      return [saturday, log.times('called')[0]];
    } catch {
      return [saturday, null];
    }
  };
  expect(await inModel({ log: LOG }, body)).toEqual([0, 540.5]);
});

test('a model that asks for a date gets that of its data, if that is clear', async () => {
  const zero = (_, sim) => sim.dateOf(0);
  expect(await inModel({ log: LOG }, zero)).toBe('2023-02-09T00:00:00');
  await expect(inModel({ log: 'a,b\n2029-01-01 08:00,2031-03-05 09:00' }, zero)).rejects.toThrow(/give it a startDate/);
  await expect(inModel({}, zero)).rejects.toThrow(/dateOf needs a date/);
});

test('a start date can have a time of day, and ties times to dates', () => {
  const sim = new Simulation({ unit: 'hours', startDate: '2031-03-05 09:30' });
  expect([sim.now, sim.timeOf('2031-03-07T12:00'), sim.dateOf(-0.25)]).toEqual([9.5, 60, '2031-03-04T23:45:00']);
  sim.spawn(function* clerk() {
    yield* sim.holdFor(24);
    throw new Error('no');
  });
  expect(() => sim.run()).toThrow(/^clerk failed at Thu 6 Mar, 09:30: no/);
  expect(() => new Simulation({ startDate: '2031-03-05' })).toThrow(/needs a unit/);
  expect(() => new Simulation({ unit: 'hours', startDate: '2031-02-30' })).toThrow(/startDate must be/);
});

test('a fleet keeps the weekdays and the holidays of its timetable', () => {
  const sim = new Simulation({ unit: 'minutes', startDate: '2031-03-08' });
  const site = new Site(sim, { distances: { a: { b: 1 } } });
  const fleet = new Fleet(sim, { site, speed: 1, count: rota().except(['2031-03-10']) });
  sim.spawn(function* () {
    yield* fleet.carry('a', 'b');
  });
  sim.run();
  expect(sim.dateOf(sim.now)).toBe('2031-03-11T09:01:00');
});

test('the commands show dates, and --start-date is part of a replay and of a checkpoint', async () => {
  const space = workspace({
    'log.csv': LOG,
    'm.ts': `export default { unit: 'minutes', data: { log: 'log.csv' }, run(sim, _, { log }) {
      sim.track('now', () => sim.now, { every: 60 });
      sim.arrivalsAt(log.times('called').slice(0, 1), function* caller() {});
      sim.run({ until: 5000 });
      return { first: log.times('called')[0] }; } };`,
  });
  expect((await space.execute('run m.ts --trace --log run.jsonl')).stdout).toMatch(
    /Thu 9 Feb, 09:00:30 +caller 1 starts/,
  );
  expect(JSON.parse(space.read('run.jsonl').split('\n')[0]).start.date).toBe('2023-02-09T00:00:00');
  const { stdout } = await space.execute('run m.ts --runs 2 --start-date 2023-02-08 --out out');
  expect(stdout).toMatch(/first +1,?980.*--start-date 2023-02-08/s);
  expect(space.read('out/report.html')).toContain('Wed 8 Feb');
  await space.refuses('run m.ts --runs 2 --out out', /with the start date "2023-02-08"/);
  await space.refuses('compare m.ts --start-date soon', /start date must be/);
});

test("rates go with the next week's rota, and a rota that is far from the clock's start gets a warning", async () => {
  const files = { log: LOG, rota: 'Day,From,To\n2023-02-27,09:00,17:00' };
  const run = (_sim, _, { log, rota }) => ({
    rate: log.rates('called', { every: 60, repeat: WEEK }).at(600),
    staff: rota.shifts().at(600),
  });
  expect(await rowsOf({ run }, files)).toMatchObject([{ outcome: { rate: 1, staff: 1 } }]);
  const [{ remarks }] = await rowsOf({ run, startDate: '2023-12-01' }, files);
  expect(Object.values(remarks)).toEqual([expect.stringMatching(/begins on 2023-12-01.*startDate: '2023-02-27'/)]);
});

test('optimise keeps to --start-date', async () => {
  const space = workspace({
    'm.ts': `export default { unit: 'days', startDate: '2031-03-03', parameters: { k: 1 },
      run: (sim, { k }) => ({ left: k - sim.timeOf('2031-03-04') }) };`,
  });
  const { best } = await space.result(
    'optimise m.ts --set k=1..9 --minimise k --require left>=0 --start-date 2031-03-01',
  );
  expect(best.setting.k).toBe(3);
});
