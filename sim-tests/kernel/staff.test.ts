import { expect, test } from 'vitest';
import { flowOf } from '../../src/flow/flow.js';
import { storyOf } from '../../src/flow/story.js';
import { Pool, Resource, Simulation, Store, Tally, Timetable } from '../../src/index.js';

/** Runs some processes, each from its own time, and gives what each returned. */
function outcomes(sim, processes, until?) {
  const results = [];
  sim.arrivalsAt(
    processes.map(([at]) => at),
    function* visitor(_number, nth) {
      results[nth] = yield* processes[nth][1]();
    },
  );
  sim.run({ until });
  return results;
}

/** 100,000 customers. Each share below is required to within about four of its standard errors. */
function lossSystem(rate, make, optionsOf) {
  const sim = new Simulation({ seed: 1 });
  const [place, time] = [make(sim), sim.random('time').exponential({ mean: 1 })];
  function* customer() {
    yield* place.tryUse(time.sample(), optionsOf(sim));
  }
  sim.arrivals(sim.random('gaps').exponential({ rate }), customer, { limit: 1e5 });
  sim.run();
  return place.statistics();
}

test('M/M/1/5 turns away 12.6%, and 10.4% of M/M/10 give up', () => {
  const { refused, queue } = lossSystem(
    0.9,
    (sim) => new Resource(sim),
    () => ({ maxQueue: 4 }),
  );
  expect(Math.abs(refused / 1e5 - 0.126023)).toBeLessThan(0.008);
  expect(queue.max).toBe(4);
  const patience = (sim) => ({ patience: -2 * Math.log(sim.random('patience').next()) });
  const { abandoned } = lossSystem(10, (sim) => new Resource(sim, { capacity: 10 }), patience);
  expect(Math.abs(abandoned.count / 1e5 - 0.10391)).toBeLessThan(0.008);
});

test('a member with both skills is chosen last', () => {
  const members = [{ name: 'both', skills: ['a', 'b'] }, { skills: ['a'] }, { skills: ['b'] }];
  const options = (sim) => ({ skill: sim.random('skill').next() < 2 / 3 ? 'a' : 'b', maxQueue: 0 });
  const figures = lossSystem(1.5, (sim) => new Pool(sim, { members }), options);
  const [a, b] = Object.values(figures.skills).map(({ refused, wait }) => refused / (refused + wait.count));
  for (const miss of [a - 0.22712, b - 0.14415, figures.members.both.utilisation - 0.36747])
    expect(Math.abs(miss)).toBeLessThan(0.009);
});

test.each([Resource, Pool])('a bed is cleaned before the next patient gets it', (Kind) => {
  const sim = new Simulation();
  const bed = new Kind(sim, Kind === Pool ? { members: [{}] } : {});
  function* patient() {
    const [lease, admitted] = [yield* bed.acquire(), sim.now];
    yield* sim.holdFor(4);
    const cleaning = lease.takeDown();
    expect(() => lease.takeDown()).toThrow(/has been released/);
    yield* sim.holdFor(2);
    cleaning.release();
    return admitted;
  }
  expect(
    outcomes(
      sim,
      [
        [0, patient],
        [0, patient],
      ],
      12,
    ),
  ).toEqual([0, 6]);
  expect(bed.statistics()).toMatchObject({ utilisation: 8 / 12, down: 4 / 12, preempted: 0 });
});

test.each([
  ['resume', 12],
  ['restart', 16],
])('an evicted job that is to %s ends at %d', (evicted, end) => {
  const sim = new Simulation();
  const lathe = new Resource(sim);
  const job = (time, options) =>
    function* () {
      yield* lathe.use(time, options);
      return sim.now;
    };
  expect(
    outcomes(sim, [
      [0, job(10, { priority: 1, evicted })],
      [4, job(2, { preempt: true })],
    ]),
  ).toEqual([end, 6]);
});

test('a priority that changes keeps its time of asking, and is one wait', () => {
  const sim = new Simulation({ record: true });
  const doctor = new Resource(sim, { name: 'doctor' });
  const patient = (priority, later?) =>
    function* () {
      const me = sim.current;
      if (later !== undefined) sim.schedule(5, () => expect(doctor.setPriority(me, later)).toBe(true));
      yield* doctor.use(10, { priority });
      expect(doctor.setPriority(me, 0)).toBe(false);
      return sim.now;
    };
  const patients = [patient(0), patient(0), patient(2, 0), patient(0), patient(0, 1), patient(0)];
  expect(outcomes(sim, [...patients.entries()])).toEqual([10, 20, 30, 40, 60, 50]);
  expect(doctor.statistics()).toMatchObject({ wait: { count: 6, max: 46 }, abandoned: { count: 0 } });
  const { travellers } = flowOf(sim.log());
  expect(travellers[2].visits[0].ranks.map(({ priority }) => priority)).toEqual([2, 0]);
});

test('shifts add up, and can end at 24 or on the next day', () => {
  const rows = [
    { From: 0, To: 24, team: 'x' },
    { from: 16, to: 24, count: 2 },
    { from: 22, to: 6, count: 4 },
  ];
  const rota = Timetable.shifts(rows, { repeat: 24 });
  expect([0, 5.9, 6, 16, 22, 24, 30].map((time) => rota.at(time))).toEqual([5, 5, 1, 3, 7, 5, 1]);
  expect([0, 7, 19].map((time) => Timetable.shifts([{ from: 7, to: 19 }]).at(time))).toEqual([0, 1, 0]);
  expect(() => Timetable.shifts([{ from: 22, to: 6 }])).toThrow(/shift 1 goes from 22 to 6.*needs repeat/);
  expect(Timetable.shifts([{ from: 7, to: 9, room: 3 }]).at(8)).toBe(1);
});

test('at a change of shift, evicted work goes only to one who is coming on, at that speed', () => {
  const sim = new Simulation({ record: true });
  const [early, late] = [0, 8].map((from) => Timetable.shifts([{ from, to: from + 8 }], { repeat: 24 }));
  const members = [{ count: early }, { count: early }, { name: 'Lee', count: late, speed: 2 }];
  const staff = new Pool(sim, { name: 'staff', members, overrun: 'interrupt' });
  sim.spawn(function* job() {
    yield* staff.use(12);
  });
  expect(sim.run().time).toBe(10);
  expect(Object.values(staff.statistics().members).map(({ visits }) => visits)).toEqual([1, 0, 1]);
  const story = storyOf(sim.log(), 1, flowOf(sim.log()).travellers[0], String);
  expect(story.map(({ text }) => text)).toContain('At staff, with Lee: 2');
});

test("a member's break waits for that member's work, and holds up nobody else", () => {
  const sim = new Simulation();
  const staff = new Pool(sim, { members: [{ name: 'Ann' }, { name: 'Bo' }], choose: (free) => free.at(-1) });
  const visit = (ask) =>
    function* () {
      const { member } = yield* ask();
      const began = sim.now;
      yield* sim.holdFor(5);
      return `${member.name} ${began}`;
    };
  const [work, rest] = [visit(() => staff.acquire()), visit(() => staff.takeDown({ member: 'Bo' }))];
  expect(outcomes(sim, [...[work, rest, work, work].entries()])).toEqual(['Bo 0', 'Bo 5', 'Ann 2', 'Ann 7']);
  expect(staff.statistics().members.Bo).toMatchObject({ utilisation: 5 / 12, down: 5 / 12, visits: 1 });
});

test.each([
  [[], {}, 2],
  [[{ skills: ['a'] }, { skills: ['a'] }], {}, 0],
  [[], { patience: 100 }, 0],
])('a deadlock over skills is found only if there is no way out', (more, limits, stuck) => {
  const sim = new Simulation();
  const staff = new Pool(sim, { members: [{ skills: ['a'] }, { skills: ['b'] }, ...more] });
  for (const skills of ['ab', 'ba']) {
    sim.spawn(function* () {
      for (const skill of skills) yield* sim.all([staff.tryAcquire({ skill, ...limits }), sim.holdFor(1)]);
    });
  }
  expect(sim.run({ until: 1.5 }).deadlocked).toHaveLength(stuck);
});

test.each([
  [(staff) => staff.acquire({ skill: 'Sales' }), /no member with the skill "Sales"; its skills are sales/],
  [(staff) => staff.takeDown({ member: 'Cy' }), /has no member "Cy"; its members are Ann/],
  [(staff) => staff.use(1, { amount: 2 }), /one member for each request/],
  [(staff) => staff.acquire({ patience: 1 }), /acquire has no "patience"/],
  [(staff) => staff.tryUse(1, { maxQueue: -1 }), /maxQueue must be a whole number/],
  [(staff) => staff.acquire(), /choose returns must be one of the free members, not "Ann"/],
])('a bad request is an error', (ask, message) => {
  const sim = new Simulation();
  const staff = new Pool(sim, { members: [{ name: 'Ann', skills: ['sales'] }], choose: ([{ name }]) => name });
  sim.spawn(function* () {
    yield* ask(staff);
  });
  expect(() => sim.run()).toThrow(message);
});

test('an oven starts when it is full, or after a time', () => {
  const sim = new Simulation();
  const rack = new Store(sim);
  for (const time of [1, 2, 3, 4]) sim.schedule(time, () => rack.tryPut(time));
  function* oven() {
    const loads = [];
    for (let nth = 0; nth < 3; nth++) loads.push([yield* rack.getMany(3, { within: 5 }), sim.now]);
    return loads;
  }
  expect(outcomes(sim, [[0, oven]])).toEqual([
    [
      [[1, 2, 3], 3],
      [[4], 8],
      [[], 13],
    ],
  ]);
});

test('recorded arrivals come in order, with only the next on the clock', () => {
  const sim = new Simulation();
  const seen = [];
  sim.arrivalsAt([5, 1, 5, 0], function* (number, index) {
    seen.push([sim.now, number, index]);
    yield* sim.holdFor(0);
  });
  expect(sim.pending).toBe(1);
  sim.run();
  expect(seen).toEqual([
    [0, 1, 3],
    [1, 2, 1],
    [5, 3, 0],
    [5, 4, 2],
  ]);
  expect(() => sim.arrivalsAt([6, 4], function* () {})).toThrow(/time 2 must be now \(5\) or later, not 4/);
});

test('a tally keeps its figures by period, from the last reset on', () => {
  const sim = new Simulation();
  const waits = new Tally(sim, { name: 'waits', every: 0.1, repeat: 0.4 });
  waits.add(99);
  sim.resetStatistics();
  for (const [value, time] of [
    [1, 0.3],
    [3, 0.79],
    [7, 0.4],
  ])
    waits.add(value, time);
  expect(waits.periods().map(({ count, mean }) => [count, mean])).toEqual([
    [1, 7],
    [0, null],
    [0, null],
    [2, 2],
  ]);
  expect(() => new Tally(sim, { every: 7, repeat: 24 })).toThrow(/repeat must be every \(7\) times a whole/);
});

test('all does not take the only surgeon as the assistant', () => {
  const sim = new Simulation();
  const members = [
    { name: 'vet', skills: ['surgery', 'assist'] },
    { name: 'nurse', skills: ['assist'] },
  ];
  const pool = new Pool(sim, { members });
  sim.spawn(function* () {
    yield* pool.use(5, { member: 'nurse' });
  });
  const operation = sim.spawn(function* () {
    const leases = yield* sim.all([pool.acquire({ skill: 'assist' }), pool.acquire({ skill: 'surgery' })]);
    return [sim.now, ...leases.map(({ member }) => member.name)];
  });
  expect(sim.run({ until: operation }).value).toEqual([5, 'nurse', 'vet']);
});

test('a unit that comes free just as patience ends is in time', () => {
  const sim = new Simulation();
  const [desk, served] = [new Resource(sim), []];
  for (const patience of [0, 5, 10])
    sim.spawn(function* () {
      served.push(yield* desk.tryUse(5, { patience }));
    });
  sim.run();
  expect(served).toEqual([true, true, true]);
});

test('a rota can name its days, and one that would be misread is refused', () => {
  const week = Timetable.shifts(
    [
      { Day: 'Mon - Fri', Start: 9, End: 17, Speed: 2 },
      { Day: 'Tue, Sunday', Start: 22, End: 6 },
    ],
    { repeat: 168 },
  );
  expect([3, 7, 10, 24 + 23, 48 + 5, 96 + 10, 120 + 10, 144 + 23].map((time) => week.at(time))).toEqual([
    1, 0, 1, 1, 1, 1, 0, 1,
  ]);
  const twoDays = [
    { day: 'Mon', from: 9, to: 17 },
    { day: 'Tue', from: 9, to: 17 },
  ];
  expect(() => Timetable.shifts(twoDays, { repeat: 24 })).toThrow(/on several days/);
  expect(() => Timetable.shifts([{ from: 8, to: 16 }], { repeat: 1440 })).toThrow(/look like hours/);
});
