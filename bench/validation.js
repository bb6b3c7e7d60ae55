// How often validate raises a false alarm or finds a fault, and how often calibrate holds the truth.
import { Simulation } from '#src/index';
import { calibrate, validate } from './in-process.js';
import { fileOf, KNOWN, logOf } from './known-logs.js';

/** @param {string} name @param {number} cases @param {(seed: number) => Promise<boolean>} holds */
async function tell(name, cases, holds) {
  let times = 0;
  for (let seed = 1; seed <= cases; seed++) if (await holds(seed)) times++;
  console.log(`${name}: ${times} of ${cases}`);
}

const models = Object.values(KNOWN);
/**
 * The swing that halves the standard deviation of the arrivals in a day, of which Poisson's own variance is a part.
 * @param {number} daily @param {number} swing
 */
const halved = (daily, swing) => Math.sqrt((daily + (swing * daily) ** 2) / 4 - daily) / daily;
/** @type {Record<string, (daily: number) => Record<string, number>>} */
const FAULTS = {
  'the true model': () => ({}),
  'service 20% too slow': () => ({ slow: 1.2 }),
  'no lunchtime peak': () => ({ lunch: 1 }),
  'days half as variable': (daily) => ({ swing: halved(daily, models[0].parameters.swing) }),
};
/** The mean arrivals in a day, for each model. */
const DAILY = [116, 223.2, 111.6, 92.8];

export async function proveValidation(cases = 100) {
  for (const [name, faultOf] of Object.entries(FAULTS)) {
    await tell(`validate says "differs" for ${name}`, cases, async (seed) => {
      const [model, set] = [models[seed % models.length], faultOf(DAILY[seed % models.length])];
      const { json } = await validate(model, { log: await fileOf(logOf(model, seed)) }, { set, seed, runs: 30 });
      return json.verdict === 'differs';
    });
  }
}

const line = KNOWN['a help line whose callers give up'];
/** @param {number} from @param {number} step @param {number} length */
const steps = (from, step, length) => Array.from({ length }, (_, nth) => Number((from + nth * step).toFixed(6)));
const RANGES = { patience: steps(2, 1, 59), slow: steps(0.5, 0.02, 61), lunch: steps(0.5, 0.05, 61) };

export async function proveCalibration(cases = 20) {
  for (const unknowns of [1, 2, 3]) {
    for (const byLog of [false, true]) {
      await tell(
        `calibrate holds all of ${unknowns} unknowns, matching ${byLog ? 'a log' : 'figures'}`,
        cases,
        async (seed) => {
          const random = new Simulation({ seed }).random('truth');
          const ranges = Object.entries(RANGES).slice(0, unknowns);
          const truth = Object.fromEntries(
            ranges.map(([name, own]) => [name, own[5] + random.next() * (own[50] - own[5])]),
          );
          const [days, log] = [7, await fileOf(logOf(line, seed, { ...truth, days: 7 }))];
          const figures = Reflect.apply(line.run, line, [
            new Simulation({ seed }),
            { ...line.parameters, ...truth, days },
          ]);
          const match = Object.fromEntries(
            ['lost', 'wait', 'busy'].slice(0, unknowns).map((name) => [name, Number(figures[name])]),
          );
          const { json } = await calibrate(
            line,
            { log },
            { set: { ...Object.fromEntries(ranges), days }, seed, ...(!byLog && { match }) },
          );
          return ranges.every(
            ([name]) => json.plausible[name]?.[0] <= truth[name] && truth[name] <= json.plausible[name][1],
          );
        },
      );
    }
  }
}

export default async function run() {
  await proveValidation();
  await proveCalibration();
}
