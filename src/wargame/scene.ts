import type { Board } from './board.js';
import type { Forfeit } from './result.js';
import type { Identity } from './roster.js';
import type { Order, Piece, Team } from './strategy.js';
import type { Unit } from './unit.js';

/** All that can be seen of a piece. Its hidden draws are no part of this. */
export interface Figure extends Identity, Omit<Piece, keyof Identity> {
  /** What strategies are given for it. */
  readonly view: Piece;
  /** The order that would change nothing: its present move, or a plain hold while it idles. */
  readonly standing: Order | null;
  /** When its reload ends, if it is reloading. */
  readonly readyAt: number;
}

/** The part of a game that a field reads. */
export interface Scene {
  readonly now: number;
  readonly board: Board;
  /** Each team's living pieces, in piece order. */
  living(team: Team): readonly Figure[];
  /** Draws 32 bits at a time from one of a strategy's own streams. */
  source(team: Team, name: string): () => number;
  note(text: string): void;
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
