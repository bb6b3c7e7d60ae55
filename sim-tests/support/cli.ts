import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
// esbuild remembers the working folder in which it is first loaded, and a test's folder does not last.
import 'esbuild';
import { expect, onTestFinished, vi } from 'vitest';
import { execute } from '../../src/cli/execute.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const MAIN = join(ROOT, 'dist/cli/main.js');

export const repoFile = (path: string) => readFileSync(join(ROOT, path), 'utf8');

/** Most experiments here are so small that starting workers is all of their cost. A test can still ask for more. */
function withWorkers(args: string[]) {
  const experiment = /^(run|compare|optimi[sz]e|sensitivity|war (arena|tournament)|zombies (sweep|study))\b/.test(
    args.join(' '),
  );
  return experiment && !args.some((word) => /^--(workers|queu)/.test(word)) ? [...args, '--workers', '1'] : args;
}

const wordsOf = (line: string | string[]) => (typeof line === 'string' ? line.split(' ') : line);

/** Runs a command in this process, which saves the time of starting one. */
async function inProcess(dir: string, words: string[]) {
  const [before, printed] = [process.cwd(), { stdout: '', stderr: '' }];
  const spies = (['stdout', 'stderr'] as const).map((name) =>
    vi.spyOn(process[name], 'write').mockImplementation((text) => {
      printed[name] += text;
      return true;
    }),
  );
  process.chdir(dir);
  try {
    await execute(words);
    return { ...printed, status: process.exitCode ?? 0 };
  } finally {
    process.exitCode = undefined;
    process.chdir(before);
    for (const spy of spies) spy.mockRestore();
  }
}

/** An empty folder outside the checkout, and the built command run in it. */
export function workspace(files: Record<string, string | Uint8Array> = {}) {
  const dir = mkdtempSync(join(tmpdir(), 'sandtable test '));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  const path = (name: string) => join(dir, name);
  const write = (name: string, content: string | Uint8Array) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  const run = (line: string | string[], options = {}) => {
    const settings = { cwd: dir, encoding: 'utf8', timeout: 100_000, maxBuffer: 2 ** 28, ...options } as const;
    return spawnSync(process.execPath, [MAIN, ...withWorkers(wordsOf(line))], settings);
  };
  return {
    dir,
    path,
    write,
    run,
    read: (name: string) => readFileSync(path(name), 'utf8'),
    /** As `run`, but in this process. */
    execute: (line: string | string[]) => inProcess(dir, withWorkers(wordsOf(line))),
    /** What the command prints with --json, run in this process. */
    async result(line: string, status = 0) {
      const result = await inProcess(dir, withWorkers(wordsOf(`${line} --json`)));
      expect(result.status, result.stderr).toBe(status);
      return JSON.parse(result.stdout);
    },
    /** The same, from the built command in a process of its own. */
    json(line: string, status = 0) {
      const result = run(`${line} --json`);
      expect(result.status, result.stderr).toBe(status);
      return JSON.parse(result.stdout);
    },
    /** Bad input: exit 2, nothing on stdout, and one line of error that matches. */
    async refuses(line: string | string[], message: RegExp) {
      const { status, stdout, stderr } = await inProcess(dir, withWorkers(wordsOf(line)));
      expect(stderr).toMatch(message);
      expect(stderr.trimEnd().split('\n')).toHaveLength(1);
      expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    },
  };
}

/** The text of a model file. `head` stands between its imports and the model. */
export const modelSource = (body: string, parameters = '{}', head = '') =>
  `import * as fs from 'node:fs'; import { defineModel, Interrupt, Resource, ratio, Tally, Timetable } from 'sandtable'; ${head}
export default defineModel({ parameters: ${parameters}, run(sim, p) {
${body}
} });`;
