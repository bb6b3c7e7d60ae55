import seedrandom from 'seedrandom';
import { refuse } from '../input/checks.js';
import { Draws } from './draws.js';

/** A stream's position, as plain JSON. */
export type RandomState = readonly [number, number, number, number];

/** A named sequence of random numbers. It depends on the seed and the name, and on nothing else. */
export class RandomStream extends Draws {
  #generator: { int32(): number; state(): { a: number; b: number; c: number; d: number } };

  /** @internal */
  constructor(seed: number, name: string) {
    super();
    // This is seedrandom's fastest generator whose streams stay unrelated for similar seeds. It differs from the
    // published Tyche-i in one rotation, and must stay as it is: saves and replay commands depend on it.
    // It pads a seed with zeros, so a closing mark keeps "a" apart from "a\0".
    this.#generator = seedrandom.tychei(`${seed}:${name};`, { state: true });
  }

  override int32(): number {
    return this.#generator.int32();
  }

  save(): RandomState {
    const { a, b, c, d } = this.#generator.state();
    return [a, b, c, d];
  }

  /** Goes back (or on) to a saved position. Distributions made from this stream follow it. */
  restore(state: RandomState): void {
    if (!isRandomState(state)) refuse('A random state', 'the four integers that save() gave', state);
    const [a, b, c, d] = state;
    this.#generator = seedrandom.tychei('', { state: { a, b, c, d } });
  }
}

/** All zeros is no state: the generator would never leave it. */
export function isRandomState(state: unknown): state is RandomState {
  return (
    Array.isArray(state) &&
    state.length === 4 &&
    state.every((word) => typeof word === 'number' && word === (word | 0)) &&
    state.some((word) => word !== 0)
  );
}
