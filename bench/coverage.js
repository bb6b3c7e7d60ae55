// Proves that the default flags give intervals that cover the truth, and verdicts that hold. It counts, and times nothing.
import { defineModel, ratio, Tally } from '#src/index';
import { compare, optimise, sweep } from './in-process.js';
import { insurance, quietAndBusyDays, upTo } from './known-problems.js';
import { settlingOf } from './settling.js';

/** @typedef {import('sandtable').Interval | null | undefined} Interval */

/** @template Json @param {number} seeds @param {(seed: number) => Promise<{ json: Json }>} experiment */
async function over(seeds, experiment) {
  const results = [];
  for (const seed of upTo(1001, 1000 + seeds)) results.push((await experiment(seed)).json);
  return results;
}

/** @param {Interval} interval @param {number} truth */
const covers = (interval, truth) => interval && interval[0] <= truth && truth <= interval[1];

/** Prints how often something was so, and fails the section if that is outside the limits.
 * @param {string} what @param {unknown[]} flags @param {{ least?: number, most?: number }} limits */
function expectShare(what, flags, { least = 0, most = 1 }) {
  const count = flags.filter(Boolean).length;
  const met = count >= least * flags.length && count <= most * flags.length;
  console.log(
    `${what}: ${count} of ${flags.length}, ${((100 * count) / flags.length).toFixed(1)}%${met ? '' : ' MISSED'}`,
  );
  if (!met) process.exitCode = 1;
}

/** A draw, and its mean. @type {Record<string, [(stream: import('sandtable').Draws) => number, number]>} */
const MEASURES = {
  exponential: [(stream) => stream.exponential({ mean: 10 }).sample(), 10],
  'lognormal, sigma 1': [(stream) => stream.lognormal({ mu: 0, sigma: 1 }).sample(), Math.exp(0.5)],
  '1 in one run of 20': [(stream) => Number(stream.next() < 0.05), 0.05],
};

export async function means() {
  for (const [name, [draw, truth]] of Object.entries(MEASURES)) {
    const model = defineModel({ run: (sim) => ({ x: draw(sim.random('x')) }) });
    const results = await over(10_000, (seed) => sweep(model, { seed }));
    const covered = results.map(({ settings }) => covers(settings[0].measures.x.interval, truth));
    expectShare(`run, ${name}, covers`, covered, { least: 0.92 });
  }
}

export async function pooled() {
  const { model, truths } = quietAndBusyDays;
  const runs = await over(1000, (seed) => sweep(model, { seed }));
  const pairs = await over(500, (seed) => compare(model, { seed, set: { scale: [1, 1.1] } }));
  for (const [name, truth] of Object.entries(truths(1))) {
    const covered = runs.map(({ settings }) => covers(settings[0].measures[name].interval, truth));
    expectShare(`run, quiet and busy days, ${name}, covers`, covered, { least: 0.92 });
  }
  const gaps = Object.entries(truths(1.1)).map(([name, truth]) => ({ name, gap: truth - truths(1)[name] }));
  const covered = pairs.map(({ settings }) =>
    gaps.every(({ name, gap }) => covers(settings[1].differences?.[name].interval, gap)),
  );
  expectShare('compare, quiet and busy days, covers all four pooled differences', covered, { least: 0.92 });
}

export async function verdicts() {
  const set = { insured: [false, true] };
  const compared = await over(2000, (seed) => compare(insurance(1000, 1 / 50), { seed, set }));
  const dearer = compared.map(({ settings }) => Number(settings[1].differences?.cost.interval?.[0]) > 0);
  expectShare('compare, 1,000 in one run of 50, calls insurance dearer', dearer, { most: 0.05 });
  for (const [what, loss, right] of /** @type {const} */ ([
    ['a loss', 4000, true],
    ['a gain', -4000, false],
  ])) {
    const model = insurance(loss, 1 / 200, Math.sign(loss) * 10);
    const chosen = await over(300, (seed) => optimise(model, { seed, set, minimise: 'cost' }));
    const wrong = chosen.map(({ verdict, best }) => verdict === 'clear' && best?.setting.insured !== right);
    expectShare(`optimise, ${what} of 4,000 in one run of 200, is clear and wrong`, wrong, { most: 0.05 });
  }
  const twenty = defineModel({
    parameters: { twin: 0 },
    run(sim, { twin }) {
      const noise = sim.random(`twin ${twin}`).exponential({ mean: 1 });
      return Object.fromEntries(upTo(1, 20).map((nth) => [`x${nth}`, noise.sample()]));
    },
  });
  const counts = defineModel({
    parameters: { twin: 0 },
    run(sim, { twin }) {
      const [shared, own, items] = [sim.random('shared'), sim.random(`twin ${twin}`), new Tally(sim)];
      // 95% of the values are 18 or less, so chance decides whether p95 is 18 or 19.
      for (const nth of upTo(1, 20)) items.add(Math.floor(20 * (nth === 1 ? own : shared).next()));
      return { items, share: ratio(own.next(), 1 + shared.next()) };
    },
  });
  for (const [what, model] of Object.entries({ '20 measures': twenty, 'a tally of whole numbers': counts })) {
    const equals = await over(1000, (seed) => compare(model, { seed, set: { twin: [1, 2] } }));
    const alarms = equals.map(({ settings }) => Object.values(settings[1].differences ?? {}).some(({ real }) => real));
    // Two standard errors above 5%.
    expectShare(`compare, equal scenarios with ${what}, finds a real difference`, alarms, { most: 0.064 });
  }
}

export function warmUps() {
  for (const [load, minutes, limits] of /** @type {const} */ ([
    [1.02, 1000, { most: 0.05 }],
    [1.02, 5000, { most: 0.05 }],
    [0.95, 1000, { most: 0.05 }],
    [0.5, 1000, { least: 0.9 }],
    [0.8, 5000, { least: 0.85 }],
  ])) {
    for (const runs of 'most' in limits ? [10, 200] : [200]) {
      const settled = upTo(1, 100).map((seed) => settlingOf({ load, minutes, runs, seed }) === 'settles');
      expectShare(`M/M/1 at load ${load}, ${runs} runs of ${minutes} minutes, is said to settle`, settled, limits);
    }
  }
}

export default async function coverage() {
  for (const part of [means, pooled, verdicts, warmUps]) await part();
}
