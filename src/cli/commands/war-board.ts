import { refuse } from '../../input/checks.js';
import { OutputFile } from '../../node/files/output-file.js';
import { seedOrDraw } from '../../random/seed.js';
import { parseBoard } from '../../wargame/board.js';
import { generateBoard } from '../../wargame/generate-board.js';
import { seedFlag } from '../flag-values.js';
import { print, printJson, tell } from '../terminal.js';

export function warBoard(flags: { size: string; save?: string; seed?: string; json?: boolean }): void {
  const [, width, height] =
    /^\s*(\d+)\s*[x×]\s*(\d+)\s*$/i.exec(flags.size) ?? refuse('--size', 'width x height, such as 8x8', flags.size);
  const output = OutputFile.optional(flags.save, { name: 'a board file', matches: parseBoard });
  const seed = seedOrDraw(seedFlag(flags.seed));
  const board = generateBoard(seed, Number(width), Number(height));
  // Only the board is on stdout, so that can be a board file too.
  if (flags.json) printJson({ seed, board: board.split('\n') });
  else print(board);
  output?.write(`${board}\n`);
  if (!flags.json) tell(`Seed ${seed}${flags.save === undefined ? '' : `. Wrote ${flags.save}`}`);
}
