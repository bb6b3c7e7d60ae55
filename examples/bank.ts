// A bank whose customers leave when they have waited too long.
//   sandtable run examples/bank.ts --set tellers=1..4
import { defineModel, Resource, ratio, share } from 'sandtable';

export default defineModel({
  title: 'Bank',
  description: 'Customers leave if they wait too long. How many tellers keep the loss under 2%?',
  parameters: { tellers: 2, meanGap: 2, meanService: 4, meanPatience: 6, minutes: 480 },
  labels: {
    tellers: 'Tellers',
    meanGap: 'Mean time between customers',
    meanService: 'Mean service',
    meanPatience: 'Mean patience',
    minutes: 'Minutes open',
    gaveUp: 'Gave up',
    wait: 'Mean wait',
    utilisation: 'Tellers busy',
  },
  run(sim, { tellers, meanGap, meanService, meanPatience, minutes }) {
    const counter = new Resource(sim, { capacity: tellers, name: 'counter' });
    const service = sim.random('service').exponential({ mean: meanService });
    const patience = sim.random('patience').exponential({ mean: meanPatience });

    const customers = sim.arrivals(sim.random('arrivals').exponential({ mean: meanGap }), function* customer() {
      const turn = yield* sim.race({ served: counter.acquire(), fedUp: sim.holdFor(patience.sample()) });
      if (turn.winner === 'fedUp') return sim.note('gives up');
      yield* sim.holdFor(service.sample());
      turn.value.release();
    });

    sim.run({ until: minutes });
    const { utilisation, wait, abandoned } = counter.statistics();
    const waited = wait.count * (wait.mean ?? 0);
    // A ratio counts every customer of every run once, so a busy day weighs more than a quiet one.
    return {
      gaveUp: share(abandoned.count, customers.count),
      wait: ratio(waited, wait.count),
      utilisation: share(utilisation),
    };
  },
});
