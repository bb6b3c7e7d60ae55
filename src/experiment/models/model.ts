import { onlyKeys, refuse } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { show } from '../../input/show.js';
import type { Simulation } from '../../kernel/index.js';
import type { Outcome, Setting, Value } from '../plan.js';

const MAX_MEASURES = 200;

/** A default of `2` or `true` stands for any number or boolean. */
export type Widened<P> = {
  readonly [Name in keyof P]: P[Name] extends number ? number : P[Name] extends boolean ? boolean : string;
};

/** A model that the experiment runner can repeat and sweep. */
export interface Model<P extends Setting = Setting> {
  /** Each parameter's name and default: a number, a boolean or a string. */
  readonly parameters?: P;
  /**
   * Builds the model on `sim`, runs it, and returns what it measured. Numbers are averaged over the runs, and
   * booleans become rates. Nested objects, such as a resource's `statistics()`, are flattened with dots.
   */
  run(sim: Simulation, parameters: Widened<P>): object;
}

export function isValue(value: unknown): value is Value {
  return typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
}

/** Checks a model, and gives its parameters their types. A model file exports the result as its default. */
export function defineModel<P extends Setting = Record<string, never>>(model: Model<P>): Model<P> {
  onlyKeys('A model', model, ['parameters', 'run']);
  if (typeof model.run !== 'function')
    refuse("A model's run", 'a function of the simulation and the parameters', model.run);
  for (const [name, value] of Object.entries(model.parameters ?? {})) {
    if (!/^\p{L}[\p{L}\p{N}_]*$/u.test(name)) refuse("A parameter's name", 'a letter, then letters, digits or _', name);
    if (!isValue(value)) refuse(`The default of ${name}`, 'a finite number, a boolean or a string', value);
  }
  return model;
}

/** What `run` returned, as a flat outcome. */
export function outcomeOf(returned: unknown): Outcome {
  if (returned instanceof Promise || Symbol.iterator in Object(returned)) {
    throw new InputError(
      'run() must return an object of named measures; it cannot be async, a generator, or return a list',
    );
  }
  if (typeof returned !== 'object' || returned === null)
    refuse('What run() returns', 'an object of measures, such as { meanWait }', returned);
  const entries: [string, Value | null][] = [];
  const visit = (name: string, value: unknown, depth: number): void => {
    if (entries.length > MAX_MEASURES) throw new InputError(`run() can return at most ${MAX_MEASURES} measures`);
    if (isValue(value)) entries.push([name, value === 0 ? 0 : value]);
    else if (value === null || value === undefined || typeof value === 'number') entries.push([name, null]);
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
