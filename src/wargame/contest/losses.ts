import type { ArenaGame } from './arena-game.js';

/** Why a strategy lost. Forfeits are not among these. */
export interface LossCauses {
  /** How many losses each of Team A's pieces ended, the most first. */
  readonly reachedBy: readonly { readonly piece: string; readonly losses: number }[];
  /** How many of its own pieces fell in each cell in those losses, the most first. */
  readonly fell: readonly { readonly board: string; readonly cell: string; readonly pieces: number }[];
}

function count(counts: Map<string, number>, key: string): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

const mostFirst = (counts: Map<string, number>): [string, number][] =>
  [...counts].sort(([a, these], [b, those]) => those - these || (a < b ? -1 : 1));

export class Losses {
  private readonly pieces = new Map<string, number>();
  private readonly cells = new Map<string, number>();

  /** A game from a checkpoint of format 1 has no details, and says so. */
  add(board: string, { reachedBy, fell }: ArenaGame): void {
    count(this.pieces, reachedBy ?? 'not recorded');
    for (const cell of fell ? fell.split(' ') : []) count(this.cells, JSON.stringify([board, cell]));
  }

  causes(): LossCauses {
    return {
      reachedBy: mostFirst(this.pieces).map(([piece, losses]) => ({ piece, losses })),
      fell: mostFirst(this.cells).map(([key, pieces]) => {
        const [board, cell] = JSON.parse(key);
        return { board, cell, pieces };
      }),
    };
  }
}
