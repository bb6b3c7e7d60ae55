import { cellName, stepX, stepY } from '../../../../src/wargame/geometry.js';
import { progressAt, type ReplayedPiece } from '../../../../src/wargame/replay.js';

/** Where a piece is drawn, in board units. */
export interface Spot {
  readonly x: number;
  readonly y: number;
  readonly size: number;
  /** How many pieces this icon stands for: more than 1 leads a stack, and 0 is hidden in one. */
  readonly count: number;
}

/** Icons of fewer pixels cannot be told apart, so a crowd is stacked by team and kind instead. */
const SMALLEST_ICON = 12;
/** By icons a side: an icon's size, and the distance between icons. */
const SIZES = [0, 0.6, 0.46, 0.32, 0.24];
const PITCHES = [0, 0, 0.43, 0.3, 0.235];

function groupBy(pieces: readonly ReplayedPiece[], key: (piece: ReplayedPiece) => string): ReplayedPiece[][] {
  const groups = new Map<string, ReplayedPiece[]>();
  for (const piece of pieces) groups.set(key(piece), [...(groups.get(key(piece)) ?? []), piece]);
  return [...groups.values()];
}

/**
 * Arranges the living pieces. By the rules a piece is in its old cell until it arrives, so a crossing
 * moves it only as far as the edge of that cell.
 */
export function formation(pieces: readonly ReplayedPiece[], time: number, cellPixels: number): Map<string, Spot> {
  const spots = new Map<string, Spot>();
  const living = pieces.filter((piece) => piece.alive);
  for (const crowd of groupBy(living, cellName)) {
    const fits = SIZES[Math.ceil(Math.sqrt(crowd.length))] * cellPixels >= SMALLEST_ICON;
    const stacks = groupBy(crowd, (piece) => (fits ? piece.id : piece.team + piece.kind));
    const side = Math.ceil(Math.sqrt(stacks.length));
    const rows = Math.ceil(stacks.length / side);
    const [size, pitch] = fits || side === 1 ? [SIZES[side], PITCHES[side]] : [0.5, 0.49];
    const slack = Math.max(0.04, (1 - size - pitch * (side - 1)) / 2);
    stacks.forEach((stack, nth) => {
      const row = Math.floor(nth / side);
      const inRow = Math.min(side, stacks.length - row * side);
      const { crossing } = stack[0];
      const lean = crossing ? slack * progressAt(crossing, time) : 0;
      const x =
        stack[0].x + ((nth % side) - (inRow - 1) / 2) * pitch + (crossing ? lean * stepX(crossing.direction) : 0);
      const y = stack[0].y + (row - (rows - 1) / 2) * pitch + (crossing ? lean * stepY(crossing.direction) : 0);
      for (const piece of stack) spots.set(piece.id, { x, y, size, count: piece === stack[0] ? stack.length : 0 });
    });
  }
  return spots;
}

/** While playing, icons glide to their new spots instead of jumping. */
export function glide(from: ReadonlyMap<string, Spot>, to: Map<string, Spot>, elapsed: number): Map<string, Spot> {
  const share = 1 - Math.exp(-elapsed / 0.13);
  for (const [id, spot] of to) {
    const old = from.get(id) ?? spot;
    to.set(id, { ...spot, x: old.x + (spot.x - old.x) * share, y: old.y + (spot.y - old.y) * share });
  }
  return to;
}
