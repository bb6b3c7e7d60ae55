import { existsSync } from 'node:fs';
import { CLASSIC_BOARD, MAX_BOARD_BYTES, parseBoard } from '../../wargame/board.js';
import { generateBoard } from '../../wargame/generate-board.js';
import { readText } from './read-text.js';

/** How a flag names a board that is made from a seed. */
export const generatedName = (seed: number): string => `seed:${seed}`;

/** The checked text of a `--board`: a file, or `seed:` and a number. Without one, it is the default board. */
export function readBoard(given: string | undefined): string {
  if (given === undefined) return CLASSIC_BOARD.rows.join('\n');
  const [, seed] = /^seed:(-?\d{1,15})$/.exec(given) ?? [];
  if (seed !== undefined && !existsSync(given)) return generateBoard(Number(seed));
  return parseBoard(readText(given, 'a board file', MAX_BOARD_BYTES), given).rows.join('\n');
}
