/** A word for a POSIX shell, quoted if it needs to be. */
function quoted(word: string): string {
  if (/^[\w%+,./:=@-]+$/.test(word)) return word;
  if (!/\p{Cc}/u.test(word)) return `'${word.replaceAll("'", "'\\''")}'`;
  const escaped = word
    .replace(/['\\]/g, '\\$&')
    .replace(/\p{Cc}/gu, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return `$'${escaped}'`;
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
