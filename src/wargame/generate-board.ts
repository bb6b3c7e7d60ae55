import { whole } from '../input/checks.js';
import { Simulation } from '../kernel/index.js';
import { MAX_SIDE, MIN_SIDE } from './board.js';

/** The chance of each kind of ground, close to its share of the classic board. The border has no water. */
const WATER = 0.2;
const HILLS = 0.1;
const SWAMP = 0.08;

/** The text of a random board. Replay commands name a board by its seed, so what a seed gives must never change. */
export function generateBoard(seed: number, width = 8, height = 8): string {
  whole('The width', width, MIN_SIDE, MAX_SIDE);
  whole('The height', height, MIN_SIDE, MAX_SIDE);
  const random = new Simulation({ seed }).random('board');
  const letter = (x: number, y: number): string => {
    if (x + y === 2 || x + y === width + height) return x === 1 ? 'A' : 'B';
    const draw = random.next();
    if (draw < HILLS + SWAMP) return draw < HILLS ? 'H' : 'S';
    return draw < HILLS + SWAMP + WATER && x > 1 && y > 1 && x < width && y < height ? 'W' : '.';
  };
  const row = (y: number): string => Array.from({ length: width }, (_, x) => letter(x + 1, y)).join('');
  return Array.from({ length: height }, (_, y) => row(y + 1)).join('\n');
}
