import { TIMEOUTS } from '../../experiment/defaults.js';
import type { Conducted } from '../../experiment/experiment.js';
import type { ExperimentResult } from '../../experiment/model-experiment.js';
import { modelExperiment, modelSettings } from '../../experiment/model-experiment.js';
import type { Value } from '../../model/parameters.js';
import { ModelFile } from './model-file.js';
import type { Observer, RunnerOptions } from './perform.js';
import { checkOptions, pathOf, perform, QUIET, sizeOf } from './perform.js';

export interface ExperimentOptions extends RunnerOptions {
  /** The model's file. */
  model: string | URL;
  /** A value or a list of values for each parameter that is not to have its default. Every combination is run. */
  set?: Readonly<Record<string, Value | readonly Value[]>> | undefined;
  /** Parameters whose lists advance together. */
  paired?: readonly string[] | undefined;
  /** For each setting. The default is 10. */
  runs?: number | undefined;
}

export function sweepModel(
  file: ModelFile,
  options: Omit<ExperimentOptions, 'model'>,
  observer: Observer,
): Promise<Conducted<ExperimentResult>> {
  const { set = {}, paired, runs = 10 } = options;
  const settings = modelSettings(file.defaults, set, paired);
  const experiment = modelExperiment(file, file.defaults, settings, sizeOf(runs, TIMEOUTS.model, options));
  return perform(experiment, file.inputs, options, observer);
}

export async function runExperiment(options: ExperimentOptions): Promise<ExperimentResult> {
  checkOptions('runExperiment', options, ['model', 'set', 'paired', 'runs']);
  const path = pathOf('model', "the path or URL of the model's file, which workers load", options.model);
  return (await sweepModel(await ModelFile.open(path, options.queue !== undefined), options, QUIET)).json;
}
