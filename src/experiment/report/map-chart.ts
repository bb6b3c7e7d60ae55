import * as Plot from '@observablehq/plot';
import type { Chart } from './report.js';

const [INK, LINE] = ['#1b2230', '#5c6b7a'];

/** Boxes and arrows that have been laid out already, in pixels. */
export function mapChart({ boxes, arrows, x, y }: Extract<Chart, { type: 'map' }>): Plot.PlotOptions {
  const [width, height] = [x.span?.[1] ?? 0, y.span?.[1] ?? 0];
  const edges = boxes.map((box) => ({
    left: box.x - box.width / 2,
    right: box.x + box.width / 2,
    top: box.y - box.height / 2,
    bottom: box.y + box.height / 2,
    fill: box.isStep ? '#eaf2ff' : 'white',
  }));
  const pixels = { type: 'identity', axis: null } as const;
  return {
    width,
    height,
    x: pixels,
    y: pixels,
    style: { fontSize: '13px', width: `${width}px`, maxWidth: 'none', minWidth: '0' },
    marks: [
      Plot.rect(edges, { x1: 'left', x2: 'right', y1: 'top', y2: 'bottom', fill: 'fill', stroke: LINE, rx: 6 }),
      ...arrows.map(({ corners, share }) =>
        Plot.line([...corners], {
          x: 'x',
          y: 'y',
          curve: 'basis',
          stroke: LINE,
          strokeWidth: 1 + share,
          markerEnd: 'arrow',
        }),
      ),
      Plot.text([...boxes], { x: 'x', y: 'y', text: 'text', fill: INK, lineHeight: 1.3 }),
      Plot.text([...arrows], { x: 'x', y: 'y', text: 'text', fill: INK, stroke: 'white', strokeWidth: 6 }),
    ],
  };
}
