import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { MAIN } from './cli.js';

/** `test`, if a program is there. Otherwise it skips loudly, or in CI fails. */
export function needing(name: string, found: unknown) {
  if (found) return test;
  if (process.env.CI) throw new Error(`${name} is missing, and CI must run the tests that need it`);
  process.stderr.write(
    `\n!!! SKIPPED: the tests that need ${name}, which was not found. Install it to run them. !!!\n\n`,
  );
  return test.skip;
}

export const terminalTest = () => needing('tmux', spawnSync('tmux', ['-V']).status === 0);

/** A shell in a real terminal, with the built command as `sandtable`. */
export async function terminal(dir: string) {
  const { NO_COLOR: _, FORCE_COLOR: __, CI: ___, ...inherited } = process.env;
  const env = { ...inherited, SANDTABLE: MAIN, NODE: process.execPath, BROWSER: 'none' };
  const tmux = (...args: string[]) =>
    spawnSync('tmux', ['-f', '/dev/null', '-S', join(dir, 'tmux'), ...args], { encoding: 'utf8', env }).stdout;
  tmux('new-session', '-d', '-x', '120', '-y', '60', '-c', dir, 'bash --norc');
  onTestFinished(() => void tmux('kill-server'));
  const screen = (...flags: string[]) => tmux('capture-pane', '-p', '-J', ...flags);
  const session = {
    screen,
    keys: (...keys: string[]) => tmux('send-keys', ...keys),
    type: (line: string) => tmux('send-keys', '-l', `${line}\n`),
    shows: (pattern: RegExp) => expect.poll(screen, { timeout: 30_000 }).toMatch(pattern),
  };
  session.type('sandtable() { "$NODE" "$SANDTABLE" "$@"; }; PS1="ready> "; clear');
  await session.shows(/^ready>/);
  return session;
}
