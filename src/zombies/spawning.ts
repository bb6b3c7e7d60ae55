import type { Draws } from '../random/draws.js';
import { EMPTY, type Grid } from './grid.js';

/**
 * Settles a turn's independent spawns with one draw, from a table of all their combinations.
 * An outcome has a bit for each chance, lowest first.
 */
export class SpawnTable {
  /** Running totals of the outcomes' chances, times 2^32. */
  private readonly totals: Float64Array;

  constructor(chances: readonly number[]) {
    this.totals = new Float64Array(1 << chances.length);
    let total = 0;
    for (let outcome = 0; outcome < this.totals.length; outcome++) {
      total += chances.reduce((joint, chance, bit) => joint * ((outcome >> bit) & 1 ? chance : 1 - chance), 1);
      this.totals[outcome] = total * 2 ** 32;
    }
  }

  draw(random: Draws): number {
    const bits = random.int32() >>> 0;
    let outcome = 0;
    while (bits >= this.totals[outcome]) outcome++;
    return outcome;
  }
}

/** A whole number below `count`. */
export function below(random: Draws, count: number): number {
  return Math.floor(((random.int32() >>> 0) / 2 ** 32) * count) | 0;
}

const GUESSES = 4;

/** A free cell from column `first` to `last`, drawn evenly; −1 if there is none. */
export function freeCell({ cells, rows, stride }: Grid, first: number, last: number, random: Draws): number {
  // A guess that hits a free cell is as even as counting them, and costs the same on a map of any size.
  const width = last - first + 1;
  for (let guess = 0; guess < GUESSES; guess++) {
    const drawn = below(random, rows * width);
    const row = (drawn / width) | 0;
    const index = (row + 1) * stride + first + drawn - row * width;
    if (cells[index] === EMPTY) return index;
  }
  let free = 0;
  for (let start = stride + first; start < (rows + 1) * stride; start += stride) {
    for (let index = start; index < start + width; index++) free += +(cells[index] === EMPTY);
  }
  if (free === 0) return -1;
  let skip = below(random, free);
  for (let start = stride + first; ; start += stride) {
    for (let index = start; index < start + width; index++) if (cells[index] === EMPTY && skip-- === 0) return index;
  }
}
