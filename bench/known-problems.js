// Problems whose answers are known.

import { bisect, sum } from 'simple-statistics';
import { defineModel, Resource, ratio, Tally } from '#src/index';

/** @param {number} from @param {number} to */
export const upTo = (from, to) => Array.from({ length: to - from + 1 }, (_, nth) => from + nth);

/** A call every 18 s, and 180 s of talk. 13 agents answer 79.56% within 20 s, and 14 answer 88.84%. */
export const callCentre = defineModel({
  parameters: { agents: 14, hours: 8 },
  run(sim, { agents, hours }) {
    const desk = new Resource(sim, { capacity: agents });
    const talk = sim.random('talk').exponential({ mean: 180 });
    let [came, answered] = [0, 0];
    sim.arrivals(sim.random('calls').exponential({ mean: 18 }), function* caller() {
      const [start, length] = [sim.now, talk.sample()];
      const counts = start > 3600 && start <= (hours + 1) * 3600;
      came += Number(counts);
      yield* desk.acquire();
      answered += Number(counts && sim.now - start <= 20);
      yield* sim.holdFor(length);
    });
    sim.run({ until: (hours + 1) * 3600 + 20 });
    return { inTime: answered / came };
  },
});

/**
 * The share of calls that are answered within a ninth of the mean talk, by Erlang's C formula.
 * @param {number} agents @param {number} load
 */
export function erlangShare(agents, load) {
  let blocked = 1;
  for (let count = 1; count <= agents; count++) blocked = (load * blocked) / (count + load * blocked);
  const waiting = blocked / (1 - (load / agents) * (1 - blocked));
  return agents > load ? 1 - waiting * Math.exp(-(agents - load) / 9) : (agents - load) / load;
}

/** @typedef {{ shared: number, own: number, require?: string, means(x: number, y: number): Record<string, number> }} Surface */

/**
 * Each has 100 × 100 settings. `means` gives the true figures, and every run adds normal noise to them: of `shared` sd
 * that is the same for all settings on one seed, and of `own` sd that common seeds do nothing against.
 * @type {Record<string, Surface>}
 */
export const SURFACES = {
  bowl: { shared: 5, own: 2, means: (x, y) => ({ cost: (x - 37) ** 2 + (y - 62) ** 2 }) },
  'slanting valley': { shared: 5, own: 1, means: (x, y) => ({ cost: (x + y - 90) ** 2 + 0.1 * (x - y - 50) ** 2 }) },
  'two valleys': {
    shared: 1,
    own: 0.5,
    means: (x, y) => ({ cost: Math.min(0.1 * ((x - 25) ** 2 + (y - 30) ** 2) + 4, Math.hypot(x - 81, y - 77)) }),
  },
  'two teams and a requirement': {
    shared: 0.01,
    own: 0.01,
    require: 'inTime>=0.85',
    means: (x, y) => ({ cost: 2 * x + 3.1 * y, inTime: (erlangShare(x, 20) + erlangShare(y, 30)) / 2 }),
  },
};

/** @param {Surface} surface */
export function surfaceModel({ shared, own, require, means }) {
  return defineModel({
    parameters: { x: 1, y: 1 },
    run(sim, { x, y }) {
      /** @param {string} name @param {number} sd */
      const noise = (name, sd) => sim.random(name).normal({ mean: 0, sd }).sample();
      const [figures, noisy] = [means(x, y), require ? 'inTime' : 'cost'];
      return { ...figures, [noisy]: figures[noisy] + noise('shared', shared) + noise(`${x} ${y}`, own) };
    },
  });
}

/** A cost of 100, plus a premium if insured, or else plus a rare loss. @param {number} loss @param {number} chance */
export const insurance = (loss, chance, premium = 10) =>
  defineModel({
    parameters: { insured: false },
    run: (sim, { insured }) => ({ cost: 100 + (insured ? premium : sim.random('luck').next() < chance ? loss : 0) }),
  });

/** Each kind of day: its chance, its callers, and their mean wait. */
const DAYS = [
  { chance: 0.7, callers: 20, mean: 1 },
  { chance: 0.3, callers: 100, mean: 4 },
];

/** Days with exponential waits, so that the figures over all callers have closed forms. Busy days have the longer waits. */
export const quietAndBusyDays = {
  model: defineModel({
    parameters: { scale: 1 },
    run(sim, { scale }) {
      const { callers, mean } = DAYS[Number(sim.random('day').next() >= DAYS[0].chance)];
      const [waits, wait] = [sim.random('waits').exponential({ mean: scale * mean }), new Tally(sim)];
      let inTime = 0;
      for (let caller = 0; caller < callers; caller++) {
        const time = waits.sample();
        wait.add(time);
        if (time <= 2) inTime++;
      }
      return { inTime: ratio(inTime, callers), wait };
    },
  }),
  /** @param {number} scale @returns {Record<string, number>} */
  truths(scale) {
    /** @param {(mean: number) => number} figure */
    const overCallers = (figure) =>
      sum(DAYS.map(({ chance, callers, mean }) => chance * callers * figure(scale * mean))) /
      sum(DAYS.map(({ chance, callers }) => chance * callers));
    /** @param {number} time */
    const within = (time) => overCallers((mean) => 1 - Math.exp(-time / mean));
    /** @param {number} p */
    const quantile = (p) => bisect((time) => within(time) - p, 0, 1000, 100, 1e-9);
    return {
      inTime: within(2),
      'wait.mean': overCallers(Number),
      'wait.median': quantile(0.5),
      'wait.p95': quantile(0.95),
    };
  },
};
