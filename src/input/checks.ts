import { InputError } from './input-error.js';
import { grouped, show } from './show.js';

/** Refuses a value, saying what was expected in its place. */
export function refuse(name: string, expected: string, value: unknown): never {
  throw new InputError(`${name} must be ${expected}, not ${show(value)}`);
}

export function finite(name: string, value: unknown): number {
  return typeof value === 'number' && Number.isFinite(value) ? value : refuse(name, 'a finite number', value);
}

export function nonNegative(name: string, value: unknown): number {
  if (typeof value === 'number' && value >= 0 && value < Infinity) return value;
  return refuse(name, 'a finite number, 0 or more', value);
}

export function positive(name: string, value: unknown): number {
  if (typeof value === 'number' && value > 0 && value < Infinity) return value;
  return refuse(name, 'a finite number above 0', value);
}

export function chance(name: string, value: unknown): number {
  return typeof value === 'number' && value >= 0 && value <= 1 ? value : refuse(name, 'from 0 to 1', value);
}

export function whole(name: string, value: unknown, min = -Infinity, max = Infinity): number {
  if (typeof value === 'number' && Number.isSafeInteger(value) && value >= min && value <= max) return value;
  const from = min > -Infinity ? `, ${grouped(min)} or more` : '';
  return refuse(name, `a whole number${max < Infinity ? ` from ${grouped(min)} to ${grouped(max)}` : from}`, value);
}

/** A count for which Infinity means that there is no limit. */
export function wholeOrEndless(name: string, value: unknown, min: number): number {
  return value === Infinity ? value : whole(name, value, min);
}

/** A length of time, for which Infinity means never. */
export function duration(name: string, value: unknown): number {
  return typeof value === 'number' && value >= 0 ? value : refuse(name, 'a number, 0 or more', value);
}

/** Refuses anything but an object with known keys, so that a misspelt option is never ignored. */
export function onlyKeys(owner: string, options: unknown, known: readonly string[]): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw new InputError(`${owner} takes an object with named fields (${known.join(', ')}), not ${show(options)}`);
  }
  for (const key in options) {
    if (!known.includes(key)) throw new InputError(`${owner} has no ${show(key)}; it takes ${known.join(', ')}`);
  }
}
