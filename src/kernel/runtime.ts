import type { Calendar } from '../calendar/calendar.js';
import { InputError } from '../input/input-error.js';
import { show } from '../input/show.js';
import { Agenda } from './agenda.js';
import { Background } from './background.js';
import type { Census } from './census.js';
import { Records } from './monitors/records.js';
import type { Conditions } from './monitors/until.js';
import type { Dispatcher } from './resources/dispatcher.js';
import type { Runner } from './runner.js';
import { ShortCuts } from './short-cuts.js';
import type { Simulation } from './simulation.js';
import type { Trace } from './trace.js';

/** A run with more processes than this is long, and V8 has copied them already. */
const MOST_ABANDONED = 10_000;

/** What the parts of one simulation share: the agenda and the living processes. */
export class Runtime {
  readonly shortCuts = new ShortCuts();
  readonly agenda: Agenda;
  readonly background: Background;
  readonly records = new Records();
  /** What the present run is to end with, if that is a signal or a process. */
  awaited: object | null = null;
  /** Signals that have failed, with their errors, for as long as no process has been given those. */
  readonly unheard = new Map<object, unknown>();
  /** The process whose code is running. */
  active: Runner | null = null;
  trace: Trace | null = null;
  /** Counts resets of the statistics. Each monitor notices a new epoch by itself, so none has to be kept in a list. */
  epoch = 0;
  epochTime = 0;
  /** Set while a result of `run` may still be asked who was waiting. */
  census: Census | null = null;
  /** Made when the first team asks for something. */
  dispatcher: Dispatcher | null = null;
  /** Made when a process first waits with `sim.until`. */
  conditions: Conditions | null = null;
  interrupts = 0;
  started = false;
  spawned = 0;
  living = 0;
  /** The living processes form a linked list, which is cheaper to leave than a Set. */
  private newest: Runner | null = null;

  constructor(
    startTime: number,
    readonly calendar: Calendar,
  ) {
    this.agenda = new Agenda(startTime, this.shortCuts);
    this.background = new Background(this.agenda);
  }

  /** Ends the present run, if it was to go on until this signal or process. */
  announce(ended: object): void {
    if (this.awaited === ended) this.agenda.limit = -Infinity;
  }

  /** The process that is calling `method`. Only a process can wait. */
  caller(method: string): Runner {
    return this.active !== null ? this.active : this.refuseCall(method);
  }

  private refuseCall(method: string): never {
    throw new InputError(
      `${method}() waits, so it works only as "yield* ${method}(…)" inside a process that this simulation spawned`,
    );
  }

  chartName(kind: string, name: string | undefined): string {
    return this.trace?.distinct(String(name ?? kind)) ?? '';
  }

  enrol(process: Runner): void {
    process.older = this.newest;
    if (this.newest !== null) this.newest.newer = process;
    this.newest = process;
  }

  discharge(process: Runner): void {
    const { older, newer } = process;
    if (older !== null) older.newer = newer;
    if (newer !== null) newer.older = older;
    else this.newest = older;
    process.older = null;
    process.newer = null;
  }

  /**
   * Lets go of the processes of a run that will never go on. V8 keeps a model's generator functions, and all that they lead
   * to, until its next full collection, and copying that is a sixth of the time of many short runs.
   */
  abandon(): void {
    if (this.living > MOST_ABANDONED) return;
    for (const process of this.processes()) {
      process.wait?.withdraw();
      this.discharge(process);
    }
  }

  /** The living processes, oldest first. */
  processes(): Runner[] {
    const all: Runner[] = [];
    for (let process = this.newest; process !== null; process = process.older) all.push(process);
    return all.reverse();
  }
}

export function runtimeOf(sim: Simulation, owner: string): Runtime {
  if (sim?.runtime instanceof Runtime) return sim.runtime;
  throw new InputError(`${owner} takes its Simulation first, not ${show(sim)}`);
}
