import { Interrupt, Resource, Signal, Simulation, Store } from 'sandtable';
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
    report(label, `${small.toFixed(1)} ms at ${size}; ${(large / small).toFixed(0)}× that at ${10 * size}`);
  }
}
