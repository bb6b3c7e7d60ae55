// Processes whose truth is known, and their event logs. They use neither Routes nor anything else that discovery writes.
import { Pool, Simulation, Timetable } from '#src/index';

/** @typedef {(activity: string, mean: number, spread?: number) => import('#src/index').Steps} Work */
/** @typedef {{ sim: Simulation, work: Work, luck: import('#src/index').RandomStream }} Tools */
/**
 * @typedef {object} KnownProcess
 * @property {Record<string, { count: number, does: string[], hours?: Timetable, works?: (person: number, day: number) => boolean, speeds?: number[], own?: boolean, lunch?: number }>} roles
 *   `works` says on which days each of its people is there, in office hours. With `own`, a case is given to one of them by
 *   chance, and waits for that person at each step. `lunch` is the length of a break that each takes at some time near noon
 * @property {string} bottleneck
 * @property {number} rate arrivals an hour, while `open`
 * @property {Timetable} [open]
 * @property {boolean} [pauses] whether work stops at closing time
 * @property {number} [overtime] with `pauses`, work with at most this much left is finished
 * @property {number} [wrapUp] the mean time for which people stay busy after a task, which the log does not show
 * @property {(id: number, activity: string, time: number) => number} [priority] the default is first come, first served
 * @property {number} [gap] the mean time that people take between two tasks, which the log does not show
 * @property {(tools: Tools) => import('#src/index').Steps} steps
 */

/** @param {...[string, number, number]} shifts */
const weekly = (...shifts) =>
  Timetable.shifts(
    shifts.map(([day, from, to]) => ({ day, from, to })),
    { repeat: 168 },
  );
const OFFICE = weekly(['Mon-Fri', 9, 17]);
const [EARLY, LATE, NIGHT] = [6, 14, 22].map((from) => weekly(['Mon-Sun', from, (from + 8) % 24]));
const CYCLE_DAYS = 7 * 48;

/** Office hours with a value for each day, for 48 weeks that come round. @param {(day: number) => number | boolean} valueOn */
const officeOn = (valueOn) =>
  new Timetable(
    Array.from({ length: CYCLE_DAYS }, (_, day) => [
      [24 * day + 9, day % 7 < 5 ? Number(valueOn(day)) : 0],
      [24 * day + 17, 0],
    ]).flat(),
    { repeat: 24 * CYCLE_DAYS },
  );
const NINE_DAYS = officeOn((day) => day % 14 !== 4);

/** @param {Tools} tools */
function* threeSteps({ work }) {
  yield* work('Register', 0.2);
  yield* work('Assess', 1);
  yield* work('File', 0.3);
}

/** @type {Record<string, KnownProcess>} */
export const PROCESSES = {
  'a busy line': {
    roles: {
      desk: { count: 2, does: ['Register'] },
      expert: { count: 3, does: ['Assess'] },
      clerk: { count: 2, does: ['File'] },
    },
    bottleneck: 'expert',
    rate: 2.55,
    steps: threeSteps,
  },
  'office hours, with work that pauses': {
    roles: {
      desk: { count: 2, does: ['Register', 'Reply'], hours: OFFICE },
      expert: { count: 2, does: ['Assess'], hours: OFFICE },
    },
    bottleneck: 'expert',
    rate: 2,
    open: OFFICE,
    pauses: true,
    *steps({ work }) {
      yield* work('Register', 0.2);
      yield* work('Assess', 0.8);
      yield* work('Reply', 0.2);
    },
  },
  'branches side by side': {
    roles: {
      desk: { count: 3, does: ['Open', 'Close'] },
      lab: { count: 2, does: ['Sample', 'Analyse'] },
      scanner: { count: 2, does: ['Scan'] },
    },
    bottleneck: 'lab',
    rate: 1.6,
    *steps({ sim, work, luck }) {
      function* tests() {
        yield* work('Sample', 0.3);
        yield* work('Analyse', 0.7);
      }
      yield* work('Open', 0.2);
      yield* sim.all([tests(), ...(luck.next() < 0.7 ? [work('Scan', 0.9)] : [])]);
      yield* work('Close', 0.2);
    },
  },
  'timers before the bottleneck': {
    roles: { desk: { count: 2, does: ['Ask', 'Pay'] }, expert: { count: 2, does: ['Decide'] } },
    bottleneck: 'expert',
    rate: 1.7,
    *steps({ sim, work, luck }) {
      yield* work('Ask', 0.2);
      yield* sim.holdFor(luck.exponential({ mean: 4 }).sample());
      yield* work('Decide', 1);
      yield* sim.holdFor(2);
      yield* work('Pay', 0.2);
    },
  },
  'rework after a wait for the customer, in office hours': {
    roles: {
      writer: { count: 4, does: ['Draft', 'Revise'], hours: OFFICE },
      editor: { count: 2, does: ['Review'], hours: OFFICE },
    },
    bottleneck: 'editor',
    rate: 1.9,
    open: OFFICE,
    *steps({ sim, work, luck }) {
      yield* work('Draft', 0.7);
      for (yield* work('Review', 0.6); luck.next() < 0.3; yield* work('Review', 0.6)) {
        yield* work('Revise', 0.4);
        yield* sim.holdFor(luck.uniform({ min: 2, max: 40 }).sample());
      }
    },
  },
  'shared staff, who also do the first step': {
    roles: { junior: { count: 3, does: ['Answer', 'Write up'] }, senior: { count: 1, does: ['Approve', 'Write up'] } },
    bottleneck: 'junior',
    rate: 3,
    *steps({ work, luck }) {
      yield* work('Answer', 0.5, 1);
      if (luck.next() < 0.4) yield* work('Approve', 0.4);
      yield* work('Write up', 0.5);
    },
  },
  'two calendars, a lunch break, and arrivals at all hours': {
    roles: {
      desk: { count: 2, does: ['Sort'], hours: weekly(['Mon-Sat', 7, 19]) },
      fitter: { count: 3, does: ['Repair', 'Test'], hours: weekly(['Mon-Fri', 8, 12], ['Mon-Fri', 13, 17]) },
    },
    bottleneck: 'fitter',
    rate: 0.7,
    pauses: true,
    *steps({ work }) {
      yield* work('Sort', 0.2);
      yield* work('Repair', 0.6);
      yield* work('Test', 0.25);
    },
  },
  'a short gap between tasks, which the log does not show': {
    roles: { desk: { count: 2, does: ['Take'] }, packer: { count: 2, does: ['Pack'] } },
    bottleneck: 'packer',
    rate: 3.1,
    gap: 0.03,
    *steps({ work }) {
      yield* work('Take', 0.2);
      yield* work('Pack', 0.5);
    },
  },
  // examples/permit-log.csv has 500 cases of this one.
  'permits, with branches, rework and office hours together': {
    roles: {
      clerk: { count: 2, does: ['Register', 'Ask for changes', 'Send decision'], hours: OFFICE },
      planner: { count: 3, does: ['Check plans', 'Decide'], hours: OFFICE },
      inspector: { count: 2, does: ['Visit site'], hours: OFFICE },
    },
    bottleneck: 'planner',
    rate: 0.9,
    open: OFFICE,
    pauses: true,
    *steps({ sim, work, luck }) {
      yield* work('Register', 0.4);
      yield* sim.all([work('Check plans', 2), work('Visit site', 1.2)]);
      for (yield* work('Decide', 0.6); luck.next() < 0.2; yield* work('Decide', 0.6)) {
        yield* work('Ask for changes', 0.3);
        yield* sim.holdFor(luck.uniform({ min: 24, max: 120 }).sample());
      }
      yield* work('Send decision', 0.2);
    },
  },
  'three shifts, with fewer at night': {
    roles: {
      desk: { count: 2, does: ['Register', 'File'] },
      early: { count: 4, does: ['Assess'], hours: EARLY },
      late: { count: 3, does: ['Assess'], hours: LATE },
      night: { count: 1, does: ['Assess'], hours: NIGHT },
    },
    bottleneck: 'night',
    rate: 2,
    steps: threeSteps,
  },
  'leave in turn, and days off sick': {
    roles: {
      desk: { count: 2, does: ['Register', 'File'], hours: OFFICE },
      expert: {
        count: 4,
        does: ['Assess'],
        works: (person, day) =>
          person > 3 || (Math.floor(day / 14) % 8 !== 2 * person && (day * 7 + person * 11) % 37 !== 0),
      },
    },
    bottleneck: 'expert',
    rate: 2.6,
    open: OFFICE,
    steps: threeSteps,
  },
  'closed every other Friday': {
    roles: {
      desk: { count: 3, does: ['Register', 'File'], hours: NINE_DAYS },
      expert: { count: 3, does: ['Assess'], hours: NINE_DAYS },
    },
    bottleneck: 'expert',
    rate: 2.1,
    open: OFFICE,
    pauses: true,
    steps: threeSteps,
  },
  'a rush at the end of each month': {
    roles: {
      desk: { count: 3, does: ['Register', 'File'], hours: OFFICE },
      expert: { count: 3, does: ['Assess'], hours: OFFICE },
    },
    bottleneck: 'expert',
    rate: 1.5,
    open: officeOn((day) => (day % 30.5 > 24 ? 2.6 : 1)),
    steps: threeSteps,
  },
  'quick and slow people, who wrap up after each task': {
    roles: {
      desk: { count: 3, does: ['Register', 'File'] },
      expert: { count: 3, does: ['Assess'], speeds: [1.5, 1, 0.6] },
    },
    bottleneck: 'expert',
    rate: 2.15,
    wrapUp: 0.15,
    steps: threeSteps,
  },
  'one team for two steps, which puts new work first': {
    roles: { desk: { count: 2, does: ['Register'] }, expert: { count: 3, does: ['Assess', 'File'] } },
    bottleneck: 'expert',
    rate: 1.85,
    priority: (_, activity) => Number(activity === 'File'),
    steps: threeSteps,
  },
  'cases that wait for their own handler, and for the customer': {
    roles: {
      desk: { count: 2, does: ['Register'], hours: OFFICE },
      handler: { count: 4, does: ['Assess', 'Decide'], hours: OFFICE, own: true },
    },
    bottleneck: 'handler',
    rate: 2,
    open: OFFICE,
    pauses: true,
    *steps({ sim, work, luck }) {
      yield* work('Register', 0.2);
      yield* work('Assess', 1);
      if (luck.next() < 0.4) yield* sim.holdFor(luck.exponential({ mean: 24 }).sample());
      yield* work('Decide', 0.4);
    },
  },
  'lunch at a different time each day': {
    roles: {
      desk: { count: 2, does: ['Register', 'File'], hours: OFFICE },
      expert: { count: 3, does: ['Assess'], hours: OFFICE, lunch: 1 },
    },
    bottleneck: 'expert',
    rate: 2.1,
    open: OFFICE,
    steps: threeSteps,
  },
  'seniors who help out when they have no work of their own': {
    roles: {
      junior: { count: 3, does: ['Assess'] },
      senior: { count: 2, does: ['Assess', 'File'] },
      desk: { count: 2, does: ['Register'] },
    },
    bottleneck: 'junior',
    rate: 3.2,
    priority: (_, activity) => Number(activity === 'Assess'),
    steps: threeSteps,
  },
};

export const START = Date.UTC(2031, 2, 3);

/**
 * Runs a process. Its cycle time counts from a case's first start, as a log's does.
 * @param {KnownProcess} process
 * @param {{ seed: number, cases: number, demand?: number, extra?: string }} options `extra` is a role with one more person
 */
export function runProcess(
  { roles, rate, open, pauses, overtime, wrapUp = 0, priority, gap = 0, steps },
  { seed, cases, demand = 1, extra },
) {
  const sim = new Simulation({ seed, unit: 'hours' });
  const members = Object.entries(roles).flatMap(([role, { count, does, hours, works, speeds }]) =>
    Array.from({ length: count + Number(role === extra) }, (_, nth) => ({
      name: `${role} ${nth + 1}`,
      skills: does,
      speed: speeds?.[nth] ?? 1,
      count: works ? officeOn((day) => works(nth, day)) : (hours ?? 1),
    })),
  );
  const staff = new Pool(sim, { members, overrun: pauses ? 'interrupt' : 'finish', overtime });
  /** @type {{ id: number, activity: string, person: string, start: number, end: number }[]} */
  const rows = [];
  let [total, done] = [0, 0];
  const namesIn = (/** @type {string} */ role) =>
    members.flatMap(({ name }) => (name.startsWith(`${role} `) ? name : []));
  function* lunches(/** @type {string} */ member, /** @type {number} */ length) {
    for (let day = 0; done < cases; day += day % 7 === 4 ? 3 : 1) {
      yield* sim.holdFor(Math.max(0, 24 * day + 11 + 3 * sim.random(member).next() - sim.now));
      const lease = yield* staff.takeDown({ member });
      yield* sim.holdFor(length);
      lease.release();
    }
  }
  for (const [role, { lunch }] of Object.entries(roles))
    if (lunch) for (const name of namesIn(role)) sim.spawn(lunches(name, lunch));
  const owned = Object.keys(roles).find((role) => roles[role].own);
  const owners = owned === undefined ? null : sim.random('owners').choice({ values: namesIn(owned) });
  function* one(/** @type {number} */ id) {
    let began = Infinity;
    const owner = owners?.sample();
    /** @type {Work} */
    function* work(activity, mean, spread = 0.6) {
      const random = sim.random(activity);
      const [time, before] = [random.lognormal({ mean, sd: spread * mean }).sample(), 2 * gap * random.next()];
      const terms = {
        ...(owned && owner && roles[owned].does.includes(activity) ? { member: owner } : { skill: activity }),
        priority: priority?.(id, activity, time) ?? 0,
        wrapUp: wrapUp && 2 * wrapUp * random.next(),
      };
      const { start, member } = yield* staff.timedUse(before + time, terms);
      rows.push({ id, activity, person: String(member?.name), start: start + before, end: sim.now });
      began = Math.min(began, start + before);
    }
    yield* steps({ sim, work, luck: sim.random('luck') });
    total += sim.now - began;
    done++;
  }
  sim.arrivals(sim.random('arrivals').poissonArrivals({ rate: open?.scaled(rate * demand) ?? rate * demand }), one, {
    limit: cases,
  });
  sim.run();
  return { rows, cycleTime: total / cases };
}

/** A log as CSV, with its times to the second. @param {ReturnType<typeof runProcess>['rows']} rows */
export function logText(rows) {
  const stamp = (/** @type {number} */ hours) =>
    new Date(START + 1000 * Math.floor(3600 * hours + 1e-6)).toISOString().slice(0, 19);
  const lines = rows.map(({ id, activity, person, start, end }) =>
    [`C-${id}`, activity, person, stamp(start), stamp(end)].join(),
  );
  return `case,activity,resource,start,end\n${lines.join('\n')}\n`;
}
