import { expect, test } from 'vitest';
import { Conveyor, Fleet, Pool, Resource, Simulation, Site, Store, Timetable } from '../../src/index.js';
import { later } from '../support/kernel.js';

/** `job` asks for a team at a time, and keeps it for a while. `starts` has when each began, and with which members. */
function world() {
  const sim = new Simulation();
  const starts = {};
  const job = (name, at, length, requests) =>
    later(
      sim,
      at,
      function* () {
        const leases = yield* sim.all(requests());
        starts[name] = [
          sim.now,
          ...leases.flatMap((lease) => (lease === null ? 'none' : (lease.member?.name ?? []))),
        ].join(' ');
        yield* sim.holdFor(length);
      },
      name,
    );
  return { sim, starts, job };
}

const hours = (from, to) => Timetable.shifts([{ from, to }], { repeat: 24 });

test('an urgent team goes before a routine one that asked earlier, and each wait counts once', () => {
  const { sim, starts, job } = world();
  const doctors = new Resource(sim, { capacity: 2 });
  const both = (priority) => () => [doctors.acquire({ priority }), doctors.acquire({ priority })];
  for (const time of [3, 5]) later(sim, 0, () => doctors.use(time));
  job('routine', 1, 10, both(2));
  job('urgent', 4, 10, both(1));
  sim.run({ until: 4.5 });
  expect([doctors.queueLength, doctors.available, doctors.statistics().waiting.count]).toEqual([2, 1, 2]);
  sim.run();
  expect(starts).toEqual({ urgent: '5', routine: '15' });
  expect(doctors.statistics().wait).toMatchObject({ count: 4, mean: 15 / 4 });
});

test('members are matched to a team as a whole', () => {
  const { sim, starts, job } = world();
  const staff = new Pool(sim, { members: ['bc', 'ac', 'ab'].map((name) => ({ name, skills: [...name] })) });
  job('three', 0, 1, () => [...'abc'].map((skill) => staff.acquire({ skill })));
  sim.run();
  expect(starts).toEqual({ three: '0 ac ab bc' });
  const { wait, queue, skills } = staff.statistics();
  expect([wait.count, queue.max, skills.a.wait.count, skills.c.wait.count]).toEqual([1, 0, 1, 1]);
});

test('a team holds up nobody, and never starts on a machine whose shift has ended', () => {
  const { sim, starts, job } = world();
  const operator = new Resource(sim, { capacity: hours(14, 22) });
  const grinders = new Pool(sim, {
    members: [
      { name: 'A', count: hours(6, 14) },
      { name: 'B', count: hours(14, 22) },
    ],
  });
  job('team', 8, 1, () => [grinders.acquire(), operator.acquire()]);
  job('alone', 9, 1, () => [grinders.acquire()]);
  sim.run();
  expect(starts).toEqual({ team: '14 B', alone: '9 A' });
});

test('five links in a row are done in two rounds', () => {
  const { sim, job } = world();
  const nodes = Array.from({ length: 6 }, () => new Resource(sim));
  for (let link = 0; link < 5; link++) job(`${link}`, 0, 10, () => [nodes[link].acquire(), nodes[link + 1].acquire()]);
  expect(sim.run().time).toBe(20);
});

test('a team keeps its turn when what it wants is released piece by piece', () => {
  const { sim, starts, job } = world();
  const [doctor, nurse] = [new Resource(sim), new Resource(sim)];
  for (const place of [doctor, nurse]) later(sim, 0, () => place.use(5));
  job('team', 1, 10, () => [doctor.acquire(), nurse.acquire()]);
  job('alone', 2, 1, () => [doctor.acquire()]);
  sim.run();
  expect(starts).toEqual({ team: '5', alone: '15' });
});

test('a team evicts only when it can start, and goes without as a whole', () => {
  const { sim, starts, job } = world();
  const [room, doctor] = [new Resource(sim), new Resource(sim)];
  later(sim, 0, () => room.use(20, { priority: 5 }));
  later(sim, 0, () => doctor.use(6));
  job('impatient', 1, 0, () => [room.tryAcquire({ patience: 2, preempt: true }), doctor.tryAcquire()]);
  job('urgent', 2, 3, () => [room.acquire({ preempt: true }), doctor.acquire()]);
  expect(sim.run().time).toBe(23);
  expect(starts).toEqual({ impatient: '3 none none', urgent: '6' });
  expect([room.statistics().preempted, doctor.statistics().abandoned.count]).toEqual([1, 1]);
});

test('a team that can never be had ends the run, and one that is too large is reported', () => {
  const { sim, job } = world();
  const [early, late, only] = [hours(6, 14), hours(14, 22), 1].map((capacity) => new Resource(sim, { capacity }));
  job('apart', 0, 1, () => [early.acquire(), late.acquire()]);
  job('greedy', 0, 1, () => [only.acquire(), only.acquire()]);
  const { time, waiting, deadlocked } = sim.run();
  expect([time, waiting.length, deadlocked.map(({ process }) => process)]).toEqual([0, 2, ['greedy']]);
});

test("a leaver's overtime does not keep the newcomer idle, even in a scaled rota", () => {
  const { sim, starts, job } = world();
  const rota = Timetable.shifts(
    [
      { from: 0, to: 8 },
      { from: 8, to: 16 },
    ],
    { repeat: 24 },
  );
  const staff = new Resource(sim, { capacity: rota.scaled(1) });
  job('long', 7, 5, () => [staff.acquire()]);
  job('next', 7.5, 1, () => [staff.acquire()]);
  sim.run({ until: 16 });
  expect(starts).toEqual({ long: '7', next: '8' });
  expect(staff.statistics().utilisation).toBeCloseTo(6 / 20, 12);
});

test.each(['acquire', 'use'])('one caller who races two skills with %s counts once', (way) => {
  const sim = new Simulation();
  const staff = new Pool(sim, { members: [{ skills: ['a', 'b'] }] });
  const ask = (skill) => (way === 'use' ? staff.use(1, { skill }) : staff.acquire({ skill }));
  later(sim, 0, () => staff.use(10));
  for (const patience of [3, 50])
    later(sim, 1, () => sim.race({ a: ask('a'), b: ask('b'), late: sim.holdFor(patience) }));
  sim.run({ until: 2 });
  expect([staff.queueLength, staff.statistics().wait.count, staff.statistics().skills.b.queue.current]).toEqual([
    2, 3, 2,
  ]);
  sim.run();
  const { wait, abandoned, queue } = staff.statistics();
  expect([wait.count, abandoned.count, queue.max, queue.mean * sim.now]).toEqual([2, 1, 2, expect.closeTo(12, 9)]);
});

test('so does one who races two gets of a store', () => {
  const sim = new Simulation();
  const store = new Store(sim);
  later(sim, 0, () => sim.race({ a: store.get((item) => item > 1), b: store.getMany(2), late: sim.holdFor(1) }));
  sim.run();
  const { queue, abandoned, gets } = store.statistics();
  expect([queue.max, abandoned.count, gets.abandoned.count]).toEqual([1, 1, 1]);
});

test('for maxQueue, a unit that comes free at that very instant is in time', () => {
  const sim = new Simulation();
  const desk = new Resource(sim);
  const served = [];
  for (const time of [0, 5, 5, 10, 12])
    later(sim, time, function* () {
      served.push([time, yield* desk.tryUse(5, { maxQueue: 0 })]);
    });
  sim.run();
  expect(served.filter(([, was]) => !was).map(([time]) => time)).toEqual([5, 12]);
  expect(desk.statistics()).toMatchObject({ refused: 2, queue: { max: 0 }, abandoned: { count: 0 } });
});

test.each([
  [2, 5],
  [3, 3],
])('a jammed belt of 10 holds loads of %d to the number of %d', (length, count) => {
  const sim = new Simulation();
  const belt = new Conveyor(sim, { stops: { in: 0, out: 10 }, speed: 1 });
  for (let load = 0; load < 9; load++)
    later(sim, 0, function* () {
      yield* belt.ride('in', 'out', { length, stay: true });
      yield* sim.holdFor(100);
    });
  sim.run({ until: 50 });
  expect([belt.loads, belt.queueLength]).toEqual([count, 9 - count]);
});

test('a load waits for a busy vehicle that can reach it, and holds up no other', () => {
  const sim = new Simulation();
  const paths = [
    ['a', 'b'],
    ['b', 'c', { oneWay: true }],
  ];
  const site = new Site(sim, { places: { a: [0, 0], b: [10, 0], c: [11, 0] }, paths });
  const trucks = new Fleet(sim, { site, count: 2, home: 'b', speed: 1 });
  const ends = [];
  for (const [nth, [at, from, to]] of [
    [0, 'b', 'c'],
    [0, 'b', 'a'],
    [2, 'a', 'b'],
    [3, 'c', 'c'],
  ].entries())
    later(sim, at, function* () {
      yield* trucks.carry(from, to);
      ends[nth] = sim.now;
    });
  sim.run();
  expect(ends).toEqual([1, 10, 20, 3]);
});
