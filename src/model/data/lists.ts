import { refuse } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { hasValuesOf } from '../../stats/same-values.js';
import { present, type Values } from './selection.js';

/** What to do with a missing value. */
export interface MissingOptions {
  /** `skip` leaves out the rows whose cell is empty, or says N/A, #DIV/0! or the like. By default they are an error. */
  readonly missing?: 'skip' | undefined;
}

/** A list that a run was given, and the values that it had then. */
interface Lent {
  readonly origin: number;
  readonly unit: number;
  readonly original: Float64Array;
  readonly list: number[];
  readonly to: Lists;
}

const lent = new WeakMap<Float64Array, Lent>();

function scaled(values: Float64Array, origin: number, unit: number): Float64Array {
  const own = new Float64Array(values.length);
  for (let nth = 0; nth < values.length; nth++) own[nth] = (values[nth] - origin) / unit;
  return own;
}

/** Gives one run its lists of numbers. It may change them, and those that it has not changed go on to the next run. */
export class Lists {
  /** The values that are not missing, each counted from `origin` in steps of `unit`. */
  of(method: string, { values, gap }: Values, { missing }: MissingOptions, origin = 0, unit = 1): number[] {
    if (missing !== undefined && missing !== 'skip') refuse(`${method}: missing`, "'skip'", missing);
    if (gap !== null && missing === undefined) throw new InputError(gap.message);
    const before = lent.get(values);
    const isAlike = before?.origin === origin && before.unit === unit;
    const original = isAlike ? before.original : scaled(gap === null ? values : present(values), origin, unit);
    const isFree =
      isAlike && before.to !== this && Object.isExtensible(before.list) && hasValuesOf(before.list, original);
    const list = isFree ? before.list : new Array<number>(original.length);
    if (!isFree) for (let nth = 0; nth < original.length; nth++) list[nth] = original[nth];
    lent.set(values, { origin, unit, original, list, to: this });
    return list;
  }
}
