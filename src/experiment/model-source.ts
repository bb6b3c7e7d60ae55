import { isJson } from '../model/data/is-json.js';
import { RESAMPLED } from '../model/data/sample.js';
import { labelOf, labelWarnings } from '../model/labels.js';
import type { Outline } from '../model/model.js';
import { checkName, isList, likeDefault, type Setting, sameValue, storable, type Value } from '../model/parameters.js';
import { TIMEOUTS } from './defaults.js';
import { MODEL_LABEL, USER_MODEL } from './kind-names.js';
import type { Task } from './plan.js';
import type { Unrepeatable } from './repeat-check.js';
import { longerTimeout, pathWord, replayCommand } from './replay-command.js';
import { SweepView, type Wording } from './report/sweep-view.js';
import type { Summary } from './summary.js';
import { combine } from './sweep-values.js';
import { flagText, itemRanges } from './text-values.js';

/** What an experiment knows of a user's model. */
export interface ModelSource {
  /** For the report's title. */
  readonly name: string;
  /** For replay commands. */
  readonly path: string;
  readonly outline: Outline;
  /** The paths of the data files that replace the model's own, by their names in the model. */
  readonly swapped: Readonly<Record<string, string>>;
  /** The start date that replaces the model's own. */
  readonly startDate?: string | undefined;
}

/** The options that say which settings of a model to run. */
export interface SettingOptions {
  /**
   * A value or a list of values for each parameter that is not to have its default. Every combination is run. A list of
   * numbers can be given as a text with ranges inside, such as `'[2..8,0..6]'`.
   */
  set?: Readonly<Record<string, Value | readonly Value[]>> | undefined;
  /** Parameters whose lists advance together. */
  paired?: readonly string[] | undefined;
  /** The name of the scenario whose values stand in for the defaults. */
  scenario?: string | undefined;
}

/** The values that each parameter is to take: those that are given, or else the scenario's, or else its default. */
export function modelValues(
  { parameters, scenarios }: Outline,
  { set = {}, scenario }: SettingOptions,
): Record<string, Value[]> {
  for (const name of Object.keys(set)) checkName('parameter', parameters, name);
  if (scenario !== undefined) checkName('scenario', scenarios, scenario);
  const base = { ...parameters, ...(scenario !== undefined && scenarios[scenario]) };
  const values = Object.entries(parameters).map(([name, usual]): [string, Value[]] => {
    const written = (Object.hasOwn(set, name) ? set[name] : undefined) ?? base[name];
    const ranges = itemRanges(name, written, usual);
    const given = ranges
      ? (combine(Object.fromEntries(ranges.entries())).map(Object.values<Value>) as Value[])
      : written;
    const several = Array.isArray(given) && (!isList(usual) || given.some(Array.isArray));
    return [name, (several ? given : [given]).map((value) => storable(likeDefault(name, value, usual)))];
  });
  return Object.fromEntries(values);
}

export function modelSettings(outline: Outline, options: SettingOptions): Setting[] {
  return combine(modelValues(outline, options), options.paired);
}

/** The words of a command that name a model, its data and one setting, or two that are to be compared. */
export function modelWords(
  { path, outline, swapped, startDate }: Omit<ModelSource, 'name'>,
  ...settings: Setting[]
): string[] {
  const { [RESAMPLED]: resampled, ...parameters } = settings[0];
  const names = Object.keys(parameters);
  const differs = (name: string, from: Setting): boolean => settings.some((one) => !sameValue(one[name], from[name]));
  const varying = settings.length > 1 ? names.filter((name) => differs(name, settings[0])) : [];
  const values = (name: string): string =>
    (varying.includes(name) ? settings : settings.slice(0, 1)).map((one) => flagText(one[name])).join();
  return [
    pathWord(path),
    ...names.flatMap((name) => (differs(name, outline.parameters) ? ['--set', `${name}=${values(name)}`] : [])),
    ...(varying.length > 1 ? ['--paired', varying.join()] : []),
    ...(resampled === undefined ? [] : ['--resampled', String(resampled)]),
    ...Object.entries(swapped).flatMap(([name, file]) => ['--data', `${name}=${file}`]),
    ...(startDate === undefined ? [] : ['--start-date', startDate]),
  ];
}

/** The command that makes one run again. */
export function modelReplay(file: Omit<ModelSource, 'name'>, setting: Setting, seed: number, timeout: number): string {
  const words = ['run', ...modelWords(file, setting), '--runs', '1', ...longerTimeout(timeout, TIMEOUTS.model)];
  return replayCommand(words, seed);
}

export function modelTask(setting: Setting): Task {
  return { model: USER_MODEL, setting, files: [MODEL_LABEL] };
}

export function unrepeatableWarnings(runs: readonly Unrepeatable[]): string[] {
  return runs.map(
    ({ seed }) =>
      `The run with seed ${seed} gave another result when it was repeated, so these figures depend on the workers and cannot be replayed. Keep all state inside run(), and draw from sim.random(), not Math.random().`,
  );
}

/** The standard tables and charts, in the model's own words. */
export function modelView(
  file: ModelSource,
  summaries: readonly Summary[],
  timeout: number,
  wording: Partial<Pick<Wording, 'names' | 'warnings' | 'replay' | 'winner' | 'limits'>> = {},
): SweepView {
  const measures = new Set(summaries.flatMap((summary) => Object.keys(summary.measures)));
  return new SweepView(summaries, {
    measures: new Map([...measures].map((name) => [name, labelOf(file.outline, name)])),
    title: (name) => labelOf(file.outline, name),
    warnings: labelWarnings(file.outline, [...measures]),
    chances: [],
    replay: ({ setting }, seed) => modelReplay(file, setting, seed, timeout),
    ...wording,
  });
}

/** For a model with data: what its intervals leave out. */
export function dataNote({ outline }: Pick<ModelSource, 'outline'>): { text: string }[] {
  const names = Object.keys(outline.data);
  const tables = names.filter((name) => !isJson(outline.data[name].file));
  const remedy = `; for a log, "sandtable sensitivity --resample ${tables.length > 1 ? 'NAME' : tables[0]}" allows for that`;
  const text = `The intervals leave out that the data may be only a sample${tables.length > 0 ? remedy : ''}.`;
  return names.length > 0 ? [{ text }] : [];
}
