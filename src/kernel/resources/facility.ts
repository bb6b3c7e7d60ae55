import type { LoggedPlace } from '../../log/simulation-log.js';
import { withShares } from '../../stats/shares.js';
import { Gauge, type LevelStatistics } from '../monitors/gauge.js';
import type { Runner } from '../runner.js';
import { type Runtime, runtimeOf } from '../runtime.js';
import type { Simulation } from '../simulation.js';
import { BaseWait } from '../wait.js';
import { RequestQueue } from './request-queue.js';
import { type WaitStatistics, Waits } from './waits.js';

/** The figures that a resource, a store or a container keeps of itself. */
export interface ResourceStatistics extends WaitStatistics {
  /** The share of the capacity that was in use or filled, over time; null if the capacity is unlimited, or no time has passed. */
  readonly utilisation: number | null;
  /** Units in use, the amount held, or the number of items. */
  readonly level: LevelStatistics;
  /** How many requests were waiting. */
  readonly queue: LevelStatistics;
  /** Leases that are still held: services that have begun and not ended. */
  readonly ongoing: number;
  /** How many requests were turned away by `maxQueue`. */
  readonly refused: number;
  /** How many leases were evicted. */
  readonly preempted: number;
  /** The share of the capacity that was out of service, over time; null where `utilisation` is. */
  readonly down: number | null;
}

/** @internal */
export type FacilityKind = 'Resource' | 'Pool' | 'Store' | 'Container' | 'Conveyor';

/** A wait for a turn at a facility. */
export abstract class Request<T> extends BaseWait<T> {
  queued = false;
  since = 0;
  ticket = 0;
  place = -1;
  ahead: Request<unknown> | null = null;
  behind: Request<unknown> | null = null;

  constructor(
    process: Runner,
    public line: RequestQueue,
    public priority: number,
  ) {
    super(process);
  }

  /** Whether it could be served now. */
  abstract ready(): boolean;

  /** Takes or gives what it asked for, and returns the result. */
  abstract grant(): T;

  /** Reverses `grant`, where that is possible, because the process will never see the result. */
  protected giveBack(): void {}

  /** Serves it, now that it is out of its line. */
  serve(): void {
    this.settle(this.grant());
  }

  /** A request that can be served at once is, without suspending its generator. */
  override next(result: unknown): IteratorResult<unknown> {
    if (this.yielded === false) {
      this.yielded = true;
      if (this.line.length > 0 || !this.line.owner.serveAtOnce(this)) return this as IteratorResult<unknown>;
      this.value = this.outcome;
    } else if (this.settled === true) this.value = result;
    else return this.passOver(result);
    this.done = true;
    return this as IteratorResult<unknown>;
  }

  /** False if it can evict or overtake, and so needs the whole of `serve`. */
  simple(): boolean {
    return true;
  }

  begin(): void {
    this.line.owner.submit(this);
  }

  withdraw(servedElsewhere = false): void {
    if (!this.queued) return;
    const wait = this.waitSoFar();
    const { id, runtime } = this.process;
    if (runtime.trace !== null && wait !== null)
      runtime.trace.withdraw(id, this.line.owner.chart, servedElsewhere ? 'served elsewhere' : 'gave up');
    this.line.remove(this);
    if (wait !== null && !servedElsewhere) this.line.owner.countAbandoned(this.line, wait);
  }

  override isRequest(): boolean {
    return true;
  }

  /** How long it has been in the queue. Null if it is in none of the figures of waiting. */
  waitSoFar(): number | null {
    return this.process.runtime.agenda.now - this.since;
  }

  override queue(): string | null {
    return this.queued ? this.line.owner.chart : null;
  }

  override priorityInQueue(): number {
    return this.priority;
  }

  /** Notes that it is being served, after this long in the queue. */
  countServed(wait: number): void {
    this.line.owner.countWait(this.line, wait);
  }

  override cleanUp(): void {
    if (this.settled) this.giveBack();
    this.line.owner.serve();
  }
}

/** What resources, pools, containers and stores share: lines of requests that are served in order, and their figures. */
export abstract class Facility {
  readonly name: string;
  /** @internal */
  readonly runtime: Runtime;
  /** @internal */
  readonly takers = new RequestQueue(this);
  /** @internal */
  readonly givers = new RequestQueue(this);
  /** @internal */
  readonly used: Gauge;
  /** @internal */
  readonly chart: string;
  /** @internal */
  protected readonly waits: Waits;
  private readonly queue: Gauge;
  /** @internal */
  serving = false;

  /** @internal One that is a part of a `host` leaves the log to that. */
  constructor(
    sim: Simulation,
    kind: FacilityKind,
    name: string | undefined,
    series: string,
    level: number,
    host?: Facility,
  ) {
    this.runtime = runtimeOf(sim, kind);
    this.name = String(name ?? kind.toLowerCase());
    this.chart = host?.chart ?? this.runtime.chartName(kind.toLowerCase(), name);
    const logged = kind === 'Store' ? 'store' : kind === 'Container' ? 'container' : 'resource';
    if (host === undefined) this.runtime.trace?.place(() => this.asLogged(logged, series));
    this.used = new Gauge(this.runtime, level, this.chart, host ? null : series);
    this.queue = new Gauge(this.runtime, 0, this.chart, host ? null : 'queue');
    this.waits = new Waits(sim, [this.takers, this.givers]);
  }

  abstract get capacity(): number;

  /** How many requests are waiting. */
  get queueLength(): number {
    return this.takers.length + this.givers.length;
  }

  /** The figures since the start, or since `sim.resetStatistics()`. */
  statistics(): ResourceStatistics {
    const level = this.used.statistics();
    const utilisation = level.mean !== null && this.capacity < Infinity ? level.mean / this.capacity : null;
    const { wait, served, waiting, abandoned } = this.waits.statistics(this.waitsInService());
    const figures = {
      utilisation,
      level,
      queue: this.queue.statistics(),
      wait,
      served,
      waiting,
      ongoing: 0,
      abandoned,
      refused: this.waits.refused,
      preempted: 0,
      down: utilisation === null ? null : 0,
    };
    return withShares(figures, 'utilisation', 'down');
  }

  /** @internal */
  protected asLogged(kind: LoggedPlace['kind'], fullness: string): LoggedPlace {
    const { utilisation, down, queue, wait } = this.statistics();
    return {
      name: this.chart,
      kind,
      fullness,
      utilisation,
      ...this.runtime.trace?.blocking.figuresOf(this, ...this.tiedUp(utilisation)),
      ...(down ? { down } : {}),
      meanQueue: queue.mean,
      meanWait: wait.mean,
      longestQueue: queue.max,
    };
  }

  /** @internal The share of its capacity that leases tie up, and the gauge that counts those leases. */
  protected tiedUp(utilisation: number | null): [share: number | null, leases: Gauge] {
    return [utilisation, this.used];
  }

  /** @internal The waits of requests that are being served, and will be counted only when their service ends. */
  protected waitsInService(): number[] {
    return [];
  }

  /** @internal */
  countWait(_line: RequestQueue, wait: number): void {
    this.waits.served.add(wait);
  }

  /** @internal */
  countAbandoned(_line: RequestQueue, wait: number): void {
    this.waits.abandoned.add(wait);
  }

  /** @internal */
  countRefused(_line: RequestQueue): void {
    this.waits.refuse();
  }

  /** @internal */
  protected countQueue(): void {
    const length = this.queueLength;
    if (this.queue.value !== length) this.queue.set(length);
  }

  /** @internal */
  submit(request: Request<unknown>): void {
    request.since = this.runtime.agenda.now;
    request.line.add(request);
    // Behind others, a request of the usual priority changes nothing but the length of the queue.
    if (request.ahead?.simple() && request.simple() && this.serving === false) this.countQueue();
    else this.serve();
  }

  /** @internal */
  serveAtOnce(request: Request<unknown>): boolean {
    const { process } = request;
    if (process.unclaimed !== request || request.earlier !== null || process.interrupts !== null) return false;
    if (!request.simple() || !request.ready() || this.runtime.shortCuts.atOnce === false) return false;
    process.unclaimed = null;
    request.settled = true;
    this.countWait(request.line, 0);
    request.outcome = request.grant();
    if (this.queueLength > 0) this.serve();
    return true;
  }

  /**
   * Serves all who can be. Granting can withdraw or interrupt other waits, which calls this again;
   * the running call will see what changed.
   * @internal
   */
  serve(): void {
    if (this.serving === true) return;
    this.serving = true;
    for (let request = this.nextReady(); request !== null; request = this.nextReady()) {
      request.line.remove(request);
      request.countServed(this.runtime.agenda.now - request.since);
      request.serve();
    }
    this.serving = false;
    this.countQueue();
  }

  /**
   * Only the head of a line can be served, so nobody jumps the queue.
   * @internal
   */
  nextReady(): Request<unknown> | null {
    const taker = this.takers.head();
    if (taker?.ready()) return taker;
    const giver = this.givers.first;
    return giver?.ready() ? giver : null;
  }
}
