import { InputError } from '../input/input-error.js';
import { messageOf } from '../input/show.js';
import { Simulation } from '../kernel/index.js';
import type { SimulationLog } from '../log/simulation-log.js';
import type { Outcome } from '../model/measures.js';
import { outcomeOf } from '../model/measures.js';
import type { Model } from '../model/model.js';
import { modelIn } from '../model/model.js';
import type { Setting } from '../model/parameters.js';
import type { Trial } from './trial.js';
import { userFile } from './trial.js';

/** The name by which tasks ask for a user's model. */
export const USER_MODEL = 'model-file';

function runModel(model: Model, sim: Simulation, setting: Setting): Outcome {
  const outcome = outcomeOf(model.run(sim, { ...setting } as Parameters<Model['run']>[1]));
  if (sim.pending > 0 && !sim.runtime.started) throw new InputError('run() returned without calling sim.run()');
  return outcome;
}

export const modelTrial: Trial = async (setting, context) => {
  const model = modelIn(await userFile(context));
  return (seed) => runModel(model, new Simulation({ seed }), setting);
};

export const defaultsTrial: Trial<Setting> = async (_setting, context) => {
  const { parameters } = modelIn(await userFile(context));
  return () => ({ ...parameters });
};

/** A run that throws still gives its log, up to the error: that is when it is wanted most. */
export const recordedTrial: Trial<SimulationLog> = async (setting, context) => {
  const model = modelIn(await userFile(context));
  return (seed) => {
    const sim = new Simulation({ seed, record: true });
    let failure = {};
    try {
      runModel(model, sim, setting);
    } catch (thrown) {
      failure = { error: messageOf(thrown) };
    }
    const { header, events } = sim.log();
    return {
      header: { ...header, settings: setting },
      events: events.with(-1, { ...events[events.length - 1], ...failure }),
    };
  };
};
