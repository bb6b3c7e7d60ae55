import { expect, test } from 'vitest';
import { Conveyor, Interrupt, Resource, Simulation, Store } from '../../src/index.js';
import { range } from '../support/statistics.js';

test('a filter sees each unwanted item once', () => {
  const sim = new Simulation();
  const store = new Store(sim);
  let calls = 0;
  function* picky() {
    yield* store.get((item) => ++calls && item < 0);
  }
  for (const _ of range(100)) sim.spawn(picky);
  sim.run();
  for (const item of range(100)) store.tryPut(item);
  expect(calls).toBe(100 * 100);
  store.tryPut(-1);
  expect([store.queueLength, store.size]).toEqual([99, 100]);
});

test('a result with many waiting processes tells of its own moment, however late it is read', () => {
  const sim = new Simulation();
  const [first, second] = ['first', 'second'].map((name) => new Store(sim, { name }));
  function* idler() {
    yield* first.get();
    yield* second.get();
  }
  const results = range(3).map(() => {
    for (const _ of range(60)) sim.spawn(idler);
    const result = sim.run();
    for (const _ of range(20)) first.tryPut(0);
    for (const _ of range(5)) second.tryPut(0);
    return result;
  });
  sim.run();
  const counts = ({ waiting }) =>
    ['first', 'second'].map((name) => waiting.filter(({ waitingFor }) => waitingFor.endsWith(name)).length);
  expect(results.map(counts)).toEqual([
    [60, 0],
    [100, 15],
    [140, 30],
  ]);
});

test('a late interrupt, which has no stack, is an Interrupt and an Error like the first', () => {
  const sim = new Simulation();
  const caught = [];
  const target = sim.spawn(function* () {
    while (caught.length < 10) {
      try {
        yield* sim.holdFor(1);
      } catch (error) {
        caught.push([error instanceof Interrupt && error instanceof Error, `${error}`, error.cause]);
      }
    }
  });
  for (const nth of range(10)) target.interrupt(nth);
  sim.run();
  expect(caught).toEqual(range(10).map((nth) => [true, `Interrupt: interrupted: ${nth}`, nth]));
});

test('a long jam moves up for each load that leaves, and rounding neither loses nor gains a place in it', () => {
  const sim = new Simulation();
  const belt = new Conveyor(sim, { stops: { in: 0, out: 50 }, speed: 1 });
  const loads = new Set();
  function* load() {
    yield* belt.ride('in', 'out', { length: 0.1, stay: true });
    yield* sim.holdFor(1);
    if (sim.now > 200 && sim.now < 10_000) loads.add(belt.loads);
  }
  for (const _ of range(20_000)) sim.spawn(load);
  expect(sim.run().time).toBeCloseTo(50 + 20_000 * 1.1 - 0.1, 4);
  expect([...loads]).toEqual([500]);
});

test('a team of many requests to one resource waits until there is room for them all', () => {
  const sim = new Simulation();
  const desk = new Resource(sim, { capacity: 50_000 });
  sim.spawn(function* () {
    yield* desk.use(3);
  });
  const team = sim.spawn(function* () {
    yield* sim.all(range(50_000).map(() => desk.use(1)));
  });
  expect([sim.run().time, team.alive]).toEqual([4, false]);
});
