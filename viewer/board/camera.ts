import type { Point } from './painter.js';

const LARGEST_CELL = 200;

function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

/** Which part of a board is in view. Cell x, y (from 1) has its centre at the board point x, y. */
export class Camera {
  /** A cell's side, and the size of the view, in CSS pixels. */
  cell = 1;
  width = 1;
  height = 1;
  private zoom = 1;
  private fitted = 1;
  /** How far the board is scrolled, in cells. */
  private left = 0;
  private top = 0;

  constructor(
    readonly columns: number,
    readonly rows: number,
  ) {}

  fit(width: number, height: number): void {
    this.fitted = Math.max(0.01, Math.min(LARGEST_CELL, width / this.columns, height / this.rows));
    const cell = this.fitted * this.zoom;
    // Whole device pixels, so that tiles meet without seams.
    this.cell = cell > 4 ? Math.floor(cell * devicePixelRatio) / devicePixelRatio : cell;
    this.width = Math.max(1, Math.min(width, Math.ceil(this.cell * this.columns)));
    this.height = Math.max(1, Math.min(height, Math.ceil(this.cell * this.rows)));
    this.pan(0, 0);
  }

  pan(dx: number, dy: number): void {
    this.left = clamp(this.left - dx / this.cell, 0, this.columns - this.width / this.cell);
    this.top = clamp(this.top - dy / this.cell, 0, this.rows - this.height / this.cell);
  }

  /** Zooms, keeping the board still under a point of the view. */
  magnify(factor: number, { x, y }: Point): void {
    const zoom = clamp(this.zoom * factor, 1, LARGEST_CELL / this.fitted);
    const shrink = 1 - this.zoom / zoom;
    this.left += (x / this.cell) * shrink;
    this.top += (y / this.cell) * shrink;
    this.zoom = zoom;
  }

  bringIntoView({ x, y }: Point): void {
    this.left = clamp(this.left, x - this.width / this.cell, x - 1);
    this.top = clamp(this.top, y - this.height / this.cell, y - 1);
  }

  toView(x: number, y: number): Point {
    const snapped = (cells: number): number => Math.round(cells * this.cell * devicePixelRatio) / devicePixelRatio;
    return { x: (x - 0.5) * this.cell - snapped(this.left), y: (y - 0.5) * this.cell - snapped(this.top) };
  }

  cellAt({ x, y }: Point): Point {
    return this.nearest({ x: Math.floor(x / this.cell + this.left) + 1, y: Math.floor(y / this.cell + this.top) + 1 });
  }

  nearest({ x, y }: Point): Point {
    return { x: clamp(x, 1, this.columns), y: clamp(y, 1, this.rows) };
  }

  /** The top-left and bottom-right cells in view. */
  corners(): [Point, Point] {
    return [this.cellAt({ x: 0, y: 0 }), this.cellAt({ x: this.width - 0.5, y: this.height - 0.5 })];
  }

  eachVisible(visit: (x: number, y: number, centre: Point) => void): void {
    const [first, last] = this.corners();
    for (let y = first.y; y <= last.y; y++) for (let x = first.x; x <= last.x; x++) visit(x, y, this.toView(x, y));
  }
}
