import { finite } from '../input/checks.js';

/** One run's part of a ratio, as `ratio` returns it. */
export class Ratio {
  /** @internal */
  constructor(
    readonly top: number,
    readonly bottom: number,
  ) {}

  /** The ratio in this one run. Null if the bottom is 0. */
  get value(): number | null {
    return this.bottom === 0 ? null : this.top / this.bottom;
  }

  /** In arithmetic it stands for its value. */
  valueOf(): number {
    return this.top / this.bottom;
  }
}

/**
 * A measure that is one total over another, such as `ratio(answeredInTime, callers)`. An experiment divides the sum of the
 * tops of all its runs by the sum of their bottoms, so that a busy run counts for more than a quiet one.
 * Throws unless both are finite numbers.
 */
export function ratio(top: number, bottom: number): Ratio {
  return new Ratio(finite('ratio: the top', top), finite('ratio: the bottom', bottom));
}
