// Experiments on a model object, in this process. Proofs need thousands of them, and cannot start workers for each.
import { comparison } from '#src/experiment/decide/comparison';
import { optimisation } from '#src/experiment/decide/optimisation';
import { Goal } from '#src/experiment/decide/precision';
import { baselineIn, scenariosOf } from '#src/experiment/decide/scenarios';
import { CALIBRATION_BUDGET, MODEL_RUNS, SEARCH_BUDGET, VALIDATION_RUNS } from '#src/experiment/defaults';
import { conduct } from '#src/experiment/experiment';
import { modelExperiment } from '#src/experiment/model-experiment';
import { modelSettings } from '#src/experiment/model-source';
import { modelTrial } from '#src/experiment/model-trials';
import { attempt } from '#src/experiment/trial';
import { calibration } from '#src/experiment/validate/calibration';
import { validation } from '#src/experiment/validate/validation';
import { openData } from '#src/model/data/data-file';
import { outlineOf } from '#src/model/model';

/** @typedef {import('#src/model/model').Model} Model */
/** @typedef {Omit<import('#src/node/index').ExperimentOptions, 'model'>} Options */

/**
 * @template Json
 * @param {object} model
 * @param {(file: import('#src/experiment/model-source').ModelSource) => import('#src/experiment/experiment').Experiment<Json>} plan
 * @param {import('#src/experiment/trial').DataReaders} [data]
 */
export function perform(model, plan, data = []) {
  const context = {
    files: [],
    mark() {},
    data: async () => data,
    load: async () => ({ name: 'model.ts', exports: { default: model } }),
  };
  /** @type {import('#src/experiment/plan').Executor} */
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

/** @param {object} model @param {Omit<import('#src/node/index').ComparisonOptions, 'model'>} options */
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

/** @param {object} model @param {Omit<import('#src/node/index').OptimisationOptions, 'model'>} options */
export function optimise(model, { budget = SEARCH_BUDGET, seed = 1, ...options }) {
  return perform(model, (file) => optimisation(file, options, { runs: budget, seed, timeout: 60 }));
}

/** @typedef {import('#src/model/data/data-file').DataFiles} DataFiles */

/** @param {object} model @param {DataFiles} files @returns {import('#src/experiment/trial').DataReaders} */
export const readersOf = (model, files) =>
  Object.entries(files).map(([name, file]) => [name, openData(file, /** @type {Model} */ (model).unit)]);

/** @param {object} model @param {DataFiles} files @param {Omit<import('#src/node/index').ValidationOptions, 'model'>} options */
export function validate(model, files, { runs = VALIDATION_RUNS, seed = 1, ...options } = {}) {
  return perform(
    model,
    (file) => validation(file, files, options, { runs, seed, timeout: 60 }),
    readersOf(model, files),
  );
}

/** @param {object} model @param {DataFiles} files @param {Omit<import('#src/node/index').CalibrationOptions, 'model'>} options */
export function calibrate(model, files, { budget = CALIBRATION_BUDGET, seed = 1, ...options }) {
  return perform(
    model,
    (file) => calibration(file, files, options, { runs: budget, seed, timeout: 60 }),
    readersOf(model, files),
  );
}
