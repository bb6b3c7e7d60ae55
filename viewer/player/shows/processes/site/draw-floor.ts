import type { Point } from '../../../board/painter.js';
import { FAINT, INK } from '../flow/art.js';
import type { Lens } from '../flow/draw-moment.js';
import { BELT, HEAT, PATH } from './art.js';
import type { Pose } from './polyline.js';
import type { SiteMap } from './site-map.js';

export const TEXT = 12;
const CHEVRON_GAP = 34;

/** A line between two places, with how many journeys went along it. */
export interface Stretch {
  readonly from: Point;
  readonly to: Point;
  readonly oneWay: boolean;
  traffic: number;
}

export interface Floor {
  readonly map: SiteMap;
  readonly picture: HTMLImageElement | null;
  readonly stretches: readonly Stretch[];
  readonly showsTraffic: boolean;
  /** The places to name, the most important first. */
  readonly named: readonly string[];
}

/** How wide belts and their loads are drawn. */
export const beltWidth = ({ width, height }: { width: number; height: number }): number =>
  Math.min(width, height) < 330 ? 9 : 13;

function stroke(pen: CanvasRenderingContext2D, points: readonly Point[], colour: string, width: number): void {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width });
  pen.beginPath();
  for (const { x, y } of points) pen.lineTo(x, y);
  pen.stroke();
}

function chevron(pen: CanvasRenderingContext2D, { x, y, angle }: Pose, colour: string): void {
  const arm = (turn: number): Point => ({ x: x - 5 * Math.cos(angle + turn), y: y - 5 * Math.sin(angle + turn) });
  stroke(pen, [arm(0.7), { x, y }, arm(-0.7)], colour, 1.5);
}

/** All that does not move: the floor plan, the paths and the belts. */
export function drawFloor(
  pen: CanvasRenderingContext2D,
  floor: Floor,
  lens: Lens,
  size: { width: number; height: number },
): void {
  const { map, picture, stretches, showsTraffic } = floor;
  const { toView, scale } = lens;
  if (picture && map.floor) {
    const { left, top, right, bottom } = map.floor;
    const corner = toView({ x: left, y: top });
    pen.drawImage(picture, corner.x, corner.y, (right - left) * scale, (bottom - top) * scale);
  }
  Object.assign(pen, { lineCap: 'round', lineJoin: 'round' });
  const most = stretches.reduce((top, { traffic }) => Math.max(top, traffic), 1);
  for (const { from, to, oneWay, traffic } of stretches.toSorted((a, b) => a.traffic - b.traffic)) {
    const [a, b] = [toView(from), toView(to)];
    const isShaded = showsTraffic && traffic > 0;
    stroke(
      pen,
      [a, b],
      isShaded ? HEAT[Math.ceil((traffic / most) * HEAT.length) - 1] : PATH,
      isShaded ? 3 + (6 * traffic) / most : 3,
    );
    if (oneWay) chevron(pen, { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, angle: Math.atan2(b.y - a.y, b.x - a.x) }, INK);
  }
  for (const line of map.belts.values()) {
    const points = line.points.map(toView);
    stroke(pen, points, BELT, beltWidth(size) + 4);
    points.slice(1).forEach((to, nth) => {
      const [dx, dy] = [to.x - points[nth].x, to.y - points[nth].y];
      const count = Math.min(500, Math.floor(Math.hypot(dx, dy) / CHEVRON_GAP));
      for (let mark = 0.5; mark < count; mark++)
        chevron(
          pen,
          { x: to.x - (dx * mark) / count, y: to.y - (dy * mark) / count, angle: Math.atan2(dy, dx) },
          '#dfe5ee',
        );
    });
  }
  pen.fillStyle = FAINT;
  for (const name of floor.named) {
    const { x, y } = toView(map.points.get(name) as Point);
    pen.beginPath();
    pen.arc(x, y, floor.named.length > 100 ? 1.5 : 3.5, 0, 2 * Math.PI);
    pen.fill();
  }
}
