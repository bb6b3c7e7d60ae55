import { Interrupt, Pool, Resource, Signal, Simulation, Site, Store } from 'sandtable';
import { report, sideBySide } from './measure.js';

/** @param {number} count @param {(nth: number) => unknown} action */
function repeat(count, action) {
  for (let nth = 0; nth < count; nth++) action(nth);
}

/**
 * Jobs of size n, each with the smaller n to try.
 * @type {Record<string, [number, (sim: Simulation, n: number) => void]>}
 */
const JOBS = {
  'n filtered waiters and n unwanted items (n² pairs)': [
    300,
    (sim, n) => {
      const store = new Store(sim);
      repeat(n, () =>
        sim.spawn(function* () {
          yield* store.get((item) => item === null);
        }),
      );
      sim.run();
      repeat(n, (nth) => store.tryPut(nth));
    },
  ],
  'preemption among n holders': [
    10_000,
    (sim, n) => {
      const desk = new Resource(sim, { capacity: n });
      repeat(2 * n, (nth) =>
        sim.spawn(function* () {
          yield* desk.use(1, { priority: nth < n ? 1 + (nth % 7) : 0, preempt: true });
        }),
      );
    },
  ],
  'n runs with n idle processes': [
    10_000,
    (sim, n) => {
      const never = new Signal(sim);
      repeat(n, () =>
        sim.spawn(function* () {
          yield* never.wait();
        }),
      );
      repeat(n, (until) => sim.run({ until }));
    },
  ],
  'all of n races': [
    10_000,
    (sim, n) => {
      sim.spawn(function* () {
        yield* sim.all(
          Array.from({ length: n }, (_, nth) => sim.race({ a: sim.holdFor(nth), b: sim.holdFor(n - nth) })),
        );
      });
    },
  ],
  'n interrupts queued on one process': [
    10_000,
    (sim, n) => {
      const target = sim.spawn(function* () {
        for (;;) {
          try {
            return yield* sim.holdFor(1);
          } catch (error) {
            if (!(error instanceof Interrupt)) throw error;
          }
        }
      });
      repeat(n, () => target.interrupt());
    },
  ],
  'n members, and 200 n visits that each ask for one by name': [
    100,
    (sim, n) => {
      const names = Array.from({ length: n }, (_, nth) => `member ${nth}`);
      const [staff, random] = [new Pool(sim, { members: names.map((name) => ({ name })) }), sim.random('visits')];
      const { sample } = random.exponential({ mean: 1 });
      function* visit() {
        yield* staff.use(sample(), { member: random.pick(names) });
      }
      sim.arrivals(random.exponential({ rate: 0.8 * n }), visit, { limit: 200 * n });
    },
  ],
  'n places in a grid of streets, and 20 n walks': [
    500,
    (sim, n) => {
      const [names, width] = [Array.from({ length: n }, (_, nth) => `place ${nth}`), Math.round(Math.sqrt(n))];
      const site = new Site(sim, {
        places: Object.fromEntries(names.map((name, nth) => [name, [nth % width, Math.floor(nth / width)]])),
        paths: names.flatMap((name, nth) =>
          [nth % width > 0 ? nth - 1 : -1, nth - width].flatMap((other) => (other < 0 ? [] : [[name, names[other]]])),
        ),
      });
      const random = sim.random('walks');
      function* walker() {
        yield* site.walk(random.pick(names), random.pick(names), { speed: 1 });
      }
      sim.arrivals(random.exponential({ mean: 1 }), walker, { limit: 20 * n });
    },
  ],
  'n leases of one process, released oldest first': [
    10_000,
    (sim, n) => {
      const desk = new Resource(sim, { capacity: n });
      sim.spawn(function* () {
        for (const lease of yield* sim.all(Array.from({ length: n }, () => desk.acquire()))) lease.release();
      });
    },
  ],
};

export default function growth() {
  for (const [label, [size, job]] of Object.entries(JOBS)) {
    const [small, large] = sideBySide(
      [size, 10 * size].map((n) => () => {
        const [start, sim] = [performance.now(), new Simulation({ seed: 1 })];
        job(sim, n);
        sim.run();
        return performance.now() - start;
      }),
      5,
    );
    report(label, `${small.toFixed(1)} ms at ${size}; ${(large / small).toFixed(1)}× that at ${10 * size}`);
  }
}
