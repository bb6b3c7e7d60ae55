import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { here, node, report, sideBySide, timed } from './measure.js';

const CUSTOMERS = '1000000';
const PYTHON = process.env.PYTHON ?? 'python3';

/** The model's own time, after checking that it found the right answer, 10. @param {{ stdout: string }} run */
function secondsOf({ stdout }) {
  const [seconds, stay] = stdout.split(' ').map(Number);
  if (!(Math.abs(stay - 10) < 1)) throw new Error(`A model gave a mean stay of ${stay}`);
  return seconds;
}

export default function queueing() {
  const hasSimPy = spawnSync(PYTHON, ['-c', 'import simpy']).status === 0;
  const hasSimjs = existsSync(here('../node_modules/simjs'));
  if (!hasSimPy) report('SimPy', 'skipped: not installed (PYTHON names the interpreter)');
  if (!hasSimjs) report('simjs', 'skipped: not installed');
  for (const form of ['customers', 'store']) {
    /** @type {[string, () => number][]} */
    const peers = [];
    if (hasSimPy) peers.push(['SimPy', () => secondsOf(timed(PYTHON, [here('mm1.py'), form, CUSTOMERS]))]);
    if (hasSimjs && form === 'customers') peers.push(['simjs', () => secondsOf(node('mm1-simjs.cjs', CUSTOMERS))]);
    const [ours, ...theirs] = sideBySide([
      () => secondsOf(node('mm1.js', form, CUSTOMERS)),
      ...peers.map(([, run]) => run),
    ]);
    const ratios = peers.map(
      ([name], nth) => `; ${name} ${theirs[nth].toFixed(2)} s, ${(theirs[nth] / ours).toFixed(1)}×`,
    );
    report(
      form === 'store' ? 'M/M/1, two processes and a store' : 'M/M/1, a process a customer',
      `${ours.toFixed(2)} s${ratios.join('')}`,
    );
  }
  const costs = ['1000', '1000000'].map((pending) => Number(node('pending.js', pending).stdout).toFixed(0));
  report('an event, with a thousand and a million pending', `${costs[0]} ns, ${costs[1]} ns`);
  const peaks = [CUSTOMERS, `${CUSTOMERS}0`].map((count) => node('mm1.js', 'customers', count).megabytes.toFixed(0));
  report('memory at one and at ten million customers', `${peaks[0]} MB, ${peaks[1]} MB`);
}
