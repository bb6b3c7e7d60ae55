// Experiments on a model object, in this process. Proofs need thousands of them, and cannot start workers for each.
import { comparison } from '../dist/experiment/decide/comparison.js';
import { optimisation } from '../dist/experiment/decide/optimisation.js';
import { Goal } from '../dist/experiment/decide/precision.js';
import { criteriaOf } from '../dist/experiment/decide/problem.js';
import { baselineIn, scenariosOf } from '../dist/experiment/decide/scenarios.js';
import { Space } from '../dist/experiment/decide/space.js';
import { MODEL_RUNS, SEARCH_BUDGET } from '../dist/experiment/defaults.js';
import { conduct } from '../dist/experiment/experiment.js';
import { modelExperiment } from '../dist/experiment/model-experiment.js';
import { modelSettings, modelValues } from '../dist/experiment/model-source.js';
import { modelTrial } from '../dist/experiment/model-trials.js';
import { attempt } from '../dist/experiment/trial.js';
import { outlineOf } from '../dist/model/model.js';

/** @typedef {import('../dist/model/model.js').Model} Model */
/** @typedef {Omit<import('../dist/node/index.js').ExperimentOptions, 'model'>} Options */

/**
 * @template Json
 * @param {object} model
 * @param {(file: import('../dist/experiment/model-source.js').ModelSource) => import('../dist/experiment/experiment.js').Experiment<Json>} plan
 */
function perform(model, plan) {
  const context = { files: [], mark() {}, load: async () => ({ name: 'model.ts', exports: { default: model } }) };
  /** @type {import('../dist/experiment/plan.js').Executor} */
  const executor = {
    capacity: 1,
    async run({ task, seed, count }) {
      const run = await modelTrial(task.setting, context);
      return Array.from({ length: count }, (_, nth) => attempt(run, seed + nth));
    },
    async close() {},
  };
  const file = { name: 'model.ts', path: 'model.ts', outline: outlineOf(/** @type {Model} */ (model)), swapped: {} };
  return conduct(plan(file), { connect: () => executor });
}

/** @param {object} model @param {Options} options */
export function sweep(model, { runs = MODEL_RUNS, seed = 1, ...options }) {
  return perform(model, (file) => {
    const settings = modelSettings(file.outline, options);
    return modelExperiment(file, settings, { runs, seed, timeout: 60 }, Goal.of(options, runs, settings.length));
  });
}

/** @param {object} model @param {Omit<import('../dist/node/index.js').ComparisonOptions, 'model'>} options */
export function compare(model, { runs = MODEL_RUNS, seed = 1, ...options }) {
  return perform(model, (file) => {
    const scenarios = scenariosOf(file.outline, options);
    const [baseline, goal] = [
      baselineIn(scenarios, file.outline, options.baseline),
      Goal.of(options, runs, scenarios.length),
    ];
    return comparison(file, scenarios, baseline, { runs, seed, timeout: 60 }, goal);
  });
}

/** @param {object} model @param {Omit<import('../dist/node/index.js').OptimisationOptions, 'model'>} options */
export function optimise(model, { budget = SEARCH_BUDGET, seed = 1, ...options }) {
  return perform(model, (file) => {
    const space = new Space(modelValues(file.outline, options), options.paired);
    return optimisation(file, space, criteriaOf(options), { runs: budget, seed, timeout: 60 });
  });
}
