import { expect, test } from 'vitest';
import { Resource, Signal, Simulation, Timetable } from '../../src/index.js';
import { later } from '../support/kernel.js';

/** A nurse and a doctor, and a way to start processes that take one thing and then wait for another. */
function ward({ nurses = 1, doctors = 1, ticking = true } = {}) {
  const sim = new Simulation();
  const nurse = new Resource(sim, { name: 'nurse', capacity: nurses });
  const doctor = new Resource(sim, { name: 'doctor', capacity: doctors });
  if (ticking) sim.every(1, () => {});
  const start = (name, first, next, delay = 1) =>
    sim.spawn(
      function* () {
        if (first) yield* first.acquire();
        yield* sim.holdFor(delay);
        yield* next();
      },
      { name },
    );
  const cross = (second = () => nurse.acquire()) => [
    start('a', nurse, () => doctor.acquire()),
    start('b', doctor, second),
  ];
  const names = () => sim.run({ until: 10 }).deadlocked.map(({ process }) => process);
  return { sim, nurse, doctor, start, cross, names };
}

test.each([true, false])('the cycle is named, and not those who queue behind it (events remain: %s)', (ticking) => {
  const { sim, nurse, start, cross } = ward({ ticking });
  cross();
  start('bystander', null, () => nurse.acquire());
  expect(sim.run({ until: 10 }).deadlocked).toEqual([
    { process: 'a', waitingFor: 'doctor' },
    { process: 'b', waitingFor: 'nurse' },
  ]);
});

test.each([
  ['a timeout', ({ sim, nurse }) => sim.race({ got: nurse.acquire(), late: sim.holdFor(99) }), []],
  ['a signal', ({ sim, nurse }) => sim.race({ got: nurse.acquire(), told: new Signal(sim).wait() }), []],
  ['endless patience', ({ sim, nurse }) => sim.race({ got: nurse.acquire(), late: sim.holdFor(Infinity) }), ['a', 'b']],
  ['an all', ({ sim, nurse }) => sim.all([nurse.acquire(), sim.holdFor(99)]), ['a', 'b']],
  ['an endless hold', ({ sim }) => sim.holdFor(Infinity), []],
  ['more than there is', ({ nurse }) => nurse.acquire({ amount: 2 }), []],
])('with %s in the second wait', (_, wait, expected) => {
  const place = ward();
  place.cross(() => wait(place));
  expect(place.names()).toEqual(expected);
});

test('a unit that a third process will give back is a way out', () => {
  const { sim, nurse, start, cross, names } = ward({ nurses: 2 });
  start('slow', nurse, () => sim.holdFor(99));
  cross();
  expect(names()).toEqual([]);
});

test('a shift that may begin again is a way out, but only while events remain', () => {
  for (const [ticking, expected] of [
    [true, []],
    [false, ['a', 'b']],
  ]) {
    const { nurse, cross, names } = ward({ nurses: 2, ticking });
    nurse.setCapacity(1);
    cross();
    expect(names()).toEqual(expected);
  }
});

test('a resource that is preempted from time to time is a way out', () => {
  const { sim, nurse, cross, names } = ward();
  sim.spawn(function* () {
    yield* nurse.acquire({ priority: -1, preempt: true });
  });
  cross();
  expect(names()).toEqual([]);
});

test('a resource whose leases are released by others is a way out', () => {
  const { sim, nurse, names } = ward();
  sim.spawn(function* dispatcher() {
    for (;;) {
      const lease = yield* nurse.acquire();
      sim.schedule(3, () => lease.release());
    }
  });
  expect(names()).toEqual([]);
});

test('a process can deadlock with itself, with one that it joins, or through the head of a queue', () => {
  const alone = ward();
  alone.start('greedy', alone.nurse, () => alone.nurse.acquire());
  expect(alone.names()).toEqual(['greedy']);

  const family = ward();
  family.start('parent', family.nurse, () => family.start('child', null, () => family.nurse.acquire()).join());
  expect(family.names()).toEqual(['parent', 'child']);

  const { nurse, start, names } = ward({ nurses: 2 });
  start('head', null, () => nurse.acquire({ amount: 2 }));
  start('behind', nurse, () => nurse.acquire(), 2);
  expect(names()).toEqual(['head', 'behind']);
});

test('an earlier result does not show a later deadlock, and a result is still plain data', () => {
  const { sim, cross } = ward();
  cross();
  const [early, late] = [sim.run({ until: 0.5 }), sim.run({ until: 2 })];
  expect([early.deadlocked.length, late.deadlocked.length]).toEqual([0, 2]);
  expect(late).toStrictEqual({ time: 2, reason: 'until', ongoing: 2, waiting: [] });
});

test('a request for more than there is counts once it holds up others, unless it can give up or a shift will serve it', () => {
  const names = (capacity, patience) => {
    const sim = new Simulation();
    const crane = new Resource(sim, { capacity, name: 'crane' });
    later(sim, 0, () => sim.race({ got: crane.acquire({ amount: 3 }), late: sim.holdFor(patience) }), 'heavy');
    later(sim, 1, () => crane.use(1));
    return sim.run({ until: 10 }).deadlocked.map(({ process }) => process);
  };
  const grows = new Timetable([
    [0, 2],
    [50, 3],
  ]);
  expect([names(2, Infinity), names(2, 99), names(grows, Infinity)]).toEqual([['heavy'], [], []]);
});

test('a request for more than there is counts behind urgent work too, and in a race of two such requests', () => {
  const sim = new Simulation();
  const [crane, hoist] = ['crane', 'hoist'].map((name) => new Resource(sim, { capacity: 2, name }));
  later(sim, 0, () => sim.race({ a: crane.acquire({ amount: 3 }), b: hoist.acquire({ amount: 3 }) }), 'heavy');
  later(sim, 1, () => crane.use(1));
  for (const time of [2, 3, 4]) later(sim, time, () => crane.use(99, { priority: -1 }));
  expect(sim.run({ until: 10 }).deadlocked.map(({ process }) => process)).toEqual(['heavy']);
});
