import { counted, show } from '../input/show.js';
import { Grid } from './grid.js';
import { type Looks, newLetters } from './kinds.js';
import { passage } from './passage.js';
import type { Reader, TextLine } from './scenario-reader.js';
import { blockAllowed } from './zombie-map.js';

const ALIASES: Readonly<Record<string, string>> = { '-': '.', _: '.', ' ': '.', '\u00a0': '.', '*': '#', X: '#' };
const MARKED_EMPTY = /[._-]/;
const SPACED_EMPTY = /[ \u00a0]/;

/** The lines of the map. A blank one is a row of spaces only where the count needs it. */
function mapLines(reader: Reader, rows: number): TextLine[] {
  const lines = reader.takeUntil(/^\s*\d+$/);
  while (lines.length > rows && lines[0].text === '') lines.shift();
  while (lines.length > rows && lines.at(-1)?.text === '') lines.pop();
  const kept = lines.length > rows ? lines.filter(({ text }) => text !== '') : lines;
  if (kept.length > rows) {
    const found = show(kept[rows].text);
    reader.fail(`after the map's ${counted(rows, 'row')} comes the turn, a whole number, not ${found}`, kept[rows]);
  }
  if (kept.length < rows) reader.fail(`the map ends after ${counted(kept.length, 'row')}, but should have ${rows}`);
  return kept;
}

/** Reads the map of a scenario file. */
export function readMap(reader: Reader, rows: number, columns: number, looks: Looks | undefined): Grid {
  const symbols = [...'.#GOPZYR', ...newLetters(looks)];
  const lines = mapLines(reader, rows);
  const anyMarked = lines.some(({ text }) => MARKED_EMPTY.test(text));
  const anySpaced = lines.some(({ text }) => SPACED_EMPTY.test(text));
  const dropped: [TextLine, number][] = [];
  const cleaned = lines.map((line) => {
    const row = Array.from(line.text, (typed, offset) => {
      const upper = typed >= 'a' && typed <= 'z' ? typed.toUpperCase() : typed;
      const symbol = ALIASES[upper] ?? upper;
      if (!symbols.includes(symbol)) {
        const own = /[A-Z]/.test(symbol) && !looks ? ', and with --kinds your own letters' : '';
        reader.fail(`unknown symbol ${show(typed)}; a map has ${symbols.join(' ')}${own}`, line, offset + 1);
      }
      if (symbol !== '#' || blockAllowed(offset + 1, columns)) return symbol;
      dropped.push([line, offset + 1]);
      return '.';
    }).join('');
    // Editors strip trailing spaces, so a row that writes empty cells as spaces may come up short.
    const spaced = SPACED_EMPTY.test(line.text) || !anyMarked || (anySpaced && !MARKED_EMPTY.test(line.text));
    if (row.length > columns || (row.length < columns && !spaced)) {
      const message = `this row has ${counted(row.length, 'cell')}, but the map has ${columns} columns`;
      reader.fail(message, line, Math.min(row.length, columns) + 1);
    }
    return row.padEnd(columns, '.');
  });
  if (dropped.length > 0) {
    const more = dropped.length > 1 ? `, and ${dropped.length - 1} more like it` : '';
    reader.warn(`dropped this block${more}: the first two columns and the last stay open`, ...dropped[0]);
  }
  const grid = Grid.from(cleaned, looks);
  if (passage(grid) === null) {
    reader.fail('the map is impassable: blocks cut the last column off from the first', lines[0]);
  }
  if (!cleaned.some((row) => /[GO]/.test(row))) reader.warn('the map has no goal, so the game is over', lines[0]);
  return grid;
}
