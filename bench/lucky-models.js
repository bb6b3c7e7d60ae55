// Models whose true figure `x` is known, for checking the correction for luck.
import { mean, sum } from 'simple-statistics';
import { defineModel, ratio, share } from '#src/index';

/** @typedef {import('#src/index').Simulation} Simulation */

/**
 * One server, over whole busy periods, so that the ratio of the totals is the long-run mean wait. One comes in each unit of time.
 * @param {Simulation} sim
 * @param {(customer: number) => number} service
 */
function waits(sim, service) {
  const gaps = sim.random('gaps').exponential({ mean: 1 });
  let [total, customers, waited] = [0, 0, 0];
  for (let [periods, wait] = [0, 0]; periods < 30; periods += Number(wait === 0)) {
    [total, waited] = [total + wait, waited + Number(wait > 0)];
    wait = Math.max(0, wait + service(customers++) - gaps.sample());
  }
  return { x: ratio(total, customers), waited: share(waited, customers) };
}

/** Pollaczek and Khinchine's mean wait. @param {number} mean @param {number} sd */
export const trueWait = (mean, sd) => (mean * mean + sd * sd) / (2 * (1 - mean));

/** @param {(sim: Simulation) => (customer: number) => number} service */
const queue = (service) => defineModel({ run: (sim) => waits(sim, service(sim)) });

export const MM1 = defineModel({
  parameters: { mean: 0.6 },
  run: (sim, { mean }) => waits(sim, sim.random('service').exponential({ mean }).sample),
});

/** Calls of 5 to 15 minutes, and one that was left open for three days. */
const TALKS = [4320, ...Array.from({ length: 50_000 }, (_, nth) => 5 + (nth % 11))];

/** Each model, its true `x`, and the precision to ask for. @type {Record<string, [object, number, string]>} */
export const LUCKY = {
  'M/M/1': [MM1, trueWait(0.6, 0.6), '2%'],
  'M/M/1, the share who wait': [
    defineModel({ run: (sim) => ({ x: waits(sim, sim.random('service').exponential({ mean: 0.6 }).sample).waited }) }),
    0.6,
    '0.5%',
  ],
  'M/D/1': [queue(() => () => 0.7), trueWait(0.7, 0), '2%'],
  'M/G/1, with lognormal service': [
    queue((sim) => sim.random('service').lognormal({ mean: 0.5, sd: 0.5 }).sample),
    trueWait(0.5, 0.5),
    '3%',
  ],
  'a stream for each customer': [
    queue((sim) => (customer) => sim.random(`customer ${customer}`).uniform({ min: 0, max: 1 }).sample()),
    trueWait(0.5, Math.sqrt(1 / 12)),
    '3%',
  ],
  'a mean that changes with each draw': [
    queue(
      (sim) => () =>
        sim
          .random('service')
          .exponential({ mean: sim.random('size').next() })
          .sample(),
    ),
    trueWait(0.5, Math.sqrt(5 / 12)),
    '3%',
  ],
  "the user's own sampler": [
    queue((sim) => () => -0.6 * Math.log(sim.random('service').next())),
    trueWait(0.6, 0.6),
    '2%',
  ],
  'the least of two draws, one of them infinite or heavy-tailed': [
    defineModel({
      run(sim) {
        const random = sim.random('x');
        const draws = [random.lognormal({ mu: 0, sigma: 3 }), random.exponential({ rate: 0 })];
        return { x: Number(Math.min(...draws.map((one) => one.sample())) > 1) };
      },
    }),
    0.5,
    '5%',
  ],
  'a sum of draws, and a rare loss': [
    defineModel({
      run(sim) {
        const loss = sim.random('loss').next() < 0.002 ? 2 : 0;
        return { x: sim.random('x').normal({ mean: 10, sd: 3 }).sample() + loss };
      },
    }),
    10.004,
    '1%',
  ],
  'observed values with a rare outlier, which the model cuts short': [
    defineModel({
      run(sim) {
        const { sample } = sim.random('talk').empirical({ values: TALKS });
        return { x: sum(Array.from({ length: 20 }, () => Math.min(30, sample()))) };
      },
    }),
    20 * mean(TALKS.map((talk) => Math.min(30, talk))),
    '1%',
  ],
  'a model that looks at a draw before it makes it': [
    defineModel({
      run(sim) {
        const random = sim.random('x');
        const [state, draw] = [random.save(), random.uniform({ min: 0, max: 1 }).sample];
        const x = draw();
        random.restore(state);
        return { x: x > 0.5 ? draw() : x };
      },
    }),
    0.5,
    '2%',
  ],
};
