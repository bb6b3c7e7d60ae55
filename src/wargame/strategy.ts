import type { Draws } from '../random/draws.js';
import type { Position } from './position.js';
import type { WarResult } from './result.js';
import type { WarRules } from './rules.js';

/** Your strategy plays Team B. */
export type Team = 'A' | 'B';
/** The two kinds of piece. */
export type PieceKind = 'tank' | 'soldier';
/** The ground of a cell, which decides how long it takes to leave. */
export type Terrain = 'grass' | 'water' | 'hills' | 'swamp' | 'base';
/** North is up, towards row 1. West is left, towards column 1. */
export type Direction = 'north' | 'south' | 'east' | 'west';

/** Counted from 1: x grows to the east and y to the south. A piece is a cell too. */
export interface Cell {
  readonly x: number;
  readonly y: number;
}

/** A read-only, live view of a piece: the same object all game, with its current values. */
export interface Piece extends Cell {
  /** Such as `B-tank-2`. */
  readonly id: string;
  readonly team: Team;
  readonly kind: PieceKind;
  /** Counted from 1, for each kind. */
  readonly number: number;
  readonly alive: boolean;
  readonly reloading: boolean;
  /** Where it is crossing to, or null while it stands still. */
  readonly heading: Direction | null;
  /** How long it has spent crossing this cell. How long it still needs is hidden. */
  readonly crossedFor: number;
  readonly shots: number;
  readonly hits: number;
}

/** Made by `move`, `fire` or `hold`. */
export type Order =
  | { readonly type: 'move'; readonly direction: Direction }
  | { readonly type: 'fire'; readonly target: Piece | Cell | Direction; readonly distance?: number | undefined }
  | { readonly type: 'hold'; readonly until?: number };

/** A way to a cell, as `field.route` gives it. */
export interface Route {
  readonly directions: Direction[];
  /** The cell that each step arrives in. */
  readonly cells: Cell[];
  /** The expected time, without penalties. */
  readonly time: number;
}

/** Enough of a piece to ask a question about it. `{ ...piece, x: 3 }` asks "what if it stood there?". */
export type Placed = Pick<Piece, 'team' | 'kind' | 'x' | 'y'>;

/** The game as one team sees it. Every list is a fresh copy, in piece order. */
export interface Field {
  /** The army, ranges, odds, reloading, crossing times and sight that are in force. */
  readonly rules: WarRules;
  readonly time: number;
  readonly width: number;
  readonly height: number;
  readonly team: Team;
  readonly ownBase: Cell;
  readonly enemyBase: Cell;
  /** The living pieces of this team. */
  readonly friends: Piece[];
  /** The living pieces of the other team. If the rules limit sight, only those in sight. */
  readonly enemies: Piece[];
  /** This strategy's own random stream. */
  readonly random: Draws;
  /**
   * A further random stream of this strategy's own. Give each piece one, and its draws do not depend on the other
   * pieces.
   */
  stream(name: string): Draws;
  /** Null for a cell that is off the board. */
  terrain(cell: Cell): Terrain | null;
  /** The living pieces of both teams in a cell. */
  piecesAt(cell: Cell): Piece[];
  /** The enemies that a piece of either team can hit from where it is. */
  targets(piece: Placed): Piece[];
  /** The chance that one shot hits; 0 if it cannot. */
  chance(shooter: Placed, target: Placed): number;
  /** Whether the move is legal: it stays on the board, and takes no tank into water. */
  canMove(piece: Placed, direction: Direction): boolean;
  /** The expected time that this kind of piece needs to leave a cell; Infinity if it cannot be there. */
  crossingTime(kind: PieceKind, cell: Cell): number;
  /** The first step of the least-expected-time route; null if the piece is there or cannot get there. */
  toward(piece: Placed, to: Cell): Direction | null;
  /**
   * The least-expected-time route, or null if there is none. `penalty` adds to the cost of leaving
   * a cell, and Infinity forbids it. Ties go north, south, east, west.
   */
  route(piece: Placed, to: Cell, options?: { penalty?: (cell: Cell) => number }): Route | null;
  /** The game as it stands, for `WarGame.begin`. It holds nothing that is hidden. */
  position(): Position;
  /** Plays a copy of the present position on, with fresh luck, and gives its result. The real game is not touched. */
  lookAhead(options?: LookAheadOptions): WarResult;
  /** Leaves a note in the log, under the piece that is being asked. Up to 10,000 a game, of 200 characters. */
  note(text: string): void;
}

/** Who plays a game. */
export interface LineUp {
  /** The default is the bundled champion. */
  teamB?: StrategyClass | undefined;
  /** The default is Team A's fixed plan. It sees the field as it is. */
  teamA?: StrategyClass | undefined;
  /** In place of `teamA`: a strategy that was written for Team B. It sees the field turned round, as Team B would. */
  against?: StrategyClass | undefined;
}

export interface LookAheadOptions extends LineUp {
  /** With one seed, two choices meet the same luck. Without one, every call has its own. */
  seed?: number | undefined;
  /** Ends the copy at this time, with the reason `time-limit`. */
  until?: number | undefined;
}

/**
 * A class that plays Team B.
 * @example
 * ```ts
 * import { type Field, hold, move, type Order, type Piece, type Strategy } from 'sandtable/wargame';
 *
 * export default class Dash implements Strategy {
 *   decide(piece: Piece, field: Field): Order {
 *     const direction = field.toward(piece, field.enemyBase);
 *     return direction ? move(direction) : hold();
 *   }
 * }
 * ```
 */
export interface Strategy {
  /** Gives one piece its order. Throwing, or returning an illegal order, forfeits the game. */
  decide(piece: Piece, field: Field): Order;
}

/** Each game makes a new instance. */
export type StrategyClass = new () => Strategy;
