import { plain } from '../input/show.js';

/** A word for a POSIX shell, quoted if it needs to be. */
export function quoted(word: string): string {
  if (/^[\w%+,./:=@-]+$/.test(word)) return word;
  const literal = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;
  if (plain(word) === word) return literal(word);
  // What cannot be printed is written as bytes for printf, since not every shell knows $'…'.
  const octal = (mark: string): string =>
    Array.from(new TextEncoder().encode(mark), (byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('');
  const format = Array.from(word, (mark) => (plain(mark) === mark && !'%\\-'.includes(mark) ? mark : octal(mark)));
  return `"$(printf ${literal(format.join(''))})"`;
}

/** The flag that a replay needs if its run may take longer than is usual. */
export function longerTimeout(timeout: number, usual: number): string[] {
  return timeout > usual ? ['--timeout', String(timeout)] : [];
}

/** A path that cannot be taken for a flag. */
export function pathWord(path: string): string {
  return path.startsWith('-') ? `./${path}` : path;
}

export function shellCommand(words: readonly string[]): string {
  return words.map(quoted).join(' ');
}

/** The command that plays one run again, in the viewer. */
export function replayCommand(words: readonly string[], seed: number): string {
  return shellCommand(['sandtable', ...words, '--seed', String(seed), '--view']);
}
