/** A game between two turns, as plain data. */
export interface ZombieState {
  /** How many turns have been played. */
  readonly turn: number;
  /** The rows, in the symbols of a scenario file. */
  readonly map: readonly string[];
  /** The plants' countdowns, in reading order. */
  readonly countdowns: readonly number[];
  /** The zombies' cells, oldest first. Cells are numbered in reading order, from 0. */
  readonly order: readonly number[];
  readonly zombiesTerminated: number;
  readonly plantsTerminated: number;
}

/** Who has won a zombie game, and its counts. */
export interface ZombieOutcome {
  /** Null while the game goes on. */
  readonly winner: 'plants' | 'zombies' | null;
  /** The number of the last turn played. */
  readonly turns: number;
  readonly zombiesTerminated: number;
  readonly plantsTerminated: number;
  readonly goalsLeft: number;
}

/** What `game.run` gives, and `sandtable zombies play --json` prints. */
export interface ZombieResult extends ZombieOutcome {
  readonly seed: number;
  readonly map: readonly string[];
}

export function winnerAt(turn: number, goalsLeft: number, holdOut: number): ZombieOutcome['winner'] {
  if (goalsLeft === 0) return 'zombies';
  return turn >= holdOut ? 'plants' : null;
}
