// A pool's individuals, the work that is assigned to them, and their breaks.
import { expect, test } from 'vitest';
import { Pool, Simulation, Timetable } from '../../src/index.js';
import { range } from '../support/statistics.js';

function team(options = {}, seed = 1) {
  const sim = new Simulation({ seed });
  const members = [{ name: 'clerk', skills: ['file'], count: 3, individuals: true, ...options }];
  return { sim, staff: new Pool(sim, { members }) };
}
const sharesOf = (names) =>
  range(4).map((nth) => names.filter((name) => name === `clerk ${nth + 1}`).length / names.length);
const near = (shares) => shares.map((share) => expect.closeTo(share, 1.5));

test('work that is assigned by chance waits as in separate M/M/1 queues, and balanced work far less', () => {
  const waitWith = (balance) => {
    const { sim, staff } = team();
    const work = sim.random('work').exponential({ mean: 1 });
    function* job() {
      yield* staff.use(work.sample(), { member: staff.assign('file', { balance }).name });
    }
    sim.arrivals(sim.random('jobs').exponential({ rate: 1.5 }), job, { limit: 60_000 });
    sim.run();
    return staff.statistics().wait.mean;
  };
  // At a load of 0.5 the wait is 1, with a standard error of 0.025. One shared queue would give 0.16.
  expect(Math.abs(waitWith(0) - 1)).toBeLessThan(0.08);
  expect(waitWith(1)).toBeGreaterThan(0.16);
  expect(waitWith(1)).toBeLessThan(0.3);
});

// The shares have standard errors of at most 0.005, and may be 0.016 off.
test('caseloads weight the chances, and a further person gets their mean', () => {
  const { staff } = team({ count: 4, caseloads: [3, 2, 1] });
  expect(sharesOf(range(10_000).map(() => staff.assign('file').name))).toEqual(near([3 / 8, 2 / 8, 1 / 8, 2 / 8]));
});

test('work can go round in turn, and somebody who was passed over is next when they are back', () => {
  const { sim, staff } = team({
    away: new Timetable([
      [0, 1],
      [10, 0],
    ]),
  });
  const next = (count) =>
    range(count)
      .map(() => staff.assign('file', { inTurn: true, skip: 'away' }).name.at(-1))
      .join('');
  expect(next(3)).toBe('232');
  sim.run({ until: 11 });
  expect(next(5)).toBe('13213');
});

test('work stays with its owner as often as the continuity says', () => {
  const even = team().staff;
  const own = range(50)
    .map(() => even.assign('file'))
    .find(({ name }) => name === 'clerk 1');
  const sharesWith = (options) =>
    sharesOf(range(10_000).map(() => even.assign('file', { owner: own, ...options }).name));
  expect(sharesWith({})).toEqual([1, 0, 0, 0]);
  expect(sharesWith({ continuity: 0.7 })).toEqual(near([0.8, 0.1, 0.1, 0]));
});

test('individuals take turns to be away, and `skip` passes over them', () => {
  const away = new Timetable([
    [0, 1],
    [10, 2],
    [20, 1],
    [30, 0],
    [40, 1],
    [50, 3],
  ]);
  const { sim, staff } = team({ away });
  const namesAt = (time, skip) => {
    sim.run({ until: time });
    return [...new Set(range(60).map(() => staff.assign('file', { skip }).name.at(-1)))].sort().join('');
  };
  expect(namesAt(1, undefined)).toBe('123');
  expect([5, 15, 25, 35, 45, 55].map((time) => namesAt(time, 'away'))).toEqual(['23', '3', '13', '123', '12', '123']);
});

test('only `off duty` passes over an owner whose shift has ended', () => {
  const sim = new Simulation({ seed: 1 });
  const shift = (from, to) => Timetable.shifts([{ from, to }], { repeat: 24 });
  const members = [
    { name: 'early', skills: ['file'], count: shift(0, 8), individuals: true },
    { name: 'late', skills: ['file'], count: shift(8, 16), individuals: true },
    { name: 'nobody', skills: ['file'], count: 0, individuals: true },
  ];
  const staff = new Pool(sim, { members });
  const owner = staff.assign('file', { skip: 'off duty' });
  const namesAt = (time) => {
    sim.run({ until: time });
    return [undefined, 'away', 'off duty'].map((skip) => staff.assign('file', { owner, skip }).name);
  };
  expect([namesAt(9), namesAt(20)]).toEqual([
    ['early 1', 'early 1', 'late 1'],
    ['early 1', 'early 1', 'early 1'],
  ]);
  expect(range(50).map(() => staff.assign('file').name)).not.toContain('nobody 1');
});

test.each([
  ['a group', { individuals: false }],
  ['individuals', {}],
  ['people on shifts', { count: Timetable.shifts([{ from: 9, to: 17, count: 3 }], { repeat: 24 }) }],
])('the breaks of %s take their share of the time on duty', (_, options) => {
  const { sim, staff } = team({ breaks: { every: 8, length: 2 }, ...options });
  sim.run({ until: 50_000 });
  // The standard error is at most 0.003.
  expect(Math.abs(staff.statistics().down - 0.2)).toBeLessThan(0.01);
});

test('long tasks put breaks off, and do not make them fewer', () => {
  const { sim, staff } = team({ breaks: { every: 8, length: 2 } });
  function* job() {
    for (;;) yield* staff.use(10);
  }
  for (const _ of range(4)) sim.spawn(job);
  sim.run({ until: 50_000 });
  expect(Math.abs(staff.statistics().down - 0.2)).toBeLessThan(0.01);
});

test('somebody who has left for good is given no more work', () => {
  const { sim, staff } = team({
    count: new Timetable([
      [0, 3],
      [10, 2],
    ]),
  });
  const owner = range(50)
    .map(() => staff.assign('file'))
    .find(({ name }) => name === 'clerk 3');
  sim.run({ until: 11 });
  expect(sharesOf(range(50).map(() => staff.assign('file', { owner }).name))[2]).toBe(0);
});

test('each individual has the figures of their own queue', () => {
  const { sim, staff } = team();
  function* job() {
    yield* staff.use(2, { member: 'clerk 2' });
  }
  for (const _ of range(3)) sim.spawn(job);
  sim.run();
  const { members } = staff.statistics();
  expect([members['clerk 2'].wait.mean, members['clerk 2'].queue.max, members['clerk 1'].wait.count]).toEqual([
    2, 2, 0,
  ]);
  expect(() => staff.use(1, { member: staff.assign('file') })).toThrow(/member must be a member's name/);
});

test('breaks let work finish, and do not keep a run going', () => {
  const { sim, staff } = team({ count: 200, breaks: { every: 1, length: 1 } });
  let ended = 0;
  sim.spawn(function* job() {
    yield* staff.use(20, { skill: 'file' });
    ended = sim.now;
  });
  // About 20 breaks fell due during the job, and are still taken.
  expect([sim.run().time < 60, ended]).toEqual([true, 20]);
});

test.each([
  [{ individuals: 'yes' }, /member 1: individuals must be true or false/],
  [{ individuals: false, caseloads: [1] }, /caseloads needs individuals: true/],
  [{ caseloads: [1, 0] }, /each of caseloads must be/],
  [{ count: Infinity }, /the count of its individuals must be/],
  [{ breaks: { every: 8 } }, /breaks: length must be/],
  [{ individuals: false, count: Infinity, breaks: { every: 8, length: 1 } }, /breaks needs a count/],
])('the member %o is refused', (options, message) => {
  expect(() => team(options)).toThrow(message);
});

test.each([
  ['type', {}, /has no member with the skill "type"/],
  ['file', { owner: 'clerk 1' }, /owner must be a member/],
  ['file', { balance: 2 }, /balance must be/],
  ['file', { skip: 'absent' }, /skip must be "away" or "off duty"/],
])('assign refuses %s with %o', (skill, options, message) => {
  expect(() => team().staff.assign(skill, options)).toThrow(message);
});
