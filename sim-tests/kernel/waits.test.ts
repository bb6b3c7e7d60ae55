import { expect, test } from 'vitest';
import { Container, Resource, Simulation, Store, Timetable } from '../../src/index.js';
import { later, outage } from '../support/kernel.js';
import { range } from '../support/statistics.js';

const counts = ({ served, waiting, abandoned }) => [served.count, waiting.count, abandoned.count];

test('those who still queue are in the wait, with their time so far', () => {
  const sim = new Simulation();
  const desk = new Resource(sim);
  for (const at of [0, 1, 2, 3]) later(sim, at, () => desk.use(6));
  sim.run({ until: 10 });
  expect(desk.statistics()).toMatchObject({
    served: { count: 2, mean: 2.5 },
    waiting: { count: 2, mean: 7.5 },
    wait: { count: 4, mean: 5, min: 0, max: 8, median: 6 },
  });
  sim.run();
  expect(desk.statistics()).toMatchObject({ wait: { count: 4, mean: 7.5 }, waiting: { count: 0, mean: null } });
});

test('a desk that shuts earlier has the longer wait', () => {
  const waitWith = (closesAt) => {
    const sim = new Simulation();
    const capacity = new Timetable([
      [0, 2],
      [closesAt, 0],
    ]);
    const desk = new Resource(sim, { capacity });
    sim.arrivals(2.2, function* () {
      yield* desk.use(4);
    });
    sim.run({ until: 480 });
    return desk.statistics().wait.mean;
  };
  expect([60, 120, 240, 480].map((closesAt) => Math.round(waitWith(closesAt)))).toEqual([183, 135, 60, 0]);
});

test('past 1,000 waits, asking for the figures does not change them', () => {
  const figures = (asks) => {
    const sim = new Simulation({ seed: 1 });
    const desk = new Resource(sim);
    sim.arrivals(sim.random('gaps').exponential({ mean: 1 }), function* () {
      yield* desk.use(1.5);
    });
    if (asks) sim.every(100, () => desk.statistics());
    sim.run({ until: 5000 });
    return desk.statistics();
  };
  const { wait, served, waiting } = figures(true);
  expect([wait.count, wait.max]).toEqual([served.count + waiting.count, Math.max(served.max, waiting.max)]);
  expect(figures(true)).toEqual(figures(false));
});

test('an evicted use has one wait, the sum of its spells, at every stage', () => {
  const sim = new Simulation();
  const press = new Resource(sim);
  outage(sim, press, 0, 1);
  later(sim, 0.5, () => press.use(10));
  for (const at of [3, 7]) outage(sim, press, at, 2, { preempt: true });
  const stages = [2, 4, 6, 8, 10, 20].map((until) => {
    sim.run({ until });
    return [press.statistics().wait.mean, ...counts(press.statistics())];
  });
  expect(stages).toEqual([
    [0.5, 1, 0, 0],
    [1.5, 0, 1, 0],
    [2.5, 1, 0, 0],
    [3.5, 0, 1, 0],
    [4.5, 1, 0, 0],
    [4.5, 1, 0, 0],
  ]);
});

test.each([
  ['in the queue again', 4, { abandoned: { count: 1, mean: 1 }, wait: { count: 0 } }],
  ['in service', 6, { abandoned: { count: 0 }, wait: { count: 1, mean: 2 } }],
])('an evicted use that gives up %s is counted once', (_, patience, expected) => {
  const sim = new Simulation();
  const press = new Resource(sim);
  later(sim, 0, () => sim.race({ done: press.use(10), late: sim.holdFor(patience) }));
  outage(sim, press, 3, 2, { preempt: true });
  sim.run();
  expect(press.statistics()).toMatchObject(expected);
});

test('a reset forgets a use that was served before it, and keeps the whole wait of one that is served after it', () => {
  const sim = new Simulation();
  const desk = new Resource(sim);
  for (const at of [0, 1]) later(sim, at, () => desk.use(5));
  sim.schedule(3, () => sim.resetStatistics());
  sim.run({ until: 4 });
  expect(counts(desk.statistics())).toEqual([0, 1, 0]);
  sim.run();
  expect(desk.statistics().wait).toMatchObject({ count: 1, mean: 4 });
});

test('twenty customers who race two tills are all served, and none is abandoned', () => {
  const sim = new Simulation();
  const tills = [new Resource(sim), new Resource(sim)];
  for (const _ of range(20))
    sim.spawn(function* () {
      yield* sim.race({ left: tills[0].acquire(), right: tills[1].acquire() });
      yield* sim.holdFor(1);
    });
  sim.run();
  expect(tills.map((till) => counts(till.statistics()))).toEqual([
    [10, 0, 0],
    [10, 0, 0],
  ]);
});

test.each([
  ['a store', ({ shelf }) => shelf.get(), 0],
  ['a container', ({ tank }) => tank.get(1), 0],
  ['a store within an all', ({ sim, shelf }) => sim.all([shelf.get(), sim.holdFor(2)]), 0],
  ['a store within a race', ({ sim, shelf }) => sim.race({ got: shelf.get(), late: sim.holdFor(2) }), 0],
  ['a hold within a race', ({ sim, shelf }) => sim.race({ got: shelf.get(), late: sim.holdFor(0.5) }), 1],
  ['a hold', ({ sim }) => sim.holdFor(1), 1],
])('losing a race to %s', (_, other, abandoned) => {
  const sim = new Simulation();
  const [shut, shelf, tank] = [new Resource(sim, { capacity: 0 }), new Store(sim), new Container(sim)];
  later(sim, 0, () => sim.race({ first: sim.all([shut.acquire()]), second: other({ sim, shelf, tank }) }));
  sim.schedule(1, () => shelf.tryPut('part') && tank.tryPut(1));
  sim.run();
  expect(counts(shut.statistics())).toEqual([0, 0, abandoned]);
});

test('the gets and the puts of a store each count those who still wait', () => {
  const sim = new Simulation();
  const shelf = new Store(sim, { capacity: 1 });
  for (const at of [0, 1]) later(sim, at, () => shelf.put('odd'));
  later(sim, 2, () => shelf.get((item) => item === 'even'));
  sim.run({ until: 5 });
  expect(shelf.statistics()).toMatchObject({
    wait: { count: 3, max: 4 },
    puts: { wait: { count: 2, mean: 2 }, served: { count: 1 } },
    gets: { wait: { count: 1, mean: 3 }, waiting: { count: 1 } },
  });
});
