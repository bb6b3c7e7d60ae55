import { expect, test } from 'vitest';
import { Container, Level, ProcessError, Resource, Signal, Simulation, State, Store, Tally } from '../../src/index.js';
import { later, outage } from '../support/kernel.js';
import { expectMean, range } from '../support/statistics.js';

function job(sim, resource, at, time, options?) {
  return later(sim, at, function* () {
    yield* resource.use(time, options);
    return sim.now;
  });
}
const results = (sim, processes) => processes.map((process) => sim.run({ until: process }).value);

test.each([0, 3])('evicted work of priority %d goes on with the time that is left, ahead of its equals', (priority) => {
  const sim = new Simulation();
  const desk = new Resource(sim);
  const jobs = [
    job(sim, desk, 0, 10, { priority }),
    job(sim, desk, 1, 1, { priority }),
    job(sim, desk, 4, 2, { priority: -1, preempt: true }),
  ];
  expect(results(sim, jobs)).toEqual([12, 13, 6]);
  expect(desk.statistics()).toMatchObject({ preempted: 1, utilisation: 1, wait: { count: 3, mean: 13 / 3 } });
});

test('a use that loses a race gives its units back, and counts as abandoned only if it was still waiting', () => {
  const sim = new Simulation();
  const desk = new Resource(sim);
  for (const patience of [5, 3])
    later(sim, 0, function* () {
      yield* sim.race({ done: desk.use(10), gone: sim.holdFor(patience) });
      yield* sim.holdFor(1);
    });
  expect(sim.run().time).toBe(6);
  expect(desk.statistics()).toMatchObject({ utilisation: 5 / 6, abandoned: { count: 1, mean: 3 } });
});

test('a breakdown evicts and a break waits; both go ahead of work, and neither is use or a wait', () => {
  const sim = new Simulation();
  const press = new Resource(sim);
  const jobs = [job(sim, press, 0, 10), job(sim, press, 1, 1, { priority: -1e300 })];
  outage(sim, press, 2, 3);
  outage(sim, press, 4, 6, { preempt: true });
  sim.run({ until: 5 });
  expect([press.inUse, press.down, press.available, press.queueLength]).toEqual([0, 1, 0, 2]);
  expect([press.holders(), press.waiters()]).toMatchObject([
    [{ down: true, since: 4 }],
    [{ down: true }, { process: { name: jobs[1].name } }, { since: 4, amount: 1, priority: 0, down: false }],
  ]);
  expect(results(sim, jobs)).toEqual([20, 14]);
  expect(press.statistics()).toMatchObject({ utilisation: 11 / 20, down: 9 / 20, wait: { count: 2 }, ongoing: 0 });
});

test('a machine that is broken while it has no capacity loses no time', () => {
  const sim = new Simulation();
  const press = new Resource(sim);
  outage(sim, press, 2, 100);
  sim.schedule(8, () => press.setCapacity(0));
  sim.run();
  expect(press.statistics()).toMatchObject({ utilisation: 0, down: 6 / 8 });
});

test('M/M/1 with two classes, preempt and resume, has stays of 1/0.7 and 1/0.28', () => {
  const runs = range(20).map((seed) => {
    const sim = new Simulation({ seed });
    const desk = new Resource(sim);
    const service = sim.random('service').exponential({ rate: 1 });
    const stays = [0, 1].map((priority) => {
      const tally = new Tally(sim);
      sim.arrivals(sim.random(`class ${priority}`).poissonArrivals({ rate: 0.3 }), function* () {
        const came = sim.now;
        yield* desk.use(service.sample(), { priority, preempt: true });
        tally.add(sim.now - came);
      });
      return tally;
    });
    sim.run({ until: 20_000 });
    return stays.map((tally) => tally.statistics().mean);
  });
  for (const [nth, stay] of [1 / 0.7, 1 / 0.28].entries())
    expectMean(
      runs.map((stays) => stays[nth]),
      stay,
    );
});

test.each([
  [10, 10, 0.10391],
  [200, 205, 0.0367],
])('with %d agents and a rate of %d, a share of %d is abandoned', (capacity, rate, share) => {
  const shares = range(12).map((seed) => {
    const sim = new Simulation({ seed });
    const agents = new Resource(sim, { capacity });
    const [talk, patience] = [1, 2].map((mean) => sim.random(`${mean}`).exponential({ mean }));
    sim.arrivals(sim.random('calls').poissonArrivals({ rate }), function* () {
      const turn = yield* sim.race({ served: agents.acquire(), gone: sim.holdFor(patience.sample()) });
      if (turn.winner === 'served') yield* sim.holdFor(talk.sample());
    });
    sim.run({ until: 20 });
    sim.resetStatistics();
    sim.run({ until: 20 + 20_000 / rate });
    const { abandoned, wait } = agents.statistics();
    return abandoned.count / (abandoned.count + wait.count);
  });
  expectMean(shares, share);
});

test('a lease that is handed over outlives its first owner, and ends with its second', () => {
  const sim = new Simulation();
  const bed = new Resource(sim, { name: 'bed' });
  const cleaner = later(sim, 7, function* () {});
  let lease = null;
  later(sim, 0, function* () {
    lease = yield* bed.acquire();
    expect(bed.holders()[0].process).toBe(sim.current);
    expect(() => lease.handTo(new Simulation().spawn(function* () {}))).toThrow(/a process of this simulation/);
    lease.handTo(cleaner);
  });
  sim.run({ until: 6 });
  expect([lease.held, bed.holders()[0].process === cleaner, sim.current]).toEqual([true, true, null]);
  sim.run();
  expect(() => lease.handTo(cleaner)).toThrow(/lease on bed has been released/);
});

test('the handle of an arrival stays its own', () => {
  const sim = new Simulation();
  const handles = [];
  sim.arrivals(
    1,
    function* guest() {
      handles.push(sim.current);
      yield* sim.holdFor(0.5);
    },
    { limit: 3 },
  );
  sim.run();
  expect(handles.map(({ name }) => name)).toEqual(['guest 1', 'guest 2', 'guest 3']);
});

test('a batch stays in stock until it is whole, and nobody overtakes it', () => {
  const sim = new Simulation();
  const rack = new Store(sim, { capacity: 3 });
  const takers = [() => rack.getMany(3), () => rack.get()].map((take) =>
    later(sim, 0, function* () {
      return [yield* take(), sim.now];
    }),
  );
  for (const time of [1, 2, 3, 4]) sim.schedule(time, () => rack.tryPut(time));
  sim.run({ until: 2 });
  expect([rack.size, rack.tryGet()]).toEqual([2, undefined]);
  expect(results(sim, takers)).toEqual([
    [[1, 2, 3], 3],
    [4, 4],
  ]);
  expect(rack.statistics()).toMatchObject({ level: { mean: 3 / 4, max: 3 }, dwell: { count: 4, mean: 3 / 4, max: 2 } });
  expect(() => rack.getMany(4)).toThrow(/from 0 to 3/);
});

test('tryGet takes what is there, and lets a blocked put in', () => {
  const sim = new Simulation();
  const [rack, tank] = [new Store(sim, { capacity: 2 }), new Container(sim, { initial: 3 })];
  later(sim, 0, function* () {
    for (const item of [1, 2, 3]) yield* rack.put(item);
  });
  sim.run();
  expect([rack.tryGet((item) => item > 2), rack.tryGet((item) => item > 1), rack.items()]).toEqual([
    undefined,
    2,
    [1, 3],
  ]);
  expect([tank.tryGet(4), tank.tryGet(2), tank.level]).toEqual([false, true, 1]);
});

test.each([Store, Container])('a %o tells blocking from starving', (Kind) => {
  const sim = new Simulation();
  const stock = new Kind(sim, { capacity: 1 });
  const get = () => (Kind === Store ? stock.get() : stock.get(1));
  later(sim, 0, function* () {
    yield* get();
    yield* sim.holdFor(5);
    yield* get();
  });
  later(sim, 2, function* () {
    for (const _ of range(3)) yield* stock.put(1);
    yield* sim.race({ room: stock.put(1), gone: sim.holdFor(3) });
  });
  sim.run();
  expect(stock.statistics()).toMatchObject({
    gets: { wait: { count: 2, mean: 1 }, queue: { mean: 0.2 }, abandoned: { count: 0 } },
    puts: { wait: { count: 3, max: 5 }, queue: { mean: 0.8 }, abandoned: { count: 1, mean: 3 } },
  });
});

test('waiting for a level or a state ends on the value that passed, however briefly', () => {
  const sim = new Simulation();
  const [level, door] = [new Level(sim), new State(sim, { initial: 'shut' })];
  const waiter = later(sim, 0, function* () {
    const seen = [yield* level.until((value) => value < 1), yield* level.until((value) => value > 4), sim.now];
    return [...seen, yield* door.until((value) => value !== 'shut'), sim.now];
  });
  sim.schedule(1, () => level.set(3));
  sim.schedule(2, () => [level.set(9), level.set(0)]);
  sim.schedule(3, () => door.set('open'));
  expect(results(sim, [waiter])).toEqual([[0, 9, 2, 'open', 3]]);
});

test('a failed signal throws into those who wait, or else out of the run', () => {
  const sim = new Simulation();
  const [heard, unheard] = [new Signal(sim), new Signal(sim)];
  const waiters = [0, 2].map((at) =>
    later(sim, at, function* () {
      try {
        yield* heard.wait();
      } catch (error) {
        return error.message;
      }
    }),
  );
  sim.schedule(1, () => heard.fail(new Error('cancelled')));
  expect([results(sim, waiters), heard.fired, heard.value]).toEqual([['cancelled', 'cancelled'], true, undefined]);
  unheard.fail(new Error('lost'));
  expect(() => sim.run()).toThrow('lost');
});

test('a run until a signal ends when it fires, and throws if it never can', () => {
  const sim = new Simulation();
  const [done, never] = [new Signal(sim), new Signal(sim, { name: 'the bell' })];
  later(sim, 3, function* () {
    done.fire('yes');
    yield* sim.holdFor(4);
  });
  expect([sim.run({ until: done }), done.value]).toMatchObject([{ time: 3, reason: 'until', value: 'yes' }, 'yes']);
  expect(sim.run({ until: done }).time).toBe(3);
  expect(() => sim.run({ until: never })).toThrow('no event is left at time 7, and the bell has not fired');
});

test('an error that passes through join names each process on the way, and stays the same error', () => {
  const sim = new Simulation();
  const error = new Error('jam');
  let last = later(
    sim,
    1,
    () => {
      throw error;
    },
    'robot',
  );
  for (const name of ['cell', 'line']) {
    const inner = last;
    last = later(sim, 0, () => inner.join(), name);
  }
  expect(() => sim.run()).toThrow(
    expect.objectContaining({ cause: error, message: 'line failed at time 1: jam (by join: robot → cell → line)' }),
  );
  expect(() => sim.run({ until: last })).toThrow(ProcessError);
});
