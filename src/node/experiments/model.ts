import { type ComparisonResult, comparison } from '../../experiment/decide/comparison.js';
import { type OptimisationResult, optimisation, type SearchOptions } from '../../experiment/decide/optimisation.js';
import { Goal, type PrecisionOptions } from '../../experiment/decide/precision.js';
import { baselineIn, type ScenarioOptions, scenariosOf } from '../../experiment/decide/scenarios.js';
import { MODEL_RUNS, SEARCH_BUDGET, TIMEOUTS } from '../../experiment/defaults.js';
import type { Conducted } from '../../experiment/experiment.js';
import { type ExperimentResult, modelExperiment } from '../../experiment/model-experiment.js';
import { modelSettings, type SettingOptions } from '../../experiment/model-source.js';
import type { Setting } from '../../model/parameters.js';
import { olderRunsIn } from '../checkpoint/folder.js';
import { ModelFile, type ModelOptions } from './model-file.js';
import { checkOptions, type Observer, perform, type RunnerOptions, sizeOf } from './perform.js';

export interface ExperimentOptions extends RunnerOptions, ModelOptions, SettingOptions, PrecisionOptions {
  /** For each setting. The default is 200. With a `precision`, it is the fewest, and at least 200. */
  runs?: number | undefined;
  /** Give every setting the same seeds. By default each has its own. */
  commonSeeds?: boolean | undefined;
}

export interface ComparisonOptions extends RunnerOptions, ModelOptions, ScenarioOptions, PrecisionOptions {
  /** For each scenario. The default is 200. With a `precision`, it is the fewest, and at least 200. */
  runs?: number | undefined;
}

export interface OptimisationOptions extends RunnerOptions, ModelOptions, SearchOptions {
  /** The most runs in all. The default is 10,000. */
  budget?: number | undefined;
}

/** An experiment on a model that is already open. */
type OnModel<Options, Json> = (
  file: ModelFile,
  options: Omit<Options, 'model'>,
  observer?: Observer,
) => Promise<Conducted<Json>>;

const MODEL_OPTIONS = ['model', 'data', 'set', 'paired', 'scenario'];
const RUN_OPTIONS = [...MODEL_OPTIONS, 'runs', 'precision', 'maxRuns'];

/** `also` is added to every setting. */
export const sweepModel: OnModel<ExperimentOptions & { also?: Setting }, ExperimentResult> = (
  file,
  options,
  observer,
) => {
  const settings = modelSettings(file.outline, options).map((setting) => ({ ...setting, ...options.also }));
  const size = sizeOf(options.runs ?? olderRunsIn(options.out) ?? MODEL_RUNS, TIMEOUTS.model, options);
  const goal = Goal.of(options, options.runs, settings.length);
  return perform(modelExperiment(file, settings, size, goal), file.inputs, options, observer);
};

export const compareModel: OnModel<ComparisonOptions, ComparisonResult> = (file, options, observer) => {
  const scenarios = scenariosOf(file.outline, options);
  const baseline = baselineIn(scenarios, file.outline, options.baseline);
  const size = sizeOf(options.runs ?? olderRunsIn(options.out) ?? MODEL_RUNS, TIMEOUTS.model, options);
  const goal = Goal.of(options, options.runs, scenarios.length);
  return perform(comparison(file, scenarios, baseline, size, goal), file.inputs, options, observer);
};

export const optimiseModel: OnModel<OptimisationOptions, OptimisationResult> = (file, options, observer) => {
  const size = sizeOf(options.budget ?? SEARCH_BUDGET, TIMEOUTS.model, options);
  return perform(optimisation(file, options, size), file.inputs, options, observer);
};

export async function runExperiment(options: ExperimentOptions): Promise<ExperimentResult> {
  checkOptions('runExperiment', options, [...RUN_OPTIONS, 'commonSeeds']);
  return (await sweepModel(await ModelFile.open(options.model, options), options)).json;
}

export async function runComparison(options: ComparisonOptions): Promise<ComparisonResult> {
  checkOptions('runComparison', options, [...RUN_OPTIONS, 'baseline']);
  return (await compareModel(await ModelFile.open(options.model, options), options)).json;
}

export async function runOptimisation(options: OptimisationOptions): Promise<OptimisationResult> {
  const own = ['minimise', 'minimize', 'maximise', 'maximize', 'require', 'budget', 'from'];
  checkOptions('runOptimisation', options, [...MODEL_OPTIONS, ...own]);
  return (await optimiseModel(await ModelFile.open(options.model, options), options)).json;
}
