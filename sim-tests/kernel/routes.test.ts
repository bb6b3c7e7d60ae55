import { expect, test } from 'vitest';
import { Pool, Resource, Routes, Simulation, Timetable } from '../../src/index.js';

const named = (...names) => names.map((name) => ({ name }));

function pathsOf(routes, count) {
  const sim = new Simulation({ seed: 1 });
  const all = new Routes(sim, { activities: named('a', 'b', 'c'), routes });
  const paths = Array.from({ length: count }, () => {
    const path = [];
    sim.spawn(
      all.follow(function* ({ name }) {
        path.push(name);
        yield* sim.holdFor(1);
      }),
    );
    return path;
  });
  sim.run();
  return paths.map((path) => path.join(''));
}

test('a loop is taken as often as its weights say, and a pair of steps wins over the last alone', () => {
  const paths = pathsOf(
    [
      { next: { a: 1 } },
      { after: 'a', next: { b: 3 }, end: 1 },
      { after: 'b', next: { a: 1 } },
      { after: ['b', 'a'], next: { c: 1 } },
    ],
    2000,
  );
  expect(new Set(paths)).toEqual(new Set(['a', 'abac']));
  // The standard error is 0.01, and this allows 0.03.
  expect(Math.abs(paths.filter((path) => path === 'a').length / 2000 - 0.25)).toBeLessThan(0.03);
});

test('the step after a split waits for all its branches, and each step is told its neighbours', () => {
  const sim = new Simulation();
  const routes = new Routes(sim, {
    activities: [2, 5, 1].map((time, nth) => ({ name: 'abc'[nth], time })),
    routes: [
      { next: { both: 1 } },
      { split: 'both', next: { a: 1 } },
      { split: 'both', next: { b: 1 } },
      { after: 'both', next: { c: 1 } },
    ],
  });
  const seen = [];
  sim.spawn(
    routes.follow(({ name, time }, previous, next) => {
      seen.push([sim.now, previous, name, next].join());
      return sim.holdFor(time);
    }),
  );
  expect(sim.run().time).toBe(6);
  expect(seen).toEqual(['0,both,a,', '0,both,b,', '5,both,c,']);
});

test.each([
  [[{ next: { d: 1 } }], /route 1 names "d", which is no activity/],
  [[{ after: 'a', end: 1 }], /just one route must say where a case begins/],
  [[{ next: { a: 0 } }], /needs a weight above 0/],
  [[{ next: { a: 1 } }, { after: 'a', end: 1 }, { after: 'a', end: 1 }], /route 3 is a second one/],
  [[{ next: { a: 1 } }, { after: 'a', next: { a: 1 } }], /keeps coming back to "a"/],
])('the routes %j are refused', (routes, message) => {
  expect(() => pathsOf(routes, 1)).toThrow(message);
});

test('timedUse gives the first start of work that pauses, and who began it', () => {
  const sim = new Simulation({ unit: 'hours' });
  const hours = Timetable.shifts([{ from: 9, to: 17 }], { repeat: 24 });
  const pool = new Pool(sim, { members: [{ name: 'clerks', count: hours.scaled(Infinity) }], overrun: 'interrupt' });
  const [desk, seen] = [new Resource(sim), []];
  for (const place of [pool, pool, desk, desk])
    sim.spawn(function* () {
      const { start, member } = yield* place.timedUse(10);
      seen.push([start, sim.now, member?.name]);
    });
  sim.run();
  expect(seen).toEqual([
    [0, 10, undefined],
    [10, 20, undefined],
    [9, 35, 'clerks'],
    [9, 35, 'clerks'],
  ]);
});

test('observed values can be scaled to a mean, and drawn by group', () => {
  const random = new Simulation({ seed: 1 }).random('times');
  const drawn = (sample) => [...new Set(Array.from({ length: 100 }, sample))].sort((a, b) => a - b);
  expect(drawn(random.empirical({ values: [1, 3], mean: 4 }).sample)).toEqual([2, 6]);
  expect(drawn(random.empirical({ values: [0, 0], mean: 4 }).sample)).toEqual([4]);
  const byWard = random.empiricalBy({ values: [1, 2, 6], groups: ['East', 'east', 'West'], mean: 6 });
  expect(drawn(() => byWard.sample('EAST'))).toEqual([2, 4]);
  expect(drawn(() => byWard.sample('North'))).toEqual([2, 4, 12]);
  const byHour = random.empiricalBy({ values: [1, 2, 6], groups: ['East', 'East', 'West'], subgroups: [9, 10, 9] });
  expect([9, 11].map((hour) => drawn(() => byHour.sample('East', hour)))).toEqual([[1], [1, 2]]);
  expect(() => random.empiricalBy({ values: [1], groups: [] })).toThrow(/one for each value/);
});
