import { clip } from '../../../../../src/input/show.js';
import { fontOf, textWidth } from '../../../board/art.js';
import type { Painter, Point } from '../../../board/painter.js';
import { INK, PAPER } from '../flow/art.js';
import { TEXT } from './draw-floor.js';

const HEIGHT = 16;
const MOST_LABELS = 80;

export interface Label extends Point {
  readonly words: string;
  readonly width: number;
}

/** Puts each name above its place, or higher up if that is taken. A name with no room is left out until the user zooms in. */
export function placeLabels(
  places: readonly (readonly [name: string, at: Point])[],
  size: { width: number; height: number },
): Label[] {
  const labels: Label[] = [];
  for (const [name, at] of places) {
    if (at.x < 0 || at.y < 0 || at.x > size.width || at.y > size.height || labels.length === MOST_LABELS) continue;
    const words = clip(name, 24);
    const width = textWidth(words, fontOf(TEXT)) + 6;
    const x = Math.max(width / 2, Math.min(size.width - width / 2, at.x));
    const isFree = (y: number): boolean =>
      y >= HEIGHT / 2 &&
      labels.every((one) => Math.abs(one.y - y) >= HEIGHT || Math.abs(one.x - x) >= (one.width + width) / 2);
    const y = [at.y - 19, at.y - 19 - HEIGHT].find(isFree);
    if (y !== undefined) labels.push({ words, width, x, y });
  }
  return labels;
}

export function drawLabels(painter: Painter, labels: readonly Label[]): void {
  for (const label of labels) {
    painter.rectangle(PAPER, label, label.width, HEIGHT, { alpha: 0.75 });
    painter.text(label.words, label, TEXT, INK, 0.5);
  }
}
