import { InputError } from '../input/input-error.js';
import { counted, grouped, messageOf } from '../input/show.js';
import type { TimeUnit } from '../input/time-unit.js';
import { Simulation } from '../kernel/index.js';
import type { EventLog } from '../log/event-log.js';
import { watchGame } from '../log/onlooker.js';
import type { SimulationLog } from '../log/simulation-log.js';
import { RESAMPLED, samplesIn } from '../model/data/sample.js';
import { type Outcome, outcomeOf } from '../model/measures.js';
import { modelIn, type Outline, outlineOf } from '../model/model.js';
import { parametersOf, type Setting } from '../model/parameters.js';
import type { FrequencyTable } from '../stats/frequencies.js';
import { MODEL_LABEL } from './kind-names.js';
import { DEADLOCK, infiniteTopic, type Poolable, SHARES } from './plan.js';
import type { Remark, Trial, TrialContext } from './trial.js';

const NAMED_IN_DEADLOCK = 4;

type Measured = Poolable & { readonly outcome: Outcome };

function measuredIn(returned: unknown, remark: Remark): Measured {
  const ratios: [string, [number, number]][] = [];
  const tallies: [string, FrequencyTable][] = [];
  const outcome = outcomeOf(returned, {
    infinite: (name, value) => remark(infiniteTopic(name), String(value)),
    shares: (prefix) => remark(SHARES + prefix, ''),
    ratio: (name, top, bottom) => ratios.push([name, [top, bottom]]),
    tally(prefix, observations) {
      ratios.push([`${prefix}mean`, [observations.sum, observations.count]]);
      tallies.push([prefix, observations.frequencies()]);
    },
  });
  return {
    outcome,
    ...(ratios.length > 0 && { ratios: Object.fromEntries(ratios) }),
    ...(tallies.length > 0 && { tallies: Object.fromEntries(tallies) }),
  };
}

/** The task's model, as a function that makes one run of it on a simulation. */
async function prepare(
  { [RESAMPLED]: resampled, ...setting }: Setting,
  context: TrialContext,
): Promise<{ unit: TimeUnit | undefined; run(sim: Simulation, remark: Remark): Measured }> {
  const model = modelIn(await context.load(MODEL_LABEL));
  const data = (await context.data?.(model.unit)) ?? [];
  const samples = resampled === undefined ? undefined : samplesIn(String(resampled));
  const { spool } = context;
  const run = (sim: Simulation, remark: Remark): Measured => {
    if (spool) sim.runtime.records.archive = spool.archive;
    const returned: unknown = Reflect.apply(model.run, model, [
      sim,
      parametersOf(setting, model.parameters ?? {}),
      Object.fromEntries(data.map(([name, read]) => [name, read(samples?.get(name))])),
    ]);
    const measured = measuredIn(returned, remark);
    if (!sim.runtime.started && sim.pending > 0) throw new InputError('run() returned without calling sim.run()');
    if (spool?.keeps) sim.runtime.records.flush();
    return measured;
  };
  return { unit: model.unit, run };
}

export const modelTrial: Trial = async (setting, context) => {
  const { unit, run } = await prepare(setting, context);
  return (seed, remark, pool) => {
    const sim = new Simulation({ seed, unit });
    const { outcome, ...parts } = run(sim, remark);
    pool(parts);
    const { stuck, certain } = sim.deadlock();
    const waits = stuck.slice(0, NAMED_IN_DEADLOCK).map(({ process, waitingFor, holding, excess }) => {
      const held = holding.length > 0 ? `holds ${holding.join(' and ')} and ` : '';
      const behind = excess?.heldUp ? `, and holds up ${counted(excess.heldUp, 'other request')}` : '';
      const cause = excess ? `, which has at most ${counted(excess.most, 'unit')}${behind}` : '';
      return `${process} ${held}waits for ${waitingFor}${cause}`;
    });
    const more =
      stuck.length > waits.length ? [`${grouped(stuck.length - waits.length)} more are caught with them`] : [];
    if (stuck.length > 0)
      remark(DEADLOCK, [...waits, ...more].join('; ') + (certain ? '' : ', as for over half of the run'));
    sim.runtime.abandon();
    return outcome;
  };
};

export const outlineTrial: Trial<Outline> = async (_setting, context) => {
  const outline = outlineOf(modelIn(await context.load(MODEL_LABEL)));
  return () => outline;
};

export interface Recorded {
  readonly log: SimulationLog;
  /** If the model did nothing on its own simulation but played a game: that game's log. */
  readonly game: EventLog | undefined;
  /** Null if the run failed. */
  readonly outcome: Outcome | null;
}

/** A run that throws still gives its log, up to the error: that is when it is wanted most. */
export const recordedTrial: Trial<Recorded> = async (setting, context) => {
  const { unit, run } = await prepare(setting, context);
  return (seed, remark) => {
    const sim = new Simulation({ seed, unit, record: true });
    let failure = {};
    let outcome: Outcome | null = null;
    const game = watchGame(() => {
      try {
        ({ outcome } = run(sim, remark));
      } catch (thrown) {
        failure = { error: messageOf(thrown) };
      }
    });
    const { header, events } = sim.log();
    const isEmpty = outcome !== null && !events.some(({ type }) => type === 'spawn' || type === 'grid');
    const ended = events.with(-1, { ...events[events.length - 1], ...failure });
    return {
      log: { header: { ...header, settings: setting }, events: ended },
      outcome,
      game: isEmpty ? game : undefined,
    };
  };
};
