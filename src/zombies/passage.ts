import { BLOCK, type Grid } from './grid.js';

/**
 * A shortest way from the last column to the first that meets no block, as indexes; null if the
 * map is impassable. It is a breadth-first search from all of the last column at once.
 */
export function passage(grid: Grid): number[] | null {
  const { cells, steps, stride } = grid;
  const cameFrom = new Int32Array(cells.length);
  const queue: number[] = [];
  for (let row = 1; row <= grid.rows; row++) {
    const index = grid.index(row, grid.columns);
    cameFrom[index] = -1;
    queue.push(index);
  }
  for (let head = 0; head < queue.length; head++) {
    const here = queue[head];
    if (here % stride === 1) {
      const path: number[] = [];
      for (let index = here; index > 0; index = cameFrom[index]) path.push(index);
      return path.reverse();
    }
    for (let direction = 0; direction < 4; direction++) {
      const next = here + steps[direction];
      if (cells[next] === BLOCK || cameFrom[next] !== 0) continue;
      cameFrom[next] = here;
      queue.push(next);
    }
  }
  return null;
}
