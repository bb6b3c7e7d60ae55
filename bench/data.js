// A log of a million rows with two timestamps: the time and memory of a default run of a model that reads it.
import { spawn, spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { Simulation } from 'sandtable';
import { sum } from 'simple-statistics';
import { here, PYTHON, pythonHas, report, sandtable, scratch, sideBySide, timed } from './measure.js';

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

/** The most megabytes that the command and its child processes hold at once, with shared pages counted once. @param {string[]} words */
async function peakMemory(words) {
  const command = spawn(process.execPath, [here('../dist/cli/main.js'), ...words], { cwd: scratch, stdio: 'ignore' });
  let peak = 0;
  while (command.exitCode === null) {
    const { stdout } = spawnSync('ps', ['-o', 'pss=', '-p', `${command.pid}`, '--ppid', `${command.pid}`]);
    peak = Math.max(peak, sum(String(stdout).split('\n').map(Number)) / 1024);
    await pause(20);
  }
  return peak;
}

export default async function data() {
  writeFileSync(
    join(scratch, 'model.js'),
    `export default { data: { log: 'log.csv' }, unit: 'minutes', run(sim, _, { log }) { ${USE} return { n: talks.length }; } };`,
  );
  /** @type {Record<string, (time: Date) => string>} */
  const forms = {
    plain: (time) => time.toISOString().slice(0, 19).replace('T', ' '),
    'ISO with offsets': (time) => time.toISOString().replace('.000Z', '+01:00'),
    'day first': (time) => time.toISOString().replace(/(\d+)-(\d+)-(\d+)T(.*)\.000Z/, '$3/$2/$1 $4'),
  };
  for (const [form, written] of Object.entries(forms)) {
    writeFileSync(join(scratch, 'log.csv'), logText(written));
    const twin = () => (pythonHas('pandas') ? timed(PYTHON, [here('data.py'), form]).seconds : Number.NaN);
    const [ours, theirs] = sideBySide([() => sandtable('run model.js').seconds, twin]);
    const against = Number.isNaN(theirs) ? 'skipped' : `${theirs.toFixed(1)} s, ${(theirs / ours).toFixed(2)}×`;
    const megabytes = (await peakMemory(['run', 'model.js'])).toFixed(0);
    report(`sandtable run, ${form}`, `${ours.toFixed(1)} s, ${megabytes} MB; pandas ${against}`);
  }
}
