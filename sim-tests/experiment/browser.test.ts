import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { Simulation } from '../../src/index.js';
import { DISTRIBUTIONS } from '../release/pinned.js';
import { browserTest, openPage } from '../support/browser.js';
import { ROOT, workspace } from '../support/cli.js';

const forBrowser = (options) =>
  build({ bundle: true, platform: 'browser', write: false, absWorkingDir: ROOT, logLevel: 'silent', ...options });

test('the examples, and all of the library outside node/ and cli/, bundle for a browser without a warning', async () => {
  const files = (folder, pattern) =>
    readdirSync(join(ROOT, folder), { recursive: true })
      .filter((name) => pattern.test(name))
      .map((name) => `${folder}/${name}`);
  const entryPoints = [...files('examples', /\.ts$/), ...files('build', /^(?!node|cli).*\.js$/)];
  const { errors, warnings } = await forBrowser({ entryPoints, outdir: 'none', format: 'esm', splitting: true });
  expect([entryPoints.length > 100, errors, warnings]).toEqual([true, [], []]);
});

const SWEEP_IN_A_PAGE = `
import * as exports from './examples/bank.ts';
import { modelTrial } from './build/experiment/model-trials.js';
import { conduct } from './build/experiment/experiment.js';
import { modelExperiment } from './build/experiment/model-experiment.js';
import { modelSettings } from './build/experiment/model-source.js';
import { outlineOf } from './build/model/model.js';
import { attempt } from './build/experiment/trial.js';

const executor = {
  capacity: 1,
  async run({ task, seed, count }) {
    const run = await modelTrial(task.setting, { files: task.files, load: async () => ({ name: 'bank.ts', exports }) });
    return Array.from({ length: count }, (_, nth) => attempt(run, seed + nth));
  },
  async close() {},
};
const outputs = {};
const checkpoint = {
  warnings: [],
  enrol: (tasks) => tasks.map(() => ({ saved: [], append: (run, rows) => ({ run, count: rows.length, read: () => rows }) })),
  write: (output, content) => (outputs[output] = [...content].join('')),
  close() {},
};
const outline = outlineOf(exports.default);
const source = { name: 'bank.ts', path: 'examples/bank.ts', outline, swapped: {} };
const settings = modelSettings(outline, { set: { tellers: [1, 2, 3] } });
const experiment = modelExperiment(source, settings, { runs: 10, seed: 5, timeout: 60 });
window.swept = conduct(experiment, { connect: () => executor, open: () => checkpoint }).then(() => outputs);
`;

browserTest('every distribution draws the same numbers in Chromium', async () => {
  const contents = `import { Simulation } from './dist/index.js';
window.draw = (name, parameters) => {
  const distribution = new Simulation({ seed: 1 }).random('x')[name](parameters);
  return Array.from({ length: 2000 }, () => distribution.sample()).join();
};`;
  const { page } = await openPage('data:text/html,');
  await page.addScriptTag({
    content: (await forBrowser({ stdin: { contents, resolveDir: ROOT } })).outputFiles[0].text,
  });
  for (const [name, parameters] of DISTRIBUTIONS) {
    const distribution = new Simulation({ seed: 1 }).random('x')[name](parameters);
    const here = Array.from({ length: 2000 }, () => distribution.sample()).join();
    expect((await page.evaluate((given) => draw(...given), [name, parameters])) === here, name).toBe(true);
  }
});

browserTest('a sweep inside Chromium gives the figures and the files of the command', async () => {
  const { outputFiles } = await forBrowser({
    stdin: { contents: SWEEP_IN_A_PAGE, resolveDir: ROOT },
    alias: { sandtable: './build/index.js' },
  });
  const { page } = await openPage('data:text/html,');
  await page.addScriptTag({ content: outputFiles[0].text });
  const outputs = await page.evaluate('swept');
  const space = workspace();
  const words = 'run examples/bank.ts --set tellers=1..3 --runs 10 --seed 5 --json --out'.split(' ');
  const { stdout } = space.run([...words, space.path('out')], { cwd: ROOT });
  expect(JSON.parse(outputs.json)).toEqual(JSON.parse(stdout));
  expect([outputs.runs, outputs.summary]).toEqual([space.read('out/runs.csv'), space.read('out/summary.csv')]);
  expect(outputs.report).toContain('<svg');
});
