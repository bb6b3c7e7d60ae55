import fc from 'fast-check';
import { expect, test } from 'vitest';
import { flowOf } from '../src/flow/flow.js';
import { Pool, Resource, Simulation, Timetable } from '../src/index.js';
import { casesOf } from './support.js';

const SKILLS = ['a', 'b', 'c'];
const END = 60;
const small = (max) => fc.integer({ min: 0, max });
const member = fc.record({
  skills: fc.subarray(SKILLS),
  counts: fc.array(small(2), { minLength: 1, maxLength: 3 }),
  speed: fc.constantFrom(1, 2),
});
const job = fc.record({
  skill: fc.constantFrom(undefined, ...SKILLS),
  priority: small(2),
  preempt: fc.boolean(),
  maxQueue: fc.constantFrom(Infinity, 0, 2),
  patient: fc.boolean(),
});
const cases = fc.record({
  seed: small(1e6),
  choose: fc.constantFrom('fewest skills', 'longest idle', 'in order'),
  members: fc.array(member, { minLength: 1, maxLength: 4 }),
  jobs: fc.array(job, { maxLength: 30, size: 'max' }),
});

/** Drawn times never coincide, so the order of events within an instant plays no part. */
function timed({ seed, jobs, members }) {
  const random = new Simulation({ seed }).random('times');
  const known = (skill) => (members.some(({ skills }) => skills.includes(skill)) ? skill : undefined);
  return jobs.map(({ skill, patient, ...job }) => ({
    at: 25 * random.next(),
    work: 8 * random.next(),
    options: { ...job, skill: known(skill), patience: patient ? Infinity : 5 * random.next() },
  }));
}

/** A pool that scans every member and request. A shift lasts 5. */
function reference({ members, choose }, jobs) {
  const staff = members.map((one, index) => ({ ...one, index, idle: [], serving: [], capacity: 0 }));
  const [queue, fates] = [[], []];
  let [now, stamp] = [0, 0];
  const able = ({ skill }) => staff.filter(({ skills }) => skill === undefined || skills.includes(skill));
  const restaff = (one) => {
    const free = Math.max(0, one.capacity - one.serving.length);
    while (one.idle.length > free) one.idle.shift();
    while (one.idle.length < free) one.idle.push(++stamp);
  };
  const rank = (one) => ({ 'fewest skills': one.skills.length, 'longest idle': 0, 'in order': one.index })[choose];
  const freeFor = (job) =>
    able(job)
      .filter(({ idle }) => idle.length > 0)
      .sort((a, b) => rank(a) - rank(b) || a.idle[0] - b.idle[0])[0];
  const byEviction = (a, b) => b.priority - a.priority || b.began - a.began;
  const victimsOf = (job) =>
    able(job)
      .map(({ serving, capacity }) => {
        const needed = serving.length + 1 - capacity;
        const lesser = serving.filter(({ priority }) => priority > job.priority).sort(byEviction);
        return job.preempt && lesser.length >= needed ? lesser.slice(0, needed) : [];
      })
      .filter(({ length }) => length > 0)
      .sort(([a], [b]) => byEviction(a, b))[0];
  const isFirst = (job) => queue.find(({ skill }) => skill === job.skill) === job;
  const leave = (list, job) => list.splice(list.indexOf(job), 1);
  function serve() {
    queue.sort((a, b) => a.priority - b.priority || a.ticket - b.ticket);
    const job = queue.find((one) => isFirst(one) && (freeFor(one) || victimsOf(one)));
    if (job === undefined) return;
    leave(queue, job);
    for (const victim of freeFor(job) ? [] : victimsOf(job)) {
      leave(victim.by.serving, victim);
      restaff(victim.by);
      queue.push(
        Object.assign(victim, { work: (victim.due - now) * victim.by.speed, due: Infinity, ticket: -++stamp }),
      );
    }
    const by = freeFor(job);
    by.serving.push(Object.assign(job, { by, began: ++stamp, due: now + job.work / by.speed }));
    restaff(by);
    serve();
  }
  const all = jobs.map(({ at, work, options }, nth) => ({ ...options, nth, work, due: at }));
  for (let shift = 0; ; serve()) {
    const job = all.reduce((a, b) => (b.due < a.due ? b : a), { due: Infinity });
    now = Math.min(job.due, 5 * shift);
    if (now > END) return fates;
    if (now === 5 * shift) {
      for (const one of staff) restaff(Object.assign(one, { capacity: one.counts[shift % one.counts.length] }));
      shift++;
    } else if (job.ticket === undefined) {
      const waiting = queue.length;
      queue.push(Object.assign(job, { ticket: ++stamp, due: now + job.patience }));
      serve();
      if (job.by === undefined && waiting >= job.maxQueue) job.due = now;
    } else {
      leave(job.by?.serving ?? queue, job);
      if (job.by) restaff(job.by);
      fates[job.nth] = [job.by !== undefined, now.toFixed(6)];
      job.due = Infinity;
    }
  }
}

function play(sim, place, jobs) {
  const fates = [];
  sim.arrivalsAt(
    jobs.map(({ at }) => at),
    function* visit(_number, nth) {
      const { skill, ...options } = jobs[nth].options;
      fates[nth] = [yield* place.tryUse(jobs[nth].work, skill ? { skill, ...options } : options), sim.now.toFixed(6)];
    },
  );
  sim.run({ until: END });
  return fates;
}

const countOf = (counts) =>
  new Timetable(
    counts.map((count, nth) => [5 * nth, count]),
    { repeat: 5 * counts.length },
  );

test('a pool serves as a plain reference does, and its parts add up to its whole', () => {
  fc.assert(
    fc.property(cases, (given) => {
      const [sim, jobs] = [new Simulation({ record: true }), timed(given)];
      const members = given.members.map(({ counts, ...one }) => ({ ...one, count: countOf(counts) }));
      const pool = new Pool(sim, { members, choose: given.choose });
      const fates = play(sim, pool, jobs);
      expect(fates).toEqual(reference(given, jobs));
      const { wait, abandoned, refused, queue, level, ...parts } = pool.statistics();
      expect(wait.count + abandoned.count + refused).toBe(jobs.length);
      expect(wait.count * wait.mean + abandoned.count * abandoned.mean).toBeCloseTo(END * queue.mean, 6);
      expect(Object.values(parts.members).reduce((sum, one) => sum + one.level.mean, 0)).toBeCloseTo(level.mean, 9);
      const left = (name) => flowOf(sim.log()).places.find((one) => one.name === name)?.passes.length ?? 0;
      expect([left('turned away'), left('gave up')]).toEqual([refused, abandoned.count]);
    }),
    casesOf(400),
  );
});

test('a pool of like members has the figures of a resource', () => {
  fc.assert(
    fc.property(cases, fc.integer({ min: 1, max: 4 }), (given, capacity) => {
      const jobs = timed({ ...given, members: [] });
      const [[pooled, { members, skills, utilisation, ...figures }], [plain, expected]] = [
        (sim) => new Pool(sim, { members: Array.from({ length: capacity }, () => ({})), choose: given.choose }),
        (sim) => new Resource(sim, { capacity }),
      ].map((make) => {
        const sim = new Simulation();
        const place = make(sim);
        return [play(sim, place, jobs), place.statistics()];
      });
      expect(pooled).toEqual(plain);
      expect({ ...figures, utilisation: expect.closeTo(utilisation, 9) }).toEqual(expected);
    }),
    casesOf(200),
  );
});
