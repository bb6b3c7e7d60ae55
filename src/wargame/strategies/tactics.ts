import { fire, hold, move } from '../orders.js';
import type { Cell, Field, Order, Piece } from '../strategy.js';

/** Diagonal to base A, so its tank cannot hit a piece here; and next to both of its soldiers. */
const GATE: Cell = { x: 2, y: 2 };

export function steps(from: Cell, to: Cell): number {
  return Math.abs(from.x - to.x) + Math.abs(from.y - to.y);
}

export function head(piece: Piece, field: Field, to: Cell): Order {
  const direction = field.toward(piece, to);
  return direction ? move(direction) : hold();
}

/** Towards base A, by way of the gate unless that is slow ground. */
export function advance(piece: Piece, field: Field): Order {
  const viaGate = steps(piece, field.enemyBase) > 2 && field.terrain(GATE) === 'grass';
  return head(piece, field, viaGate ? GATE : field.enemyBase);
}

/** A shot at the first target, if there is one. */
export function shoot(piece: Piece, field: Field): Order | null {
  const targets = field.targets(piece);
  return targets.length > 0 ? fire(targets[0]) : null;
}

/** Waits on the bottom row, some cells from home, for Team A's runners. They never fire back. */
export function ambush(piece: Piece, field: Field, cells: number): Order {
  return shoot(piece, field) ?? head(piece, field, { x: Math.max(2, field.width - cells), y: field.height });
}

/** Whether an enemy is so near our base that there is no time left to wait. */
export function desperate(field: Field): boolean {
  return field.enemies.some((enemy) => steps(enemy, field.ownBase) <= 2);
}
