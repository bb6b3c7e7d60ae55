import type { PieceKind } from './strategy.js';

export const RELOAD_TIME = 1;

/** The chance of a hit on a target that is `dx` columns and `dy` rows away; 0 if it cannot be hit. */
export function hitChance(shooter: PieceKind, target: PieceKind, dx: number, dy: number): number {
  if (dx !== 0 && dy !== 0) return 0;
  const distance = Math.abs(dx + dy);
  if (shooter === 'tank') {
    if (distance !== 1 && distance !== 2) return 0;
    return target === 'tank' ? 1 / 3 : 1 / 5;
  }
  if (target === 'tank' || distance > 1) return 0;
  return distance === 0 ? 1 / 2 : 1 / 3;
}

/** Whether a cell is in range. Both kinds can hit soldiers at every distance that they can fire at all. */
export function inRange(shooter: PieceKind, dx: number, dy: number): boolean {
  return hitChance(shooter, 'soldier', dx, dy) > 0;
}
