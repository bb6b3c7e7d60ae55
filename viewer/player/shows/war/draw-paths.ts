import type { Leg } from '../../../../src/wargame/paths.js';
import type { ReplayedPiece } from '../../../../src/wargame/replay.js';
import type { Cell } from '../../../../src/wargame/strategy.js';
import type { Camera } from '../../board/camera.js';
import type { Painter, Point } from '../../board/painter.js';
import { FALLEN_ART, pathColour } from './art.js';

export interface PathsPicture {
  readonly paths: ReadonlyMap<string, readonly Leg[]>;
  readonly pieces: readonly ReplayedPiece[];
  readonly hidden: ReadonlySet<string>;
  readonly cursor: number;
  readonly singled: string | null;
}

/** Half of the width of a cell that the lanes take. */
const LANES = 0.416;

/** Each piece has a colour and a lane of its own through every cell. Steps still to come are faint. */
export function drawPaths(
  painter: Painter,
  camera: Camera,
  { paths, pieces, hidden, cursor, singled }: PathsPicture,
): void {
  const { width, height, cell } = camera;
  painter.rectangle('#ffffff', { x: width / 2, y: height / 2 }, width, height, { alpha: 0.45 });
  const order = [...pieces.entries()].sort(([, a], [, b]) => Number(a.id === singled) - Number(b.id === singled));
  for (const [index, piece] of order) {
    // The teams' lanes alternate, which leaves a gap between the paths of a team that keeps together.
    const size = paths.size / 2;
    const shift = ((index % size) * 2 + Math.floor(index / size) - size + 0.5) * (LANES / size);
    const at = ({ x, y }: Cell): Point => camera.toView(x + shift, y - shift);
    if (hidden.has(piece.id)) continue;
    const chosen = piece.id === singled;
    const thickness = chosen ? Math.max(4.5, cell * 0.11) : Math.max(1.5, cell * 0.045);
    const strength = singled === null || chosen ? 1 : 0.15;
    for (const { from, to, event } of paths.get(piece.id) ?? []) {
      painter.line(pathColour(index, size), at(from), at(to), thickness, strength * (event < cursor ? 1 : 0.3));
    }
    if (!piece.alive) painter.icon(FALLEN_ART[piece.team], at(piece), Math.max(8, cell * 0.24), { alpha: strength });
  }
}
