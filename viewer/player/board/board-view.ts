import { el } from '../../shared/dom.js';
import type { Host } from '../show.js';
import { layers } from './art.js';
import { Camera } from './camera.js';
import { followGestures, placeView, ZOOM_SHORTCUT, zoomButtons } from './gestures.js';
import type { Painter, Point } from './painter.js';

const FRAME = layers(['M5 5H95V95H5Z', '', '#14181f', 9], ['M5 5H95V95H5Z', '', '#ffe45c', 5]);
export const KEY_STEPS: Readonly<Record<string, Point>> = {
  w: { x: 0, y: -1 },
  a: { x: -1, y: 0 },
  s: { x: 0, y: 1 },
  d: { x: 1, y: 0 },
};

export const BOARD_SHORTCUTS = [['W A S D', 'Select a cell (Esc clears)'], ZOOM_SHORTCUT] as const;

/** A grid on a canvas, with coordinates around it, zoom, and a selected cell. It knows no game. */
export class BoardView {
  readonly element: HTMLElement;
  readonly camera: Camera;
  selected: Point | null = null;
  readonly tools = zoomButtons((key) => this.key(key));
  private readonly board = el('div', { class: 'board' });
  private readonly across = el('div', { class: 'axis across', 'aria-hidden': 'true' });
  private readonly down = el('div', { class: 'axis down', 'aria-hidden': 'true' });
  private readonly observer: ResizeObserver;
  private room = { width: 0, height: 0, em: 16 };
  private labelled = '';

  constructor(
    private readonly painter: Painter,
    columns: number,
    rows: number,
    private readonly host: Pick<Host, 'redraw' | 'reveal'>,
    /** The number of the first row and column, as the axes show it. */
    private readonly origin = 1,
  ) {
    const { canvas } = painter;
    this.camera = new Camera(columns, rows);
    canvas.role = 'img';
    canvas.tabIndex = 0;
    canvas.ariaLabel = `The board, ${columns} wide and ${rows} high. W, A, S and D select a cell.`;
    this.element = el('div', { class: 'board-room' }, this.board);
    this.board.append(this.across, this.down, canvas);
    this.element.dataset.shape = columns > 1.4 * rows ? 'wide' : 'square';
    this.observer = new ResizeObserver(([{ contentRect }]) => {
      const em = Number.parseFloat(getComputedStyle(this.element).fontSize);
      this.room = { width: contentRect.width, height: contentRect.height, em };
      host.redraw();
    });
    this.observer.observe(this.element);
    followGestures(canvas, () => this.camera, {
      moved: () => host.redraw(),
      clicked: (point) => this.select(this.camera.cellAt(point)),
    });
  }

  key(key: string): boolean {
    const { camera, selected } = this;
    if (Object.hasOwn(KEY_STEPS, key)) {
      const { x, y } = KEY_STEPS[key];
      this.select(camera.nearest(selected ? { x: selected.x + x, y: selected.y + y } : { x: 1, y: 1 }));
    } else if (key === 'z' || key === 'x') {
      camera.magnify(key === 'z' ? 1.5 : 1 / 1.5, selected ? camera.toView(selected.x, selected.y) : undefined);
      if (selected) camera.bringIntoView(selected);
    } else if (key === 'escape') {
      this.selected = null;
    } else {
      return false;
    }
    this.host.redraw();
    return true;
  }

  draw(paint: () => void): void {
    const { camera, painter, selected, room } = this;
    if (room.width === 0) return;
    const margin = (0.5 + 0.55 * String(camera.rows).length) * room.em;
    camera.fit(Math.floor(room.width - margin), Math.floor(room.height - 1.2 * room.em));
    this.label(margin);
    placeView(this.board, painter.canvas, camera);
    painter.frame(camera.width, camera.height, () => {
      paint();
      if (selected) painter.icon(FRAME, camera.toView(selected.x, selected.y), Math.max(12, camera.cell * 1.08));
    });
  }

  destroy(): void {
    this.observer.disconnect();
    this.painter.destroy();
  }

  private select(cell: Point | null): void {
    this.selected = cell;
    if (cell) this.camera.bringIntoView(cell);
    this.host.reveal('Inspect');
    this.host.redraw();
  }

  /** Numbers the columns and rows in view, leaving some out where they would touch. */
  private label(margin: number): void {
    const { camera, room } = this;
    const view = JSON.stringify([camera.toView(1, 1), camera.cell, camera.width, camera.height]);
    if (view === this.labelled) return;
    this.labelled = view;
    this.down.style.width = `${margin}px`;
    const [first, last] = camera.corners();
    const needed = 0.6 * room.em * Math.max(2, String(Math.max(last.x, last.y)).length + 0.5);
    const every = [1, 2, 5, 10, 20, 50, 100, 200].find((cells) => cells * camera.cell >= needed) ?? 500;
    const labels = (axis: 'x' | 'y', side: string, length: number): HTMLElement[] =>
      Array.from({ length: last[axis] - first[axis] + 1 }, (_, nth) => first[axis] + nth)
        .map((number) => [number - 1 + this.origin, camera.toView(number, number)[axis]])
        .filter(([number, at]) => number % every === 0 && at > 0 && at < length - (every > 1 ? room.em : 0))
        .map(([number, at]) => el('span', { style: `${side}: ${at}px` }, String(number)));
    this.across.replaceChildren(...labels('x', 'left', camera.width));
    this.down.replaceChildren(...labels('y', 'top', camera.height));
  }
}
