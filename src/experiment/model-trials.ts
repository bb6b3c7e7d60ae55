import { InputError } from '../input/input-error.js';
import { grouped, messageOf } from '../input/show.js';
import { Simulation } from '../kernel/index.js';
import type { SimulationLog } from '../log/simulation-log.js';
import type { Outcome } from '../model/measures.js';
import { outcomeOf } from '../model/measures.js';
import type { Model } from '../model/model.js';
import { modelIn } from '../model/model.js';
import type { Setting } from '../model/parameters.js';
import { parametersOf } from '../model/parameters.js';
import { DEADLOCK, infiniteTopic } from './plan.js';
import type { Remark, Trial } from './trial.js';

/** The name by which tasks ask for a user's model. */
export const USER_MODEL = 'model-file';

/** How tasks name the one file of a model's experiment. */
export const MODEL_LABEL = 'model';
const NAMED_IN_DEADLOCK = 4;

function runModel(model: Model, sim: Simulation, setting: Setting, remark: Remark): Outcome {
  const returned = model.run(sim, parametersOf(setting, model.parameters ?? {}) as Parameters<Model['run']>[1]);
  const outcome = outcomeOf(returned, (name, value) => remark(infiniteTopic(name), String(value)));
  if (sim.pending > 0 && !sim.runtime.started) throw new InputError('run() returned without calling sim.run()');
  return outcome;
}

export const modelTrial: Trial = async (setting, context) => {
  const model = modelIn(await context.load(MODEL_LABEL));
  return (seed, remark) => {
    const sim = new Simulation({ seed });
    const outcome = runModel(model, sim, setting, remark);
    const { stuck, certain } = sim.deadlock();
    const waits = stuck.slice(0, NAMED_IN_DEADLOCK).map(({ process, waitingFor, holding }) => {
      const held = holding.length > 0 ? `holds ${holding.join(' and ')} and ` : '';
      return `${process} ${held}waits for ${waitingFor}`;
    });
    const more =
      stuck.length > waits.length ? [`${grouped(stuck.length - waits.length)} more are caught with them`] : [];
    if (stuck.length > 0)
      remark(DEADLOCK, [...waits, ...more].join('; ') + (certain ? '' : ', as for over half of the run'));
    return outcome;
  };
};

export const defaultsTrial: Trial<Setting> = async (_setting, context) => {
  const { parameters } = modelIn(await context.load(MODEL_LABEL));
  return () => ({ ...parameters });
};

export interface Recorded {
  readonly log: SimulationLog;
  /** Null if the run failed. */
  readonly outcome: Outcome | null;
}

/** A run that throws still gives its log, up to the error: that is when it is wanted most. */
export const recordedTrial: Trial<Recorded> = async (setting, context) => {
  const model = modelIn(await context.load(MODEL_LABEL));
  return (seed, remark) => {
    const sim = new Simulation({ seed, record: true });
    let failure = {};
    let outcome: Outcome | null = null;
    try {
      outcome = runModel(model, sim, setting, remark);
    } catch (thrown) {
      failure = { error: messageOf(thrown) };
    }
    const { header, events } = sim.log();
    const ended = events.with(-1, { ...events[events.length - 1], ...failure });
    return { log: { header: { ...header, settings: setting }, events: ended }, outcome };
  };
};
