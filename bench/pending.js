// node pending.js PENDING: prints the nanoseconds that an event takes while so many are pending.
import { Simulation } from 'sandtable';

const EVENTS = 3_000_000;
const sim = new Simulation({ seed: 1 });
const delays = sim.random('delays').exponential({ mean: 1 });
let left = EVENTS;
const again = () => {
  sim.schedule(delays.sample(), again);
  if (--left === 0) sim.stop();
};
for (let nth = 0; nth < Number(process.argv[2]); nth++) sim.schedule(delays.sample(), again);
const start = performance.now();
sim.run();
console.log(((performance.now() - start) * 1e6) / EVENTS);
