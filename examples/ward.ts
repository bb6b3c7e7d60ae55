// A short-stay ward, to check against its log, to size, and to forecast. ward-log.csv is made up, and ends on 28 April at 09:00.
//   sandtable validate examples/ward.ts --split 75%
//   sandtable optimise examples/ward.ts --set beds=20..50 --minimise beds --require 'waited<=2%'
//   sandtable run examples/ward.ts --scenario forecast
import { defineModel, Resource, share, Table } from 'sandtable';

export default defineModel({
  title: 'Short-stay ward',
  description: 'How many beds keep waits rare, and how full will the ward be this evening?',
  parameters: { beds: 50, demand: 1, warmUp: 48, hours: 720 },
  scenarios: { today: {}, forecast: { warmUp: 0, hours: 9 } },
  data: { log: './ward-log.csv' },
  observed: { stays: { data: 'log', times: { admitted: 'Admitted', discharged: 'Discharged' } } },
  unit: 'hours',
  startDate: '2031-04-28 09:00',
  labels: {
    beds: 'Beds',
    demand: 'Demand (1 is as in the log)',
    warmUp: 'Warm-up (hours)',
    hours: 'Length (hours)',
    log: 'Log of stays',
    waited: 'Waited for a bed',
    atEnd: 'Beds in use at the end',
  },
  run(sim, { beds, demand, warmUp, hours }, { log }) {
    const ward = new Resource(sim, { name: 'beds', capacity: beds });
    const length = sim
      .random('stay')
      .empirical({ values: log.durations('Admitted', 'Discharged', { missing: 'ongoing' }) });
    const gaps = sim.random('patients').arrivalsLike(log, 'Admitted', { scale: demand });
    const [stays, start] = [new Table(sim, { name: 'stays' }), sim.now];
    let [patients, waited] = [0, 0];
    sim.track('beds in use', () => ward.inUse, { every: 1, repeat: 168 });

    sim.arrivals(gaps, function* patient() {
      const came = sim.now;
      yield* ward.acquire();
      const admitted = sim.now;
      if (came >= start + warmUp) [patients, waited] = [patients + 1, waited + Number(admitted > came)];
      yield* sim.holdFor(length.sample());
      stays.add({ admitted, discharged: sim.now });
    });

    // The run starts where the log ends, with those who have not been discharged.
    for (const admitted of log.where({ Discharged: null }).times('Admitted')) {
      sim.spawn(function* inside() {
        yield* ward.use(length.remaining(start - admitted));
      });
    }

    sim.schedule(warmUp, () => sim.resetStatistics());
    sim.run({ until: start + hours });
    return { waited: share(waited, patients), atEnd: ward.inUse };
  },
});
