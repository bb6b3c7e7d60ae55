import { clip, counted } from '../../../../../src/input/show.js';
import type { GridHistory } from '../../../../../src/log/grid-history.js';
import { GridReplay, type GridState, NUMBER } from '../../../../../src/log/grid-replay.js';
import { download, el } from '../../../../shared/dom.js';
import { type LegendEntry, legend, solid } from '../../../board/art.js';
import { BoardView } from '../../../board/board-view.js';
import type { Painter } from '../../../board/painter.js';
import type { Host } from '../../../show.js';
import { snapshot } from '../flow/snapshot.js';
import type { View } from '../view.js';
import type { Wording } from '../wording.js';
import { GridPanel } from './grid-panel.js';
import { labelColours, pixelOf, SCALE, SCALE_PIXELS } from './palette.js';

const MOST_IN_LEGEND = 12;
/** From this many pixels a cell, lines are drawn between the cells. */
const RULED = 12;

/** A model's grid, with a colour for each cell. */
export function gridView(
  grid: GridHistory,
  /** What its tab and its panel are called. */
  title: string,
  painter: Painter,
  span: readonly [start: number, end: number],
  wording: Wording,
  host: Host,
): View {
  const { name, width, height, labels, frames } = grid;
  const replay = new GridReplay(grid);
  const { least, most } = replay.range;
  const colours = labelColours(grid);
  const pixels = Uint32Array.from(colours, pixelOf);
  const peaks = replay.counts.map(({ values }) => values.reduce((a, b) => Math.max(a, b)));
  const ranked = [...labels.keys()].sort((a, b) => peaks[b] - peaks[a]);
  const board = new BoardView(
    painter,
    width,
    height,
    { redraw: () => host.redraw(), reveal: () => host.reveal(title) },
    0,
  );
  const panel = new GridPanel(replay, colours, ranked, span, wording, host);
  const bitmap = el('canvas', { width, height });
  const image = new ImageData(width, height);
  let painted = -1;

  const paint = ({ kinds, numbers }: GridState): void => {
    const out = new Uint32Array(image.data.buffer);
    const stretch = (SCALE_PIXELS.length - 1) / (most - least || 1);
    for (let cell = 0; cell < out.length; cell++)
      out[cell] =
        kinds[cell] === NUMBER ? SCALE_PIXELS[((numbers[cell] - least) * stretch) | 0] : (pixels[kinds[cell]] ?? 0);
    bitmap.getContext('2d')?.putImageData(image, 0, 0);
  };

  const named = ranked.slice(0, MOST_IN_LEGEND).sort((a, b) => a - b);
  const entries = named.map((kind): LegendEntry => [solid(colours[kind]), clip(labels[kind], 30)]);
  const steps = least > most ? [] : least === most ? [SCALE[0]] : SCALE;
  const scale = steps.map(
    (colour, nth): LegendEntry => [solid(colour), wording.number(least + ((most - least) * nth) / (SCALE.length - 1))],
  );
  const ramp = el('span', { class: 'ramp', style: `background: linear-gradient(to right, ${SCALE})` });
  const gaps = frames.slice(1).map(({ t }, nth) => t - frames[nth].t);

  return {
    name: title,
    id: `grid ${name}`,
    element: board.element,
    legend: el(
      'div',
      { class: 'legends' },
      legend(entries),
      least <= most ? el('p', { class: 'number-scale' }, wording.number(least), ramp, wording.number(most)) : '',
      ranked.length > named.length
        ? el('p', { class: 'dim' }, `And ${counted(ranked.length - named.length, 'rarer value')}.`)
        : '',
    ),
    stride: gaps.reduce((a, b) => (b > 0 && (a === 0 || b < a) ? b : a), 0),
    panels: [{ name: title, element: panel.element }],
    key: (key) => board.key(key),
    cell: {
      get: () => board.selected && `${board.selected.x - 1},${board.selected.y - 1}`,
      set(text) {
        const [, x, y] = /^(\d+),(\d+)$/.exec(text ?? '') ?? [];
        board.selected = x === undefined ? null : board.camera.nearest({ x: Number(x) + 1, y: Number(y) + 1 });
      },
    },
    draw(moment) {
      const state = replay.at(moment.cursor);
      if (state.frames !== painted) paint(state);
      painted = state.frames;
      panel.draw(moment, board.selected);
      board.draw(() => {
        const { camera } = board;
        const { cell } = camera;
        painter.pixels(bitmap, camera.toView((width + 1) / 2, (height + 1) / 2), width * cell, height * cell);
        if (cell < RULED) return;
        const [first, last] = camera.corners();
        const [across, down] = [camera.width, camera.height];
        const faint = { alpha: 0.15 };
        for (let x = first.x; x < last.x; x++)
          painter.rectangle('#000000', { x: camera.toView(x + 0.5, 0).x, y: down / 2 }, 1, down, faint);
        for (let y = first.y; y < last.y; y++)
          painter.rectangle('#000000', { x: across / 2, y: camera.toView(0, y + 0.5).y }, across, 1, faint);
      });
    },
    save: (heading) =>
      snapshot(painter.canvas, board.camera, heading, [...entries, ...scale]).toBlob(
        (blob) => blob && download('grid.png', blob),
      ),
    destroy: () => board.destroy(),
  };
}
