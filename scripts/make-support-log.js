// node scripts/make-support-log.js > examples/support-log.csv
// Invents five days of a support line, with a row for each call and its topic.
import { Pool, Simulation, Timetable } from 'sandtable';

const CALLS_AN_HOUR = [20, 38, 46, 40, 30, 32, 40, 36, 30, 26, 22, 14];
const TOPICS = { sales: [0.35, 5], billing: [0.4, 4], faults: [0.25, 9] };
const sim = new Simulation({ seed: 3 });
const agents = new Pool(sim, { members: [{ skills: Object.keys(TOPICS), count: 5 }] });
const hours = CALLS_AN_HOUR.map((calls, nth) => [60 * (8 + nth), calls / 60]);
const rate = new Timetable([[0, 0], ...hours, [20 * 60, 0]], { repeat: 1440 });
const topics = sim
  .random('topic')
  .choice({ values: Object.entries(TOPICS), weights: Object.values(TOPICS).map(([share]) => share) });
const patience = sim.random('patience').exponential({ mean: 5 });

const stamp = () => new Date(Date.UTC(2031, 2, 3) + sim.now * 60_000).toISOString().slice(0, 19).replace('T', ' ');
/** @type {string[]} */
const rows = [];

function* caller() {
  const [called, [skill, [, mean]]] = [stamp(), topics.sample()];
  const lease = yield* agents.tryAcquire({ skill, patience: patience.sample() });
  const answered = stamp();
  if (lease)
    yield* sim.holdFor(
      sim
        .random('talk')
        .lognormal({ mean, sd: 0.6 * mean })
        .sample(),
    );
  rows.push([called, skill, lease ? answered : '', stamp()].join());
}

sim.arrivals(sim.random('calls').poissonArrivals({ rate }), caller, { until: 5 * 1440 });
sim.run();
console.log(['Called,Topic,Answered,Ended', ...rows.sort()].join('\n'));
