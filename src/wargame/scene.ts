import type { Board } from './board.js';
import type { Figure } from './figure.js';
import type { Forfeit } from './result.js';
import type { Order, Team } from './strategy.js';
import type { Unit } from './unit.js';

/** The part of a game that a field reads. */
export interface Scene {
  readonly now: number;
  readonly board: Board;
  /** Each team's living pieces, in piece order. */
  living(team: Team): readonly Figure[];
  /** Draws 32 bits at a time from one of a strategy's own streams. */
  source(team: Team, name: string): () => number;
  note(text: string): void;
  /** Brings it up to date before a question, if it shows only what one team can see. */
  look?(): void;
}

/** Where one team's orders come from. */
export interface Seat {
  /** For the log. */
  readonly name: string;
  /** Set when `ask` has given null. */
  readonly forfeit: Forfeit | null;
  /** A legal order, or null when the team has forfeited. */
  ask(unit: Unit): Order | null;
  /** Hears that a piece has changed, if it keeps a copy of the game. */
  notice?(unit: Unit): void;
}
