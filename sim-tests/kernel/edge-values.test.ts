import { quantile } from 'simple-statistics';
import { describe, expect, test } from 'vitest';
import { readAnyLog } from '../../src/catalogue.js';
import { Container, formatLog, Histogram, Resource, Simulation, Tally } from '../../src/index.js';
import { hold } from '../../src/wargame/index.js';
import { range } from '../support/statistics.js';
import { scenario } from '../support/war.js';

/** Runs one process to the end of all events, and tells whether it got through. */
function finishes(sim, steps) {
  const process = sim.spawn(steps);
  sim.run();
  return !process.alive;
}

describe('a container', () => {
  test.each([
    [50, 0.1, 500],
    [7000, 0.07, 100_000],
    [1000, 1 / 3, 3000],
  ])('of %d gives and takes %d exactly %d times', (total, amount, times) => {
    for (const method of ['get', 'put']) {
      const sim = new Simulation();
      const tank = new Container(sim, { capacity: total, initial: method === 'get' ? total : 0 });
      let served = 0;
      finishes(sim, function* () {
        for (; ; served++) yield* tank[method](amount);
      });
      expect([served, tank.level]).toEqual([times, method === 'get' ? 0 : total]);
    }
  });

  test('makes up no shortfall after any turnover', () => {
    const sim = new Simulation();
    const tank = new Container(sim, { initial: 1e12 });
    const steps = function* () {
      for (let turn = 0; turn < 100_000; turn++) yield* sim.all([tank.get(1e11 + 0.5), tank.put(1e11 + 0.5)]);
      yield* tank.get(1e12 + 0.01);
    };
    expect([finishes(sim, steps), tank.level]).toEqual([false, 1e12]);
    expect(new Container(sim, { capacity: 0.3 }).tryPut(0.1 + 0.2)).toBe(true);
  });

  test.each([5, 1, 0.5])('of 1e13 does not give %d more', (more) => {
    const sim = new Simulation();
    const tank = new Container(sim, { initial: 1e13 });
    expect(
      finishes(sim, function* () {
        yield* tank.get(1e13 + more);
      }),
    ).toBe(false);
    expect(new Container(sim, { capacity: 1e13, initial: 1e13 }).tryPut(more)).toBe(false);
  });
});

describe('quantiles', () => {
  const tallyOf = (values) => {
    const tally = new Tally(new Simulation());
    for (const value of values) tally.add(value);
    return tally;
  };

  test('are within 0.4% in any order of the values', () => {
    const random = new Simulation({ seed: 1 }).random('waits');
    const long = range(1100).map(() => 600 + random.next());
    const usual = range(50_000).map(() => (random.next() < 0.7 ? 0 : 0.3 * random.next()));
    const sorted = [...long, ...usual].sort((a, b) => a - b);
    for (const values of [[...long, ...usual], [...usual, ...long], sorted, sorted.toReversed()]) {
      const tally = tallyOf(values);
      for (const p of [0.5, 0.75, 0.95, 0.99])
        expect(Math.abs(tally.quantile(p) - quantile(sorted, p))).toBeLessThanOrEqual(0.004 * quantile(sorted, p));
    }
  });

  test.each([10, 1000, 1002, 5000])('have one definition, at %d values', (count) => {
    expect(tallyOf(range(count).map((nth) => 100 * (nth % 2))).statistics().median).toBe(50);
    const steps = range(count).map((nth) => Math.floor((200 * nth) / count));
    for (const p of [0.1, 0.25, 0.95]) expect(tallyOf(steps).quantile(p)).toBeCloseTo(quantile(steps, p), 9);
  });
});

test.each([
  [-0.3, 0.3, 0.1, [-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3]],
  [-100.2, 0.4, 50.3, [-100.2, -49.9, 0.4]],
  [-0.1 * 3, 0.1 * 3, 0.1, [-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3]],
  [0, 1, 1 / 3, [0, 1 / 3, 2 / 3, 1]],
  [1e15, 1e15 + 2, 1, [1e15, 1e15 + 1, 1e15 + 2]],
])('a histogram from %d to %d by %d puts each edge in the bin that begins there', (from, to, step, edges) => {
  const histogram = new Histogram(new Simulation(), { from, to, step });
  for (const edge of edges) histogram.add(edge);
  expect(histogram.bins().map((bin) => [bin.from, bin.count])).toEqual([
    [-Infinity, 0],
    ...edges.map((edge) => [edge, 1]),
  ]);
});

test('a cut normal is refused just when fewer than 1 draw in 1,000 would pass', () => {
  const cut = (bounds) => () =>
    new Simulation({ seed: 1 })
      .random('x')
      .normal({ mean: 0, sd: 1, ...bounds })
      .sample();
  for (const min of [3, 3.08]) expect(cut({ min, max: Infinity })()).toBeGreaterThan(min);
  expect(cut({ min: -Infinity, max: -3 })()).toBeLessThan(-3);
  expect(cut({ min: 0, max: 0.004 })()).toBeLessThan(0.004);
  for (const bounds of [{ min: 3.1 }, { max: -3.1 }, { min: 0.004, max: 0.006 }]) expect(cut(bounds)).toThrow(/1,000/);
});

test.each(['holdFor', 'acquire'])('an old %s in place of a new one is an error', (kind) => {
  const sim = new Simulation();
  const desk = new Resource(sim, { capacity: 3 });
  const make = () => (kind === 'holdFor' ? sim.holdFor(10) : desk.acquire());
  sim.spawn(function* () {
    const old = make();
    yield* old;
    make();
    yield* old;
  });
  expect(() => sim.run()).toThrow(/was used before/);
});

test('arrivals that share a generator which has already ended are an error', () => {
  const sim = new Simulation();
  const steps = (function* () {
    yield* sim.holdFor(0.5);
  })();
  sim.arrivals({ sample: () => 1 }, () => steps, { limit: 3 });
  expect(() => sim.run()).toThrow('arrival 2 shares its generator with arrival 1');
});

test('a lease can be released in part, but not by more than it holds', () => {
  const sim = new Simulation();
  const crew = new Resource(sim, { capacity: 3 });
  const seen = [];
  sim.spawn(function* () {
    const lease = yield* crew.acquire({ amount: 3 });
    yield* sim.holdFor(1);
    lease.release(1);
    seen.push([lease.amount, lease.held, crew.inUse, crew.statistics().ongoing]);
    for (const amount of [3, -1, 0.5]) expect(() => lease.release(amount)).toThrow(/from 0 to 2/);
    yield* sim.holdFor(1);
    lease.release(2);
    seen.push([lease.held, crew.inUse]);
  });
  sim.spawn(function* () {
    yield* crew.acquire();
    yield* sim.holdFor(3);
  });
  sim.run();
  expect(seen).toEqual([
    [2, true, 3, 2],
    [false, 1],
  ]);
  expect([sim.now, crew.inUse, crew.statistics().utilisation]).toEqual([4, 0, (3 + 3 + 2) / 12]);
});

test('an infinite delay means never, and keeps no run going', () => {
  const sim = new Simulation({ seed: 1 });
  const ran = [];
  const action = () => ran.push(sim.now);
  const late = sim.schedule(Infinity, action);
  sim.scheduleAt(Infinity, action);
  sim.every(Infinity, action).reschedule(1);
  sim.schedule(1, action).reschedule(Infinity);
  sim.arrivals(sim.random('none').exponential({ rate: 0 }), function* () {}, { limit: Infinity, until: Infinity });
  const patient = sim.spawn(function* patient() {
    const patience = sim.random('patience').exponential({ mean: Infinity });
    ran.push((yield* sim.race({ gone: sim.holdFor(patience.sample()), served: sim.holdFor(5) })).winner);
    yield* sim.holdFor(Infinity);
  });
  expect(sim.run()).toMatchObject({ time: 5, reason: 'empty', waiting: [{ waitingFor: 'a hold without end' }] });
  expect([ran, late.pending, patient.alive]).toEqual([[1, 'served'], false, true]);
  expect(scenario(() => hold({ until: Infinity })).reason).toBe('stalemate');
});

test('an infinite capacity means no limit, has no utilisation, and can be logged', () => {
  const sim = new Simulation({ record: true });
  const [open, limited] = range(2).map(() => new Resource(sim, { capacity: Infinity }));
  limited.setCapacity(2);
  sim.spawn(function* () {
    yield* sim.all([open.acquire({ amount: 1000 }), limited.acquire()]);
    yield* sim.holdFor(2);
  });
  sim.run();
  expect([open.available, open.statistics().utilisation, open.statistics().level.mean]).toEqual([Infinity, null, 1000]);
  expect(limited.statistics().utilisation).toBe(0.5);
  limited.setCapacity(Infinity);
  sim.run({ until: 3 });
  expect(limited.statistics().utilisation).toBeNull();
  expect(readAnyLog(formatLog(sim.log())).events).toEqual(sim.log().events);
});

test('an amount of 0 is served at once, even behind a queue', () => {
  const sim = new Simulation();
  const [desk, tank] = [new Resource(sim, { capacity: 0 }), new Container(sim, { capacity: 5, initial: 3 })];
  sim.spawn(function* () {
    yield* sim.all([desk.acquire(), tank.get(4), tank.put(4)]);
  });
  const steps = function* () {
    expect(yield* desk.acquire({ amount: 0 })).toMatchObject({ amount: 0, held: true });
    yield* tank.get(0);
    yield* tank.put(0);
  };
  expect([finishes(sim, steps), tank.tryPut(0), tank.level, desk.statistics().ongoing]).toEqual([true, true, 3, 0]);
});
