import { InputError } from '../input/input-error.js';
import { MILLISECONDS_IN, type TimeUnit } from './time-unit.js';
import { instantOf, midnightBefore } from './timestamp.js';

/** Reads a start date. `zero` is its midnight, in milliseconds from 1970, and `time` is what the clock reads at first. */
export function startOn(name: string, date: unknown, unit: TimeUnit | undefined): { zero: number; time: number } {
  const [instant, length] = [instantOf(name, date), unit && MILLISECONDS_IN[unit]];
  if (!length) throw new InputError(`${name} needs a unit that has a fixed length, such as unit: 'minutes'`);
  const zero = midnightBefore(instant);
  return { zero, time: (instant - zero) / length };
}
