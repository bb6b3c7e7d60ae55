// How often validate raises a false alarm or finds a fault, and how often calibrate holds the truth.
//   node bench/validation.js [validate|calibrate] [cases]
import { Simulation } from '#src/index';
import { calibrate, validate } from './in-process.js';
import { fileOf, KNOWN, logOf } from './known-logs.js';

const [only, count = '100'] = process.argv.slice(2);
const seeds = Array.from({ length: Number(count) }, (_, nth) => nth + 1);

/** @param {string} name @param {(seed: number) => Promise<boolean>} holds */
async function tell(name, holds) {
  let times = 0;
  for (const seed of seeds) if (await holds(seed)) times++;
  console.log(`${name}: ${times} of ${seeds.length}`);
}

const models = Object.values(KNOWN);
// Poisson's own variance is part of the spread, so halving the whole spread takes more than halving the swing.
const FAULTS = {
  'the true model': {},
  'service 20% too slow': { slow: 1.2 },
  'no lunchtime peak': { lunch: 1 },
  'days half as variable': { swing: 0.075 },
};
for (const [name, set] of only === 'calibrate' ? [] : Object.entries(FAULTS)) {
  await tell(`validate says "differs" for ${name}`, async (seed) => {
    const model = models[seed % models.length];
    const { json } = await validate(model, { log: await fileOf(logOf(model, seed)) }, { set, seed, runs: 40 });
    return json.verdict === 'differs';
  });
}

const line = KNOWN['a help line whose callers give up'];
/** @param {number} from @param {number} step @param {number} length */
const steps = (from, step, length) => Array.from({ length }, (_, nth) => Number((from + nth * step).toFixed(6)));
const RANGES = { patience: steps(2, 1, 59), slow: steps(0.5, 0.02, 61), lunch: steps(0.5, 0.05, 61) };
for (const unknowns of only === 'validate' ? [] : [1, 2, 3]) {
  for (const byLog of [false, true]) {
    await tell(`calibrate holds all of ${unknowns} unknowns, matching ${byLog ? 'a log' : 'figures'}`, async (seed) => {
      const random = new Simulation({ seed }).random('truth');
      const ranges = Object.entries(RANGES).slice(0, unknowns);
      const truth = Object.fromEntries(
        ranges.map(([name, own]) => [name, own[5] + random.next() * (own[50] - own[5])]),
      );
      const [days, log] = [7, await fileOf(logOf(line, seed, { ...truth, days: 7 }))];
      const figures = Reflect.apply(line.run, line, [new Simulation({ seed }), { ...line.parameters, ...truth, days }]);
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
    });
  }
}
