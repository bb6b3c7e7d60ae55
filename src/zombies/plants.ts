import { BLOCK, EMPTY, type Grid, PLANT } from './grid.js';

/** A plant's countdown after a turn, given a turn on which it shoots first. */
export function countdownAfter(turn: number, due: number, k: number): number {
  return due > turn ? due - turn : k - ((turn - due) % k);
}

/**
 * The plants' countdowns, kept without touching a plant each turn. A plant shoots on its `due` turn and every
 * k turns after, so the turn asks only the cells that zombies stand in whether a plant beside them is due.
 */
export class Plants {
  /** Whether a plant shoots on every turn that has its bit. If not, `shooter` must confirm it. */
  exact: boolean;
  /** A plant's bit is (due mod k) mod 32; other cells have none. */
  private readonly bits: Int32Array;
  private readonly due: Int32Array;
  private readonly around: Int32Array;
  /** The cells of the plants that shoot by a user's function. */
  readonly own = new Set<number>();

  constructor(
    private readonly grid: Grid,
    private readonly k: number,
    /** For each cell, the bits of all plants around it. 0 means out of reach. */
    readonly reach: Int32Array,
  ) {
    const { cells, stride } = grid;
    this.exact = k <= 32;
    this.bits = new Int32Array(cells.length);
    this.due = new Int32Array(cells.length);
    this.around = Int32Array.of(-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1);
  }

  add(index: number, turn: number, countdown: number): void {
    const { reach, around } = this;
    const bit = 1 << ((turn + countdown) % this.k);
    if (countdown > this.k) this.exact = false;
    this.grid.cells[index] = PLANT;
    this.due[index] = turn + countdown;
    this.bits[index] = bit;
    for (let side = 0; side < 8; side++) reach[index + around[side]] |= bit;
  }

  remove(index: number): void {
    const { bits, reach, around } = this;
    const { cells, stride } = this.grid;
    cells[index] = EMPTY;
    bits[index] = 0;
    if (this.own.size > 0) this.own.delete(index);
    for (let side = 0; side < 8; side++) {
      const cell = index + around[side];
      if (cells[cell] === BLOCK) continue; // The frame has no cells around it, and no zombie stands on a block.
      const above = bits[cell - stride - 1] | bits[cell - stride] | bits[cell - stride + 1];
      const below = bits[cell + stride - 1] | bits[cell + stride] | bits[cell + stride + 1];
      reach[cell] = above | bits[cell - 1] | bits[cell + 1] | below;
    }
  }

  /** The first classic plant around a cell that shoots on this turn, or −1. */
  shooter(index: number, turn: number): number {
    for (let side = 0; side < 8; side++) {
      const plant = index + this.around[side];
      if (this.bits[plant] !== 0 && this.isDue(plant, turn) && !this.own.has(plant)) return plant;
    }
    return -1;
  }

  isDue(index: number, turn: number): boolean {
    const since = turn - this.due[index];
    return since >= 0 && since % this.k === 0;
  }

  countdown(index: number, turn: number): number {
    return countdownAfter(turn, this.due[index], this.k);
  }
}
