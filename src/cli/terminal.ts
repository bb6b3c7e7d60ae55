/** Control characters, and the marks that reorder text or break its line. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Makes a user's text safe to print on one line: it cannot move the cursor or change colours. */
export function plain(text: string): string {
  return text.replace(/\r?\n|\t/g, ' ').replace(UNSAFE, escaped);
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(
    JSON.stringify(value, null, 2).replace(UNSAFE, (character) => (character === '\n' ? '\n' : escaped(character))),
  );
}

/** For all that is not a result. */
export function tell(text: string): void {
  process.stderr.write(`${plain(text)}\n`);
}

export function warn(text: string): void {
  tell(`warning: ${text}`);
}

/** Columns padded to fit. Those listed in `left` are aligned left, the others right. */
export function table(rows: readonly (readonly string[])[], left: readonly number[] = [0]): string {
  const cells = rows.map((row) => row.map(plain));
  const widths = cells[0].map((_, column) => cells.reduce((most, row) => Math.max(most, row[column].length), 0));
  const pad = (cell: string, column: number): string =>
    left.includes(column) ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return cells.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}
