import type { Distribution, Draws } from '../random/draws.js';
import type { PieceKind, Terrain } from './strategy.js';

// E|X| for normal X is sd·√(2/π)·exp(−mean²/2sd²) + mean·erf(mean/sd√2).
const MEAN_HILLS = 11.666309411753726;
const MEAN_SWAMP = 8.955931148026121;

/** The expected time to leave a cell. */
export function meanCrossing(kind: PieceKind, terrain: Terrain): number {
  switch (terrain) {
    case 'base':
      return 1;
    case 'grass':
      return kind === 'tank' ? 2 : 3;
    case 'water':
      return kind === 'tank' ? Infinity : 12.5;
    case 'hills':
      return MEAN_HILLS;
    case 'swamp':
      return MEAN_SWAMP;
  }
}

const SPREAD = 10;
const ATTEMPTS = 1000;
const centreOf = (terrain: Terrain): number => (terrain === 'hills' ? 10 : 5);

/** The bounds of an even crossing time; null for hills and swamp. */
function boundsOf(kind: PieceKind, terrain: Terrain): { min: number; max: number } | null {
  if (terrain === 'grass') return { min: 1, max: kind === 'tank' ? 3 : 5 };
  if (terrain === 'water') return { min: 10, max: 15 };
  return terrain === 'base' ? { min: 1, max: 1 } : null;
}

/** The distribution of the time to leave a cell. */
export function crossing(draws: Draws, kind: PieceKind, terrain: Terrain): Distribution {
  if (terrain === 'base') return { sample: () => 1 };
  const bounds = boundsOf(kind, terrain);
  if (bounds !== null) return draws.uniform(bounds);
  const normal = draws.normal({ mean: centreOf(terrain), sd: SPREAD });
  return { sample: () => Math.abs(normal.sample()) };
}

/** Draws the time that a crossing still needs, given that it has taken `spent` already. */
export function restOfCrossing(draws: Draws, kind: PieceKind, terrain: Terrain, spent: number): number {
  const bounds = boundsOf(kind, terrain);
  if (bounds !== null) {
    return draws.uniform({ min: Math.max(0, bounds.min - spent), max: Math.max(0, bounds.max - spent) }).sample();
  }
  const whole = crossing(draws, kind, terrain);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const time = whole.sample();
    if (time > spent) return time - spent;
  }
  // So far out, the tail of a normal is close to an exponential.
  return draws.exponential({ mean: (SPREAD * SPREAD) / Math.max(SPREAD, spent - centreOf(terrain)) }).sample();
}
