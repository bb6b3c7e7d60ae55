import type { Cell, Direction, Field, Piece, PieceKind } from '../strategy.js';
import { steps } from './tactics.js';

/** The mean time to cross grass. What a cell takes beyond this is called its delay. */
export const PACE: Readonly<Record<PieceKind, number>> = { tank: 2, soldier: 3 };
/** Team A's group waits for its slowest member: so long on grass, and so many times longer on slow ground. */
const GROUP_PACE = 3.8;
const GROUP_SLOWDOWN = 1.8;
/** The variance that a journey gains with each unit of its time, and with each unit of its delay. */
const TIME_VARIANCE = 0.25;
const DELAY_VARIANCE = 5.5;
/** So many standard deviations lie between "surely late" and "surely in time". */
const SPAN = 5.4;

export interface Step extends Cell {
  readonly direction: Direction;
}

/** A cell on the way that an enemy is expected to take. */
export interface Stop extends Cell {
  readonly slow: boolean;
  /** The expected time to leave this cell. */
  readonly crossing: number;
  /** The expected time from here to our base, and the delay on the way. */
  readonly time: number;
  readonly delay: number;
}

export function varianceOf(time: number, delay: number): number {
  return TIME_VARIANCE * time + DELAY_VARIANCE * delay;
}

/** The chance of being in time, given the expected lead. The polynomial is close to the normal distribution. */
export function inTime(lead: number, variance: number): number {
  const u = Math.min(1, Math.max(0, 0.5 + lead / (SPAN * Math.sqrt(variance))));
  return u * u * u * (10 + u * (6 * u - 15));
}

/** What it costs to leave each cell, row by row. A rim of impassable cells saves checking for the board's edge. */
export function tollsOf(field: Field, toll: (cell: Cell) => number): number[] {
  const stride = field.width + 2;
  const tolls = new Array<number>(stride * (field.height + 2)).fill(Infinity);
  for (let y = 1; y <= field.height; y++) {
    for (let x = 1; x <= field.width; x++) tolls[y * stride + x] = toll({ x, y });
  }
  return tolls;
}

/** The least cost from every cell to one goal. Unlike `field.route`, it answers with a single look-up. */
export class CostMap {
  private readonly costs: number[];
  private readonly stride: number;

  constructor(field: Field, tolls: readonly number[], goal: Cell) {
    const stride = field.width + 2;
    const costs = new Array<number>(tolls.length).fill(Infinity);
    const offsets = [-stride, stride, 1, -1];
    const queue = [goal.y * stride + goal.x];
    if (tolls[queue[0]] < Infinity) costs[queue[0]] = 0;
    // The queue grows while it is read: a cell joins it again whenever a cheaper way from it is found.
    for (const reached of queue) {
      for (const offset of offsets) {
        const from = reached + offset;
        const cost = costs[reached] + tolls[from];
        if (cost < costs[from]) {
          costs[from] = cost;
          queue.push(from);
        }
      }
    }
    this.costs = costs;
    this.stride = stride;
  }

  /** Infinity if there is no way. */
  from({ x, y }: Cell): number {
    return this.costs[y * this.stride + x];
  }

  /** The first step of the cheapest way, which is always a legal move; null at the goal, or if there is no way. */
  step({ x, y }: Cell): Step | null {
    const { costs, stride } = this;
    const here = y * stride + x;
    const least = Math.min(costs[here - stride], costs[here + stride], costs[here + 1], costs[here - 1]);
    if (least >= costs[here]) return null;
    if (costs[here - stride] === least) return { x, y: y - 1, direction: 'north' };
    if (costs[here - 1] === least) return { x: x - 1, y, direction: 'west' };
    return costs[here + stride] === least ? { x, y: y + 1, direction: 'south' } : { x: x + 1, y, direction: 'east' };
  }
}

/** Expected travel times for one kind of piece, each worked out when it is first wanted. */
export class Atlas {
  private readonly tolls: readonly number[];
  private readonly maps: (CostMap | undefined)[];

  constructor(
    private readonly field: Field,
    kind: PieceKind,
  ) {
    this.tolls = tollsOf(field, (cell) => field.crossingTime(kind, cell));
    this.maps = new Array(this.tolls.length);
  }

  to(goal: Cell): CostMap {
    const key = goal.y * this.field.width + goal.x;
    this.maps[key] ??= new CostMap(this.field, this.tolls, goal);
    return this.maps[key];
  }

  /** An enemy's expected way, counted back from our base, which is left out. Empty if it is cut off. */
  wayOf(enemy: Piece, grouped: boolean): Stop[] {
    const { field } = this;
    const cells: Cell[] = [];
    for (let cell: Cell | null = { x: enemy.x, y: enemy.y }; steps(cell, field.ownBase) > 0; ) {
      cells.push(cell);
      cell = this.after(cell);
      if (cell === null) return [];
    }
    let time = 0;
    let delay = 0;
    return cells.reverse().map(({ x, y }) => {
      const alone = field.crossingTime(enemy.kind, { x, y });
      const slow = alone > PACE[enemy.kind];
      const together = slow ? alone * GROUP_SLOWDOWN : GROUP_PACE;
      const crossing = grouped ? together : alone;
      time += crossing;
      if (slow) delay += alone - PACE[enemy.kind];
      return { x, y, slow, crossing, time, delay };
    });
  }

  /** An enemy on the border is expected to keep to it, as Team A does, and any other to take its fastest route. */
  private after({ x, y }: Cell): Cell | null {
    const { ownBase: home, enemyBase: start } = this.field;
    if (y === home.y || (y === start.y && x !== home.x)) return { x: x + Math.sign(home.x - x), y };
    if (x === home.x || x === start.x) return { x, y: y + Math.sign(home.y - y) };
    return this.to(home).step({ x, y });
  }
}
