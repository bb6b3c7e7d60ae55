import { chance, refuse, whole } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { messageOf, show } from '../input/show.js';
import { userLocation } from '../input/user-location.js';
import type { Draws } from '../random/draws.js';
import { distances } from './distance-field.js';
import type { Grid } from './grid.js';
import { type Horde, MOST_FACES } from './horde.js';
import type { Heading, Kinds, Lawn, PlantKind, ZombieKind } from './kinds.js';
import { below } from './spawning.js';

const HEADINGS = new Map([
  ['north', [-1, 0]],
  ['south', [1, 0]],
  ['east', [0, 1]],
  ['west', [0, -1]],
]);

/** Stands between a game and the functions of a user's kinds. */
export class OwnKinds {
  private readonly lawn: Lawn;
  private turn = 0;
  /** The distance map, if it has been worked out since the map last changed. */
  private costs: Float64Array | null = null;

  constructor(
    private readonly kinds: Kinds,
    private readonly grid: Grid,
    horde: Horde,
    random: Draws,
  ) {
    const turn = (): number => this.turn;
    this.lawn = Object.freeze({
      get turn(): number {
        return turn();
      },
      rows: grid.rows,
      columns: grid.columns,
      at: (row: number, column: number): string | null => {
        const index = this.indexOf(row, column);
        return index < 0 ? null : grid.symbolAt(index);
      },
      distance: (row: number, column: number): number => {
        this.costs ??= distances(grid);
        return this.costs[this.indexOf(row, column)] ?? -1;
      },
      pick<Item>(list: readonly Item[]): Item {
        if (!Array.isArray(list) || list.length === 0) refuse('lawn.pick: the list', 'a list that is not empty', list);
        return list[list.length <= MOST_FACES ? horde.roll(list.length) : below(random, list.length)];
      },
      chance: (given: number): boolean => random.next() < chance('lawn.chance: the chance', given),
    });
  }

  /** Whether the thing in a cell is of one of these kinds. */
  has(index: number): boolean {
    return Object.hasOwn(this.kinds, this.grid.symbolAt(index));
  }

  /** The cell that a zombie tries to go to. That is its own if it stays, or would leave the map. */
  step(from: number, turn: number): number {
    const { row, column } = this.grid.cellAt(from);
    let to: number | null = null;
    const beside = (heading: Heading, cells = 1): [number, number] => {
      const [down, across] =
        HEADINGS.get(heading) ?? refuse('The heading', '"north", "south", "east" or "west"', heading);
      whole('The number of cells', cells, 1);
      return [row + cells * down, column + cells * across];
    };
    const step = (heading: Heading, cells?: number): void => {
      if (to !== null) throw new InputError('a zombie steps only once a turn; to go further, write step(heading, 2)');
      to = this.indexOf(...beside(heading, cells));
    };
    this.call(from, turn, (kind) => {
      const given: unknown = (kind as ZombieKind).move(Object.freeze({ row, column, beside, step }), this.lawn);
      if (typeof given === 'string' && to === null)
        throw new InputError(`move() gave ${show(given)} and did not step; write zombie.step(${show(given)})`);
    });
    return to === null || to < 0 ? from : to;
  }

  /** Lets a plant shoot. `terminate` removes the zombie in a cell, and tells whether there was one. */
  shoot(from: number, turn: number, terminate: (index: number) => boolean): void {
    let isShooting = true;
    const hit = (row: number, column: number): boolean => {
      if (!isShooting) throw new InputError('a plant can hit only while its own shoot() runs');
      const index = this.indexOf(row, column);
      this.costs = null;
      return index >= 0 && terminate(index);
    };
    this.call(from, turn, (kind) =>
      (kind as PlantKind).shoot(Object.freeze({ ...this.grid.cellAt(from), hit }), this.lawn),
    );
    isShooting = false;
  }

  private call(index: number, turn: number, use: (kind: Kinds[string]) => void): void {
    const letter = this.grid.symbolAt(index);
    this.turn = turn;
    this.costs = null;
    try {
      use(this.kinds[letter]);
    } catch (thrown) {
      const { row, column } = this.grid.cellAt(index);
      const location = userLocation(thrown);
      throw new InputError(
        `on turn ${turn}, the ${letter} at ${row},${column} failed: ${messageOf(thrown)}${location ? ` (${location})` : ''}`,
      );
    }
  }

  /** It is −1 for a cell that is off the map. */
  private indexOf(row: number, column: number): number {
    const { grid } = this;
    if (!Number.isInteger(row) || !Number.isInteger(column))
      refuse('A cell', 'a row and a column, as two whole numbers', [row, column]);
    return row >= 1 && row <= grid.rows && column >= 1 && column <= grid.columns ? grid.index(row, column) : -1;
  }
}
