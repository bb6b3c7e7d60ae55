import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../../input/input-error.js';
import { fileError } from '../files/file-error.js';

const CLAIM = /^\.lock-(\d+)-(\d+)-/;
/** Tells this process from a dead one that had the same number. */
const STARTED = Math.round(performance.timeOrigin);
const ATTEMPTS = 8;

function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** The living process that a file in the folder is a claim of. The claim of a dead one is removed. */
function claimant(dir: string, name: string): number | undefined {
  const [, pid, started] = CLAIM.exec(name) ?? [];
  if (pid === undefined) return undefined;
  if (Number(pid) === process.pid ? Number(started) === STARTED : isRunning(Number(pid))) return Number(pid);
  rmSync(join(dir, name), { force: true });
  return undefined;
}

/**
 * Takes a folder for one experiment, and gives the function that frees it. Each contender leaves a claim under a name
 * of its own, and only then looks for others, so of any two, one at least sees the other. No name is ever taken over,
 * which is where locks that outlive their process usually race. Two that see each other both withdraw, and try again.
 */
export async function lock(dir: string): Promise<() => void> {
  const own = `.lock-${process.pid}-${STARTED}-${randomUUID()}`;
  const release = (): void => rmSync(join(dir, own), { force: true });
  try {
    mkdirSync(dir, { recursive: true });
    for (let attempt = 1; ; attempt++) {
      writeFileSync(join(dir, own), '');
      const rival = readdirSync(dir)
        .map((name) => ({ name, pid: name === own ? undefined : claimant(dir, name) }))
        .find(({ pid }) => pid !== undefined);
      if (rival === undefined) return release;
      release();
      if (attempt === ATTEMPTS || rival.pid === process.pid) {
        const advice = `(if it is not, delete ${join(dir, rival.name)})`;
        throw new InputError(`process ${rival.pid} is using this folder ${advice}`, { file: dir });
      }
      await sleep(Math.random() * 40);
    }
  } catch (error) {
    throw fileError(dir, 'write to', error);
  }
}
