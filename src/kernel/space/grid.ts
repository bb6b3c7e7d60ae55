import { onlyKeys, refuse, whole } from '../../input/checks.js';
import { colourOf } from '../../input/colour.js';
import { InputError } from '../../input/input-error.js';
import { show } from '../../input/show.js';
import { MAX_GRID_SIDE } from '../../log/simulation-log.js';
import { runtimeOf } from '../runtime.js';
import type { Simulation } from '../simulation.js';
import { GridRecorder } from './grid-recorder.js';

/** What a cell of a grid can hold. */
export type CellValue = string | number | boolean | null;

/** A value's type, widened so that a grid that begins as `'tree'` can hold other texts too. */
export type CellType<Value> = Value extends string
  ? string
  : Value extends number
    ? number
    : Value extends boolean
      ? boolean
      : CellValue;

/** The options of a `Grid`. */
export interface GridOptions<Value extends CellValue> {
  name?: string;
  /** From 1 to 2,000. */
  width: number;
  height: number;
  /** What every cell holds at first, or a function that gives it for each. The cells are filled row by row. */
  initial: Value | ((x: number, y: number) => Value);
  /** Whether the edges meet, as on a torus. */
  wrap?: boolean;
  /** The viewer's colour for each value, as in CSS. Other texts get one, and other numbers get a scale. */
  colours?: Readonly<Record<string, string>>;
}

/** A cell of a grid, with the value that it had when it was listed. */
export interface GridCell<Value extends CellValue> {
  readonly x: number;
  readonly y: number;
  readonly value: Value;
}

/** Which cells count as neighbours. */
export interface Neighbourhood {
  /** Whether a diagonal step counts as one step. By default it counts as two, so a cell has four neighbours. */
  diagonal?: boolean;
  /** The most steps. The default is 1. */
  radius?: number;
}

function checked<Value>(value: Value): Value {
  if (typeof value === 'string' || typeof value === 'boolean' || value === null || Number.isFinite(value)) return value;
  return refuse("A cell's value", 'a text, a finite number, a boolean or null', value);
}

/**
 * Cells in rows and columns, each with one value. The viewer draws it. x counts from 0 at the left, and y from 0 at the top.
 * @example
 * ```ts
 * import { Grid, Simulation } from 'sandtable';
 *
 * const forest = new Grid(new Simulation(), { width: 10, height: 10, initial: 'tree', colours: { fire: 'red' } });
 * for (const { x, y } of forest.neighbours(5, 5)) forest.set(x, y, 'fire');
 * console.log(forest.count('fire')); // 4
 * ```
 */
export class Grid<Value extends CellValue = CellValue> {
  readonly name: string;
  readonly width: number;
  readonly height: number;
  private readonly wrap: boolean;
  private readonly cells: CellType<Value>[] = [];
  /** The counts that have been asked for. They are kept up from then on. */
  private readonly counts = new Map<CellValue, number>();
  /** The neighbourhood that was asked for last, as it is for every cell that is far enough from the edges. */
  private inner: (Required<Neighbourhood> & { offsets: readonly number[] }) | null = null;
  private checkedOptions: Neighbourhood | undefined = undefined;
  private readonly recorder: GridRecorder | null;

  constructor(sim: Simulation, options: GridOptions<Value>) {
    const runtime = runtimeOf(sim, 'Grid');
    onlyKeys('Grid', options, ['name', 'width', 'height', 'initial', 'wrap', 'colours']);
    const { initial, wrap = false, colours = {} } = options;
    this.name = String(options.name ?? 'grid');
    this.width = whole('Grid: width', options.width, 1, MAX_GRID_SIDE);
    this.height = whole('Grid: height', options.height, 1, MAX_GRID_SIDE);
    this.wrap = typeof wrap === 'boolean' ? wrap : refuse('Grid: wrap', 'true or false', wrap);
    if (initial === undefined) refuse('Grid: initial', 'a value, or a function of x and y', initial);
    if (typeof colours !== 'object' || colours === null || Array.isArray(colours))
      refuse('Grid: colours', 'an object with a colour for each value', colours);
    const palette = Object.entries(colours).map(([value, colour]): [string, string] => [
      value,
      colourOf(`Grid: the colour of ${show(value)}`, colour),
    ]);
    for (let y = 0; y < this.height; y++)
      for (let x = 0; x < this.width; x++)
        this.cells.push(
          checked(typeof initial === 'function' ? initial(x, y) : initial) as CellValue as CellType<Value>,
        );
    const { trace } = runtime;
    this.recorder = trace && new GridRecorder(trace, trace.distinct(this.name), this.width, this.cells, palette);
  }

  /** The value of a cell. Throws if there is no such cell. With `wrap`, every x and y has one. */
  at(x: number, y: number): CellType<Value> {
    return this.cells[this.indexOf('at', x, y)];
  }

  /** Changes a cell at once. To change all cells in step, first work out every new value, and then set them. */
  set(x: number, y: number, value: CellType<Value>): void {
    const { cells, counts } = this;
    const index = this.indexOf('set', x, y);
    const old = cells[index];
    if (old === checked(value)) return;
    this.recorder?.touch(index);
    cells[index] = value;
    if (counts.size === 0) return;
    const [from, to] = [counts.get(old), counts.get(value)];
    if (from !== undefined) counts.set(old, from - 1);
    if (to !== undefined) counts.set(value, to + 1);
  }

  /** The other cells near a cell, row by row. None is listed twice, even on a small grid that wraps. */
  neighbours(x: number, y: number, options?: Neighbourhood): GridCell<CellType<Value>>[] {
    const { width, cells } = this;
    const centre = this.indexOf('neighbours', x, y);
    const offsets = this.offsetsAround(x, y, options);
    const found = new Array<GridCell<CellType<Value>>>(offsets.length);
    for (let nth = 0; nth < offsets.length; nth++) {
      const index = centre + offsets[nth];
      const row = (index / width) | 0;
      found[nth] = { x: index - row * width, y: row, value: cells[index] };
    }
    return found;
  }

  /** How many of a cell's neighbours hold a value. It is several times faster than counting them in a list. */
  countNeighbours(x: number, y: number, value: CellType<Value>, options?: Neighbourhood): number {
    const { cells } = this;
    const centre = this.indexOf('countNeighbours', x, y);
    const offsets = this.offsetsAround(x, y, options);
    let count = 0;
    checked(value);
    for (let nth = 0; nth < offsets.length; nth++) count += +(cells[centre + offsets[nth]] === value);
    return count;
  }

  /** How many cells hold a value. */
  count(value: CellType<Value>): number {
    let count = this.counts.get(checked(value));
    if (count === undefined) {
      count = 0;
      for (const held of this.cells) if (held === value) count++;
      this.counts.set(value, count);
    }
    return count;
  }

  /** The cells that hold a value, or without one all the cells, row by row. */
  find(value?: CellType<Value>): GridCell<CellType<Value>>[] {
    const { cells, width } = this;
    const found: GridCell<CellType<Value>>[] = [];
    if (value !== undefined) checked(value);
    for (let index = 0; index < cells.length; index++)
      if (value === undefined || cells[index] === value)
        found.push({ x: index % width, y: (index / width) | 0, value: cells[index] });
    return found;
  }

  /** How far each neighbour of a cell is from it in `cells`. */
  private offsetsAround(x: number, y: number, options: Neighbourhood | undefined): readonly number[] {
    const { width, height } = this;
    const diagonal = options?.diagonal ?? false;
    const radius = options?.radius ?? 1;
    if (options !== this.checkedOptions) {
      if (typeof options !== 'object' && options !== undefined) onlyKeys('neighbours', options, ['diagonal', 'radius']);
      for (const key in options)
        if (key !== 'diagonal' && key !== 'radius') onlyKeys('neighbours', options, ['diagonal', 'radius']);
      this.checkedOptions = options;
    }
    if (!(x >= radius && y >= radius && x + radius < width && y + radius < height))
      return this.offsetsAt(wrapped(x % width, width), wrapped(y % height, height), diagonal, radius);
    if (this.inner?.diagonal !== diagonal || this.inner.radius !== radius)
      this.inner = { diagonal, radius, offsets: this.offsetsAt(x, y, diagonal, radius) };
    return this.inner.offsets;
  }

  private offsetsAt(x: number, y: number, diagonal: boolean, radius: number): number[] {
    const { width, height, wrap } = this;
    if (typeof diagonal !== 'boolean') refuse('neighbours: diagonal', 'true or false', diagonal);
    whole('neighbours: radius', radius, 0);
    const offsets: number[] = [];
    // With wrap, the steps each way are limited to those that reach a cell by the shorter way round.
    const lowest = Math.min(radius, wrap ? height >> 1 : height - 1 - y);
    for (let down = 0 - Math.min(radius, wrap ? (height - 1) >> 1 : y); down <= lowest; down++) {
      const reach = diagonal ? radius : radius - Math.abs(down);
      const last = Math.min(reach, wrap ? width >> 1 : width - 1 - x);
      for (let across = 0 - Math.min(reach, wrap ? (width - 1) >> 1 : x); across <= last; across++)
        if (across !== 0 || down !== 0)
          offsets.push((wrapped(y + down, height) - y) * width + wrapped(x + across, width) - x);
    }
    return offsets;
  }

  private indexOf(method: string, x: number, y: number): number {
    const { width, height } = this;
    if (x >>> 0 === x && y >>> 0 === y && x < width && y < height) return y * width + x;
    if (!Number.isInteger(x) || !Number.isInteger(y)) refuse(`${method}: x and y`, 'whole numbers', [x, y]);
    if (this.wrap) return wrapped(y % height, height) * width + wrapped(x % width, width);
    throw new InputError(
      `${method}: ${this.name} has no cell ${x}, ${y}; x is from 0 to ${width - 1}, and y from 0 to ${height - 1}`,
    );
  }
}

/** Brings a position that is less than one lap out back onto the grid. */
const wrapped = (position: number, side: number): number =>
  position < 0 ? position + side : position >= side ? position - side : position + 0;
