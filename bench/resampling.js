// Counts how often an interval covers the truth, when the help desk's model has only 300 observed calls to draw from.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import jstat from 'jstat';
import { mean } from 'simple-statistics';
import { modelExperiment } from '#src/experiment/model-experiment';
import { sensitivity } from '#src/experiment/sensitivity/sensitivity';
import { Simulation } from '#src/index';
import { openData } from '#src/model/data/data-file';
import { readDataFile } from '#src/node/files/read-data';
import { perform } from './in-process.js';
import { upTo } from './known-problems.js';
import { here, report, scratch } from './measure.js';

const [MEAN, SD] = [4.3, 2.7];
const TRIALS = Number(process.env.SEEDS ?? 400);

/** A file of calls from a lognormal world, with about the mean and sd of the example's own file. @param {number} count @param {number} seed */
async function observed(count, seed) {
  const talk = new Simulation({ seed }).random('world').lognormal({ mean: MEAN, sd: SD });
  const file = join(scratch, 'calls.csv');
  writeFileSync(file, ['talk', ...upTo(1, count).map(() => talk.sample().toFixed(4))].join('\n'));
  return openData(await readDataFile(file, {}), 'minutes');
}

export default async function resampling() {
  const outfile = join(scratch, 'help-desk.mjs');
  const alias = { sandtable: import.meta.resolve('#src/index') };
  buildSync({
    entryPoints: [here('../examples/help-desk.ts')],
    outfile,
    bundle: true,
    format: 'esm',
    alias,
    external: ['file:*'],
  });
  const example = (await import(pathToFileURL(outfile).href)).default;
  // With no parameters, no runs go on moving the inputs.
  /** @type {import('sandtable').Model} */
  const model = {
    data: example.data,
    unit: 'minutes',
    run: (sim, _, data) => example.run(sim, example.parameters, data),
  };
  // The truth is the figure with the world's own calls: here, 2,000 evenly spaced quantiles of them.
  const sigma = Math.sqrt(Math.log(1 + (SD / MEAN) ** 2));
  const worldCalls = upTo(1, 2000).map(
    (nth) => MEAN * Math.exp(sigma * jstat.normal.inv((nth - 0.5) / 2000, 0, 1) - (sigma * sigma) / 2),
  );
  const size = { runs: 200, seed: 1, timeout: 60 };
  const world = { start: null, firstDays: () => [], read: () => ({ numbers: () => worldCalls }) };
  const truths = (
    await perform(model, (file) => modelExperiment(file, [{}], { ...size, runs: 20_000 }), [['calls', world]])
  ).json.settings[0].measures;
  const results = [];
  for (const seed of upTo(1, TRIALS)) {
    const resampled = [{ data: 'calls', column: undefined, groups: 300, filled: 300, isByDay: false, strata: 1 }];
    results.push(
      (
        await perform(model, (file) => sensitivity(file, {}, { ...size, seed }, resampled), [
          ['calls', await observed(300, seed)],
        ])
      ).json,
    );
  }
  for (const [name, { mean: truth }] of Object.entries(truths)) {
    for (const [label, intervals] of Object.entries({
      'the usual interval': results.map(({ baseline }) => baseline.measures[name].interval),
      'with --resample': results.map(({ uncertainty }) => uncertainty?.[name].interval),
    })) {
      const covers = mean(
        intervals.map((one) => Number(Boolean(one && one[0] <= Number(truth) && Number(truth) <= one[1]))),
      );
      const half = mean(intervals.map((one) => (one ? (one[1] - one[0]) / 2 : Number.NaN)));
      report(`${name}, ${label}`, `covers ${(100 * covers).toFixed(1)}% of ${TRIALS}, and is ±${half.toPrecision(2)}`);
    }
  }
}
