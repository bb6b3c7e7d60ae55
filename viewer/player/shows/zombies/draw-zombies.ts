import type { ZombieEvent } from '../../../../src/zombies/events.js';
import { EMPTY, PLANT } from '../../../../src/zombies/grid.js';
import type { ZombieScene } from '../../../../src/zombies/replay.js';
import { BURST, badge } from '../../board/art.js';
import type { Camera } from '../../board/camera.js';
import type { Painter, Point } from '../../board/painter.js';
import { BLAST, distanceArt, LAWN, LAWN_DOT, NO_WAY, type Wardrobe } from './art.js';

export interface ZombiePicture {
  readonly scene: ZombieScene;
  readonly wardrobe: Wardrobe;
  readonly time: number;
  countdown(index: number): number;
  /** The events of the shown turn so far, and while playing, those of the next. */
  readonly past: readonly ZombieEvent[];
  readonly coming: readonly ZombieEvent[];
  readonly distances: Float64Array | null;
}

/** Below this many pixels a cell, the map is drawn as coloured dots. */
export const SMALLEST_CELL = 11;
/** On a smaller cell, a countdown would hide its plant. */
const SMALLEST_BADGED = 20;
const NEAR = [255, 138, 48];

/** 1 at a target, fading with distance; 0 where there is no way. */
function nearness(distance: number, { columns }: Camera): number {
  return distance < 0 ? 0 : 0.1 + 0.7 * Math.exp((-2.5 * distance) / columns);
}

function drawDots(
  painter: Painter,
  camera: Camera,
  { scene: { grid }, wardrobe, distances }: ZombiePicture,
  canvas: HTMLCanvasElement,
): void {
  const { columns, rows, cell } = camera;
  const image = new ImageData(columns, rows);
  const [first, last] = camera.corners();
  for (let y = first.y; y <= last.y; y++) {
    for (let x = first.x; x <= last.x; x++) {
      const index = grid.index(y, x);
      const colour = grid.cells[index] === EMPTY ? LAWN_DOT : wardrobe[grid.symbolAt(index)].dot;
      const heat = distances && grid.cells[index] === EMPTY ? nearness(distances[index], camera) : 0;
      const at = 4 * ((y - 1) * columns + x - 1);
      for (let part = 0; part < 3; part++) image.data[at + part] = colour[part] + (NEAR[part] - colour[part]) * heat;
      image.data[at + 3] = 255;
    }
  }
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  painter.pixels(canvas, camera.toView((columns + 1) / 2, (rows + 1) / 2), columns * cell, rows * cell);
}

/** `dots` is a scratch canvas with a pixel for each cell. */
export function drawZombies(painter: Painter, camera: Camera, picture: ZombiePicture, dots: HTMLCanvasElement): void {
  if (camera.cell < SMALLEST_CELL) {
    drawDots(painter, camera, picture, dots);
    return;
  }
  const { scene, time, past, coming, distances } = picture;
  const { grid } = scene;
  const { cell, columns } = camera;
  const turn = Math.floor(time);
  const share = time - turn;
  const centreOf = (number: number): Point => camera.toView((number % columns) + 1, Math.floor(number / columns) + 1);

  camera.eachVisible((x, y, centre) => {
    painter.icon(LAWN[(x + y) % 2], centre, cell);
    const distance = distances?.[grid.index(y, x)] ?? -1;
    if (distance < 0) return;
    painter.rectangle(`rgb(${NEAR})`, centre, cell, cell, { alpha: nearness(distance, camera) });
  });

  const fading = { alpha: Math.max(0, 1 - 1.5 * share) };
  const shots = past.flatMap((event) => (event.type === 'shot' ? [event] : []));
  const isOwn = (plant: number): boolean => Object.hasOwn(grid.looks ?? {}, grid.symbolAt(grid.indexOf(plant)));
  for (const plant of new Set(shots.map(({ from }) => from)))
    if (!isOwn(plant)) painter.icon(BLAST, centreOf(plant), 3 * cell, fading);
  for (const { from, to } of shots)
    if (isOwn(from)) painter.line('#f7b500', centreOf(from), centreOf(to), cell / 8, fading.alpha);

  const steps = new Map(
    coming.flatMap((event) => ('from' in event && event.type !== 'shot' ? [[event.from, event.to]] : [])),
  );
  const walked = share * share * (3 - 2 * share);
  camera.eachVisible((x, y, centre) => {
    const index = grid.index(y, x);
    const code = grid.cells[index];
    if (code === EMPTY) return;
    const next = steps.get(grid.numberOf(index));
    const to = next === undefined ? centre : centreOf(next);
    const at = { x: centre.x + (to.x - centre.x) * walked, y: centre.y + (to.y - centre.y) * walked };
    painter.icon(picture.wardrobe[grid.symbolAt(index)].art, at, cell * 0.92);
    if (code !== PLANT || cell < SMALLEST_BADGED) return;
    const turns = picture.countdown(index);
    const size = Math.min(cell, Math.max(10, cell * 0.36) * (turns > 99 ? 1.7 : 1));
    const corner = { x: at.x + (cell - size) / 2, y: at.y + (cell - size * (turns > 99 ? 0.55 : 1)) / 2 };
    painter.icon(badge(turns), corner, size);
  });

  for (const { to } of shots) painter.icon(BURST, centreOf(to), cell * 0.7, fading);
  if (distances === null) return;
  // Last, so that nothing hides them.
  camera.eachVisible((x, y, centre) => {
    const index = grid.index(y, x);
    if (grid.cells[index] === EMPTY)
      painter.icon(distanceArt(distances[index] < 0 ? NO_WAY : distances[index]), centre, cell);
  });
}
