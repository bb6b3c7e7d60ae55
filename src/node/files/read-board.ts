import { CLASSIC_BOARD, MAX_BOARD_BYTES, parseBoard } from '../../wargame/board.js';
import { readText } from './read-text.js';

/** The checked text of a `--board` file, or of the default board. */
export function readBoard(file: string | undefined): string {
  const board = file === undefined ? CLASSIC_BOARD : parseBoard(readText(file, 'a board file', MAX_BOARD_BYTES), file);
  return board.rows.join('\n');
}
