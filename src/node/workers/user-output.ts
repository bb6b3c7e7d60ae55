import { plain } from '../../input/show.js';

/** Passes what users' code prints on to stderr, as plain text, up to `limit` characters in all. */
export function userOutput(limit = Infinity): (text: string) => void {
  let passed = 0;
  return (text) => {
    if (passed >= limit) return;
    process.stderr.write(
      text
        .slice(0, limit - passed)
        .split(/\r?\n/)
        .map(plain)
        .join('\n'),
    );
    passed += text.length;
    if (passed >= limit)
      process.stderr.write('\n(further output is left out; play or replay one run to see all of it)\n');
  };
}
