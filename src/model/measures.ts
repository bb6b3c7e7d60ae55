import { refuse } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { grouped, show } from '../input/show.js';
import { isShares } from '../stats/shares.js';
import type { Scalar } from './parameters.js';
import { isScalar } from './parameters.js';

/** A store's whole statistics are 69 measures. */
const MAX_MEASURES = 1000;
const MAX_DEPTH = 8;

/** What one run measured. Booleans are summed up as rates and numbers as means; null is no observation. */
export type Outcome = Readonly<Record<string, Scalar | null>>;

/** Hears of what a flat outcome does not show. */
export interface Flattening {
  /** The value counts as no observation. */
  infinite(name: string, value: number): void;
  /** The names that begin so are the shares of a state, and one that is missing is 0. */
  shares(prefix: string): void;
}

/** What `run` returned, as a flat outcome. */
export function outcomeOf(returned: unknown, notice: Flattening): Outcome {
  if (returned instanceof Promise || Symbol.iterator in Object(returned)) {
    throw new InputError(
      'run() must return an object of named measures; it cannot be async, a generator, or return a list',
    );
  }
  if (typeof returned !== 'object' || returned === null)
    refuse('What run() returns', 'an object of measures, such as { meanWait }', returned);
  const entries = new Map<string, Scalar | null>();
  const add = (name: string, value: Scalar | null): void => {
    if (entries.has(name)) throw new InputError(`run() returned two measures named ${show(name)}`);
    entries.set(name, value);
  };
  const visit = (name: string, value: unknown, depth: number): void => {
    if (entries.size > MAX_MEASURES) throw new InputError(`run() can return at most ${grouped(MAX_MEASURES)} measures`);
    if (value === Infinity || value === -Infinity) {
      notice.infinite(name, value);
      add(name, null);
    } else if (isScalar(value)) add(name, value === 0 ? 0 : value);
    else if (value === null || value === undefined || typeof value === 'number') add(name, null);
    else if (depth < MAX_DEPTH && (Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype)) {
      if (isShares(value)) notice.shares(`${name}.`);
      for (const [key, inner] of Object.entries(value)) visit(`${name}.${key}`, inner, depth + 1);
    } else
      throw new InputError(
        `the measure ${show(name)} is not a number, a boolean or plain data; did you mean its statistics()?`,
      );
  };
  if (isShares(returned)) notice.shares('');
  for (const [name, value] of Object.entries(returned)) visit(name, value, 0);
  return Object.fromEntries(entries);
}
