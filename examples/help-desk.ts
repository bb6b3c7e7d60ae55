// The tutorial's help desk, with the words and ranges for its page. The talk times in calls.csv are made up.
//   sandtable app examples/help-desk.ts
import { defineModel, Resource, ratio, share } from 'sandtable';

export default defineModel({
  title: 'Help desk',
  description: 'How many agents answer four calls in five within 30 seconds?',
  parameters: { agents: 5, callsAnHour: 60 },
  scenarios: { today: {}, 'two more agents': { agents: 7 }, 'two more, and busier': { agents: 7, callsAnHour: 75 } },
  data: { calls: './calls.csv' },
  unit: 'minutes',
  labels: {
    agents: 'Agents',
    callsAnHour: 'Calls an hour',
    inTime: 'Share answered in time',
    wait: 'Mean wait (minutes)',
  },
  ranges: { agents: { min: 1, max: 15, step: 1 }, callsAnHour: { min: 10, max: 150 } },
  run(sim, { agents, callsAnHour }, { calls }) {
    const desk = new Resource(sim, { name: 'desk', capacity: agents });
    const talk = sim.random('talk').empirical({ values: calls.numbers('talk') });
    const gaps = sim.random('calls').exponential({ mean: 60 / callsAnHour });
    let [inTime, waited] = [0, 0];
    function* caller() {
      const [came, length] = [sim.now, talk.sample()];
      yield* desk.acquire();
      waited += sim.now - came;
      if (sim.now - came <= 0.5) inTime++;
      yield* sim.holdFor(length);
    }
    // The lines close after eight hours, and the run goes on until those still waiting have been answered.
    const callers = sim.arrivals(gaps, caller, { until: 480 });
    sim.run();
    return { inTime: share(inTime, callers.count), wait: ratio(waited, callers.count) };
  },
});
