// Proves by experiment what compare, --precision and optimise claim. It counts, and times nothing.
import { defineModel, Simulation } from '#src/index';
import { compare, optimise, sweep } from './in-process.js';
import { callCentre, SURFACES, surfaceModel, upTo } from './known-problems.js';

/** @param {unknown[]} flags */
const share = (flags) => `${((100 * flags.filter(Boolean).length) / flags.length).toFixed(1)}%`;
/** @param {number[]} values */
const average = (values) => Math.round(values.reduce((sum, value) => sum + value, 0) / values.length);
/** @param {import('sandtable').Interval | null | undefined} interval @param {number} truth */
const covers = (interval, truth) => interval && interval[0] <= truth && truth <= interval[1];

/** @template Json @param {number} seeds @param {(seed: number) => Promise<{ json: Json }>} experiment */
async function over(seeds, experiment) {
  const results = [];
  for (const seed of upTo(1001, 1000 + seeds)) results.push((await experiment(seed)).json);
  return results;
}

/**
 * A draw, its mean, and a precision to ask of it.
 * @type {Record<string, [(stream: import('sandtable').Draws) => number | boolean, number, string | number]>}
 */
const MEASURES = {
  normal: [(stream) => stream.normal({ mean: 10, sd: 3 }).sample(), 10, '3%'],
  exponential: [(stream) => stream.exponential({ mean: 10 }).sample(), 10, '10%'],
  'lognormal, sigma 1.5': [(stream) => stream.lognormal({ mu: 0, sigma: 1.5 }).sample(), Math.exp(1.125), '25%'],
  'a loss of 100 in 1 run of 100': [(stream) => (stream.next() < 0.01 ? 100 : 0), 1, 1],
  'noise, and that loss in 1 run of 50': [(stream) => 5 + stream.next() + (stream.next() < 0.02 ? 100 : 0), 7.5, '10%'],
  'noise, and that loss in 1 run of 100': [
    (stream) => 5 + stream.next() + (stream.next() < 0.01 ? 100 : 0),
    6.5,
    '10%',
  ],
  'true in 1 run of 20': [(stream) => stream.next() < 0.05, 0.05, '30%'],
};

async function intervals() {
  for (const [name, [draw, truth, width]] of Object.entries(MEASURES)) {
    const model = defineModel({ run: (sim) => ({ x: draw(sim.random('x')) }) });
    const results = (await over(1000, (seed) => sweep(model, { seed, precision: { x: width } }))).map(
      ({ settings }) => settings[0],
    );
    const covered = share(results.map(({ measures }) => covers(measures.x.interval, truth)));
    console.log(
      `--precision ${width}, ${name}: covers ${covered}, with ${average(results.map(({ runs }) => runs))} runs`,
    );
  }
  const model = defineModel({
    parameters: { shift: 0, twin: 0 },
    run(sim, { shift, twin }) {
      const value =
        sim.random('shared').exponential({ mean: 5 }).sample() +
        sim.random(`${shift} ${twin}`).exponential({ mean: 1 }).sample();
      return { mean: value + shift, rate: value > 4 };
    },
  });
  for (const precision of [undefined, { mean: '20%' }]) {
    const results = await over(2000, (seed) => compare(model, { seed, set: { shift: [0, 0.5] }, precision }));
    const covered = share(results.map(({ settings }) => covers(settings[1].differences?.mean.interval, 0.5)));
    console.log(`compare${precision ? ' --precision 20%' : ''}: covers ${covered}`);
  }
  const equals = await over(2000, (seed) => compare(model, { seed, set: { twin: upTo(1, 10) } }));
  for (const measure of ['mean', 'rate']) {
    const alarms = equals.map(({ settings }) => settings.some(({ differences }) => differences?.[measure].real));
    console.log(`10 equal scenarios, a ${measure}: some difference is real in ${share(alarms)}`);
  }
}

/**
 * The fewest runs for each setting with which a sweep is right in 95 of 100 seeds. It grows by a quarter at a time.
 * @param {(runs: number, seed: number) => boolean} isRight
 */
function evenSweep(isRight) {
  let runs = 1;
  while (upTo(1, 100).filter((seed) => isRight(runs, seed)).length < 95) runs = Math.ceil(1.25 * runs);
  return runs;
}

/**
 * @param {string} name @param {import('#src/node/index').OptimisationResult[]} results
 * @param {(setting: import('sandtable').Setting) => boolean} isBest @param {number} settings @param {number} runs
 */
function report(name, results, isBest, settings, runs) {
  const found = results.filter(({ best }) => best && isBest(best.setting)).length;
  const wrong = results.filter(({ best, verdict }) => verdict === 'clear' && best && !isBest(best.setting)).length;
  console.log(
    `optimise, ${name}: right in ${found} of ${results.length} (wrong and "clear" in ${wrong}), with ${average(results.map(({ runs }) => runs))} runs; an even sweep needs ${settings * runs}`,
  );
}

async function agents() {
  const options = { set: { agents: upTo(1, 50) }, minimise: 'agents', require: 'inTime>=85%' };
  const days = new Map();
  /** @param {number} count @param {number} seed @returns {number} */
  const day = (count, seed) => {
    const key = `${count} ${seed}`;
    if (!days.has(key)) days.set(key, callCentre.run(new Simulation({ seed }), { agents: count, hours: 8 }).inTime);
    return days.get(key);
  };
  // Under 12 agents never come near, and over 14 matter only once 14 has failed.
  /** @param {number} count @param {number} runs @param {number} seed */
  const meets = (count, runs, seed) =>
    upTo(1, runs).reduce((sum, run) => sum + day(count, 1000 * seed + run), 0) / runs >= 0.85;
  const even = evenSweep((runs, seed) => upTo(12, 14).find((count) => meets(count, runs, seed)) === 14);
  report(
    '1 to 50 agents',
    await over(100, (seed) => optimise(callCentre, { ...options, seed })),
    (best) => best.agents === 14,
    50,
    even,
  );
}

async function surfaces() {
  const grid = upTo(1, 100).flatMap((x) => upTo(1, 100).map((y) => ({ x, y })));
  for (const [name, surface] of Object.entries(SURFACES)) {
    const { require, shared, own } = surface;
    const truths = grid.map(({ x, y }) => surface.means(x, y));
    /** The mean of some runs on common seeds is drawn at once. @param {number} runs @param {number} seed */
    const pick = (runs, seed) => {
      const normal = new Simulation({ seed }).random('sweep').normal({ mean: 0, sd: 1 / Math.sqrt(runs) });
      const luck = shared * normal.sample();
      const costs = truths.map(({ cost, inTime }) => {
        const noise = luck + own * normal.sample();
        return require ? (inTime + noise >= 0.85 ? cost : Infinity) : cost + noise;
      });
      return grid[costs.indexOf(Math.min(...costs))];
    };
    const best = pick(Infinity, 0);
    const options = { set: { x: upTo(1, 100), y: upTo(1, 100) }, minimise: 'cost', require };
    const results = await over(100, (seed) => optimise(surfaceModel(surface), { ...options, seed }));
    report(
      name,
      results,
      ({ x, y }) => x === best.x && y === best.y,
      grid.length,
      evenSweep((runs, seed) => pick(runs, seed) === best),
    );
  }
}

export { agents, intervals, surfaces };

export default async function decisions() {
  for (const part of [intervals, agents, surfaces]) await part();
}
