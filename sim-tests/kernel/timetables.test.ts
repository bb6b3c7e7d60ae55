import { sampleVariance } from 'simple-statistics';
import { expect, test } from 'vitest';
import { timeText } from '../../src/calendar/time-text.js';
import { Preempted, Resource, Simulation, Timetable } from '../../src/index.js';
import { later } from '../support/kernel.js';
import { expectMean, range, SIGMAS } from '../support/statistics.js';

const table = (flat, repeat?) =>
  new Timetable(
    range(flat.length / 2).map((nth) => flat.slice(2 * nth, 2 * nth + 2)),
    { repeat },
  );

function arrivalTimes(sim, gaps, options, until?) {
  const times = [];
  sim.arrivals(
    gaps,
    function* () {
      times.push(sim.now);
      yield* sim.holdFor(0);
    },
    options,
  );
  sim.run({ until });
  return times;
}

test('a timetable changes at its times, keeps its last value, and wraps round if it repeats', () => {
  expect([0, 7.9, 8, 1e9].map((time) => table([0, 'a', 8, 'b']).at(time))).toEqual(['a', 'a', 'b', 'b']);
  expect([-1, 0, 6, 22, 29, 30].map((time) => table([6, 1, 22, 2], 24).at(time))).toEqual([2, 2, 1, 2, 2, 1]);
  expect(range(1000).map((day) => table([0, 1, 0.05, 2], 0.1).at(day * 0.1))).toEqual(range(1000).fill(1));
});

test.each([
  [() => table([]), /a list of \[from, value\]/],
  [() => table([5, 1, 5, 2]), /pair 2: from must be later than 5/],
  [() => table([0, 1, 24, 2], 24), /pair 2: from must be 0 or more, and below repeat/],
  [() => table([0, undefined]), /pair 1 must be \[from, value\]/],
  [() => table([8, 1]).at(0), /begins at 8/],
  [(sim) => new Resource(sim, { capacity: table([0, 1, 5, 1.5]) }), /capacity of pair 2 must be a whole number/],
  [(sim) => sim.random('x').poissonArrivals({ rate: table([0, -1]) }), /rate of pair 1/],
  [(sim) => sim.arrivals(table([0, 1]), function* () {}), /poissonArrivals/],
  [(sim) => sim.arrivals(0, function* () {}), /a gap of 0 needs a limit/],
  [(sim) => sim.arrivals(1, function* () {}, { batch: 1.5 }), /batch must be a whole number/],
])('a mistake is refused: %s', (make, message) => expect(() => make(new Simulation())).toThrow(message));

test("the count in any span is Poisson, with the rate's integral as its mean", () => {
  const rate = table([0, 0.01, 10, 3, 12, 0, 20, 0.5], 30);
  const runs = range(3000).map((seed) => {
    const sim = new Simulation({ seed });
    return arrivalTimes(sim, sim.random('x').poissonArrivals({ rate }), {}, 60);
  });
  for (const [from, to, mean] of [
    [0, 10, 0.1],
    [5, 11, 3.05],
    [12, 20, 0],
    [25, 45, 8.6],
  ]) {
    const counts = runs.map((times) => times.filter((time) => time >= from && time < to).length);
    expectMean(counts, mean);
    expect(Math.abs(sampleVariance(counts) - mean)).toBeLessThanOrEqual(
      SIGMAS * Math.sqrt((mean + 2 * mean * mean) / 3000),
    );
  }
});

test('rates of 0 end the arrivals, and a tiny one skips whole cycles', () => {
  const count = (rate, until?) => {
    const sim = new Simulation({ seed: 1 });
    return arrivalTimes(sim, sim.random('x').poissonArrivals({ rate }), {}, until).length;
  };
  expect([count(0), count(table([0, 0], 5)), count(table([0, 50, 1, 0])) > 20]).toEqual([0, 0, true]);
  expect(Math.abs(count(table([0, 1e-9, 1, 0], 2), 2e12) - 1000)).toBeLessThan(SIGMAS * Math.sqrt(1000));
});

test('a fixed gap does not drift, and a limit cuts the last batch', () => {
  expect(arrivalTimes(new Simulation(), 0.1, { limit: 10_000 }).at(-1)).toBe(1000);
  expect(arrivalTimes(new Simulation(), 10, { batch: 3, limit: 7 })).toEqual([10, 10, 10, 20, 20, 20, 30]);
  const sizes = [2, 0, 1];
  expect(arrivalTimes(new Simulation(), 1, { batch: { sample: () => sizes.shift() }, until: 3 })).toEqual([1, 1, 3]);
});

test('a change of capacity comes before all else at its instant', () => {
  const sim = new Simulation();
  const seen = [];
  sim.scheduleAt(5, () => seen.push(desk.capacity), { priority: -1e300 });
  const desk = new Resource(sim, { capacity: table([0, 1, 5, 3]) });
  sim.run();
  expect(seen).toEqual([3]);
});

test.each([
  ['run', (sim) => sim.run()],
  ['step', (sim) => range(50).map(() => sim.step())],
  ['runPaced', (sim) => sim.runPaced({ speed: 1e9 })],
])('with %s, a repeating timetable goes on only while it can help somebody', async (_, drive) => {
  const sim = new Simulation();
  const desk = new Resource(sim, { capacity: table([0, 0, 8, 1, 16, 0], 24) });
  later(sim, 17, function* () {
    yield* desk.use(2);
    yield* desk.acquire({ amount: 2 });
  });
  await drive(sim);
  expect([sim.now, sim.pending, sim.peek(), sim.run().reason]).toEqual([34, 0, Infinity, 'empty']);
});

test('somebody who waits for the next shift is pending, and not deadlocked', () => {
  const sim = new Simulation();
  const desk = new Resource(sim, { capacity: table([0, 1, 8, 2], 24) });
  later(sim, 0, function* () {
    yield* desk.acquire();
    yield* desk.acquire();
  });
  const result = sim.run({ until: 5 });
  expect([result.reason, result.deadlocked, sim.pending, sim.peek()]).toEqual(['until', [], 1, 8]);
});

test.each([
  ['finish', 10, 0, 1],
  ['interrupt', 26, 1, 1],
])('with overrun %s, ten hours of work in a shift of eight end at %d', (overrun, end, preempted, utilisation) => {
  const sim = new Simulation();
  const desk = new Resource(sim, { capacity: table([0, 1, 8, 0], 24), overrun });
  later(sim, 0, function* () {
    yield* desk.use(10);
  });
  expect(sim.run().time).toBe(end);
  expect(desk.statistics()).toMatchObject({ preempted, utilisation });
});

test('rounding sends no work into the next shift, and work that is done makes room before any other', () => {
  const sim = new Simulation();
  const desk = new Resource(sim, { capacity: table([0, 2, 8, 1], 24), overrun: 'interrupt' });
  const series = sim.track('busy', () => desk.inUse, { every: 3 });
  later(sim, 0, function* () {
    for (const _ of range(40)) yield* desk.use(0.2);
  });
  const late = later(sim, 7.9, () => desk.use(1.1));
  expect([sim.run({ until: late }).time, desk.statistics().preempted]).toEqual([9, 0]);
  expect(series.points().at(-1)).toEqual({ time: 9, value: 0 });
});

test('work that ends with the shift is done, and a plain lease is evicted with a cause', () => {
  const sim = new Simulation();
  const desk = new Resource(sim, { name: 'desk', capacity: table([0, 2, 8, 0], 24), overrun: 'interrupt' });
  later(sim, 0, function* () {
    yield* desk.use(8);
  });
  const idler = later(sim, 0, function* () {
    yield* desk.acquire();
    try {
      yield* sim.holdFor(Infinity);
    } catch (error) {
      return error.cause;
    }
  });
  const { value } = sim.run({ until: idler });
  expect([value instanceof Preempted, value.by.name]).toEqual([true, 'a fall in capacity']);
  expect([sim.run(), desk.statistics().preempted]).toMatchObject([{ time: 8, ongoing: 0 }, 1]);
});

test('a track samples after the events of each instant, and changes neither them nor the end', () => {
  const story = (tracked) => {
    const sim = new Simulation({ seed: 1, record: true });
    let count = 0;
    const series = tracked ? sim.track('count', () => count, { every: 5 }) : null;
    later(sim, 0, function* () {
      for (; count < 4; count++) yield* sim.holdFor(2.5);
    });
    return [sim.pending, sim.run(), sim.log().events.filter(({ type }) => type !== 'level'), series?.points()];
  };
  const [plain, tracked] = [story(false), story(true)];
  expect(tracked.slice(0, 3)).toEqual(plain.slice(0, 3));
  expect(tracked[3]).toEqual([0, 5, 10].map((time) => ({ time, value: time / 2.5 })));
});

test('with a unit, times read as a day and a time of day', () => {
  const times = [
    [2010, 'minutes'],
    [33.5, 'hours'],
    [3920, 'seconds'],
    [0.1 * 3, 'days'],
    [2.5, 'weeks'],
    [2.5, undefined],
  ];
  expect(times.map(([time, unit]) => timeText(time, { unit }))).toEqual([
    'day 2, 09:30',
    'day 2, 09:30',
    'day 1, 01:05:20',
    'day 1, 07:12',
    '2.5 weeks',
    '2.5',
  ]);
  const sim = new Simulation({ unit: 'minutes' });
  later(sim, 2010, () => JSON.parse('{'), 'clerk');
  expect(() => sim.run()).toThrow(/^clerk failed at day 2, 09:30: /);
});
