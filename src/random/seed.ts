import { whole } from '../input/checks.js';

/** Checks a seed, or draws one when there is none. This is the library's only unseeded randomness. */
export function seedOrDraw(seed: unknown): number {
  return seed === undefined ? Math.floor(Math.random() * 2 ** 32) : whole('seed', seed);
}
