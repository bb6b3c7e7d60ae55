import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readAnyLog } from '../src/catalogue.js';
import { flowOf } from '../src/flow/flow.js';
import { formatLog, Interrupt, Pool, Resource, Simulation, Timetable } from '../src/index.js';
import { holds } from './support.js';

const DAY = 12;
const SKILLS = ['a', 'b', 'c'];
const shift = fc.record({ from: fc.nat(DAY - 1), to: fc.nat(DAY - 1), count: fc.integer({ min: 1, max: 2 }) });
const need = fc.record({
  place: fc.nat(4),
  way: fc.constantFrom('acquire', 'acquire', 'use'),
  preempt: fc.constantFrom(false, false, false, true),
});
const jobsOf = (ways) =>
  fc.array(
    fc.record({
      at: fc.nat(20),
      time: fc.nat(6),
      priority: fc.nat(2),
      patience: fc.nat(8),
      needs: fc.array(need, { minLength: 1, maxLength: 3 }),
      way: fc.constantFrom(...ways),
    }),
    { minLength: 2, maxLength: 14, size: 'max' },
  );
const plantOf = (ways) =>
  fc.record({
    rooms: fc.integer({ min: 1, max: 3 }),
    rota: fc.array(shift, { minLength: 1, maxLength: 3 }),
    members: fc.array(fc.record({ skills: fc.subarray(SKILLS), shift: fc.option(shift) }), { maxLength: 3 }),
    overrun: fc.constantFrom('finish', 'finish', 'interrupt'),
    jobs: jobsOf(ways),
  });
const mixed = plantOf(['team', 'team', 'race', 'limits', 'helper', 'two helpers', 'any one', 'break', 'interrupted']);

const timetableOf = (shifts) => Timetable.shifts(shifts, { repeat: DAY });

/** Two resources and a pool, and jobs that want some of them. `onStart` is told the leases of each job that gets them. */
function build({ rooms, rota, members, overrun, jobs }, onStart = (_leases) => {}) {
  const sim = new Simulation({ seed: 1, record: true });
  const counts = [1, ...members.map(({ shift }) => (shift ? timetableOf([shift]) : 1))];
  const pool = new Pool(sim, {
    name: 'staff',
    overrun,
    members: [{ skills: SKILLS }, ...members].map(({ skills }, nth) => ({ skills, count: counts[nth] })),
  });
  const resources = [rooms, timetableOf(rota)].map((capacity) => new Resource(sim, { capacity, overrun }));
  const open = { helpers: 0 };
  const ask = ({ place, way, preempt }, { priority, time }, limits?) => {
    const [lender, skill] = place < 2 ? [resources[place], {}] : [pool, { skill: SKILLS[place - 2] }];
    const options = { priority, preempt, ...skill, ...limits };
    if (way === 'use') return limits ? lender.tryUse(time, options) : lender.use(time, options);
    return limits ? lender.tryAcquire(options) : lender.acquire(options);
  };
  const team = (job, limits?) => sim.all(job.needs.map((one) => ask(one, job, limits)));
  function* helper(job) {
    open.helpers++;
    try {
      const leases = yield* team(job);
      yield* sim.holdFor(job.time);
      return leases;
    } finally {
      open.helpers--;
    }
  }
  const ways = {
    team,
    race: (job) => sim.race({ got: team(job), late: sim.holdFor(job.patience) }),
    limits: (job) => team(job, { patience: job.patience, maxQueue: job.priority }),
    helper: (job) => sim.race({ done: helper(job), late: sim.holdFor(job.patience) }),
    'two helpers': (job) => sim.race({ one: helper(job), other: helper({ ...job, needs: job.needs.slice(0, 1) }) }),
    'any one': (job) => sim.race({ ...job.needs.map((one) => ask({ ...one, place: 2 + (one.place % 3) }, job)) }),
    break: (job) => (job.priority ? pool : resources[job.patience % 2]).takeDown({ preempt: job.needs[0].preempt }),
    interrupted: (job) => {
      const me = sim.current;
      sim.schedule(job.patience, () => me.interrupt());
      return sim.all([helper(job), sim.holdFor(job.time)]);
    },
  };
  for (const job of jobs)
    sim.spawn(function* () {
      yield* sim.holdFor(job.at);
      try {
        const result = yield* ways[job.way](job);
        if (job.way === 'team') onStart(result.filter(Boolean));
        yield* sim.holdFor(job.time);
      } catch (error) {
        if (!(error instanceof Interrupt)) throw error;
      }
    });
  return { sim, pool, resources, counts, open, places: [pool, ...resources] };
}

test('no unit is lost or lent twice, and every helper that began has ended', () => {
  const law = (plant) => {
    const { sim, places, resources, open } = build(plant);
    while (sim.now < 100 && sim.step()) {
      for (const place of places) {
        const holders = place.holders();
        if (holders.length !== place.inUse + place.down || holders.some(({ process }) => !process.alive))
          expect.fail(`${place.name} has lost count at ${sim.now}`);
      }
      if (resources[0].inUse + resources[0].down > plant.rooms) expect.fail(`a room is lent twice at ${sim.now}`);
    }
    while (sim.processes().length > 0) {
      for (const process of sim.processes()) process.interrupt();
      sim.run();
    }
    expect([open.helpers, ...places.flatMap(({ inUse, down, queueLength }) => [inUse, down, queueLength])]).toEqual(
      Array(10).fill(0),
    );
    expect(flowOf(readAnyLog(formatLog(sim.log()))).travellers).toHaveLength(plant.jobs.length);
  };
  holds(fc.property(mixed, law), 600);
});

test('a team gets all its leases at one instant, and never off shift', () => {
  let teams = 0;
  const law = (plant) => {
    const { sim, counts, resources } = build(plant, (leases) => {
      teams += Number(leases.length > 1);
      for (const { since, member, resource } of leases) {
        expect(since).toBe(leases[0].since);
        const count = member ? counts[member.index] : resource === resources[1] ? timetableOf(plant.rota) : 1;
        expect(count === 1 || count.at(since) > 0).toBe(true);
      }
    });
    sim.run({ until: 100 });
  };
  holds(fc.property(mixed, law), 600);
  expect(teams).toBeGreaterThan(100);
});

test('teams alone never deadlock: only those that can never be staffed are left, and the run ends', () => {
  const law = (plant) => {
    const jobs = plant.jobs.map((job) => ({ ...job, needs: job.needs.map((one) => ({ ...one, way: 'acquire' })) }));
    const leftOf = (some) => build({ ...plant, jobs: some }).sim.run().ongoing;
    expect(leftOf(jobs)).toBe(jobs.filter((job) => leftOf([job]) > 0).length);
  };
  holds(fc.property(plantOf(['team']), law), 60);
});

test('the waits add up to the area under each queue', () => {
  const total = ({ count, mean }) => count * mean;
  const law = (plant) => {
    // A use that loses a race to another use is in no tally, even if it had been evicted and had queued again.
    const jobs = plant.jobs.map((job) =>
      job.way === 'any one' ? { ...job, needs: job.needs.map((one) => ({ ...one, way: 'acquire' })) } : job,
    );
    const { sim, places } = build({ ...plant, jobs });
    for (const until of [3.5, 11, 19.5, 60]) {
      sim.run({ until });
      for (const { wait, waiting, abandoned, queue } of places.map((place) => place.statistics())) {
        expect(total(wait) + total(abandoned)).toBeCloseTo(queue.mean * until, 9);
        expect(waiting.count).toBe(queue.current);
      }
    }
  };
  holds(fc.property(plantOf(['team', 'race', 'limits', 'helper', 'any one', 'break', 'interrupted']), law), 600);
});

test('whoever is called deadlocked never ends', () => {
  let accusations = 0;
  const law = (plant) => {
    const sim = new Simulation();
    const resources = [plant.rooms, timetableOf(plant.rota), 1].map((capacity) => new Resource(sim, { capacity }));
    function* oneByOne([first, ...rest], time) {
      yield* resources[first.place % 3].acquire();
      yield* sim.holdFor(time);
      yield* sim.all(rest.map(({ place }) => resources[place % 3].acquire()));
    }
    for (const { at, needs, time, patience, way } of plant.jobs)
      sim.spawn(function* () {
        yield* sim.holdFor(at % 4);
        if (way === 'team') yield* oneByOne(needs, time);
        else if (way === 'both') yield* sim.all([oneByOne(needs, time), oneByOne(needs.slice(-1), 1)]);
        else yield* sim.race({ done: oneByOne(needs, time), late: sim.holdFor(5 * patience) });
      });
    const accused = [5, 10, 20, 40].flatMap((until) => sim.run({ until }).deadlocked.map(({ process }) => process));
    accusations += accused.length;
    expect(sim.run().waiting.map(({ process }) => process)).toEqual(expect.arrayContaining(accused));
  };
  holds(fc.property(plantOf(['team', 'both', 'helper']), law), 200);
  expect(accusations).toBeGreaterThan(50);
});

test('shifts on one resource give what the same people give as members of a pool', () => {
  const law = ({ rota, overrun, jobs }) => {
    const [asResource, asPool] = [
      (sim) => new Resource(sim, { capacity: timetableOf(rota), overrun }),
      (sim) => new Pool(sim, { members: rota.map((one) => ({ count: timetableOf([one]) })), overrun }),
    ].map((make) => {
      const sim = new Simulation();
      const staff = make(sim);
      const ends = [];
      for (const [nth, { at, time, priority, way }] of jobs.entries())
        sim.spawn(function* () {
          yield* sim.holdFor(at + nth / 64);
          if (way === 'break') yield* staff.takeDown();
          yield* way === 'break' ? sim.holdFor(time) : staff.use(time + 1 / 4 + nth / 1024, { priority });
          ends[nth] = sim.now;
        });
      sim.run();
      const { utilisation, down, preempted } = staff.statistics();
      return [ends, preempted, utilisation?.toFixed(9), down?.toFixed(9)];
    });
    expect(asResource).toEqual(asPool);
  };
  holds(fc.property(plantOf(['use', 'use', 'use', 'break']), law), 600);
});
