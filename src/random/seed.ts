import { whole } from '../input/checks.js';

/** Checks a seed, or draws one when there is none. This is the library's only unseeded randomness. */
export function seedOrDraw(seed: unknown): number {
  return seed === undefined ? crypto.getRandomValues(new Uint32Array(1))[0] : whole('seed', seed);
}
