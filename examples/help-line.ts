// A help line, modelled straight from its telephone log. With three agents, it gives the figures of the log itself.
//   sandtable run examples/help-line.ts --set 'agents=3,4,5'
import { defineModel, Resource, ratio, share } from 'sandtable';

const DAY = 24 * 60;

export default defineModel({
  title: 'Help line',
  description: 'With three agents, about one caller in nine hangs up. What would a fourth agent do?',
  data: { log: './call-log.csv' },
  unit: 'minutes',
  // Callers who were answered only show that their patience was longer than their wait. This command allows for that:
  //   sandtable fit examples/call-log.csv --from called --to 'left queue' --censored outcome=answered
  parameters: { agents: 3, patience: 6.2 },
  labels: {
    agents: 'Agents',
    patience: 'Mean patience (minutes)',
    log: 'Call log',
    calls: 'Calls',
    hungUp: 'Hung up',
    wait: 'Mean wait (minutes)',
  },
  run(sim, { agents, patience }, { log }) {
    const rate = log.rates('called', { every: 60, repeat: DAY });
    const talks = log.where({ outcome: 'answered' }).durations('left queue', 'ended');
    const talk = sim.random('talk').empirical({ values: talks });
    const patient = sim.random('patience').exponential({ mean: patience });
    const staff = new Resource(sim, { name: 'agents', capacity: agents });
    let [calls, hungUp, waited] = [0, 0, 0];

    function* caller() {
      const called = sim.now;
      const { winner } = yield* sim.race({ answered: staff.acquire(), hungUp: sim.holdFor(patient.sample()) });
      calls++;
      waited += sim.now - called;
      if (winner === 'hungUp') hungUp++;
      else yield* sim.holdFor(talk.sample());
    }

    sim.arrivals(sim.random('calls').poissonArrivals({ rate }), caller, { until: DAY });
    sim.run();
    return { calls, hungUp: share(hungUp, calls), wait: ratio(waited, calls) };
  },
});
