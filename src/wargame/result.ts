import type { Team } from './strategy.js';

/** One team's totals at the end of a game. */
export interface TeamFigures {
  readonly shots: number;
  readonly hits: number;
  readonly survivors: number;
}

/** The mistake that lost a game, and where it was made. */
export interface Forfeit {
  /** The piece that was being asked. */
  readonly piece: string;
  readonly message: string;
  /** Such as `my-team.ts:12`; null when no line of the user's code is to blame. */
  readonly location: string | null;
}

export const END_REASONS = ['base', 'forfeit', 'stalemate', 'time-limit', 'order-limit'] as const;

/** How a game ended. */
export interface Outcome {
  readonly winner: Team | null;
  /** `base` and `forfeit` have a winner. `stalemate` means that nothing was scheduled any more. */
  readonly reason: (typeof END_REASONS)[number];
  readonly time: number;
  /** The time, rounded up. */
  readonly timeSteps: number;
  readonly teams: Readonly<Record<Team, TeamFigures>>;
  readonly forfeit?: Forfeit;
}

/** A piece at the end of a game. A dead one has the cell in which it was hit. */
export interface FinalPiece {
  readonly id: string;
  readonly x: number;
  readonly y: number;
  readonly alive: boolean;
  readonly shots: number;
  readonly hits: number;
}

export interface WarResult extends Outcome {
  readonly seed: number;
  /** The rows of the board. */
  readonly board: readonly string[];
  readonly pieces: readonly FinalPiece[];
}

/** Adds up one team's figures. */
export function figuresOf(pieces: readonly (FinalPiece & { readonly team: Team })[], team: Team): TeamFigures {
  const figures = { shots: 0, hits: 0, survivors: 0 };
  for (const piece of pieces) {
    if (piece.team !== team) continue;
    figures.shots += piece.shots;
    figures.hits += piece.hits;
    figures.survivors += Number(piece.alive);
  }
  return figures;
}
