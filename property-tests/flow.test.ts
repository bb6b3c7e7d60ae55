import fc from 'fast-check';
import { expect, test } from 'vitest';
import { flowOf } from '../src/flow/flow.js';
import { Resource, Simulation } from '../src/index.js';
import { holds } from './support.js';

const time = fc.integer({ min: 0, max: 6 });
const step = fc.record({
  way: fc.constantFrom('one', 'either', 'both', 'child'),
  desk: fc.nat(2),
  priority: fc.integer({ min: -1, max: 1 }),
  patience: time,
  work: time,
});
const model = fc.record({
  capacities: fc.array(fc.nat(2), { minLength: 3, maxLength: 3 }),
  sources: fc.array(fc.record({ gap: time, steps: fc.array(step, { maxLength: 3 }) }), { minLength: 1, maxLength: 3 }),
});

test("Flow's counts are the kernel's: who came, who is left, each desk's services and losses, and who gave up", () => {
  const check = ({ capacities, sources }) => {
    const sim = new Simulation({ record: true });
    const desks = capacities.map((capacity, nth) => new Resource(sim, { capacity, name: `desk ${nth}` }));
    const tally = { came: 0, left: 0, 'gave up': 0 };
    /** Tells whether it was served. */
    function* visit({ way, desk, priority, patience, work }) {
      if (way === 'child') return yield* sim.spawn(visit({ way: 'one', desk, priority, patience, work })).join();
      const [own, next] = [desk, (desk + 1) % 3].map((nth) => () => desks[nth].acquire({ priority }));
      const asked =
        way === 'one'
          ? { own: own() }
          : way === 'either'
            ? { own: own(), next: next() }
            : { own: sim.all([own(), next()]) };
      const { winner, value } = yield* sim.race({ ...asked, late: sim.holdFor(patience + 0.5) });
      if (winner !== 'late') yield* sim.holdFor(work);
      for (const lease of [value ?? []].flat()) lease.release();
      // A pause makes the next request a new visit.
      yield* sim.holdFor(0.25);
      return winner !== 'late';
    }
    for (const { gap, steps } of sources) {
      function* patient() {
        tally.came++;
        let served = true;
        for (const one of steps) served = yield* visit(one);
        tally[served ? 'left' : 'gave up']++;
      }
      sim.arrivals(gap, patient, { limit: 5 });
    }
    sim.run({ until: 25 });

    const { places, travellers, casts } = flowOf(sim.log());
    const passes = (name) => places.find((place) => place.name === name)?.passes.length ?? 0;
    expect([casts.length, passes('patient'), passes('left'), passes('gave up')]).toEqual([
      Math.min(1, tally.came),
      ...Object.values(tally),
    ]);
    for (const desk of desks) {
      const visits = travellers.flatMap((one) => one.visits).filter(({ place }) => place === desk.name);
      const count = (test) => visits.filter(test).length;
      const { served, abandoned, waiting } = desk.statistics();
      expect([
        count(({ act }) => act === 'stay'),
        count(({ loss }) => loss === 'gave up'),
        count(({ act, end }) => act === 'queue' && end === null),
      ]).toEqual([served.count, abandoned.count, waiting.count]);
    }
  };
  holds(fc.property(model, check), 400);
});
