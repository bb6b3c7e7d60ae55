import { plain } from '../../input/show.js';

/** How many characters a run may print when it is made alone, as a replay is. */
export const SINGLE_RUN_OUTPUT = 2 ** 20;

/** How an entry's lines begin. */
export const labelled = (name: string, text: string): string => text.replace(/^(?=.)/gms, () => `[${plain(name)}] `);

/** Passes what users' code prints on to stderr, as plain text, up to `limit` characters: with `labels`, under each. */
export function userOutput(limit: number, labels: boolean): (text: string) => void {
  const passed = new Map<string, number>();
  let label = '';
  let atStart = true;
  return (text) => {
    for (const line of text.split(/(?<=\n)/)) {
      if (atStart && labels) label = /^\[.*?\] /.exec(line)?.[0] ?? '';
      atStart = line.endsWith('\n');
      const before = passed.get(label) ?? 0;
      if (before >= limit) continue;
      passed.set(label, before + line.length);
      const cut = before + line.length >= limit;
      const shown = plain(line.slice(0, limit - before).replace(/\r?\n$/, ''));
      const rest = cut ? `${plain(label)}(further output is left out; play or replay one run to see all of it)\n` : '';
      process.stderr.write(`${shown}${atStart || cut ? '\n' : ''}${rest}`);
    }
  };
}
