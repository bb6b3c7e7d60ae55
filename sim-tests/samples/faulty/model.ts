import { defineModel } from 'sandtable/experiment';

export default defineModel({
  parameters: { size: 1, word: 'a', flag: true },
  run(sim) {
    if (sim.seed % 3 === 0) throw new Error('every third run fails');
    return { figure: sim.random('figure').next(), rate: sim.seed % 2 === 0, nothing: null };
  },
});
