import { type Looks, newLetters } from './kinds.js';

/** What a cell can hold. The order matters: zombies are a range, and what a zombie can take comes last. */
export const EMPTY = 0;
export const BLOCK = 1;
export const CAPTURED = 2;
export const Z = 3;
export const Y = 4;
export const R = 5;
export const PLANT = 6;
export const GOAL = 7;

/** The symbol of each code above. */
export const SYMBOLS = '.#OZYRPG';

export function isZombie(code: number): boolean {
  return code >= Z && code <= R;
}

/**
 * The cells of a map in one flat array, inside a frame of blocks, so that a step never needs a bounds check.
 * An *index* points into that array. A *cell number* counts the real cells in reading order, from 0.
 */
export class Grid {
  readonly stride: number;
  readonly cells: Uint8Array;
  /** The offsets of a step west, north, south and east: the order in which runners break ties. */
  readonly steps: Int32Array;
  /** By index, the letters of the things of new kinds. Their code is that of a Z or of a plant. Null if there are no new kinds. */
  private readonly letters: Map<number, string> | null;

  constructor(
    readonly rows: number,
    readonly columns: number,
    readonly looks: Looks | undefined = undefined,
  ) {
    this.letters = looks && newLetters(looks).length > 0 ? new Map() : null;
    this.stride = columns + 2;
    this.cells = new Uint8Array(this.stride * (rows + 2)).fill(BLOCK);
    this.steps = Int32Array.of(-1, -this.stride, this.stride, 1);
    for (let row = 1; row <= rows; row++) this.cells.fill(EMPTY, this.index(row, 1), this.index(row, columns) + 1);
  }

  /** Makes a grid from rows of equal length, written in `SYMBOLS` and the letters of `looks`. */
  static from(lines: readonly string[], looks?: Looks): Grid {
    const grid = new Grid(lines.length, lines[0].length, looks);
    lines.forEach((line, row) => {
      for (let column = 0; column < line.length; column++) {
        grid.set(grid.index(row + 1, column + 1), line[column]);
      }
    });
    return grid;
  }

  /** The code of a symbol, or −1 if there is no such symbol. */
  codeOf(symbol: string): number {
    const code = symbol.length === 1 ? SYMBOLS.indexOf(symbol) : -1;
    if (code >= 0 || !this.looks || !Object.hasOwn(this.looks, symbol)) return code;
    return this.looks[symbol].role === 'plant' ? PLANT : Z;
  }

  symbolAt(index: number): string {
    const code = this.cells[index];
    return ((code === Z || code === PLANT) && this.letters?.get(index)) || SYMBOLS[code];
  }

  set(index: number, symbol: string): void {
    this.cells[index] = this.codeOf(symbol);
    this.label(index, symbol);
  }

  /** Records the symbol of what has come into a cell. */
  label(index: number, symbol: string): void {
    this.letters?.set(index, symbol);
  }

  index(row: number, column: number): number {
    return row * this.stride + column;
  }

  cellAt(index: number): { row: number; column: number } {
    return { row: Math.floor(index / this.stride), column: index % this.stride };
  }

  numberOf(index: number): number {
    return (Math.floor(index / this.stride) - 1) * this.columns + (index % this.stride) - 1;
  }

  indexOf(number: number): number {
    return this.index(Math.floor(number / this.columns) + 1, (number % this.columns) + 1);
  }

  /** The indexes, in reading order, of the cells whose code passes a test. The test must fail for blocks. */
  find(test: (code: number) => boolean): number[] {
    const found: number[] = [];
    for (let index = 0; index < this.cells.length; index++) if (test(this.cells[index])) found.push(index);
    return found;
  }

  /** Cuts an array that is laid out like `cells` into the map's rows. */
  rowsOf(values: Float64Array): number[][] {
    return Array.from({ length: this.rows }, (_, row) => {
      const start = this.index(row + 1, 1);
      return Array.from(values.subarray(start, start + this.columns));
    });
  }

  lines(): string[] {
    const lines: string[] = [];
    for (let row = 1; row <= this.rows; row++) {
      let line = '';
      for (let column = 1; column <= this.columns; column++) line += this.symbolAt(this.index(row, column));
      lines.push(line);
    }
    return lines;
  }

  copy(looks = this.looks): Grid {
    const copy = new Grid(this.rows, this.columns, looks);
    copy.cells.set(this.cells);
    for (const [index, letter] of this.letters ?? []) copy.label(index, letter);
    return copy;
  }
}
