import { Resource } from 'sandtable';
import { defineModel } from 'sandtable/experiment';
import { MEAN_VISIT } from './rates.js';

export default defineModel({
  parameters: { doctors: 2, policy: 'fifo' },
  run(sim, { doctors }) {
    const doctor = new Resource(sim, { capacity: doctors });
    const visit = sim.random('visits').exponential({ mean: MEAN_VISIT });
    sim.arrivals(sim.random('arrivals').exponential({ mean: 6 }), function* patient() {
      yield* doctor.acquire();
      yield* sim.holdFor(visit.sample());
    });
    sim.run({ until: 480 });
    return { wait: doctor.statistics().wait.mean, overtime: doctor.queueLength > 0 };
  },
});
