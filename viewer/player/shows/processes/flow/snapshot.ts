import { canvasOf, fontOf, type LegendEntry, render, textWidth } from '../../../board/art.js';
import { INK, PAPER } from './art.js';

const [MARGIN, HEADING, ROW, ICON, TEXT] = [14, 30, 22, 16, 13];

/** A copy of the picture, with a heading above it and its legend below. */
export function snapshot(
  picture: HTMLCanvasElement,
  size: { width: number; height: number },
  heading: string,
  entries: readonly LegendEntry[],
): HTMLCanvasElement {
  const width = Math.ceil(Math.max(size.width, textWidth(heading, fontOf(15)) + 2 * MARGIN));
  let [x, y] = [MARGIN, HEADING + size.height];
  const placed = entries.map(([art, label]) => {
    const length = ICON + 5 + textWidth(label, fontOf(TEXT)) + MARGIN;
    if (x > MARGIN && x + length > width) [x, y] = [MARGIN, y + ROW];
    x += length;
    return { art, label, x: x - length, y };
  });
  const height = y + ROW + 6;
  return canvasOf(width, height, (pen) => {
    pen.fillStyle = PAPER;
    pen.fillRect(0, 0, width, height);
    pen.drawImage(picture, 0, HEADING, size.width, size.height);
    Object.assign(pen, { font: fontOf(15), fillStyle: INK });
    pen.fillText(heading, MARGIN, 24);
    pen.font = fontOf(TEXT);
    for (const entry of placed) {
      pen.drawImage(render(entry.art, 4 * ICON), entry.x, entry.y, ICON, ICON);
      pen.fillText(entry.label, entry.x + ICON + 5, entry.y + TEXT);
    }
  });
}
