// A log of a million rows with two timestamps: the time and memory to read it, and the cost of each further run.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Simulation } from 'sandtable';
import { node, report, sandtable, scratch, sideBySide } from './measure.js';

const ROWS = 1_000_000;
const USE = `const gaps = log.times('came'), rate = log.rates('came', { every: 60, repeat: 1440 });
const talks = log.where({ kind: 'order' }).durations('came', 'left');`;

/** @param {(time: Date) => string} written */
function logText(written) {
  const random = new Simulation({ seed: 1 }).random('log');
  let time = Date.UTC(2031, 2, 3);
  const rows = Array.from({ length: ROWS }, (_, id) => {
    time += 1000 * Math.round(60 * random.next());
    const left = time + 1000 * Math.round(600 * random.next());
    return [
      id,
      id % 3 ? 'order' : 'fault',
      `agent ${id % 17}`,
      written(new Date(time)),
      written(new Date(left)),
    ].join();
  });
  return ['id,kind,agent,came,left', ...rows].join('\n');
}

export default function data() {
  const library = JSON.stringify(new URL('../dist/node/index.js', import.meta.url).href);
  writeFileSync(
    join(scratch, 'read.mjs'),
    `const log = await (await import(${library})).readData('log.csv', { unit: 'minutes' }); ${USE}`,
  );
  writeFileSync(
    join(scratch, 'model.js'),
    `export default { data: { log: 'log.csv' }, unit: 'minutes', run(sim, _, { log }) { ${USE} return { n: talks.length }; } };`,
  );
  /** @type {Record<string, (time: Date) => string>} */
  const forms = {
    'ISO with offsets': (time) => time.toISOString().replace('.000Z', '+01:00'),
    'day first': (time) => time.toISOString().replace(/(\d+)-(\d+)-(\d+)T(.*)\.000Z/, '$3/$2/$1 $4'),
  };
  for (const [form, written] of Object.entries(forms)) {
    writeFileSync(join(scratch, 'log.csv'), logText(written));
    const [best] = [1, 2, 3].map(() => node(join(scratch, 'read.mjs'))).sort((a, b) => a.seconds - b.seconds);
    report(
      `${form}: readData, times, rates, durations`,
      `${best.seconds.toFixed(1)} s, ${best.megabytes.toFixed(0)} MB`,
    );
  }
  const [few, many] = sideBySide(
    [2, 202].map((runs) => () => sandtable(`run model.js --runs ${runs} --workers 1`).seconds),
    2,
  );
  report('sandtable run, with 2 runs on one worker', `${few.toFixed(1)} s`);
  report('each further run', `${(5 * (many - few)).toFixed(0)} ms`);
}
