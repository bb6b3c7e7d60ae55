import { onlyKeys, refuse } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import type { UserModule } from '../input/user-module.js';
import type { Simulation } from '../kernel/index.js';
import type { Setting, Widened } from './parameters.js';
import { isValue } from './parameters.js';

/** A model that the experiment runner can repeat and sweep. */
export interface Model<P extends Setting = Setting, Measures extends object = object> {
  /** Each parameter's name and default: a number, a boolean or a string. */
  readonly parameters?: P;
  /**
   * Builds the model on `sim`, runs it, and returns what it measured. Numbers are averaged over the runs, and
   * booleans become rates. Nested objects, such as a resource's `statistics()`, are flattened with dots.
   */
  run(sim: Simulation, parameters: Widened<P>): Measures;
}

/**
 * Checks a model, and gives its parameters their types. A model file exports the result as its default.
 * A test can call `model.run(new Simulation({ seed }), { ...model.parameters })`.
 */
export function defineModel<P extends Setting = Record<string, never>, Measures extends object = object>(
  model: Model<P, Measures>,
): Model<P, Measures> & { readonly parameters: P } {
  onlyKeys('A model', model, ['parameters', 'run']);
  if (typeof model.run !== 'function')
    refuse("A model's run", 'a function of the simulation and the parameters', model.run);
  for (const [name, value] of Object.entries(model.parameters ?? {})) {
    if (!/^\p{L}[\p{L}\p{N}_]*$/u.test(name)) refuse("A parameter's name", 'a letter, then letters, digits or _', name);
    if (!isValue(value)) refuse(`The default of ${name}`, 'a number, a boolean or a string', value);
  }
  return (model.parameters ? model : { ...model, parameters: {} }) as Model<P, Measures> & { parameters: P };
}

/** The model among the exports of a user's file. */
export function modelIn({ name, exports }: UserModule): Model {
  const model = exports.default ?? exports;
  if (typeof model === 'object' && 'run' in model) return defineModel({ ...model } as Model);
  throw new InputError('it exports no model; write "export default defineModel({ parameters, run })"', { file: name });
}
