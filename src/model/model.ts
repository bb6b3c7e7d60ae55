import { finite, onlyKeys, refuse } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { show } from '../input/show.js';
import { type TimeUnit, timeUnit } from '../input/time-unit.js';
import type { UserModule } from '../input/user-module.js';
import type { Simulation } from '../kernel/index.js';
import type { Layout } from '../log/simulation-log.js';
import type { DataTable } from './data/data-table.js';
import type { Setting, Widened } from './parameters.js';
import { isList, isScalar, likeDefault } from './parameters.js';

/** What `run` is given for a model's data files: JSON as it is, and any other as a table. */
export type Data<Files> = [keyof Files] extends [never]
  ? // biome-ignore lint/suspicious/noConfusingVoidType: it lets a call of run leave the argument out
    void
  : { readonly [Name in keyof Files]: Files[Name] extends `${string}.json` ? unknown : DataTable };

/** A model that the experiment runner can repeat and sweep. */
export interface Model<
  P extends Setting = Setting,
  Measures extends object = object,
  Files extends Readonly<Record<string, string>> = Record<never, string>,
> {
  /** Each parameter's name and default: a number, a boolean, a string, or a list of numbers or of strings. */
  readonly parameters?: P;
  /** Named changes to the defaults. The first is the baseline of a comparison. */
  readonly scenarios?: Readonly<Record<string, NoInfer<Partial<Widened<P>>>>>;
  /** CSV, TSV or JSON files, by their paths from the model's file. */
  readonly data?: Files;
  /** What 1 on the clock stands for. */
  readonly unit?: TimeUnit | undefined;
  /** Where the viewer puts its places, and a picture behind them. By default they are arranged by their routes. */
  readonly layout?: Layout | undefined;
  /**
   * Builds the model on `sim`, runs it, and returns what it measured. Numbers are averaged over the runs, and
   * booleans become rates. Nested objects, such as a resource's `statistics()`, are flattened with dots.
   */
  run(sim: Simulation, parameters: Widened<P>, data: Data<Files>): Measures;
}

/** All of a model that is plain data. */
export interface Outline {
  readonly parameters: Setting;
  readonly scenarios: Readonly<Record<string, Setting>>;
  readonly data: Readonly<Record<string, string>>;
  readonly unit: TimeUnit | undefined;
  readonly layout?: Layout | undefined;
}

function entriesOf(place: string, given: unknown = {}): [string, unknown][] {
  if (typeof given !== 'object' || Array.isArray(given)) refuse(place, 'an object with named fields', given);
  return Object.entries(given ?? {});
}

function checkWord(place: string, name: string): void {
  if (!/^\p{L}[\p{L}\p{N}_]*$/u.test(name)) refuse(place, 'a letter, then letters, digits or _', name);
}

function checkLayout(layout: Layout): void {
  onlyKeys("A model's layout", layout, ['places', 'picture']);
  if (layout.picture !== undefined && (typeof layout.picture !== 'string' || layout.picture === ''))
    refuse("The layout's picture", 'a path, such as "./plan.png"', layout.picture);
  for (const [name, position] of entriesOf("The layout's places", layout.places)) {
    if (!Array.isArray(position) || position.length !== 2) refuse(`The position of ${show(name)}`, '[x, y]', position);
    for (const part of position) finite(`The position of ${show(name)}`, part);
  }
}

/**
 * Checks a model, and gives its parameters their types. A model file exports the result as its default.
 * A test can call `model.run(new Simulation({ seed }), { ...model.parameters })`.
 */
export function defineModel<
  P extends Setting = Record<string, never>,
  Measures extends object = object,
  const Files extends Readonly<Record<string, string>> = Record<never, string>,
>(model: Model<P, Measures, Files>): Model<P, Measures, Files> & { readonly parameters: P } {
  onlyKeys('A model', model, ['parameters', 'scenarios', 'data', 'unit', 'layout', 'run']);
  if (typeof model.run !== 'function')
    refuse("A model's run", 'a function of the simulation and the parameters', model.run);
  const defaults: Setting = model.parameters ?? {};
  for (const [name, value] of Object.entries(defaults)) {
    checkWord("A parameter's name", name);
    if (!isScalar(value) && !isList(value))
      refuse(`The default of ${name}`, 'a number, a boolean or a string, or a list of numbers or of strings', value);
  }
  for (const [scenario, changes] of entriesOf("A model's scenarios", model.scenarios)) {
    onlyKeys(`The scenario ${show(scenario)}`, changes, Object.keys(defaults));
    for (const [name, value] of Object.entries(changes as object))
      likeDefault(`${name} in the scenario ${show(scenario)}`, value, defaults[name]);
  }
  for (const [name, path] of entriesOf("A model's data", model.data)) {
    checkWord("A data file's name", name);
    if (typeof path !== 'string' || path === '') refuse(`The data file ${name}`, 'a path, such as "./calls.csv"', path);
  }
  timeUnit("A model's unit", model.unit);
  if (model.layout !== undefined) checkLayout(model.layout);
  return (model.parameters ? model : { ...model, parameters: {} }) as Model<P, Measures, Files> & { parameters: P };
}

/** The model among the exports of a user's file. */
export function modelIn({ name, exports }: UserModule): Model {
  const model = exports.default ?? exports;
  if (typeof model !== 'object' || !('run' in model))
    throw new InputError('it exports no model; write "export default defineModel({ parameters, run })"', {
      file: name,
    });
  return defineModel({ ...model } as Model);
}

export function outlineOf({ parameters, scenarios = {}, data, unit, layout }: Model): Outline {
  const copies = Object.entries(scenarios ?? {}).map(([name, changes]) => [name, { ...changes }]);
  return {
    parameters: { ...parameters },
    scenarios: Object.fromEntries(copies),
    data: { ...data },
    unit,
    ...(layout && { layout: JSON.parse(JSON.stringify(layout)) }),
  };
}
