import { Calendar } from '../calendar/calendar.js';
import { makeLatest, swapRunning } from '../calendar/current.js';
import { startOn } from '../calendar/start-date.js';
import { isoText } from '../calendar/time-text.js';
import { type TimeUnit, timeUnit } from '../calendar/time-unit.js';
import { instantOf } from '../calendar/timestamp.js';
import { finite, onlyKeys, positive, refuse } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { asyncKindOf } from '../input/show.js';
import type { SimulationLog } from '../log/simulation-log.js';
import type { Distribution } from '../random/draws.js';
import { luckOf, type RunLuck } from '../random/luck.js';
import { RandomStream } from '../random/random-stream.js';
import { seedOrDraw } from '../random/seed.js';
import { type ArrivalOptions, ArrivalSchedule, type Arrivals, BatchSchedule, RecordedSchedule } from './arrivals.js';
import { All, Race, type RaceResult, type ResultOf } from './combined.js';
import { findDeadlock, type Stuck } from './deadlock.js';
import { Hold } from './hold.js';
import { type Series, Track, type TrackOptions } from './monitors/track.js';
import { Conditions, Until } from './monitors/until.js';
import { type PaceOptions, runPaced } from './pace.js';
import type { Process } from './process.js';
import { type RunResult, resultOf } from './run-result.js';
import { runUntil } from './run-until.js';
import { Runner } from './runner.js';
import { Runtime } from './runtime.js';
import { type ScheduledEvent, Timer, timeAfter } from './scheduled-event.js';
import { Signal } from './signal.js';
import { isSteps, markSpawned, refuseProcess } from './steps.js';
import { Ticker } from './ticker.js';
import { Trace } from './trace.js';
import type { Steps, Wait } from './wait.js';

/** The options of a `Simulation`. */
export interface SimulationOptions {
  /** A whole number. Without one, a seed is drawn; read it from `sim.seed`. */
  seed?: number | undefined;
  /** What the clock reads at first. The default is 0. */
  startTime?: number | undefined;
  /** The date whose midnight is time 0, such as `'2031-03-05'`. With a time of day, the clock begins at that time. It needs a `unit`. */
  startDate?: string | undefined;
  /** Keep a log of the processes and resources, for `log()`. */
  record?: boolean | undefined;
  /** What 1 on the clock stands for. Messages and the viewer then show times as a person would. */
  unit?: TimeUnit | undefined;
}

/** The options of a scheduled event. */
export interface EventOptions {
  /** Among events at one time, lower runs first. The default is 0, which processes use too. */
  priority?: number;
}

function priorityOf(method: string, action: unknown, options: EventOptions | undefined): number {
  if (typeof action !== 'function') refuse(`${method}: the action`, 'a function', action);
  if (options === undefined) return 0;
  onlyKeys(method, options, ['priority']);
  return finite(`${method}: priority`, options.priority ?? 0);
}

/**
 * A clock, its events and processes, and its random streams. Two simulations share nothing.
 * @example
 * ```ts
 * import { Simulation } from 'sandtable';
 *
 * const sim = new Simulation();
 * sim.spawn(function* kettle() {
 *   yield* sim.holdFor(3);
 *   console.log('boiled at', sim.now); // boiled at 3
 * });
 * sim.run();
 * ```
 */
export class Simulation {
  /** @internal */
  readonly runtime: Runtime;
  private readonly streams = new Map<string, RandomStream>();
  private readonly ownSeed: number;
  private isSeedRead = false;
  private running = false;
  /** While it runs: the calendar that was running before. */
  private outerCalendar: Calendar | null = null;

  constructor(options?: SimulationOptions);
  /** @internal A model's run is given its calendar. */
  constructor(options: SimulationOptions, calendar: Calendar);
  constructor(options: SimulationOptions = {}, given?: Calendar) {
    onlyKeys('Simulation', options, ['seed', 'startTime', 'startDate', 'record', 'unit']);
    this.ownSeed = seedOrDraw(options.seed);
    const unit = timeUnit('unit', options.unit);
    const start = options.startDate === undefined ? undefined : startOn('startDate', options.startDate, unit);
    if (start?.time && options.startTime !== undefined)
      throw new InputError('startDate has a time of day, at which the clock begins, so leave out startTime');
    const calendar = given ?? new Calendar(unit, start?.zero);
    makeLatest(calendar);
    this.runtime = new Runtime(finite('startTime', options.startTime ?? start?.time ?? 0), calendar);
    if (options.record) this.runtime.trace = new Trace(this.runtime.agenda, this.ownSeed, calendar);
  }

  /** The seed from which all its random streams come. */
  get seed(): number {
    this.isSeedRead = true;
    return this.ownSeed;
  }

  /** @internal Whether another seed could have given another run: a number has been drawn, or the seed itself has been read. */
  get hasChance(): boolean {
    return this.isSeedRead || [...this.streams.values()].some((stream) => stream.hasMoved);
  }

  /** @internal */
  get luck(): RunLuck {
    return luckOf(this.streams);
  }

  /** The time on the simulation's clock. */
  get now(): number {
    return this.runtime.agenda.now;
  }

  /** The time on the clock at a date, such as `'2031-03-05'` or `'2031-03-05 09:30'`. Throws if the simulation has no date. */
  timeOf(date: string): number {
    const { calendar } = this.runtime;
    makeLatest(calendar);
    const instant = instantOf('timeOf: the date', date, undefined, calendar.offsetAt);
    return (instant - calendar.date('timeOf')) / calendar.unitLength('timeOf');
  }

  /** The date at a time on the clock, as ISO text such as `'2031-03-05T09:30:00'`. Throws if the simulation has no date. */
  dateOf(time: number): string {
    const { calendar } = this.runtime;
    makeLatest(calendar);
    const instant = calendar.date('dateOf') + finite('dateOf: the time', time) * calendar.unitLength('dateOf');
    return Math.abs(instant) < 8e15 ? isoText(instant) : refuse('dateOf: the time', 'within 250,000 years', time);
  }

  /** The process whose code is running, or null. */
  get current(): Process | null {
    return this.runtime.active?.root ?? null;
  }

  /** How many events are waiting to run. */
  get pending(): number {
    return this.runtime.background.pending();
  }

  /** The time of the next event, or Infinity when there is none. */
  peek(): number {
    return this.runtime.background.peek();
  }

  /**
   * The random stream of this name. Its numbers depend only on the seed and the name, so drawing from one stream never
   * changes another.
   */
  random(name: string): RandomStream {
    let stream = this.streams.get(name);
    if (stream === undefined) {
      if (typeof name !== 'string') refuse("A stream's name", 'a string', name);
      stream = new RandomStream(this.ownSeed, name, this.runtime);
      this.streams.set(name, stream);
    }
    return stream;
  }

  /** Calls `action` after `delay`, which must be 0 or more. Infinity means never. */
  schedule(delay: number, action: () => void, options?: EventOptions): ScheduledEvent {
    const { agenda } = this.runtime;
    const time = timeAfter(agenda, 'schedule: the delay', delay);
    return new Timer(agenda, action, time, priorityOf('schedule', action, options));
  }

  /** Calls `action` at exactly `time`, which must not be in the past. */
  scheduleAt(time: number, action: () => void, options?: EventOptions): ScheduledEvent {
    const due = this.notPast('scheduleAt: the time', time);
    return new Timer(this.runtime.agenda, action, due, priorityOf('scheduleAt', action, options));
  }

  /** Calls `action` at now + k × `period` for k = 1, 2, … until it is cancelled. */
  every(period: number, action: () => void, options?: EventOptions): ScheduledEvent {
    if (period !== Infinity) positive('every: the period', period);
    return new Ticker(this.runtime.agenda, action, period, priorityOf('every', action, options));
  }

  /**
   * Starts a process, as an event at the current time. Given a generator function, the process takes that function's
   * name. A generator can be spawned only once.
   */
  spawn<T>(steps: Steps<T> | (() => Steps<T>), options?: { name?: string }): Process<T> {
    if (options !== undefined) onlyKeys('spawn', options, ['name']);
    const name = options?.name ?? ((typeof steps === 'function' && steps.name) || undefined);
    if (name !== undefined && typeof name !== 'string') refuse('spawn: name', 'a string', name);
    const generator = typeof steps === 'function' && !asyncKindOf(steps) ? steps() : steps;
    if (!isSteps(generator)) refuseProcess('spawn: the process', 'a generator', generator);
    markSpawned('spawn', generator);
    const process = new Runner(
      this.runtime,
      generator,
      name ?? 'process',
      name === undefined ? this.runtime.spawned + 1 : 0,
    );
    process.wake();
    return process;
  }

  /**
   * Starts a process after each gap, and passes it its number, from 1. The gaps are a distribution, or a fixed number,
   * with which the times do not drift.
   */
  arrivals(
    gaps: Distribution | number,
    process: (number: number) => Steps<unknown>,
    options: ArrivalOptions = {},
  ): Arrivals {
    return new (options?.batch === undefined ? ArrivalSchedule : BatchSchedule)(
      this.runtime,
      gaps,
      process,
      options,
    ).begin();
  }

  /**
   * Starts a process at each of the times, which can be in any order. The process is passed its number in the order of
   * arriving, from 1, and the index of its time in the list, with which to look up the rest of its row.
   */
  arrivalsAt(
    times: readonly number[],
    process: (number: number, index: number) => Steps<unknown>,
    options: Pick<ArrivalOptions, 'name'> = {},
  ): Arrivals {
    return new RecordedSchedule(this.runtime, times, process, options).begin();
  }

  /**
   * Samples `read` now and after each `every`, once the events of that instant have run. Sampling changes no event,
   * and keeps no run going. A boolean counts as 1 or 0, and null as no value.
   */
  track(name: string, read: () => number | boolean | null, options: TrackOptions): Series {
    return new Track(this, name, read, options);
  }

  /** The processes that have not ended, oldest first. */
  processes(): Process[] {
    return this.runtime.processes();
  }

  /** Waits for `delay`, which must be 0 or more. Infinity means for ever. */
  holdFor(delay: number): Wait<void> {
    const { runtime } = this;
    const until = timeAfter(runtime.agenda, 'holdFor: the delay', delay);
    return new Hold(runtime.caller('holdFor'), until);
  }

  /** Waits until `test` is true, which is asked now and after every event. It can read any of the model's variables. */
  until(test: () => boolean): Wait<void> {
    const { runtime } = this;
    runtime.conditions ??= new Conditions(runtime.agenda, runtime.background);
    return new Until(runtime.caller('until'), runtime.conditions, test);
  }

  /**
   * Waits for the first of the named waits. The others are withdrawn at that instant, and take nothing. A branch can be a
   * generator, such as `helper()`.
   */
  race<Branches extends Record<string, Wait<unknown>>>(branches: Branches): Wait<RaceResult<Branches>> {
    return new Race(this.runtime.caller('race'), branches);
  }

  /**
   * Waits for all of the waits, and gives their results in order. Its requests to resources and pools are one request,
   * which takes nothing until it can take everything. If it is cut short, it gives back all that it had got.
   */
  all<const Waits extends readonly Wait<unknown>[]>(
    waits: Waits,
  ): Wait<{ -readonly [Nth in keyof Waits]: ResultOf<Waits[Nth]> }> {
    return new All(this.runtime.caller('all'), waits);
  }

  /** Makes every resource, tally, level, state and histogram forget what has happened so far: the end of a warm-up. */
  resetStatistics(): void {
    this.runtime.epoch++;
    this.runtime.epochTime = this.now;
    this.runtime.trace?.noteReset();
  }

  /** Leaves a note in the log, if there is one. */
  note(text: string): void {
    this.runtime.trace?.note(this.runtime.active?.id ?? null, String(text));
  }

  /** The log up to now, for `formatLog` and the viewer. Throws unless the simulation was made with `record: true`. */
  log(): SimulationLog {
    const { trace } = this.runtime;
    if (trace === null) throw new InputError('This simulation has no log; make it with record: true');
    return trace.log();
  }

  /** Like `run`, but in step with the wall clock, for live demonstrations. */
  runPaced(options: PaceOptions = {}): Promise<RunResult> {
    return runPaced(this, options);
  }

  /** Runs the next event. False means that there was none. */
  step(): boolean {
    this.enter('step');
    try {
      return this.runtime.background.step();
    } finally {
      this.leave();
    }
  }

  /**
   * Runs events until none is left, `stop()` is called, or all up to and at `until` have run.
   * The clock then reads `until`, unless the run was stopped. Throws what a callback or a process threw.
   */
  run(options?: { until?: number | undefined }): RunResult;
  /**
   * Runs until a signal fires or a process ends, and gives its `value`, which is undefined if the run was stopped.
   * Throws its error if it fails, and an InputError if the events run out first.
   */
  run<T>(options: { until: Signal<T> | Process<T> }): RunResult & { readonly value: T | undefined };
  run(options: { until?: unknown } = {}): RunResult {
    onlyKeys('run', options, ['until']);
    const { until = Infinity } = options;
    return this.drive(() =>
      until instanceof Signal || until instanceof Runner ? runUntil(this.runtime, until) : this.runTo(until, false),
    );
  }

  /** @internal One stage of a longer run. Its end is no instant of the model's, so no event is moved to it. */
  runStage(until: number): RunResult {
    return this.drive(() => this.runTo(until, true));
  }

  private drive(run: () => RunResult): RunResult {
    const { runtime } = this;
    this.enter('run');
    try {
      const result = run();
      for (const [signal, error] of runtime.unheard) {
        runtime.unheard.delete(signal);
        throw error;
      }
      return result;
    } finally {
      runtime.agenda.limit = -Infinity;
      runtime.awaited = null;
      this.leave();
    }
  }

  private runTo(time: unknown, exactly: boolean): RunResult {
    const { agenda, background } = this.runtime;
    const until = this.notPast('run: until', time);
    const stopped = exactly ? background.runExactly(until) : background.run(until);
    if (!stopped && until < Infinity) agenda.now = until;
    return resultOf(this.runtime, stopped);
  }

  /** Ends the current `run` after the current event. A later `run` goes on from there. */
  stop(): void {
    this.runtime.agenda.limit = -Infinity;
  }

  /**
   * Who is deadlocked now, with the resources that each holds. Failing that, who has been so for half of the run,
   * although something that the model has done before could still free them.
   * @internal
   */
  deadlock(): { stuck: Stuck[]; certain: boolean } {
    const { start, now } = this.runtime.agenda;
    const stuck = findDeadlock(this.runtime, now);
    if (stuck.length > 0 || now === start) return { stuck, certain: true };
    return { stuck: findDeadlock(this.runtime, (start + now) / 2, false), certain: false };
  }

  private enter(method: string): void {
    if (this.running) throw new InputError(`${method}() was called from inside an event of the same simulation`);
    this.running = true;
    this.runtime.started = true;
    makeLatest(this.runtime.calendar);
    this.outerCalendar = swapRunning(this.runtime.calendar);
    // The program may have changed something since the last event.
    this.runtime.agenda.afterEvent?.();
  }

  private leave(): void {
    this.running = false;
    swapRunning(this.outerCalendar);
  }

  /** A time that only rounding puts in the past is now. */
  private notPast(name: string, time: unknown): number {
    const { now } = this;
    if (typeof time === 'number' && time >= now - this.runtime.agenda.roundingAt(now)) return Math.max(now, time);
    return refuse(name, `now (${now}) or later`, time);
  }
}
