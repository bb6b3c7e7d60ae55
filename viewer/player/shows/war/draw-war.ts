import type { WarEvent } from '../../../../src/wargame/events.js';
import { stepX, stepY } from '../../../../src/wargame/geometry.js';
import type { ReplayedPiece, WarState } from '../../../../src/wargame/replay.js';
import { BURST, circle, layers } from '../../board/art.js';
import type { Camera } from '../../board/camera.js';
import type { Painter } from '../../board/painter.js';
import {
  ARROW,
  BASE_ART,
  FALLEN_ART,
  MISS,
  PIECE_ART,
  RELOAD_ART,
  stackArt,
  TEAM_COLOURS,
  TERRAIN_ART,
} from './art.js';
import type { Spot } from './formation.js';

export type Shot = Extract<WarEvent, { type: 'shot' }>;

/** How long a shot stays in the picture. */
export const SHOT_TIME = 0.9;

const HALO = layers([circle(50, 50, 44), '#ffe45c', '#14181f', 6]);

export function drawTerrain(painter: Painter, camera: Camera, { board }: WarState): void {
  camera.eachVisible((x, y, centre) => {
    const terrain = board.terrain(x, y);
    painter.icon(terrain === 'base' ? BASE_ART[x === 1 ? 'A' : 'B'] : TERRAIN_ART[terrain], centre, camera.cell);
  });
}

/** A small cross along the foot of the cell, for each piece that fell there. */
export function drawFallen(painter: Painter, camera: Camera, pieces: readonly ReplayedPiece[]): void {
  const fallen = pieces.filter((piece) => !piece.alive);
  fallen.forEach(({ x, y, team }, nth) => {
    const before = fallen.slice(0, nth).filter((other) => other.x === x && other.y === y).length;
    const centre = camera.toView(x - 0.38 + 0.15 * (before % 6), y + 0.38 - 0.15 * Math.floor(before / 6));
    painter.icon(FALLEN_ART[team], centre, Math.max(6, camera.cell * 0.17));
  });
}

export function drawPiece(
  painter: Painter,
  camera: Camera,
  piece: ReplayedPiece,
  spot: Spot,
  time: number,
  singled: boolean,
  reloadTime: number,
): void {
  const size = Math.max(7, spot.size * camera.cell);
  const centre = camera.toView(spot.x, spot.y);
  const mark = Math.max(7, size * 0.36);
  const beside = (dx: number, dy: number): typeof centre => ({ x: centre.x + dx * size, y: centre.y + dy * size });
  if (singled) painter.icon(HALO, centre, size * 1.3);
  if (spot.count > 1) painter.icon(stackArt(`${piece.team}-${piece.kind}-${spot.count}`), centre, size);
  else if (spot.count === 1 || singled) painter.icon(PIECE_ART[piece.team][piece.kind], centre, size);
  if (spot.count === 1 && piece.crossing && piece.crossing.due !== null && size >= 16) {
    const [dx, dy] = [stepX(piece.crossing.direction), stepY(piece.crossing.direction)];
    painter.icon(ARROW, beside(dx * 0.47, dy * 0.47), mark * 0.8, { rotation: Math.atan2(dy, dx) });
  }
  if (piece.reloadingSince !== null) {
    const share = Math.max(0, Math.min(0.99, (time - piece.reloadingSince) / reloadTime));
    painter.icon(RELOAD_ART[Math.floor(share * RELOAD_ART.length)], beside(0.34, -0.34), mark);
  }
}

/** A tracer, ending in a burst for a hit and a ring for a miss. */
export function drawShot(
  painter: Painter,
  camera: Camera,
  shot: Shot,
  spots: ReadonlyMap<string, Spot>,
  time: number,
): void {
  const age = (time - shot.t) / SHOT_TIME;
  const aim = spots.get(shot.target ?? '');
  const stayed = aim && Math.round(aim.x) === shot.x && Math.round(aim.y) === shot.y;
  const to = stayed ? camera.toView(aim.x, aim.y) : camera.toView(shot.x, shot.y);
  const shooter = spots.get(shot.piece);
  const alpha = Math.min(1, 2 * (1 - age));
  if (shooter) {
    const from = camera.toView(shooter.x, shooter.y);
    const width = Math.max(1.5, camera.cell * 0.03);
    painter.line(TEAM_COLOURS[shot.piece.startsWith('A') ? 'A' : 'B'], from, to, width * 2.2, alpha);
    painter.line('#fff6c2', from, to, width * 0.8, alpha);
  }
  const size = Math.max(10, camera.cell * (shot.hit ? 0.8 : 0.3));
  painter.icon(shot.hit ? BURST : MISS, to, size, { alpha, scale: 0.8 + 0.4 * age });
}
