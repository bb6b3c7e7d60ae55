// node mm1.js FORM CUSTOMERS: prints the seconds taken and the mean time in the system.
import { Resource, Simulation, Store, Tally } from 'sandtable';

const [form, count] = [process.argv[2], Number(process.argv[3])];
const start = performance.now();
const sim = new Simulation({ seed: 1 });
const gaps = sim.random('arrivals').exponential({ rate: 0.9 });
const service = sim.random('service').exponential({ rate: 1 });
const stays = new Tally(sim);

if (form === 'customers') {
  const desk = new Resource(sim, { capacity: 1 });
  const customer = function* () {
    const arrived = sim.now;
    const lease = yield* desk.acquire();
    yield* sim.holdFor(service.sample());
    lease.release();
    stays.add(sim.now - arrived);
  };
  sim.arrivals(gaps, customer, { limit: count });
} else {
  /** @type {Store<number>} */
  const queue = new Store(sim);
  sim.spawn(function* source() {
    for (let nth = 0; nth < count; nth++) {
      yield* sim.holdFor(gaps.sample());
      yield* queue.put(sim.now);
    }
  });
  sim.spawn(function* server() {
    for (;;) {
      const arrived = yield* queue.get();
      yield* sim.holdFor(service.sample());
      stays.add(sim.now - arrived);
    }
  });
}
sim.run();
console.log((performance.now() - start) / 1000, stays.statistics().mean);
