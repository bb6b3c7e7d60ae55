// node scripts/make-call-log.js > examples/call-log.csv
// Invents two weeks of a help line with three agents, logged as a telephone exchange would log them.
import { Resource, Simulation, Timetable } from 'sandtable';

const CALLS_AN_HOUR = [14, 26, 32, 28, 18, 20, 26, 22, 14];
const sim = new Simulation({ seed: 2 });
const agents = new Resource(sim, { capacity: 3 });
const hours = CALLS_AN_HOUR.map((calls, nth) => [60 * (8 + nth), calls / 60]);
const rate = new Timetable([[0, 0], ...hours, [17 * 60, 0]], { repeat: 1440 });
const talk = sim.random('talk').lognormal({ mean: 5.5, sd: 3.5 });
const patience = sim.random('patience').exponential({ mean: 6 });

/** @param {number} minutes */
const stamp = (minutes) =>
  new Date(Date.UTC(2031, 2, 3) + minutes * 60_000).toISOString().slice(0, 19).replace('T', ' ');
/** @type {string[]} */
const rows = [];

function* caller() {
  const called = stamp(sim.now);
  const { winner } = yield* sim.race({ answered: agents.acquire(), 'hung up': sim.holdFor(patience.sample()) });
  const leftQueue = stamp(sim.now);
  if (winner === 'answered') yield* sim.holdFor(talk.sample());
  rows.push([called, leftQueue, winner === 'answered' ? stamp(sim.now) : '', winner].join());
}

sim.arrivals(sim.random('calls').poissonArrivals({ rate }), caller, { until: 14 * 1440 });
sim.run();
console.log(['Called,Left queue,Ended,Outcome', ...rows.sort()].join('\n'));
