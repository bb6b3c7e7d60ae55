import { startOn } from '../calendar/start-date.js';
import { type TimeUnit, timeUnit } from '../calendar/time-unit.js';
import { finite, onlyKeys, positive, refuse } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { show } from '../input/show.js';
import type { UserModule } from '../input/user-module.js';
import type { Simulation } from '../kernel/index.js';
import type { Layout } from '../log/simulation-log.js';
import type { DataTable } from './data/data-table.js';
import { type DataSource, sourceOf } from './data/options.js';
import { checkObserved, type Observed } from './observed.js';
import { isList, isScalar, likeDefault, type Setting, type Widened } from './parameters.js';
import { checkRange, checkWithin, type ParameterRange } from './ranges.js';

/** @inline */
type JsonPath = `${string}.json`;

/** What `run` is given for a model's data files: JSON as it is, and any other as a table. */
export type Data<Files> = [keyof Files] extends [never]
  ? // biome-ignore lint/suspicious/noConfusingVoidType: it lets a call of run leave the argument out
    void
  : {
      readonly [Name in keyof Files]: Files[Name] extends JsonPath | { readonly file: JsonPath } ? unknown : DataTable;
    };

/** A model that the experiment runner can repeat and sweep. */
export interface Model<
  P extends Setting = Setting,
  Measures extends object = object,
  Files extends Readonly<Record<string, DataSource>> = Record<never, string>,
> {
  /** Each parameter's name and default: a number, a boolean, a string, or a list of numbers or of strings. */
  readonly parameters?: P;
  /** Named changes to the defaults. The first is the baseline of a comparison. */
  readonly scenarios?: Readonly<Record<string, NoInfer<Partial<Widened<P>>>>>;
  /** CSV, TSV, .xlsx or JSON files, by their paths from the model's file. */
  readonly data?: Files;
  /** The tables that are logs like its data files, by their names. `validate` and `calibrate` compare each pair. */
  readonly observed?: Readonly<Record<string, Observed>> | undefined;
  /** What 1 on the clock stands for. */
  readonly unit?: TimeUnit | undefined;
  /** The date whose midnight is time 0, with a time of day if the clock is to begin later. The default is the first day of its dated data. */
  readonly startDate?: string | undefined;
  /** Where the viewer puts its places, and a picture behind them. By default they are arranged by their routes. */
  readonly layout?: Layout | undefined;
  /** The heading of its page and its reports. */
  readonly title?: string | undefined;
  /** Plain text for the top of its page. */
  readonly description?: string | undefined;
  /** What its page calls a parameter, a measure or a data file, by name. */
  readonly labels?: Readonly<Record<string, string>> | undefined;
  /** The values that its page accepts for a parameter. The commands take any. */
  readonly ranges?: NoInfer<{ readonly [Name in keyof P]?: ParameterRange }> | undefined;
  /**
   * Builds the model on `sim`, runs it, and returns what it measured. Numbers are averaged over the runs, and
   * booleans become rates. A tally, its `statistics()` and a `ratio` are pooled over all the runs.
   * Nested objects, such as a resource's `statistics()`, are flattened with dots.
   */
  run(sim: Simulation, parameters: Widened<P>, data: Data<Files>): Measures;
}

/** All of a model that is plain data. */
export interface Outline extends Pick<Model, 'layout' | 'title' | 'description' | 'labels' | 'ranges' | 'observed'> {
  readonly parameters: Setting;
  readonly scenarios: Readonly<Record<string, Setting>>;
  readonly data: Readonly<Record<string, Exclude<DataSource, string>>>;
  readonly unit: TimeUnit | undefined;
}

function entriesOf(place: string, given: unknown = {}): [string, unknown][] {
  if (typeof given !== 'object' || Array.isArray(given)) refuse(place, 'an object with named fields', given);
  return Object.entries(given ?? {});
}

function checkWord(place: string, name: string): void {
  if (!/^\p{L}[\p{L}\p{N}_]*$/u.test(name)) refuse(place, 'a letter, then letters, digits or _', name);
}

function checkLayout(layout: Layout): void {
  onlyKeys("A model's layout", layout, ['places', 'picture', 'width']);
  if (layout.width !== undefined) positive("The layout's width", layout.width);
  if (layout.picture !== undefined && (typeof layout.picture !== 'string' || layout.picture === ''))
    refuse("The layout's picture", 'a path, such as "./plan.png"', layout.picture);
  for (const [name, position] of entriesOf("The layout's places", layout.places)) {
    if (!Array.isArray(position) || position.length !== 2) refuse(`The position of ${show(name)}`, '[x, y]', position);
    for (const part of position) finite(`The position of ${show(name)}`, part);
  }
}

function checkPage({ title, description, labels, ranges, parameters = {}, scenarios }: Partial<Outline>): void {
  const texts = entriesOf("A model's labels", labels).map(([name, label]) => [`The label of ${show(name)}`, label]);
  for (const [place, text] of [["A model's title", title], ["A model's description", description], ...texts])
    if (text !== undefined && typeof text !== 'string') refuse(String(place), 'a text', text);
  if (ranges !== undefined) onlyKeys("A model's ranges", ranges, Object.keys(parameters));
  for (const [name, given] of Object.entries(ranges ?? {})) {
    const range = checkRange(`The range of ${name}`, given, parameters[name]);
    checkWithin(`The default of ${name}`, parameters[name], range);
    for (const [scenario, changes] of Object.entries(scenarios ?? {}))
      if (Object.hasOwn(changes, name)) checkWithin(`${name} in the scenario ${show(scenario)}`, changes[name], range);
  }
}

const FIELDS = [
  'parameters',
  'scenarios',
  'data',
  'observed',
  'unit',
  'startDate',
  'layout',
  'title',
  'description',
  'labels',
  'ranges',
  'run',
];

/**
 * Checks a model, and gives its parameters their types. A model file exports the result as its default. A test can
 * call `model.run(new Simulation({ seed }), { ...model.parameters })`.
 * @example
 * ```ts
 * import { defineModel } from 'sandtable';
 *
 * export default defineModel({
 *   parameters: { sides: 6 },
 *   run: (sim, { sides }) => ({ roll: sim.random('die').integer({ min: 1, max: sides }).sample() }),
 * });
 * ```
 */
export function defineModel<
  P extends Setting = Record<string, never>,
  Measures extends object = object,
  const Files extends Readonly<Record<string, DataSource>> = Record<never, string>,
>(model: Model<P, Measures, Files>): Model<P, Measures, Files> & { readonly parameters: P } {
  onlyKeys('A model', model, FIELDS);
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
  for (const [name, source] of entriesOf("A model's data", model.data)) {
    checkWord("A data file's name", name);
    sourceOf(name, source);
  }
  for (const [name, observed] of entriesOf("A model's observed", model.observed))
    checkObserved(name, observed as Observed, model.data ?? {});
  timeUnit("A model's unit", model.unit);
  if (model.startDate !== undefined) startOn("A model's startDate", model.startDate, model.unit);
  if (model.layout !== undefined) checkLayout(model.layout);
  checkPage(model as Partial<Outline>);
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

export function outlineOf(model: Model): Outline {
  const { parameters, scenarios = {}, data, unit, layout, title, description, labels, ranges, observed } = model;
  const copies = Object.entries(scenarios ?? {}).map(([name, changes]) => [name, { ...changes }]);
  return {
    parameters: { ...parameters },
    scenarios: Object.fromEntries(copies),
    data: Object.fromEntries(entriesOf("A model's data", data).map(([name, source]) => [name, sourceOf(name, source)])),
    unit,
    ...JSON.parse(JSON.stringify({ layout, title, description, labels, ranges, observed })),
  };
}
