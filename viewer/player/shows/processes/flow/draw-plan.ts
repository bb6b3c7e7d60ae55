import { fontOf } from '../../../board/art.js';
import { ALERT, CAST_COLOURS, INK, ROUTE } from './art.js';
import { type Box, LANE_SEATS, PADDING, TITLE_SIZE, textSizeAt } from './box.js';
import type { Curve } from './curve.js';
import { MOST_NUMBERED, type Plan } from './plan.js';

const LOSS = '#e5a9a0';

type Pen = CanvasRenderingContext2D;

function drawRoute(pen: Pen, curve: Curve, width: number, colour: string): void {
  const head = Math.min(7 + 0.8 * width, 0.6 * curve.length);
  const shaft = curve.upTo(1 - head / curve.length);
  const [neck, tip] = [shaft[shaft.length - 1], curve.at(1)];
  const [dx, dy] = [neck.y - tip.y, tip.x - neck.x].map((part) => (part / head) * (3.5 + 0.7 * width));
  Object.assign(pen, { strokeStyle: colour, fillStyle: colour, lineWidth: width, lineJoin: 'round' });
  pen.beginPath();
  for (const { x, y } of shaft) pen.lineTo(x, y);
  pen.stroke();
  pen.fill(new Path2D(`M${neck.x + dx} ${neck.y + dy}L${tip.x} ${tip.y}L${neck.x - dx} ${neck.y - dy}Z`));
}

function write(
  pen: Pen,
  text: string,
  x: number,
  y: number,
  size: number,
  colour: string,
  textAlign: CanvasTextAlign,
): void {
  Object.assign(pen, { font: fontOf(size), fillStyle: colour, textAlign, textBaseline: 'middle' });
  pen.fillText(text, x, y);
}

function rounded(pen: Pen, [x, y, width, height]: readonly number[], radius: number, fill: string): void {
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fillStyle = fill;
  pen.fill();
}

function drawBox(pen: Pen, box: Box, bottleneck: boolean, small: number): void {
  const { place, left, top, width, height } = box;
  const passage = place.kind === 'arrivals' || place.kind === 'exit';
  const lost = place.kind === 'exit' && place.name !== 'left';
  rounded(pen, [left, top + 2, width, height], passage ? 24 : 9, '#1d263618');
  rounded(pen, [left, top, width, height], passage ? 24 : 9, lost ? '#fdeeeb' : '#ffffff');
  pen.strokeStyle = bottleneck ? ALERT : place.cast !== undefined ? CAST_COLOURS[place.cast] : lost ? LOSS : '#c5cedb';
  pen.lineWidth = bottleneck || place.cast !== undefined ? 2 : 1;
  pen.stroke();
  write(pen, box.title, passage ? box.x : left + PADDING, top + 16, TITLE_SIZE, INK, passage ? 'center' : 'left');
  if (box.hasQueue) {
    const [head, tail] = [box.seat(0), box.seat(LANE_SEATS - 1)];
    rounded(
      pen,
      [Math.min(head.x, tail.x) - 9, head.y - 9, Math.abs(head.x - tail.x) + 18, tail.y - head.y + 18],
      6,
      '#eef1f6',
    );
  }
  if (!bottleneck) return;
  rounded(pen, [left + width - 8 - 7 * small, top - 13, 7 * small, 17], 8, ALERT);
  write(pen, 'bottleneck', left + width - 8 - 3.5 * small, top - 4, small, '#ffffff', 'center');
}

/** What stays the same throughout a run: the picture behind, the routes, and the places. */
export function drawPlan(
  pen: Pen,
  { boxes, curves, picture }: Plan,
  bottlenecks: ReadonlySet<string>,
  scale: number,
): void {
  const small = Math.min(14, textSizeAt(scale) / scale);
  if (picture) pen.drawImage(picture.image, 0, 0, picture.width, picture.height);
  const routes = [...curves].sort(([a], [b]) => a.traffic - b.traffic);
  const most = routes.at(-1)?.[0].traffic ?? 1;
  const web = routes.length > MOST_NUMBERED;
  for (const [{ traffic, to }, curve] of routes) {
    pen.globalAlpha = web ? 0.25 + (0.6 * traffic) / most : 1;
    drawRoute(
      pen,
      curve,
      1 + ((web ? 5 : 11) * traffic) / most,
      to.kind === 'exit' && to.name !== 'left' ? LOSS : ROUTE,
    );
  }
  pen.globalAlpha = 1;
  for (const box of boxes.values()) drawBox(pen, box, box.hasQueue && bottlenecks.has(box.place.name), small);
}
