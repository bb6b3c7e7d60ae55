import { readFileSync } from 'node:fs';
import { defineModel } from 'sandtable';

const mean = Number(readFileSync(new URL('demand.txt', import.meta.url), 'utf8'));

export default defineModel({
  parameters: { price: 1 },
  run(sim, { price }) {
    const sold = sim.random('demand').poisson({ mean }).sample();
    return { takings: price * sold, cover: 10 / Math.max(0, sold - 2) };
  },
});
