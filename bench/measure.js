import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { takePace } from './pace.js';

/** @param {string} path */
export const here = (path) => fileURLToPath(new URL(path, import.meta.url));

export const scratch = mkdtempSync(join(tmpdir(), 'sandtable-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** @typedef {{ seconds: number, megabytes: number, stdout: string }} Measured */

/** Runs a program to its end. @param {string} command @param {string[]} args @returns {Measured} */
export function timed(command, args) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(command, args, { encoding: 'utf8', cwd: scratch, maxBuffer: 2 ** 28 });
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} failed: ${stderr}`);
  const megabytes = Number(/peak-kb (\d+)/.exec(stderr)?.[1]) / 1024;
  return { seconds: (performance.now() - start) / 1000, megabytes, stdout };
}

/** Runs a script, also measuring its peak memory. @param {string} script @param {string[]} args */
export const node = (script, ...args) =>
  timed(process.execPath, ['--require', here('peak-memory.cjs'), here(script), ...args]);

/** Runs the built command. @param {string | string[]} line */
export const sandtable = (line) => node('../dist/cli/main.js', ...(Array.isArray(line) ? line : line.split(' ')));

/**
 * Runs the contenders in turn, several times over, so that a slow spell of the machine hits them all.
 * @param {(() => number)[]} contenders
 * @returns {number[]} the least figure of each, which is the one that the machine disturbed least
 */
export function sideBySide(contenders, rounds = 3) {
  const figures = Array.from({ length: rounds }, () => {
    takePace();
    return contenders.map((run) => run());
  });
  return contenders.map((_, nth) => Math.min(...figures.map((round) => round[nth])));
}

export const PYTHON = process.env.PYTHON ?? 'python3';

/** @param {string} module */
export const pythonHas = (module) => spawnSync(PYTHON, ['-c', `import ${module}`]).status === 0;

/** @param {string} label @param {string} figure */
export function report(label, figure) {
  console.log(`  ${label.padEnd(52)} ${figure}`);
}
