import { finite, refuse } from '../input/checks.js';
import { Ratio } from './ratio.js';

/** A measure that reports show as a percentage, as `share` returns it. */
export class Share {
  /** @internal */
  constructor(/** @internal */ readonly figure: Ratio | number | null) {}

  /** Its value in this one run, such as 0.8 for 80%. Null if it has none. */
  get value(): number | null {
    return this.figure instanceof Ratio ? this.figure.value : this.figure;
  }

  /** In arithmetic it stands for its value. */
  valueOf(): number {
    return this.value ?? Number.NaN;
  }
}

/** A `ratio` that is shown as a percentage, such as `share(answeredInTime, callers)`. It is pooled over the runs. */
export function share(part: number, whole: number): Share;
/** A number that is shown as a percentage, such as `share(utilisation)`. Null is no observation. */
export function share(value: number | Ratio | null): Share;
export function share(part: number | Ratio | null, ...rest: number[]): Share {
  if (rest.length > 0)
    return new Share(new Ratio(finite('share: the part', part), finite('share: the whole', rest[0])));
  const isFigure = part === null || typeof part === 'number' || part instanceof Ratio;
  return new Share(isFigure ? part : refuse('share: the value', 'a number, a ratio or null', part));
}
