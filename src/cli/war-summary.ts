import { plain } from '../input/show.js';
import { cellName } from '../wargame/geometry.js';
import type { FinalPiece, WarResult } from '../wargame/result.js';
import { explanation, headline } from '../wargame/verdict.js';
import { table } from './terminal.js';

/** "A3", or "A1B2" where both teams share a cell. */
function occupants(pieces: readonly FinalPiece[]): string {
  const count = (team: string): number => pieces.filter(({ id }) => id.startsWith(team)).length;
  return ['A', 'B'].map((team) => (count(team) > 0 ? `${team}${count(team)}` : '')).join('');
}

function drawBoard({ board, pieces }: WarResult): string {
  const cells = board.map((row, y) =>
    Array.from(row, (letter, x) => {
      const here = pieces.filter((piece) => piece.alive && piece.x === x + 1 && piece.y === y + 1);
      return here.length > 0 ? `[${occupants(here)}]` : letter;
    }),
  );
  const width = Math.max(4, ...cells.flat().map((cell) => cell.length));
  const centred = (cell: string): string => cell.padStart((width + cell.length) >> 1).padEnd(width);
  const line = (label: string, row: string[]): string => `${label.padStart(2)} ${row.map(centred).join('')}`.trimEnd();
  const columns = cells[0].map((_, x) => String(x + 1));
  return [line('', columns), ...cells.map((row, y) => line(String(y + 1), row))].join('\n');
}

/** The final board, the winner, and each team's figures. */
export function warSummary(result: WarResult): string {
  const row = (team: 'A' | 'B'): string[] => {
    const { shots, hits, survivors } = result.teams[team];
    const living = result.pieces.filter(({ id, alive }) => alive && id.startsWith(team));
    const places = [...new Set(living.map(cellName))].join(' ');
    return [`Team ${team}`, String(shots), String(hits), String(survivors), places];
  };
  return [
    drawBoard(result),
    '   . grass  W water  H hills  S swamp  [A3] three pieces of Team A',
    '',
    `${headline(result)}. ${plain(explanation(result))}`,
    '',
    table([['', 'shots', 'hits', 'survivors', 'in cells'], row('A'), row('B')], [0, 4]),
    '',
    `Seed ${result.seed}`,
  ].join('\n');
}
