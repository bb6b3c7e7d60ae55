import { TIMEOUTS } from '../../experiment/defaults.js';
import type { Conducted } from '../../experiment/experiment.js';
import type { ExperimentResult } from '../../experiment/model-experiment.js';
import { modelExperiment } from '../../experiment/model-experiment.js';
import type { SettingOptions } from '../../experiment/model-source.js';
import { modelSettings } from '../../experiment/model-source.js';
import type { ModelOptions } from './model-file.js';
import { ModelFile } from './model-file.js';
import type { Observer, RunnerOptions } from './perform.js';
import { checkOptions, perform, QUIET, sizeOf } from './perform.js';

export interface ExperimentOptions extends RunnerOptions, ModelOptions, SettingOptions {
  /** For each setting. The default is 10. */
  runs?: number | undefined;
}

export function sweepModel(
  file: ModelFile,
  options: Omit<ExperimentOptions, 'model'>,
  observer: Observer,
): Promise<Conducted<ExperimentResult>> {
  const size = sizeOf(options.runs ?? 10, TIMEOUTS.model, options);
  const experiment = modelExperiment(file, modelSettings(file.outline, options), size);
  return perform(experiment, file.inputs, options, observer);
}

export async function runExperiment(options: ExperimentOptions): Promise<ExperimentResult> {
  checkOptions('runExperiment', options, ['model', 'data', 'set', 'paired', 'scenario', 'runs']);
  return (await sweepModel(await ModelFile.open(options.model, options), options, QUIET)).json;
}
