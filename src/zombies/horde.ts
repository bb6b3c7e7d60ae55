import type { Draws } from '../random/draws.js';
import { type Grid, PLANT } from './grid.js';

/** V8 folds a module's own constants into the code, but loads imported ones each time. */
const FIRST_PRIZE = PLANT;
const LOW_28 = 2 ** 28 - 1;
const ROLLS_A_DRAW = 4;
const FACES = 8;
/** With more, a roll would overflow. */
export const MOST_FACES = 7;

/**
 * The zombies, oldest first, and the two loops in which a study spends most of its time. Those loops make no
 * call, and take no branch on a matter of chance, which a processor cannot predict.
 */
export class Horde {
  count = 0;
  /** For the plants to keep up: see `Plants.reach`. */
  readonly reach: Int32Array;
  /** The union of `reach` over the cells where the zombies have ended this turn. */
  threats = 0;
  /** The plant or goal at which `walk` stopped. */
  aim = 0;
  /**
   * `reach`, then a die's faces, then each zombie as index × 8 + code. They share one array because V8
   * checks each array that a loop touches on every round of the loop.
   */
  private readonly data: Int32Array;
  private readonly first: number;
  private readonly cells: Uint8Array;
  private dice = 0;
  private rollsLeft = 0;

  constructor(
    { cells, stride }: Grid,
    private readonly random: Draws,
  ) {
    this.cells = cells;
    this.first = cells.length + FACES;
    this.data = new Int32Array(this.first + cells.length);
    this.reach = this.data.subarray(0, cells.length);
    // Z rolls the first 5 faces and Y the first 7: north, south, east, and the rest west.
    this.data.set([-stride, stride, 1, -1, -1, -1, -1], cells.length);
  }

  indexOf(nth: number): number {
    return this.data[this.first + nth] >> 3;
  }

  add(code: number, index: number): void {
    this.cells[index] = code;
    this.data[this.first + this.count++] = (index << 3) | code;
  }

  remove(nth: number): void {
    const { first } = this;
    this.cells[this.indexOf(nth)] = 0;
    this.data.copyWithin(first + nth, first + nth + 1, first + this.count--);
  }

  /** Puts a zombie on an empty cell, or leaves it on its own. */
  put(nth: number, to: number): void {
    const from = this.indexOf(nth);
    const code = this.cells[from];
    this.cells[from] = 0;
    this.cells[to] = code;
    this.data[this.first + nth] = (to << 3) | code;
    this.threats |= this.data[to];
  }

  /** No roll is carried over from the last turn, so that the stream's state is all that a save needs. */
  beginTurn(): void {
    this.threats = 0;
    this.rollsLeft = 0;
  }

  /** A whole number below `faces`, from the same dice as `walk` rolls. */
  roll(faces: number): number {
    if (this.rollsLeft === 0) {
      this.dice = this.random.int32();
      this.rollsLeft = ROLLS_A_DRAW;
    }
    this.rollsLeft--;
    this.dice = Math.imul(this.dice & LOW_28, faces);
    return this.dice >> 28;
  }

  /** The number of the zombie in a cell. */
  numberAt(index: number): number {
    return this.data.subarray(this.first, this.first + this.count).indexOf((index << 3) | this.cells[index]);
  }

  /**
   * Moves the Zs and Ys from `nth` to before `end`. Stops at the first that meets a plant or a goal, and
   * gives its number; otherwise gives `end`.
   */
  walk(nth: number, end: number): number {
    const { data, cells, first } = this;
    const faces = (first - FACES) | 0;
    const last = (first + end) | 0;
    let { threats, dice, rollsLeft } = this;
    let slot = (first + nth) | 0;
    for (; slot < last; slot = (slot + 1) | 0) {
      if (rollsLeft === 0) {
        dice = this.random.int32();
        rollsLeft = ROLLS_A_DRAW;
      }
      rollsLeft = (rollsLeft - 1) | 0;
      const zombie = data[slot];
      const from = zombie >> 3;
      const code = zombie & 7;
      // Multiplying 28 random bits by the number of faces puts a roll in the top bits, and leaves the low ones
      // for the next roll. Z is code 3 and Y is 4, so a die has 2 × code − 1 faces.
      dice = Math.imul(dice & LOW_28, 2 * code - 1);
      const step = data[(faces + (dice >> 28)) | 0];
      const to = (from + step) | 0;
      const found = cells[to];
      if (found >= FIRST_PRIZE) {
        this.aim = to;
        break;
      }
      const free = (found - 1) >> 31; // All ones if the cell is empty, else 0.
      const moved = (zombie + ((step & free) << 3)) | 0;
      cells[from] = code & ~free;
      cells[to] = found | (code & free);
      data[slot] = moved;
      threats |= data[moved >> 3];
    }
    this.threats = threats;
    this.dice = dice;
    this.rollsLeft = rollsLeft;
    return slot - first;
  }

  /** Removes every zombie whose cell has a bit of `shooting` in its reach, and gives their number. */
  cull(shooting: number): number {
    const { data, cells, first } = this;
    const last = (first + this.count) | 0;
    let kept = first;
    for (let slot = first; slot < last; slot = (slot + 1) | 0) {
      const zombie = data[slot];
      const spared = +((data[zombie >> 3] & shooting) === 0);
      cells[zombie >> 3] = zombie & 7 & (0 - spared);
      data[kept] = zombie;
      kept = (kept + spared) | 0;
    }
    this.count = kept - first;
    return last - kept;
  }
}
