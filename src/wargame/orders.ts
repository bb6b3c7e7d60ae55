import type { Cell, Direction, Order, Piece } from './strategy.js';

/** Hears of each order as it is made, while the line that made it is still on the stack. */
export interface Witness {
  see(order: Order): void;
}

/**
 * Set only for the duration of a game, and put back after it. It exists so that a forfeit can name the
 * line that made an illegal order, without the cost of a stack trace for every legal one.
 */
let witness: Witness | null = null;

export function withWitness(next: Witness, play: () => void): void {
  const previous = witness;
  witness = next;
  try {
    play();
  } finally {
    witness = previous;
  }
}

function made(order: Order): Order {
  witness?.see(order);
  return order;
}

const HOLD: Order = Object.freeze({ type: 'hold' });

/** Cross to the next cell. Repeating the order, or turning, keeps the progress made. */
export function move(direction: Direction): Order {
  return made({ type: 'move', direction });
}

/** Shoot at an enemy piece, or at a cell in range. */
export function fire(target: Piece | Cell): Order {
  return made({ type: 'fire', target });
}

/** Stand still. With `until`, the piece is asked again at that time at the latest. */
export function hold(options?: { until?: number }): Order {
  if (options === undefined) return HOLD;
  // Anything but `{ until }` becomes an illegal time, so that `hold(5)` is not taken for a plain hold.
  const plain = typeof options === 'object' && options !== null && Object.keys(options).every((key) => key === 'until');
  return made({ type: 'hold', until: plain ? options.until : Number.NaN });
}
