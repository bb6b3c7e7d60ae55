import { expect, test } from 'vitest';
import { Resource, Simulation, Timetable } from '../../src/index.js';
import { later } from '../support/kernel.js';
import { range } from '../support/statistics.js';

const shift = (from, to) =>
  new Timetable([
    [-100, 0],
    [from, 1],
    [to, 0],
  ]);

const DRIVES = {
  'one run': (sim) => sim.run(),
  steps(sim) {
    while (sim.step());
  },
  'a paced run': (sim) => sim.runPaced({ speed: 1e9 }),
  'a run with a series': (sim) => sim.track('x', () => 1, { every: 0.1 }) && sim.run(),
};

test.each(Object.keys(DRIVES))('a shift of 8 hours serves as many jobs as fit, in %s', async (drive) => {
  for (const [from, jobsAnHour, overrun] of [
    [9, 10, 'finish'],
    [9, 10, 'interrupt'],
    [0, 5, 'interrupt'],
    [-8, 10, 'finish'],
    [6, 60, 'finish'],
    [14, 3, 'interrupt'],
  ]) {
    const sim = new Simulation({ startTime: Math.min(0, from) });
    const desk = new Resource(sim, { capacity: shift(from, from + 8), overrun });
    const jobs = range(500).map(() => later(sim, 0, () => desk.use(1 / jobsAnHour)));
    await DRIVES[drive](sim);
    const done = jobs.filter(({ alive }) => !alive).length;
    expect([done, desk.statistics().preempted, sim.now]).toEqual([8 * jobsAnHour, 0, from + 8]);
  }
});

test('what is due within rounding of `until` happens at `until`', () => {
  const sim = new Simulation();
  const seen = { ticks: [], arrivals: [], holds: [] };
  sim.every(0.1, () => seen.ticks.push(sim.now));
  sim.arrivals(
    0.1,
    function* () {
      seen.arrivals.push(sim.now);
      yield* sim.holdFor(0);
    },
    { until: 0.3 },
  );
  sim.spawn(function* () {
    for (;;) {
      yield* sim.holdFor(0.1);
      seen.holds.push(sim.now);
    }
  });
  const series = sim.track('ticks', () => seen.ticks.length, { every: 0.1 });
  sim.run({ until: 0.3 });
  expect(Object.values(seen)).toEqual(range(3).fill([0.1, 0.2, 0.3]));
  expect(series.points().at(-1)).toEqual({ time: 0.3, value: 3 });
  sim.run({ until: 1 });
  expect([seen.ticks.length, seen.arrivals.length, seen.holds.at(-1)]).toEqual([10, 3, 1]);
});

test('events that rounding sets apart run by their priorities, and then in the order of booking', () => {
  const sim = new Simulation();
  const order = [];
  const times = [0.1 + 0.2, 0.7 - 0.4, 0.3];
  for (const nth of range(30))
    sim.scheduleAt(times[nth % 3], () => order.push(nth), { priority: -Math.floor(nth / 15) });
  sim.scheduleAt(0.3, () => order.push('cancelled')).cancel();
  sim.run({ until: 0.3 });
  expect(order).toEqual(range(30).map((nth) => (nth + 15) % 30));
});

test('a time that is really later is left alone, on a clock in the billions too', () => {
  for (const [until, gap] of [
    [1, 1e-9],
    [1.7e9, 1e-4],
    [1.7e12, 1],
  ]) {
    const sim = new Simulation();
    const seen = [];
    for (const time of [until - gap, until + gap]) sim.scheduleAt(time, () => seen.push(sim.now));
    sim.run({ until });
    expect(seen).toEqual([until - gap]);
  }
});

test('a timetable gives its new value within rounding of the change', () => {
  const almost = 0.7 - 0.4;
  expect([almost < 0.3, shift(0.3, 1).at(almost), shift(0.3, 1).at(0.2999)]).toEqual([true, 1, 0]);
  expect(new Timetable([[0.3, 7]]).at(almost)).toBe(7);
});

test('a time that only rounding puts in the past is now', () => {
  const sim = new Simulation({ startTime: 0.1 + 0.2 });
  expect([sim.scheduleAt(0.3, () => {}).time, sim.schedule(0.3 - sim.now, () => {}).time]).toEqual([sim.now, sim.now]);
  expect(() => sim.schedule(-1e-9, () => {})).toThrow('a number, 0 or more');
  expect(() => sim.scheduleAt(0.29, () => {})).toThrow('or later');
});

test('a job that is held by hand, and ends within rounding of the shift, is not evicted', () => {
  const sim = new Simulation();
  const desk = new Resource(sim, { capacity: shift(9, 17), overrun: 'interrupt' });
  const jobs = range(100).map(() =>
    sim.spawn(function* () {
      yield* desk.acquire();
      yield* sim.holdFor(0.1);
    }),
  );
  sim.run();
  expect([jobs.filter(({ alive }) => !alive).length, desk.statistics().preempted]).toEqual([80, 0]);
});
