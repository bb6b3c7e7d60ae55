import { fileURLToPath } from 'node:url';
import { onlyKeys, positive, refuse } from '../../input/checks.js';
import { seedOrDraw } from '../../random/seed.js';
import { conduct } from '../experiment.js';
import { seedIn } from '../folder.js';
import type { ExperimentOptions } from '../index.js';
import { LocalExecutor } from '../local-executor.js';
import { type ExperimentResult, modelExperiment, modelSettings } from './model-experiment.js';
import { ModelFile } from './model-file.js';

export async function run(options: ExperimentOptions): Promise<ExperimentResult> {
  onlyKeys('runExperiment', options, ['model', 'set', 'paired', 'runs', 'seed', 'workers', 'timeout', 'out', 'signal']);
  const { model, set = {}, paired, runs = 10, workers, timeout = 60, out, signal } = options;
  if (typeof model !== 'string' && !(model instanceof URL))
    refuse('model', "the path or URL of the model's file, which workers load", model);
  const file = new ModelFile(typeof model === 'string' && !model.startsWith('file:') ? model : fileURLToPath(model));
  const size = { runs, seed: seedOrDraw(options.seed ?? seedIn(out)), timeout: positive('timeout', timeout) };
  const executor = new LocalExecutor(file.catalogue, workers);
  const defaults = await file.defaults();
  const experiment = modelExperiment(file, defaults, modelSettings(defaults, set, paired), size);
  return (await conduct(experiment, { connect: () => executor, out, signal })).json;
}
