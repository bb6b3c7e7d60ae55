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

/** The distribution of the time to leave a cell. */
export function crossing(draws: Draws, kind: PieceKind, terrain: Terrain): Distribution {
  switch (terrain) {
    case 'base':
      return { sample: () => 1 };
    case 'grass':
      return draws.uniform({ min: 1, max: kind === 'tank' ? 3 : 5 });
    case 'water':
      return draws.uniform({ min: 10, max: 15 });
    default: {
      const normal = draws.normal({ mean: terrain === 'hills' ? 10 : 5, sd: 10 });
      return { sample: () => Math.abs(normal.sample()) };
    }
  }
}
