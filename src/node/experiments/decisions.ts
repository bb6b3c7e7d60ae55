import { type ComparisonResult, comparison } from '../../experiment/decide/comparison.js';
import { type OptimisationResult, optimisation, type SearchOptions } from '../../experiment/decide/optimisation.js';
import { Goal, type PrecisionOptions } from '../../experiment/decide/precision.js';
import { baselineIn, type ScenarioOptions, scenariosOf } from '../../experiment/decide/scenarios.js';
import { MODEL_RUNS, SEARCH_BUDGET, TIMEOUTS } from '../../experiment/defaults.js';
import { olderRunsIn } from '../checkpoint/folder.js';
import { MODEL_OPTIONS, type OnModel, RUN_OPTIONS } from './model.js';
import { ModelFile, type ModelOptions } from './model-file.js';
import { checkOptions, perform, type RunnerOptions, sizeOf } from './perform.js';

export interface ComparisonOptions extends RunnerOptions, ModelOptions, ScenarioOptions, PrecisionOptions {
  /** For each scenario. The default is 200. With a `precision`, it is the fewest, and at least 200 for a rate or 500 for any other figure. */
  runs?: number | undefined;
}

export interface OptimisationOptions extends RunnerOptions, ModelOptions, SearchOptions {
  /** The most runs in all. The default is 10,000. */
  budget?: number | undefined;
}

export const compareModel: OnModel<ComparisonOptions, ComparisonResult> = (file, options, observer) => {
  const scenarios = scenariosOf(file.outline, options);
  const baseline = baselineIn(scenarios, file.outline, options.baseline);
  const size = sizeOf(options.runs ?? olderRunsIn(options.out) ?? MODEL_RUNS, TIMEOUTS.model, options, file.startDate);
  const goal = Goal.of(options, options.runs, scenarios.length);
  return perform(() => comparison(file, scenarios, baseline, size, goal), file.inputs, options, observer);
};

export const optimiseModel: OnModel<OptimisationOptions, OptimisationResult> = (file, options, observer) => {
  const size = sizeOf(options.budget ?? SEARCH_BUDGET, TIMEOUTS.model, options, file.startDate);
  return perform(() => optimisation(file, options, size), file.inputs, options, observer);
};

export async function runComparison(options: ComparisonOptions): Promise<ComparisonResult> {
  checkOptions('runComparison', options, [...RUN_OPTIONS, 'baseline']);
  return (await compareModel(await ModelFile.open(options.model, options), options)).json;
}

export async function runOptimisation(options: OptimisationOptions): Promise<OptimisationResult> {
  const own = ['minimise', 'minimize', 'maximise', 'maximize', 'require', 'budget', 'from'];
  checkOptions('runOptimisation', options, [...MODEL_OPTIONS, ...own]);
  return (await optimiseModel(await ModelFile.open(options.model, options), options)).json;
}
