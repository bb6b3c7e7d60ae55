import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { Simulation } from 'sandtable';
import { mean, sampleVariance } from 'simple-statistics';
import { here, PYTHON, report, sandtable, scratch, sideBySide, timed } from './measure.js';

const [OWN_RUNS, MESA_RUNS] = [100, 10];

/** Every cell changes on every tick. @param {string} value */
const restless = (value) => `import { defineModel, Grid } from 'sandtable';
export default defineModel({ run(sim) {
  const grid = new Grid(sim, { width: 200, height: 200, initial: 0, colours: { 1: 'red', 2: 'blue' } });
  const luck = sim.random('luck');
  sim.every(1, () => { for (const { x, y } of grid.find()) grid.set(x, y, ${value}); });
  return { end: sim.run({ until: 500 }).time };
} });`;

/** @param {string} name @param {string} measure */
async function againstMesa(name, measure) {
  const outfile = join(scratch, `${name}.mjs`);
  const alias = { sandtable: pathToFileURL(here('../dist/index.js')).href };
  buildSync({
    entryPoints: [here(`../examples/${name}.ts`)],
    outfile,
    bundle: true,
    format: 'esm',
    alias,
    external: ['file:*'],
  });
  const model = (await import(pathToFileURL(outfile).href)).default;
  /** @type {number[][]} */
  const figures = [[], []];
  const [own, mesa] = sideBySide([
    () => {
      const start = performance.now();
      figures[0] = Array.from(
        { length: OWN_RUNS },
        (_, seed) => model.run(new Simulation({ seed }), model.parameters)[measure],
      );
      return (performance.now() - start) / 1000 / OWN_RUNS;
    },
    () => {
      const [seconds, ...values] = timed(PYTHON, [here('grids.py'), name, `${MESA_RUNS}`])
        .stdout.split(' ')
        .map(Number);
      figures[1] = values;
      return seconds;
    },
  ]);
  const [ours, theirs] = figures.map(mean);
  const error = Math.sqrt(sampleVariance(figures[0]) * (1 / OWN_RUNS + 1 / MESA_RUNS));
  if (Math.abs(ours - theirs) > 4 * error) throw new Error(`${name}: ${measure} is ${ours}, and in Mesa ${theirs}`);
  report(
    name,
    `${(1000 * own).toFixed(1)} ms a run, ${(mesa / own).toFixed(1)}× Mesa; ${measure} ${ours.toPrecision(4)} and ${theirs.toPrecision(4)}`,
  );
}

export default async function grids() {
  await againstMesa('forest-fire', 'burnt');
  await againstMesa('schelling', 'alike');
  for (const [label, value] of [
    ['labels', '1 + ((x + y + sim.now) % 2)'],
    ['numbers', 'luck.next()'],
  ]) {
    writeFileSync(join(scratch, 'restless.js'), restless(value));
    const { seconds } = sandtable(`run restless.js --seed 1 --log ${label}.jsonl`);
    const megabytes = statSync(join(scratch, `${label}.jsonl`)).size / 2 ** 20;
    report(
      `a log of 200×200 ${label} that change for 500 ticks`,
      `${megabytes.toFixed(0)} MB in ${seconds.toFixed(1)} s`,
    );
  }
}
