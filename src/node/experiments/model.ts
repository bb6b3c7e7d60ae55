import { Goal, type PrecisionOptions } from '../../experiment/decide/precision.js';
import { MODEL_RUNS, TIMEOUTS } from '../../experiment/defaults.js';
import type { Conducted } from '../../experiment/experiment.js';
import { type ExperimentResult, modelExperiment } from '../../experiment/model-experiment.js';
import { modelSettings, type SettingOptions } from '../../experiment/model-source.js';
import type { Setting } from '../../model/parameters.js';
import { olderRunsIn } from '../checkpoint/folder.js';
import { ModelFile, type ModelOptions } from './model-file.js';
import { checkOptions, type Observer, perform, type RunnerOptions, sizeOf } from './perform.js';

export interface ExperimentOptions extends RunnerOptions, ModelOptions, SettingOptions, PrecisionOptions {
  /** For each setting. The default is 200. With a `precision`, it is the fewest, and at least 200 for a rate or 500 for any other figure. */
  runs?: number | undefined;
  /** Give every setting the same seeds. By default each has its own. */
  commonSeeds?: boolean | undefined;
}

/** An experiment on a model that is already open. */
export type OnModel<Options, Json> = (
  file: ModelFile,
  options: Omit<Options, 'model'>,
  observer?: Observer,
) => Promise<Conducted<Json>>;

export const MODEL_OPTIONS = ['model', 'data', 'startDate', 'set', 'paired', 'scenario'];
export const RUN_OPTIONS = [...MODEL_OPTIONS, 'runs', 'precision', 'maxRuns'];

/** `also` is added to every setting. */
export const sweepModel: OnModel<ExperimentOptions & { also?: Setting }, ExperimentResult> = (
  file,
  options,
  observer,
) => {
  const settings = modelSettings(file.outline, options).map((setting) => ({ ...setting, ...options.also }));
  const size = sizeOf(options.runs ?? olderRunsIn(options.out) ?? MODEL_RUNS, TIMEOUTS.model, options, file.startDate);
  const goal = Goal.of(options, options.runs, settings.length);
  return perform(() => modelExperiment(file, settings, size, goal), file.inputs, options, observer);
};

export async function runExperiment(options: ExperimentOptions): Promise<ExperimentResult> {
  checkOptions('runExperiment', options, [...RUN_OPTIONS, 'commonSeeds']);
  return (await sweepModel(await ModelFile.open(options.model, options), options)).json;
}
