import { messageOf } from '../../input/show.js';
import { Simulation } from '../../kernel/index.js';
import type { SimulationLog } from '../../log/simulation-log.js';
import type { Prepare } from '../workers/job.js';
import { loadModel } from './load-model.js';
import { runModel } from './trial.js';

/** A run that throws still gives its log, up to the error: that is when it is wanted most. */
export const prepare: Prepare<SimulationLog> = async (setting, { file }) => {
  const model = await loadModel(file as string);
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
