import TinyQueue from 'tinyqueue';
import type { Board } from './board.js';
import { DIRECTIONS, neighbour } from './geometry.js';
import type { Cell, Direction, PieceKind, Route } from './strategy.js';

/** For each cell, the first step of the cheapest way to one destination. */
export type Signposts = readonly (Direction | null)[];

/** Sums of the same crossing times in another order can differ in their last bits. */
const ROUNDING = 1e-9;

/** Dijkstra's algorithm, outwards from the destination. A step costs what it takes to leave its cell. */
export function signposts(board: Board, kind: PieceKind, to: Cell, penalty?: (cell: Cell) => number): Signposts {
  const costs = new Array<number>(board.cells.length).fill(Infinity);
  const reached = new Array<boolean>(board.cells.length).fill(false);
  const steps = new Array<Direction | null>(board.cells.length).fill(null);
  if (!board.admits(kind, to.x, to.y)) return steps;
  const costAt = ({ x, y }: Cell): number => (board.has(x, y) ? costs[board.index(x, y)] : Infinity);
  const queue = new TinyQueue([{ cell: to, cost: 0 }], (a, b) => a.cost - b.cost);
  costs[board.index(to.x, to.y)] = 0;
  reached[board.index(to.x, to.y)] = true;
  for (let nearest = queue.pop(); nearest !== undefined; nearest = queue.pop()) {
    for (const direction of DIRECTIONS) {
      const cell = neighbour(nearest.cell, direction);
      const index = board.index(cell.x, cell.y);
      // Every step out of a cell costs the same, so the first offer that a cell gets is its best.
      if (!board.has(cell.x, cell.y) || reached[index]) continue;
      reached[index] = true;
      const cost = nearest.cost + board.book.meanCrossing(kind, board.cells[index]) + (penalty?.({ ...cell }) ?? 0);
      if (cost === Infinity) continue;
      const best = nearest.cost + ROUNDING;
      steps[index] = DIRECTIONS.find((step) => costAt(neighbour(cell, step)) <= best) ?? null;
      costs[index] = cost;
      queue.push({ cell, cost });
    }
  }
  return steps;
}

/** A pure memo: the answers depend on the board alone, and games on one board ask the same questions. */
const remembered = new WeakMap<Board, Signposts[]>();

/** The signposts without penalties. `to` must be on the board. */
export function plainSignposts(board: Board, kind: PieceKind, to: Cell): Signposts {
  let known = remembered.get(board);
  if (known === undefined) {
    known = new Array<Signposts>(2 * board.cells.length);
    remembered.set(board, known);
  }
  const key = 2 * board.index(to.x, to.y) + (kind === 'tank' ? 1 : 0);
  known[key] ??= signposts(board, kind, { x: to.x, y: to.y });
  return known[key];
}

/** Follows the signposts. Null if they do not lead from `from` to `to`. */
export function follow(board: Board, kind: PieceKind, posts: Signposts, from: Cell, to: Cell): Route | null {
  const directions: Direction[] = [];
  const cells: Cell[] = [];
  let time = 0;
  for (let cell = from; cell.x !== to.x || cell.y !== to.y; ) {
    const direction = posts[board.index(cell.x, cell.y)];
    if (direction === null) return null;
    time += board.book.meanCrossing(kind, board.terrain(cell.x, cell.y));
    cell = neighbour(cell, direction);
    directions.push(direction);
    cells.push(cell);
  }
  return { directions, cells, time };
}
