import { beforeEach, expect, test } from 'vitest';
import { Container, Preempted, Resource, Signal, Simulation, Store } from '../../src/index.js';
import { range } from '../support/statistics.js';

let sim: Simulation;
let seen: unknown[];
beforeEach(() => {
  sim = new Simulation({ seed: 1 });
  seen = [];
});

/** A process that starts its work at a time. */
const at = (time, work, name?) =>
  sim.spawn(
    (function* () {
      yield* sim.holdFor(time);
      yield* work();
    })(),
    { name },
  );

const job = (resource, start, length, options = {}, name = 'job') =>
  at(
    start,
    function* () {
      try {
        yield* resource.acquire(options);
        yield* sim.holdFor(length);
        seen.push([name, sim.now]);
      } catch ({ cause }) {
        seen.push([name, sim.now, cause instanceof Preempted ? `evicted by ${cause.by.name}` : cause]);
      }
    },
    name,
  );

test('nobody jumps the queue: 7, 7 and 1 of 10 end at 10, 20 and 20', () => {
  const desk = new Resource(sim, { capacity: 10 });
  for (const [start, amount] of [7, 7, 1].entries()) job(desk, start, 10, { amount });
  sim.run();
  expect(seen.map(([, time]) => time)).toEqual([10, 20, 20]);
});

test('lower priorities are served first, and equals in order', () => {
  const desk = new Resource(sim);
  for (const [nth, priority] of [5, 1, 0, -1, 1, 0].entries()) job(desk, nth, 10, { priority }, String(nth));
  sim.run();
  expect(seen.map(([name]) => name).join('')).toBe('032514');
});

test('a preempting job of 7 evicts exactly two of five on 10, and tells them why', () => {
  const desk = new Resource(sim, { capacity: 10 });
  for (const nth of range(5)) job(desk, 0, 10, { priority: 1 }, `small ${nth}`);
  job(desk, 1, 1, { amount: 7, preempt: true }, 'big');
  sim.run();
  expect(seen.filter((entry) => entry.length === 3)).toEqual([
    ['small 4', 1, 'evicted by big'],
    ['small 3', 1, 'evicted by big'],
  ]);
});

test('preemption evicts no equal, nobody in vain, and nobody it can do without', () => {
  const desk = new Resource(sim, { capacity: 6 });
  job(desk, 0, 10, { amount: 2 }, 'equal');
  job(desk, 0, 10, { amount: 3, priority: 1 }, 'large');
  job(desk, 0, 10, { priority: 2 }, 'small');
  job(desk, 1, 1, { amount: 3, preempt: true }, 'needs three');
  job(desk, 3, 1, { amount: 5, preempt: true }, 'needs five');
  sim.run();
  expect(seen.map((entry) => entry.join(' '))).toEqual([
    'large 1 evicted by needs three',
    'needs three 2',
    'equal 10',
    'small 10',
    'needs five 11',
  ]);
});

test('an interrupt and a preemption at one time both arrive', () => {
  const desk = new Resource(sim);
  const victim = sim.spawn(function* () {
    yield* desk.acquire({ priority: 1 });
    for (const _ of range(2)) {
      try {
        yield* sim.holdFor(10);
      } catch ({ cause }) {
        seen.push([sim.now, cause instanceof Preempted ? 'preempted' : cause]);
      }
    }
  });
  at(3, function* () {
    victim.interrupt('called');
    yield* desk.acquire({ preempt: true });
  });
  expect([sim.run().time, seen]).toEqual([
    3,
    [
      [3, 'called'],
      [3, 'preempted'],
    ],
  ]);
});

test('an interrupted request is withdrawn, so asking again goes to the back', () => {
  const desk = new Resource(sim);
  job(desk, 0, 10, {}, 'first');
  const fickle = at(1, function* () {
    try {
      yield* desk.acquire();
    } catch {
      yield* desk.acquire();
    }
    seen.push(['fickle', sim.now]);
  });
  job(desk, 2, 10, {}, 'second');
  sim.schedule(3, () => fickle.interrupt());
  sim.run({ until: 4 });
  expect(desk.queueLength).toBe(2);
  sim.run();
  expect([seen.at(-1), desk.inUse]).toEqual([['fickle', 20], 0]);
});

test('what a process holds is released when it throws', () => {
  const desk = new Resource(sim, { capacity: 3 });
  sim.spawn(function* () {
    yield* sim.all([desk.acquire(), desk.acquire({ amount: 2 })]);
    throw new Error('dropped');
  });
  expect(() => sim.run()).toThrow('dropped');
  expect([desk.available, desk.inUse]).toEqual([3, 0]);
});

test('utilisation follows a changing capacity: 8/25', () => {
  const desk = new Resource(sim, { capacity: 2 });
  job(desk, 0, 3);
  job(desk, 2, 1);
  sim.schedule(10, () => desk.setCapacity(1));
  job(desk, 10, 4);
  sim.run({ until: 15 });
  expect(desk.statistics().utilisation).toBe(8 / 25);
});

test('more capacity serves the queue, less evicts nobody, and a service under way is ongoing', () => {
  const desk = new Resource(sim, { capacity: 0 });
  for (const _ of range(3)) job(desk, 0, 10);
  sim.schedule(4, () => desk.setCapacity(2));
  sim.schedule(5, () => desk.setCapacity(1));
  sim.run({ until: 8 });
  expect(desk.statistics()).toMatchObject({
    ongoing: 2,
    utilisation: 1,
    queue: { mean: 2, max: 3, current: 1 },
    served: { count: 2, mean: 4 },
    waiting: { count: 1, mean: 8 },
  });
});

test('a get that loses a race takes nothing', () => {
  const store = new Store(sim);
  sim.spawn(function* () {
    seen.push(yield* sim.race({ item: store.get(), late: sim.holdFor(10) }));
  });
  sim.schedule(15, () => store.tryPut('parcel'));
  sim.run();
  expect([seen, store.items()]).toEqual([[{ winner: 'late', value: undefined }], ['parcel']]);
});

test('when a get of 7 is cancelled, the get of 1 behind it is served at once', () => {
  const tank = new Container(sim, { initial: 3 });
  at(0, () => sim.race({ fuel: tank.get(7), late: sim.holdFor(5) }));
  at(1, function* () {
    yield* tank.get(1);
    seen.push(sim.now);
  });
  sim.run();
  expect([seen, tank.level]).toEqual([[5], 2]);
});

test('a container waits for room, forgives rounding, and refuses what can never fit', () => {
  const tank = new Container(sim, { capacity: 1 });
  sim.spawn(function* () {
    for (const _ of range(12)) yield* tank.put(0.1);
    seen.push(sim.now);
    expect(() => tank.get(2)).toThrow(/at most the capacity/);
  });
  at(4, () => tank.get(1));
  sim.run();
  expect([seen, tank.level]).toEqual([[4], 0.2]);
});

test('a store gives the oldest, the most urgent, or the first that passes a filter', () => {
  const [plain, urgent] = [new Store(sim), new Store(sim, { priority: (word) => word.length })];
  for (const word of ['three', 'to', 'a', 'be']) for (const store of [plain, urgent]) store.tryPut(word);
  sim.spawn(function* picky() {
    yield* plain.get((word) => word === 'never');
  });
  sim.spawn(function* () {
    seen.push(
      yield* sim.all([
        plain.get((word) => word.length === 2),
        plain.get(),
        urgent.get(),
        urgent.get(),
        urgent.get((word) => word.length > 2),
      ]),
    );
  });
  expect(sim.run().waiting).toEqual([{ process: 'picky', waitingFor: 'an item from store' }]);
  expect(seen).toEqual([['to', 'three', 'a', 'to', 'three']]);
});

test('an all that is cut short gives back what it took, in order', () => {
  const [store, desk, tank] = [new Store(sim), new Resource(sim), new Container(sim, { initial: 5 })];
  for (const item of 'abc') store.tryPut(item);
  at(0, () =>
    sim.race({
      kit: sim.all([store.get(), store.get(), desk.acquire(), tank.get(2), sim.holdFor(9)]),
      late: sim.holdFor(1),
    }),
  );
  expect([sim.run().time, store.items(), desk.inUse, tank.level]).toEqual([1, ['a', 'b', 'c'], 0, 5]);
});

test('a signal reaches those who wait before it fires and after, and fires once', () => {
  const bell = new Signal(sim, { name: 'bell' });
  for (const time of [0, 7]) {
    at(time, function* () {
      seen.push([yield* bell.wait(), sim.now]);
    });
  }
  sim.schedule(3, () => bell.fire('ding'));
  sim.run();
  expect(seen).toEqual([
    ['ding', 3],
    ['ding', 7],
  ]);
  expect(() => bell.fire('dong')).toThrow(/bell has already fired/);
});

test('a forgotten yield* before acquire is an error, and so is one inside a race', () => {
  const desk = new Resource(sim, { name: 'desk' });
  sim.spawn(function* () {
    desk.acquire();
    yield* sim.holdFor(1);
  });
  expect(() => sim.run()).toThrow(/wait for desk was made but not awaited/);
  sim.spawn(function* () {
    yield* sim.race({ one: yield* desk.acquire() });
  });
  expect(() => sim.run()).toThrow(/race takes new waits/);
});

test('arrivals come after each gap, named and numbered, up to a limit or a time', () => {
  const guest = function* (number) {
    seen.push([number, sim.now]);
    yield* sim.holdFor(100);
  };
  const schedules = [
    sim.arrivals({ sample: () => 2 }, guest, { limit: 2 }),
    sim.arrivals({ sample: () => 3 }, guest, { until: 6, name: 'late' }),
  ];
  sim.run({ until: 50 });
  expect([seen, schedules.map(({ count }) => count)]).toEqual([
    [
      [1, 2],
      [1, 3],
      [2, 4],
      [2, 6],
    ],
    [2, 2],
  ]);
  expect(sim.processes().map(({ name }) => name)).toEqual(['guest 1', 'late 1', 'guest 2', 'late 2']);
});

test('the handle of an arrival, and its lease, stay its own after it has ended', () => {
  const desk = new Resource(sim);
  const leases = [];
  sim.arrivals({ sample: () => 2 }, function* guest() {
    leases.push(yield* desk.acquire());
    yield* sim.holdFor(1);
  });
  sim.run({ until: 4 });
  const [second] = sim.processes();
  sim.run({ until: 8 });
  second.interrupt();
  leases[0].release();
  expect([second.name, second.alive, desk.inUse, sim.processes()[0].name]).toEqual(['guest 2', false, 1, 'guest 4']);
});

test('a run that is abandoned keeps none of its waiting processes', () => {
  const sim = new Simulation({ seed: 1 });
  const desk = new Resource(sim);
  for (const time of [5, 5, 5])
    sim.spawn(function* () {
      yield* desk.use(time);
    });
  sim.run({ until: 1 });
  expect([desk.queueLength, sim.pending]).toEqual([2, 1]);
  sim.runtime.abandon();
  expect([desk.queueLength, sim.pending, sim.processes()]).toEqual([0, 0, []]);
});
