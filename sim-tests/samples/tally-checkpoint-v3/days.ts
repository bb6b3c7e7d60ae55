import { defineModel, ratio, Tally } from 'sandtable';

export default defineModel({
  parameters: { scale: 1 },
  run(sim, { scale }) {
    const callers = sim.random('callers').integer({ min: 2, max: 9 }).sample();
    const waits = sim.random('waits').exponential({ mean: scale * callers });
    const wait = new Tally(sim);
    for (let caller = 0; caller < callers; caller++) wait.add(waits.sample());
    const late = Math.floor(callers / 3);
    return { wait: wait.statistics(), late: ratio(late, callers) };
  },
});
