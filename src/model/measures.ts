import { refuse } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { show } from '../input/show.js';
import type { Value } from './parameters.js';
import { isValue } from './parameters.js';

const MAX_MEASURES = 200;

/** What one run measured. Booleans are summed up as rates and numbers as means; null is no observation. */
export type Outcome = Readonly<Record<string, Value | null>>;

/** What `run` returned, as a flat outcome. An infinite value is no observation, and `onInfinite` hears of it. */
export function outcomeOf(returned: unknown, onInfinite: (name: string, value: number) => void): Outcome {
  if (returned instanceof Promise || Symbol.iterator in Object(returned)) {
    throw new InputError(
      'run() must return an object of named measures; it cannot be async, a generator, or return a list',
    );
  }
  if (typeof returned !== 'object' || returned === null)
    refuse('What run() returns', 'an object of measures, such as { meanWait }', returned);
  const entries = new Map<string, Value | null>();
  const add = (name: string, value: Value | null): void => {
    if (entries.has(name)) throw new InputError(`run() returned two measures named ${show(name)}`);
    entries.set(name, value);
  };
  const visit = (name: string, value: unknown, depth: number): void => {
    if (entries.size > MAX_MEASURES) throw new InputError(`run() can return at most ${MAX_MEASURES} measures`);
    if (value === Infinity || value === -Infinity) {
      onInfinite(name, value);
      add(name, null);
    } else if (isValue(value)) add(name, value === 0 ? 0 : value);
    else if (value === null || value === undefined || typeof value === 'number') add(name, null);
    else if (depth < 4 && (Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype)) {
      for (const [key, inner] of Object.entries(value)) visit(`${name}.${key}`, inner, depth + 1);
    } else
      throw new InputError(
        `the measure ${show(name)} is not a number, a boolean or plain data; did you mean its statistics()?`,
      );
  };
  for (const [name, value] of Object.entries(returned)) visit(name, value, 0);
  return Object.fromEntries(entries);
}
