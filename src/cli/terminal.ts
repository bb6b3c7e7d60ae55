import { plain, plainJson } from '../input/show.js';

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(plainJson(value));
}

/** A message may repeat a mistyped argument, and that may be a URL with a password. */
export function notice(text: string): string {
  return plain(text).replace(/(:\/\/)\S*@/g, '$1***@');
}

/** For all that is not a result. */
export function tell(text: string): void {
  process.stderr.write(`${notice(text)}\n`);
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

/** Prints a game's events. With `json` they go to stderr, since stdout then holds the JSON alone. */
export function printTrace(events: readonly (readonly [time: string, text: string])[], json = false): void {
  const lines = events.map(([time, text]) => `${time.padStart(8)}  ${plain(text)}\n`);
  (json ? process.stderr : process.stdout).write(`${lines.join('')}\n`);
}
