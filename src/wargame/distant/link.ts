import { MOST_OF_A_KIND } from '../rules.js';

/** What a distant strategy can ask of its game. */
export interface Services {
  /** 32 bits from its own stream of that name. */
  draw(name: string): number;
  note(text: string): void;
}

/**
 * The line between a game and a strategy that plays on a copy of it. Only numbers and texts cross it, so the other end
 * can be in another realm. Everything is as Team B would see it: the second half of the roster are the strategy's own.
 */
export abstract class Link {
  /** Whether the strategy is known to have used chance that does not come from the seed. */
  unseeded = false;

  /** Whether it has asked for a bundled strategy since it was loaded. */
  usesBundled = false;

  /** The name of the strategy's class. */
  abstract readonly name: string;

  /** Starts a game on the board with that key. */
  abstract begin(board: string, services: Services, recording: boolean): void;

  /** Tells the whole of one piece. `state` has the bits below. */
  abstract update(
    piece: number,
    x: number,
    y: number,
    state: number,
    shots: number,
    hits: number,
    crossedBefore: number,
    movingSince: number,
    readyAt: number,
  ): void;

  /** A number is an order, in the codes below. A text is a forfeit: its place, a line end, and its reason. */
  abstract ask(piece: number, time: number): number | string;
}

export const ALIVE = 1;
export const RELOADING = 2;
export const STANDING = 4;
/** An enemy that is out of sight. The rest is how it was last seen. */
export const HIDDEN = 8;
/** Above these bits is the heading: 1 more than its index in DIRECTIONS, or 0. */
export const HEADING_SHIFT = 4;

/** A hold until a time is that time, negated. */
export const SAME = 0;
export const HOLD = 1;
/** Plus the index in DIRECTIONS. */
export const MOVE = 2;
/** Plus the index in the roster. */
export const FIRE_AT_PIECE = 6;
/** Plus the index on the board. */
export const FIRE_AT_CELL = FIRE_AT_PIECE + 4 * MOST_OF_A_KIND;
