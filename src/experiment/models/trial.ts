import { InputError } from '../../input/input-error.js';
import { Simulation } from '../../kernel/index.js';
import type { Outcome, Setting } from '../plan.js';
import type { Prepare } from '../workers/job.js';
import { loadModel } from './load-model.js';
import { type Model, outcomeOf } from './model.js';

export function runModel(model: Model, sim: Simulation, setting: Setting): Outcome {
  const outcome = outcomeOf(model.run(sim, { ...setting } as Parameters<Model['run']>[1]));
  if (sim.pending > 0 && !sim.runtime.started) throw new InputError('run() returned without calling sim.run()');
  return outcome;
}

export const prepare: Prepare<Outcome> = async (setting, { file }) => {
  const model = await loadModel(file as string);
  return (seed) => runModel(model, new Simulation({ seed }), setting);
};
