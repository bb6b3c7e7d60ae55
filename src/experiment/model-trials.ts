import type { Calendar } from '../calendar/calendar.js';
import { onModelCalendar, showOneStart } from '../calendar/model-calendar.js';
import { startOn } from '../calendar/start-date.js';
import { isoText } from '../calendar/time-text.js';
import { instantOf } from '../calendar/timestamp.js';
import { InputError } from '../input/input-error.js';
import { counted, grouped, messageOf } from '../input/show.js';
import { Simulation, type SimulationOptions } from '../kernel/index.js';
import type { EventLog } from '../log/event-log.js';
import { watchGame } from '../log/onlooker.js';
import type { SimulationLog } from '../log/simulation-log.js';
import type { ColumnUse } from '../model/data/columns.js';
import type { DataTable } from '../model/data/data-table.js';
import { RESAMPLED, samplesIn } from '../model/data/sample.js';
import { type Outcome, outcomeOf } from '../model/measures.js';
import { modelIn, type Outline, outlineOf } from '../model/model.js';
import { parametersOf, type Setting } from '../model/parameters.js';
import type { FrequencyTable } from '../stats/frequencies.js';
import { MODEL_LABEL } from './kind-names.js';
import {
  CHECK,
  DATE,
  DEADLOCK,
  infiniteTopic,
  NOTICE,
  type Poolable,
  SET_UP_ONLY,
  SHARES,
  START_DATE,
} from './plan.js';
import type { Remark, Run, Trial, TrialContext } from './trial.js';
import type { Job } from './validate/design.js';

const NAMED_IN_DEADLOCK = 4;

type Measured = Poolable & { readonly outcome: Outcome };

function measuredIn(returned: unknown, remark: Remark): Measured {
  const ratios: [string, [number, number]][] = [];
  const tallies: [string, FrequencyTable][] = [];
  const shares: string[] = [];
  const outcome = outcomeOf(returned, {
    infinite: (name, value) => remark(infiniteTopic(name), String(value)),
    share: (name) => shares.push(name),
    whole: (prefix) => remark(SHARES + prefix, ''),
    ratio: (name, top, bottom) => ratios.push([name, [top, bottom]]),
    tally(prefix, observations) {
      ratios.push([`${prefix}mean`, [observations.sum, observations.count]]);
      tallies.push([prefix, observations.frequencies()]);
    },
  });
  return {
    outcome,
    ...(ratios.length > 0 && { ratios: Object.fromEntries(ratios) }),
    ...(shares.length > 0 && { shares }),
    ...(tallies.length > 0 && { tallies: Object.fromEntries(tallies) }),
  };
}

/** Makes one run of a model, and passes its simulation to `onStart`. A run that restarts gets a new simulation. */
type ModelRun = (
  options: Pick<SimulationOptions, 'seed' | 'record'>,
  remark: Remark,
  onStart?: (sim: Simulation) => void,
) => [Simulation, Measured];

async function prepare(
  { [RESAMPLED]: resampled, [START_DATE]: given, ...setting }: Setting,
  context: TrialContext,
  hidden: Job['hidden'] = [],
): Promise<ModelRun> {
  const model = modelIn(await context.load(MODEL_LABEL));
  const { unit } = model;
  const data = (await context.data?.(unit)) ?? [];
  const offsetAt = data.find(([, reader]) => reader.offsetAt)?.[1].offsetAt;
  const written = given === undefined ? model.startDate : String(given);
  const startDate = written && offsetAt ? isoText(instantOf('startDate', written, undefined, offsetAt)) : written;
  const samples = resampled === undefined ? undefined : samplesIn(String(resampled));
  const { spool } = context;
  const start = data.find(([, reader]) => reader.start !== null)?.[1].start ?? null;
  const onCalendar = onModelCalendar({
    unit,
    declared: startDate === undefined ? start : startOn('startDate', startDate, unit).zero,
    offsetAt,
    lacksFirstDay: data.some(([, reader]) => reader.lacksFirstDay),
    firstDays: () => data.flatMap(([, reader]) => reader.firstDays()),
  });
  return ({ seed, record }, remark, onStart) => {
    const [sim, returned] = onCalendar((calendar): [Simulation, unknown] => {
      const own = new Simulation({ seed, record, unit, startDate }, calendar);
      onStart?.(own);
      spool?.discard();
      if (spool) own.runtime.records.archive = spool.archive;
      const tables = Object.fromEntries(data.map(([name, one]) => [name, one.read(calendar, samples?.get(name))]));
      for (const { data: name, column, from } of hidden)
        tables[name] = (tables[name] as DataTable).between(column, null, from);
      return [own, Reflect.apply(model.run, model, [own, parametersOf(setting, model.parameters ?? {}), tables])];
    });
    const measured = measuredIn(returned, remark);
    const { started, records, calendar } = sim.runtime;
    if (!started && sim.pending > 0) throw new InputError('run() returned without calling sim.run()');
    if (spool?.keeps) records.flush();
    if (spool?.keeps && records.hasSheets && calendar.zero !== null) remark(DATE, calendar.clock.date as string);
    for (const [nth, notice] of [...(calendar.notices ?? [])].entries()) remark(NOTICE + nth, notice);
    return [sim, measured];
  };
}

/** Remarks on a deadlock, if a finished run has one, and then frees its processes. */
function finish(sim: Simulation, remark: Remark): void {
  const { stuck, certain } = sim.deadlock();
  const waits = stuck.slice(0, NAMED_IN_DEADLOCK).map(({ process, waitingFor, holding, excess, isImpossible }) => {
    const held = holding.length > 0 ? `holds ${holding.join(' and ')} and ` : '';
    const behind = excess?.heldUp ? `, and holds up ${counted(excess.heldUp, 'other request')}` : '';
    const cause = excess ? `, which has at most ${counted(excess.most, 'unit')}${behind}` : '';
    return `${process} ${held}waits for ${waitingFor}${isImpossible ? ' at once, which is more than there can be' : cause}`;
  });
  const more = stuck.length > waits.length ? [`${grouped(stuck.length - waits.length)} more are caught with them`] : [];
  if (stuck.length > 0)
    remark(DEADLOCK, [...waits, ...more].join('; ') + (certain ? '' : ', as for over half of the run'));
  sim.runtime.abandon();
}

/** Each run imitates the model's observed logs. Its tables are read back at once, so they are not stored. */
async function checkTrial(
  job: Job,
  setting: Setting,
  { spool: _spool, ...context }: TrialContext,
): Promise<Run<Outcome>> {
  const [run, { checkRun }] = await Promise.all([
    prepare(setting, context, job.hidden),
    import('./validate/check-run.js'),
  ]);
  return (seed, remark) =>
    checkRun(job, seed, (own) => {
      let start = 0;
      const [sim] = run({ seed: own }, remark, ({ now }) => {
        start = now;
      });
      const { pending, now } = sim;
      finish(sim, remark);
      return { sim, start, end: pending > 0 ? now : null };
    });
}

export const modelTrial: Trial = async ({ [CHECK]: job, ...setting }, context) => {
  if (job !== undefined) return checkTrial(JSON.parse(String(job)), setting, context);
  const run = await prepare(setting, context);
  return (seed, remark, pool) => {
    const [sim, { outcome, ...parts }] = run({ seed }, remark);
    pool(sim.hasChance ? { ...parts, ...sim.luck } : { ...parts, exact: true });
    finish(sim, remark);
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

/** Makes a run and records its log. A run that throws still gives its log up to the error, to help with debugging. */
export const recordedTrial: Trial<Recorded> = async (given, context) => {
  const run = await prepare(given, context);
  const { [START_DATE]: _date, ...setting } = given;
  return (seed, remark) => {
    const attempts: Simulation[] = [];
    let failure = {};
    let outcome: Outcome | null = null;
    const game = watchGame(() => {
      try {
        [, { outcome }] = run({ seed, record: true }, remark, (sim) => attempts.push(sim));
      } catch (thrown) {
        failure = { error: messageOf(thrown) };
      }
    });
    const { header, events } = attempts[attempts.length - 1].log();
    const isEmpty = outcome !== null && !events.some(({ type }) => type === 'spawn' || type === 'grid');
    const ended = events.with(-1, { ...events[events.length - 1], ...failure });
    return {
      log: { header: { ...header, settings: setting }, events: ended },
      outcome,
      game: isEmpty ? game : undefined,
    };
  };
};

/** Makes one run, to see which columns of each table the model reads. A failed run gives the columns read so far. */
export const columnsTrial: Trial<Record<string, ColumnUse>> = async ({ [SET_UP_ONLY]: stops, ...setting }, context) => {
  const run = await prepare(setting, context);
  const { unit, observed = {} } = modelIn(await context.load(MODEL_LABEL));
  const readers = (await context.data?.(unit)) ?? [];
  const watches = readers.flatMap(([name, reader]) => (reader.watch ? [[name, reader.watch()] as const] : []));
  for (const pair of Object.values(observed)) {
    const whole = readers.find(([name]) => name === pair.data)?.[1].whole;
    if (whole) (await import('./validate/observed-log.js')).observedLog(whole, pair);
  }
  const stop = (): never => {
    throw new Error('the set-up is over');
  };
  return (seed, remark) => {
    const calendars: Calendar[] = [];
    try {
      run({ seed }, remark, (sim) => {
        calendars.push(sim.runtime.calendar);
        if (stops) Object.assign(sim, { run: stop, step: stop });
      });
    } catch {
      // The runs that count will report the failure.
    }
    const { zero = null, isDeclared, columns } = calendars.at(-1) ?? {};
    const days =
      zero === null || isDeclared || columns?.length ? [] : readers.flatMap(([, reader]) => reader.firstDays());
    return Object.fromEntries(watches.map(([name, use]) => [name, { ...use(), firstDay: showOneStart(days) }]));
  };
};
