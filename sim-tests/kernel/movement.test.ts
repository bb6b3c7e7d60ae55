import { expect, test } from 'vitest';
import { Conveyor, Fleet, Interrupt, Resource, Simulation, Site, Timetable } from '../../src/index.js';

const LINE = {
  places: { a: [0, 0], b: [30, 0], c: [50, 0] },
  paths: [
    ['a', 'b'],
    ['b', 'c'],
  ],
};

/** A simulation in which `at` starts a process later, and `mark` notes the time under a name. */
function world() {
  const [sim, times] = [new Simulation({ seed: 1 }), {}];
  const at = (time: number, steps) =>
    sim.spawn(function* () {
      if (time > 0) yield* sim.holdFor(time);
      try {
        yield* steps();
      } catch (error) {
        if (!(error instanceof Interrupt)) throw error;
      }
    });
  const mark = (name: string) => Object.assign(times, { [name]: sim.now });
  const outage = (time: number, length: number, ask) =>
    at(time, function* () {
      yield* ask();
      yield* sim.holdFor(length);
    });
  return { sim, times, at, mark, outage };
}

function yard(options = {}, plan = LINE) {
  const all = world();
  const site = new Site(all.sim, plan);
  const fleet = new Fleet(all.sim, { name: 'trucks', site, home: 'a', speed: 10, ...options });
  const trips = {};
  const carry = (time: number, name: string, from, to, own?) =>
    all.at(time, function* () {
      trips[name] = fleet.carry(from, to, own);
      yield* trips[name];
      all.mark(name);
    });
  return { ...all, site, fleet, carry, trips };
}

function line(options = {}) {
  const all = world();
  const belt = new Conveyor(all.sim, { name: 'belt', stops: { in: 0, mid: 6, out: 10 }, speed: 1, ...options });
  const ride = (time: number, name: string, stay = 0, from = 'in', to = 'out') =>
    all.at(time, function* () {
      yield* belt.ride(from, to, { length: 2, stay: stay > 0 });
      all.mark(name);
      yield* all.sim.holdFor(stay);
    });
  return { ...all, belt, ride };
}

test('distances are the shortest over paths, straight without any, or as they are given', () => {
  const site = (options) => new Site(new Simulation(), options);
  const places = { dock: [0, 0], saw: [30, 0], paint: [30, 40] };
  const paths = [
    ['dock', 'saw'],
    ['saw', 'paint', { oneWay: true, length: 45 }],
  ];
  expect([site({ places }).distance('dock', 'paint'), site({ places, paths }).distance('dock', 'paint')]).toEqual([
    50, 75,
  ]);
  expect(() => site({ places, paths }).distance('paint', 'dock')).toThrow(/no way from "paint" to "dock"/);
  const table = site({ distances: { a: { b: 1, c: 9 }, b: { c: 1, a: 4 } } });
  expect([
    table.distance('a', 'c'),
    table.distance('c', 'a'),
    table.distance('a', 'b'),
    table.distance('b', 'a'),
  ]).toEqual([9, 9, 1, 4]);
});

test('one truck delivers at 5 and 10, and drives empty for 0.3 of the time', () => {
  const { sim, times, fleet, carry } = yard();
  carry(0, 'first', 'b', 'c');
  carry(0, 'second', 'c', 'a');
  sim.run();
  expect(times).toEqual({ first: 5, second: 10 });
  const figures = { empty: 0.3, loaded: 0.7, utilisation: 1, trips: 2 };
  expect(fleet.statistics()).toMatchObject({ ...figures, wait: { max: 5 }, vehicles: [figures] });
});

test('a warm-up cuts a trip at its moment', () => {
  const { sim, fleet, carry } = yard({ load: 1, unload: 1 });
  carry(0, 'only', 'b', 'c');
  sim.schedule(2, () => sim.resetStatistics());
  sim.run({ until: 5 });
  expect(fleet.statistics()).toMatchObject({ empty: 1 / 3, loaded: 1 / 3, trips: 0 });
});

test.each([
  ['nearest', 12],
  ['in order', 17],
  [(free) => free.at(-1), 17],
])('the vehicle is chosen by %s', (choose, time) => {
  const { sim, times, carry } = yard({ count: 2, choose });
  carry(0, 'away', 'a', 'c');
  carry(0, 'home', 'a', 'a');
  carry(9, 'next', 'a', 'b');
  sim.run();
  expect(times.next).toBe(time);
});

test('an urgent load goes first, and a shift lets its trip finish', () => {
  const { sim, times, carry } = yard({ count: Timetable.shifts([{ from: 1, to: 5 }], { repeat: 20 }) });
  carry(0, 'usual', 'a', 'b');
  carry(0.5, 'urgent', 'a', 'c', { priority: -1 });
  sim.run();
  expect(times).toEqual({ urgent: 6, usual: 29 });
});

test('after an interrupt, a load that is aboard is delivered, and an empty vehicle stops at the next place', () => {
  const { sim, times, fleet, carry, trips } = yard();
  const [fetching, aboard] = [carry(0, 'fetching', 'c', 'a'), carry(0, 'aboard', 'b', 'c')];
  sim.schedule(1, () => fetching.interrupt());
  sim.schedule(4, () => aboard.interrupt());
  carry(0, 'last', 'c', 'b');
  sim.run();
  expect([times, trips.fetching.loaded, trips.aboard.loaded]).toEqual([{ last: 7 }, false, true]);
  expect(fleet.statistics()).toMatchObject({ empty: 3 / 7, loaded: 4 / 7, trips: 2, ongoing: 0, wait: { count: 3 } });
});

test('a vehicle that breaks down keeps its load, though another is free', () => {
  const { sim, times, fleet, carry, outage } = yard({ count: 2 });
  carry(0, 'stranded', 'a', 'c');
  outage(2, 10, () => fleet.takeDown({ vehicle: 1, preempt: true }));
  sim.run();
  expect(times).toEqual({ stranded: 15 });
  expect(fleet.statistics().vehicles[0]).toMatchObject({ loaded: 5 / 15, down: 10 / 15 });
});

test('three loads get on at 0, 2 and 4, and reach the end at 10, 17 and 24', () => {
  const { sim, times, belt, ride } = line();
  for (const name of 'xyz') ride(0, name, 5);
  sim.run();
  expect(times).toEqual({ x: 10, y: 17, z: 24 });
  expect(belt.statistics()).toMatchObject({ wait: { mean: 2, max: 4 }, level: { max: 6, current: 0 } });
});

test('a belt that does not accumulate stops as a whole, and so does one that is down or off shift', () => {
  const fixed = line({ accumulating: false });
  fixed.ride(0, 'x', 5);
  fixed.ride(7, 'y');
  const broken = line({ shifts: Timetable.shifts([{ from: 0, to: 8 }], { repeat: 100 }) });
  broken.ride(0, 'x');
  broken.outage(2, 3, () => broken.belt.takeDown());
  for (const { sim } of [fixed, broken]) sim.run();
  expect([fixed.times, broken.times]).toEqual([{ x: 10, y: 22 }, { x: 105 }]);
});

test('loads on the belt go before one that joins, and a loop takes a load round', () => {
  const { sim, times, ride } = line({ loop: true, length: 12 });
  ride(0, 'x');
  ride(5, 'joins', 0, 'mid', 'mid');
  sim.run();
  expect(times).toEqual({ x: 10, joins: 20 });
});

test('one belt feeds another, and backs up to the machine before it', () => {
  const { sim, at } = world();
  const [first, second] = [4, 6].map((out) => new Conveyor(sim, { stops: { in: 0, out }, speed: 1 }));
  const machine = new Resource(sim);
  for (let part = 0; part < 20; part++)
    at(0, function* () {
      yield* first.ride('in', 'out', { length: 2, stay: true, leaving: yield* machine.acquire() });
      yield* second.ride('in', 'out', { length: 2, stay: true });
      yield* sim.holdFor(100);
    });
  sim.run({ until: 99 });
  expect([second.loads, first.loads, machine.inUse, machine.queueLength]).toEqual([3, 2, 1, 14]);
  expect(second.statistics().utilisation).toBeLessThanOrEqual(1);
  expect(sim.run().time).toBe(10 + 20 * 100 + 19 * 2);
});

test('a vehicle takes a load off a belt when it has loaded it', () => {
  const { sim, times, at, mark, fleet } = yard({ load: 1 });
  const belt = new Conveyor(sim, { stops: { in: 0, b: 1 }, speed: 1 });
  at(0, function* () {
    yield* belt.ride('in', 'b', { stay: true });
    yield* fleet.carry('b', 'c');
  });
  at(0, function* () {
    yield* belt.ride('in', 'b');
    mark('next');
  });
  sim.run();
  expect(times).toEqual({ next: 1 + 3 + 1 + 1 });
});

test('a load whose process is interrupted rides on, and gets off', () => {
  const { sim, belt, ride } = line();
  const rider = ride(0, 'x', 50);
  sim.schedule(3, () => rider.interrupt());
  expect([sim.run().time, belt.loads]).toEqual([10, 0]);
});

test('a deadlock through a belt is found', () => {
  const { sim, at, belt } = line();
  const packer = new Resource(sim, { name: 'packer' });
  at(0, function* () {
    yield* belt.ride('in', 'out', { stay: true });
    yield* packer.acquire();
  });
  at(1, function* () {
    yield* packer.acquire();
    yield* belt.ride('in', 'out');
  });
  sim.run();
  expect(sim.deadlock().stuck.map(({ holding, waitingFor }) => [holding, waitingFor])).toEqual([
    [['belt'], 'packer'],
    [['packer'], 'the end of its ride on belt to out'],
  ]);
});

const ONE_WAY = { places: LINE.places, paths: [['a', 'b', { oneWay: true }]] };

test.each([
  [({ fleet }) => fleet.carry('a', 'd'), /carry: site has no place "d"; it has a, b, c/],
  [({ fleet }) => fleet.carry('b', 'a'), /no way from "b" to "a"/],
  [
    ({ sim, site }) => new Fleet(sim, { site, home: 'c', speed: 1 }).carry('a', 'b'),
    /can reach "a"; one stands at "c"/,
  ],
  [({ site }) => site.walk('a', 'b', { speed: 0 }), /walk: speed must be/],
  [({ belt }) => belt.ride('out', 'in'), /belt runs from "in" to "out", and not the other way/],
  [({ belt }) => belt.ride('in', 'end'), /belt has no stop "end"; it has in, out/],
  [({ belt }) => belt.ride('in', 'out', { length: 6 }), /length 6 does not fit on belt, whose length is 5/],
])('a mistake is an error at the call: %s', (ask, message) => {
  const all = yard({}, ONE_WAY);
  const belt = new Conveyor(all.sim, { name: 'belt', stops: { in: 0, out: 5 }, speed: 1 });
  all.at(0, function* () {
    yield* ask({ ...all, belt });
  });
  expect(() => all.sim.run()).toThrow(message);
});

test('a load on a vehicle that is down is not abandoned when its process stops waiting', () => {
  const { sim, fleet, at, outage } = yard();
  at(0, function* () {
    yield* sim.race({ delivered: fleet.carry('a', 'b'), late: sim.holdFor(4) });
  });
  outage(1, 5, () => fleet.takeDown({ preempt: true }));
  sim.run();
  expect(fleet.statistics()).toMatchObject({ trips: 1, abandoned: { count: 0 }, wait: { count: 1, mean: 3 } });
});

test('a load that stays keeps its length on the next belt, and cannot skip to another stop of its own', () => {
  const { sim, belt, at } = line();
  const next = new Conveyor(sim, { stops: { join: 0, end: 10 }, speed: 1 });
  at(0, function* () {
    yield* belt.ride('in', 'mid', { length: 3, stay: true });
    expect(() => belt.ride('out', 'out')).toThrow(/stays on belt at "mid", so it cannot start from "out"/);
    yield* next.ride('join', 'end');
  });
  sim.run();
  expect(next.statistics().level.max).toBe(3);
});
