import type { Point } from './painter.js';

function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

/** Where a board lies along one side of its room, in CSS pixels. */
class Side {
  /** Where the board begins; below 0 when it is scrolled. */
  origin = 0;
  /** Where the part in view begins, and how long it is. */
  inset = 0;
  length = 1;
  room = 1;

  /** The board always covers what it does when it is not zoomed, which zooming in about any point of it keeps true. */
  settle(size: number, whole: number): void {
    const fitted = Math.min(whole, size, this.room);
    const margin = Math.floor((this.room - fitted) / 2);
    this.origin = clamp(this.origin, margin + fitted - size, margin);
    this.inset = Math.max(0, Math.round(this.origin));
    this.length = Math.max(1, Math.min(this.room, Math.ceil(Math.round(this.origin) + size)) - this.inset);
  }

  /** Where the board begins, from the start of the view, on a whole device pixel. */
  get shift(): number {
    return Math.min(0, Math.round(this.origin * devicePixelRatio) / devicePixelRatio);
  }
}

/** Whole device pixels, so that tiles meet without seams. */
const snapped = (cell: number): number => (cell > 4 ? Math.floor(cell * devicePixelRatio) / devicePixelRatio : cell);

/** Which part of a board is in view. Cell x, y (from 1) has its centre at the board point x, y. */
export class Camera {
  /** A cell's side, in CSS pixels. */
  cell = 1;
  /** 1 is the size at which it opens. */
  zoom = 1;
  /** The zoom at which the whole board is in view. */
  private leastZoom = 1;
  private fitted = 1;
  private readonly across = new Side();
  private readonly down = new Side();

  constructor(
    readonly columns: number,
    readonly rows: number,
    private readonly largestCell = 200,
    /** A board that does not fit at this size opens at it all the same, and can be zoomed out. */
    private readonly smallestCell = 0.01,
  ) {}

  /** The size of the view. */
  get width(): number {
    return this.across.length;
  }

  get height(): number {
    return this.down.length;
  }

  /** Where the view is in its room. */
  get inset(): Point {
    return { x: this.across.inset, y: this.down.inset };
  }

  fit(width: number, height: number): void {
    this.across.room = width;
    this.down.room = height;
    const whole = Math.min(this.largestCell, width / this.columns, height / this.rows);
    this.fitted = Math.max(this.smallestCell, whole);
    this.leastZoom = Math.max(0.01, whole / this.fitted);
    this.zoom = Math.max(this.zoom, this.leastZoom);
    this.cell = snapped(this.fitted * this.zoom);
    this.pan(0, 0);
  }

  pan(dx: number, dy: number): void {
    this.across.origin += dx;
    this.down.origin += dy;
    this.across.settle(this.cell * this.columns, snapped(this.fitted) * this.columns);
    this.down.settle(this.cell * this.rows, snapped(this.fitted) * this.rows);
  }

  /** Zooms, keeping the board still under a point of the view. */
  magnify(factor: number, { x, y }: Point = { x: this.width / 2, y: this.height / 2 }): void {
    const { across, down, cell } = this;
    this.zoom = clamp(this.zoom * factor, this.leastZoom, Math.max(1, this.largestCell / this.fitted));
    this.cell = snapped(this.fitted * this.zoom);
    const growth = 1 - this.cell / cell;
    this.pan((x + across.inset - across.origin) * growth, (y + down.inset - down.origin) * growth);
  }

  bringIntoView({ x, y }: Point): void {
    const { across, down, cell } = this;
    across.origin = clamp(across.origin, (1 - x) * cell, across.room - x * cell);
    down.origin = clamp(down.origin, (1 - y) * cell, down.room - y * cell);
    this.pan(0, 0);
  }

  toView(x: number, y: number): Point {
    return { x: (x - 0.5) * this.cell + this.across.shift, y: (y - 0.5) * this.cell + this.down.shift };
  }

  cellAt({ x, y }: Point): Point {
    const { across, down, cell } = this;
    return this.nearest({ x: Math.floor((x - across.shift) / cell) + 1, y: Math.floor((y - down.shift) / cell) + 1 });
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
