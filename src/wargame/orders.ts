import { onlyKeys } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { show } from '../input/show.js';
import type { Cell, Direction, Order, Piece } from './strategy.js';

/** Hears of each order as it is made, while the line that made it is still on the stack. */
export interface Witness {
  /** The move that the piece being asked is already making. It is legal, so there is no need to hear of it. */
  current: Order | null;
  see(order: Order): void;
}

/**
 * Set only while a strategy decides, and put back after. It exists so that a forfeit can name the
 * line that made an illegal order, without the cost of a stack trace for every legal one.
 */
let witness: Witness | null = null;

/** Gives the witness that it replaces. */
export function setWitness(next: Witness | null): Witness | null {
  const previous = witness;
  witness = next;
  return previous;
}

/** `targets.map(fire)` also passes an index and the list, which are no options. */
function refuseOptions(order: string, options: unknown, list: unknown): void {
  if (!Array.isArray(list)) throw new InputError(`${order} takes no options, but was given ${show(options)}`);
}

function made(order: Order): Order {
  if (witness !== null && witness.current !== order) witness.see(order);
  return order;
}

// The usual orders are shared, so that they cost nothing to make and can be recognised by identity.
const HOLD: Order = Object.freeze({ type: 'hold' });
const NORTH: Order = Object.freeze({ type: 'move', direction: 'north' });
const SOUTH: Order = Object.freeze({ type: 'move', direction: 'south' });
const EAST: Order = Object.freeze({ type: 'move', direction: 'east' });
const WEST: Order = Object.freeze({ type: 'move', direction: 'west' });

export function moveOrder(direction: Direction): Order {
  if (direction === 'north') return NORTH;
  if (direction === 'west') return WEST;
  if (direction === 'south') return SOUTH;
  return direction === 'east' ? EAST : { type: 'move', direction };
}

/** Cross to the next cell. Repeating the order, or turning, keeps the progress made. */
export function move(direction: Direction): Order;
export function move(direction: Direction, options?: unknown, list?: unknown): Order {
  if (options !== undefined) refuseOptions('move', options, list);
  return made(moveOrder(direction));
}

/** Shoot at an enemy piece, at a cell in range, or in a direction. A direction means the cell that is `distance` away: by default, the nearest in range. */
export function fire(target: Piece | Cell | Direction, distance?: number | { distance: number }): Order;
export function fire(target: Piece | Cell | Direction, options?: unknown, list?: unknown): Order {
  if (options === undefined || Array.isArray(list)) return made({ type: 'fire', target });
  if (typeof target !== 'string') refuseOptions('fire', options, list);
  if (typeof options === 'object') onlyKeys('fire', options, ['distance']);
  const { distance } = (typeof options === 'object' ? options : { distance: options }) as { distance: number };
  return made({ type: 'fire', target, distance });
}

/** Stand still. With `until`, the piece is asked again at that time at the latest. */
export function hold(options?: { until?: number }): Order {
  if (options === undefined) return HOLD;
  const plain = typeof options === 'object' && options !== null;
  if (plain) onlyKeys('hold', options, ['until']);
  // Anything else becomes an illegal time, so that `hold(5)` is not taken for a plain hold.
  return made({ type: 'hold', until: plain ? options.until : Number.NaN });
}
