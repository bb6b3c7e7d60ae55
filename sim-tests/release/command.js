import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

/** What a command of the package at `root` prints with `--json`. It runs in that folder. */
export function jsonOf(root, words) {
  const small = /^(run|war (arena|tournament)|zombies (sweep|study))\b/.test(words.join(' ')) ? ['--workers', '1'] : [];
  const args = [join(root, 'dist/cli/main.js'), ...words, ...small, '--json'];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8' });
  if (stdout === '') throw new Error(`${words.join(' ')}: ${stderr}`);
  return JSON.parse(stdout);
}
