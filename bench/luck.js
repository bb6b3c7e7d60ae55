// Whether the correction for luck keeps its intervals true, and how many runs it saves. It counts, and times nothing.
import { runExperiment } from 'sandtable/experiment';
import { geometricMean } from 'simple-statistics';
import { compare, sweep } from './in-process.js';
import { LUCKY, MM1, trueWait } from './lucky-models.js';
import { here, report } from './measure.js';

const TRIALS = Number(process.env.TRIALS ?? 1000);
const PLAIN_RUNS = 5000;
/** The gallery's queueing models, each with its main measure. With its usual beds, nobody waits in the ward. */
const GALLERY = {
  bank: ['gaveUp'],
  museum: ['occupancy'],
  'help-desk': ['inTime'],
  'help-line': ['hungUp'],
  'call-centre': ['inTime'],
  'support-centre': ['inTime'],
  ward: ['waited', { beds: 32 }],
  'machine-shop': ['parts'],
  factory: ['perDay'],
  'treatment-centre': ['wait.registration'],
  warehouse: ['orderTime'],
  'packing-line': ['boxesAnHour'],
};

/** @param {string} name @param {number} truth @param {(seed: number) => Promise<[readonly number[] | null | undefined, number]>} trial */
async function cover(name, truth, trial) {
  let [covered, runs] = [0, 0];
  for (let seed = 1; seed <= TRIALS; seed++) {
    const [interval, count] = await trial(seed);
    covered += Number(interval && interval[0] <= truth && truth <= interval[1]);
    runs += count;
  }
  report(name, `covers ${((100 * covered) / TRIALS).toFixed(1)}%, with ${Math.round(runs / TRIALS)} runs`);
}

export async function coverage() {
  for (const [name, [model, truth, x]] of Object.entries(LUCKY))
    await cover(name, truth, async (seed) => {
      const [{ measures, runs }] = (await sweep(model, { seed, precision: { x } })).json.settings;
      return [measures.x.interval, runs];
    });
  await cover('the difference between two M/M/1 queues', trueWait(0.5, 0.5) - trueWait(0.6, 0.6), async (seed) => {
    const [, other] = (await compare(MM1, { seed, set: { mean: [0.6, 0.5] }, precision: { x: '4%' } })).json.settings;
    return [other.differences?.x.interval, other.runs];
  });
}

export async function savings() {
  const all = [];
  for (const [name, [measure, set = {}]] of Object.entries(GALLERY)) {
    const options = { model: here(`../examples/${name}.ts`), set: /** @type {{}} */ (set) };
    const pilot = (await runExperiment({ ...options, runs: 1000, seed: 1 })).settings[0].measures[String(measure)];
    const [low, high] = pilot.interval ?? [0, 0];
    const precision = { [String(measure)]: ((high - low) / 2) * Math.sqrt(1000 / PLAIN_RUNS) };
    const [{ runs }] = (await runExperiment({ ...options, precision, seed: 2 })).settings;
    all.push(PLAIN_RUNS / runs);
    report(`${name}, ${measure}`, `${runs} runs: ${(PLAIN_RUNS / runs).toFixed(1)}× fewer`);
  }
  report('the geometric mean', `${geometricMean(all).toFixed(2)}×`);
}

export default async function luck() {
  await coverage();
  await savings();
}
