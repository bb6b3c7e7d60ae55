import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { readAnyLog } from '../../src/catalogue.js';
import { flowOf } from '../../src/flow/flow.js';
import { storyOf } from '../../src/flow/story.js';
import { formatLog, Interrupt, Queue, Resource, Signal, Simulation, Store, Timetable } from '../../src/index.js';
import { ZombieMap } from '../../src/zombies/index.js';
import { later } from '../support/kernel.js';

function world() {
  const sim = new Simulation({ seed: 1, record: true });
  const desk = new Resource(sim, { name: 'desk' });
  const told = [];
  const tell = (...words) => told.push([...words, sim.now].join(' '));
  function* visit(time) {
    try {
      yield* desk.acquire();
      yield* sim.holdFor(time);
      return 'stamped';
    } finally {
      tell('finally');
    }
  }
  const stories = () => {
    const log = readAnyLog(formatLog(sim.log()));
    return flowOf(log).travellers.map((one, nth) => storyOf(log, nth + 1, one, String).map(({ text }) => text));
  };
  return { sim, desk, told, tell, visit, stories };
}

test('a helper that wins passes its result and its leases to its caller, as whom the log shows it', () => {
  const { sim, desk, told, tell, visit, stories } = world();
  const caller = sim.spawn(function* () {
    const { winner, value } = yield* sim.race({ done: visit(2), late: sim.holdFor(3) });
    tell(winner, value, desk.holders()[0].process === caller);
    yield* sim.holdFor(4);
  });
  sim.run({ until: 1 });
  expect([...sim.processes(), desk.holders()[0].process].map((one) => one === caller)).toEqual([true, true]);
  sim.run();
  expect([told, desk.inUse]).toEqual([['finally 2', 'done stamped true 2'], 0]);
  expect(stories()).toEqual([['Arrives', 'At desk: 6', 'Ends, after 6 in all']]);
});

test('one that loses or is interrupted ends before its caller goes on, and lets go of all', () => {
  const { sim, desk, told, tell, visit } = world();
  for (const patience of [3, 1])
    sim.spawn(function* () {
      tell((yield* sim.race({ done: visit(10), late: sim.holdFor(patience) })).winner, desk.inUse, desk.queueLength);
    });
  const last = later(sim, 4, function* () {
    try {
      yield* sim.all([visit(1), sim.holdFor(9)]);
    } catch (error) {
      tell(error instanceof Interrupt, desk.inUse);
    }
  });
  sim.schedule(6, () => last.interrupt());
  sim.run();
  expect(told).toEqual(['finally 1', 'late 1 0 1', 'finally 3', 'late 0 0 3', 'finally 5', 'true 0 6']);
  expect(desk.statistics().abandoned.count).toBe(1);
});

test('a loser gives back an item that it never saw, and its finally can wait', () => {
  const { sim, told, tell } = world();
  const [store, bell] = [new Store(sim), new Signal(sim)];
  function* fetch() {
    try {
      tell('got', yield* store.get());
    } finally {
      yield* sim.holdFor(2);
      tell('tidied');
    }
  }
  sim.spawn(function* () {
    tell((yield* sim.race({ fetch: fetch(), bell: bell.wait() })).winner);
  });
  later(sim, 1, function* () {
    yield* store.put('tool');
    bell.fire();
  });
  expect(sim.run().ongoing).toBe(0);
  expect([told, store.items()]).toEqual([['bell 1', 'tidied 3'], ['tool']]);
  expect(readAnyLog(formatLog(sim.log())).events.at(-1).ongoing).toBe(0);
});

test("a helper can decide its own race, and its error is its caller's", () => {
  const { sim, told, tell } = world();
  const bell = new Signal(sim);
  function* ring() {
    yield* sim.holdFor(1);
    bell.fire();
    yield* sim.holdFor(1);
    tell('went on');
  }
  function* slip() {
    yield* sim.holdFor(1);
    throw new Error('slipped');
  }
  sim.spawn(function* pupil() {
    tell((yield* sim.race({ ring: ring(), bell: bell.wait() })).winner);
    yield* sim.all([slip()]);
  });
  expect(() => sim.run()).toThrow(/pupil.*slipped/);
  expect(told).toEqual(['bell 1']);
});

test('a deadlock between helpers names their callers', () => {
  const sim = new Simulation();
  const [a, b] = ['a', 'b'].map((name) => new Resource(sim, { name }));
  function* both(first, second) {
    yield* first.acquire();
    yield* sim.holdFor(1);
    yield* second.acquire();
  }
  later(sim, 0, () => sim.all([both(a, b)]), 'one');
  later(sim, 0, () => sim.all([both(b, a)]), 'two');
  expect(sim.run().deadlocked).toEqual([
    { process: 'one', waitingFor: 'b' },
    { process: 'two', waitingFor: 'a' },
  ]);
});

test('sim.until ends after the event that makes its test true, even a tick or a change from outside', () => {
  const { sim, told, tell } = world();
  const counts = { a: 0, b: 0, ticks: 0, outside: 0 };
  for (const test of [() => counts.a >= 1 && counts.b >= 1, () => counts.ticks >= 3, () => counts.outside > 0])
    sim.spawn(function* () {
      yield* sim.until(test);
      tell();
    });
  sim.schedule(1, () => counts.a++);
  sim.schedule(2, () => counts.b++);
  sim.every(7, () => counts.ticks++);
  sim.run({ until: 30 });
  counts.outside++;
  sim.run({ until: 40 });
  expect(told).toEqual(['2', '21', '30']);
});

test('a queue has priorities, races, resets, and a place in Flow', () => {
  const { sim, told, tell, stories } = world();
  const rank = new Queue(sim, { name: 'rank' });
  for (const [name, priority, patience] of [
    ['a', 1, 9],
    ['b', 0, 9],
    ['c', 1, 2],
  ])
    sim.spawn(function* () {
      tell(name, (yield* sim.race({ turn: rank.join(name, { priority }), late: sim.holdFor(patience) })).value);
    });
  sim.run({ until: 1 });
  expect(rank.waiting).toEqual(['b', 'a', 'c']);
  sim.run({ until: 4 });
  rank.serve('a', 7);
  expect(() => rank.serve('c')).toThrow('serve: "c" is not waiting in rank');
  sim.run({ until: 5 });
  expect(told).toEqual(['c  2', 'a 7 4']);
  expect(rank.statistics()).toMatchObject({
    wait: { count: 2, mean: 4.5 },
    abandoned: { count: 1 },
    queue: { max: 3 },
  });
  expect(stories().map((story) => story[1])).toEqual([
    'Queues for rank: 4',
    'Queues for rank: still after 5',
    'Queues for rank: 2, then gives up',
  ]);
  sim.resetStatistics();
  expect(rank.statistics()).toMatchObject({ served: { count: 0 }, queue: { max: 1 } });
});

test('one who waits in a queue for ever with what others want is reported, and an idle one is not', () => {
  const { sim, desk } = world();
  const lock = new Queue(sim, { name: 'lock' });
  later(sim, 0, () => lock.join(0), 'idle');
  later(
    sim,
    0,
    function* () {
      yield* desk.acquire();
      yield* lock.join(1);
    },
    'holder',
  );
  later(sim, 1, () => desk.use(1));
  expect(sim.run().deadlocked).toEqual([{ process: 'holder', waitingFor: 'lock' }]);
});

test('async code is named, with what to write', () => {
  const attempt = (steps) => () => {
    const sim = new Simulation();
    sim.spawn(() => steps(sim));
    sim.run();
  };
  const pause = async () => {};
  async function* stream() {}
  expect(
    attempt(function* () {
      yield pause();
    }),
  ).toThrow(/yielded a promise.*yield\* sim.holdFor/);
  expect(attempt(pause)).toThrow(/not a promise.*write function\*/);
  expect(
    attempt(function* (sim) {
      yield* sim.race({ a: stream() });
    }),
  ).toThrow(/an async generator: write function\*/);
  expect(() => new Simulation().arrivals(1, pause)).toThrow(/not an async function.*without async/);
});

test('Node prints a zombie map as a map', () => {
  const map = new ZombieMap({ rows: 1, columns: 4 });
  map.place(1, 4, 'Z');
  expect(inspect(map)).toBe('ZombieMap 1x4\n...Z');
});

test('a condition that reads a timetable is asked again when that changes', () => {
  const sim = new Simulation();
  const open = Timetable.shifts([{ from: 9, to: 17 }], { repeat: 24 });
  const began = [];
  let parcels = 1;
  sim.schedule(20, () => parcels++);
  sim.spawn(function* van() {
    for (; ; parcels--) {
      yield* sim.until(() => open.at(sim.now) > 0 && parcels > 0);
      began.push(sim.now);
    }
  });
  sim.run({ until: 100 });
  expect(began).toEqual([9, 33]);
  expect(sim.run().time).toBe(100);
});
