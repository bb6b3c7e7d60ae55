import { onlyKeys, refuse } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { distances } from './distance-field.js';
import { BLOCK, EMPTY, Grid } from './grid.js';
import { passage } from './passage.js';
import { checkSize } from './settings.js';

/** A block, a goal, a captured goal, a plant, or a zombie. */
export type Thing = '#' | 'G' | 'O' | 'P' | 'Z' | 'Y' | 'R';

export function blockAllowed(column: number, columns: number): boolean {
  return column > 2 && column < columns;
}

/**
 * A grid with at most one thing a cell. It starts empty. Rows and columns count from 1.
 * @example
 * ```ts
 * import { ZombieMap } from 'sandtable/zombies';
 *
 * const map = new ZombieMap({ rows: 1, columns: 4 });
 * map.place(1, 1, 'G');
 * map.place(1, 4, 'Z');
 * console.log(map.lines()[0]); // G..Z
 * ```
 */
export class ZombieMap {
  readonly rows: number;
  readonly columns: number;
  /** @internal */
  readonly grid: Grid;

  /** An empty map. Its size can be from 1×4 up to 1000×1000. */
  constructor(size: { rows: number; columns: number }) {
    onlyKeys('ZombieMap', size, ['rows', 'columns']);
    checkSize(size.rows, size.columns);
    this.rows = size.rows;
    this.columns = size.columns;
    this.grid = new Grid(size.rows, size.columns);
  }

  /** @internal */
  static copyOf(grid: Grid): ZombieMap {
    const map = new ZombieMap({ rows: grid.rows, columns: grid.columns });
    return Object.assign(map, { grid: grid.copy() });
  }

  /** What is in a cell: `.` if nothing, and null if the cell is off the map. */
  at(row: number, column: number): Thing | '.' | null {
    const within = (value: number, most: number): boolean => Number.isInteger(value) && value >= 1 && value <= most;
    if (!within(row, this.rows) || !within(column, this.columns)) return null;
    return this.grid.symbolAt(this.grid.index(row, column)) as Thing | '.';
  }

  /** Throws an InputError for a cell that is off the map or taken, and for a block in the first two columns or the last. */
  place(row: number, column: number, thing: Thing): void {
    const code = this.grid.codeOf(String(thing));
    if (code <= EMPTY) refuse('The thing to place', 'one of # G O P Z Y R', thing);
    const cell = `row ${row}, column ${column}`;
    const there = this.at(row, column);
    if (there === null) throw new InputError(`${cell} is off the ${this.rows}x${this.columns} map`);
    if (there !== '.') throw new InputError(`${cell} is taken by ${there}`);
    if (code === BLOCK && !blockAllowed(column, this.columns)) {
      throw new InputError(`${cell} cannot hold a block: the first two columns and the last stay open`);
    }
    this.grid.set(this.grid.index(row, column), thing);
  }

  /** Empties a cell, and gives what was in it. Throws an InputError for a cell that is off the map or empty. */
  remove(row: number, column: number): Thing {
    const there = this.at(row, column);
    if (there === null || there === '.')
      throw new InputError(
        `row ${row}, column ${column} is ${there ? 'empty' : `off the ${this.rows}x${this.columns} map`}`,
      );
    this.grid.cells[this.grid.index(row, column)] = EMPTY;
    return there;
  }

  /** Whether steps north, south, east and west lead from the last column to the first without meeting a block. */
  isPassable(): boolean {
    return passage(this.grid) !== null;
  }

  /** A shortest such way, from east to west; null if there is none. */
  path(): { row: number; column: number }[] | null {
    return passage(this.grid)?.map((index) => this.grid.cellAt(index)) ?? null;
  }

  /** The runners' distance map: 0 on goals and plants, the steps to the nearest over empty cells, or −1. */
  distances(): number[][] {
    return this.grid.rowsOf(distances(this.grid));
  }

  /** The rows as in a scenario file. */
  lines(): string[] {
    return this.grid.lines();
  }

  /** @internal What Node prints for it. */
  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return `ZombieMap ${this.rows}x${this.columns}\n${this.lines().join('\n')}`;
  }

  /** The rows as one text, with a blank for an empty cell. With a `frame`, even an empty map can be seen. */
  display(options: { frame?: boolean } = {}): string {
    onlyKeys('display', options, ['frame']);
    const rows = this.lines().map((line) => line.replaceAll('.', ' '));
    const edge = `+${'-'.repeat(this.columns)}+`;
    return (options.frame ? [edge, ...rows.map((row) => `|${row}|`), edge] : rows).join('\n');
  }
}
