// Experiments on a model object, in this process. Proofs need thousands of them, and cannot start workers for each.
import { comparison } from '../dist/experiment/decide/comparison.js';
import { optimisation } from '../dist/experiment/decide/optimisation.js';
import { Goal } from '../dist/experiment/decide/precision.js';
import { criteriaOf } from '../dist/experiment/decide/problem.js';
import { baselineIn, scenariosOf } from '../dist/experiment/decide/scenarios.js';
import { Space } from '../dist/experiment/decide/space.js';
import { conduct } from '../dist/experiment/experiment.js';
import { modelExperiment } from '../dist/experiment/model-experiment.js';
import { modelSettings, modelValues } from '../dist/experiment/model-source.js';
import { modelTrial } from '../dist/experiment/model-trials.js';
import { attempt } from '../dist/experiment/trial.js';
import { outlineOf } from '../dist/model/model.js';

function perform(model, plan) {
  const context = { load: async () => ({ name: 'model.ts', exports: { default: model } }) };
  const executor = {
    capacity: 1,
    async run({ task, seed, count }) {
      const run = await modelTrial(task.setting, context);
      return Array.from({ length: count }, (_, nth) => attempt(run, seed + nth));
    },
    async close() {},
  };
  const file = { name: 'model.ts', path: 'model.ts', outline: outlineOf(model), swapped: {} };
  return conduct(plan(file, file.outline), { connect: () => executor });
}

export function sweep(model, { runs = 10, seed = 1, common, ...options }) {
  return perform(model, (file, outline) => {
    const settings = modelSettings(outline, options);
    return modelExperiment(
      file,
      settings,
      { runs, seed, timeout: 60, common },
      Goal.of(options, runs, settings.length),
    );
  });
}

export function compare(model, { runs = 30, seed = 1, ...options }) {
  return perform(model, (file, outline) => {
    const scenarios = scenariosOf(outline, options);
    const [baseline, goal] = [
      baselineIn(scenarios, outline, options.baseline),
      Goal.of(options, runs, scenarios.length),
    ];
    return comparison(file, scenarios, baseline, { runs, seed, timeout: 60 }, goal);
  });
}

export function optimise(model, { budget = 10_000, seed = 1, ...options }) {
  return perform(model, (file, outline) => {
    const space = new Space(modelValues(outline, options), options.paired);
    return optimisation(file, space, criteriaOf(options), { runs: budget, seed, timeout: 60 });
  });
}
