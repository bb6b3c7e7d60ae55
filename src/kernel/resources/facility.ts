import type { LoggedPlace } from '../../log/simulation-log.js';
import { withShares } from '../../stats/shares.js';
import { Gauge, type LevelStatistics } from '../monitors/gauge.js';
import { type Runtime, runtimeOf } from '../runtime.js';
import type { Simulation } from '../simulation.js';
import type { Request } from './request.js';
import { RequestQueue } from './request-queue.js';
import type { TeamLine } from './team.js';
import { type Ending, type WaitStatistics, Waits } from './waits.js';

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

/** @internal What a kind of facility is called, and how a log shows it. */
export interface FacilityKind {
  /** The name of its class. */
  readonly title: string;
  /** The `kind` of its place in a log. */
  readonly shownAs: string;
  /** The line of its chart that says how full it is. Null if it holds nothing. */
  readonly fullness: string | null;
}

type Counted = Pick<Request<unknown>, 'line' | 'party' | 'speaksAt'>;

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
  /** @internal How many of the requests in its lines are left out of `queueLength`. */
  uncounted = 0;
  /** @internal How many found the queue too long at this instant, and wait to see whether room comes before it ends. */
  onTrial = 0;
  /** @internal The lines of the teams that want something of it. */
  teamLines: Set<TeamLine> | null = null;
  /** @internal Whether it serves nobody until its teams have had their turn, at the end of this instant. */
  isDeferred = false;

  /** @internal One that is a part of a `host` leaves the log to that. */
  constructor(
    sim: Simulation,
    { title, shownAs, fullness }: FacilityKind,
    name: string | undefined,
    level: number,
    host?: Facility,
  ) {
    this.runtime = runtimeOf(sim, title);
    this.name = String(name ?? title.toLowerCase());
    this.chart = host?.chart ?? this.runtime.chartName(title.toLowerCase(), name);
    if (host === undefined) this.runtime.trace?.place(() => this.asLogged(shownAs, fullness ?? undefined));
    this.used = new Gauge(this.runtime, level, this.chart, host ? null : fullness);
    this.queue = new Gauge(this.runtime, 0, this.chart, host ? null : 'queue');
    this.waits = new Waits(sim, this, [this.takers, this.givers]);
  }

  abstract get capacity(): number;

  /** How many requests are waiting. */
  get queueLength(): number {
    return this.takers.length + this.givers.length - this.uncounted;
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
  protected asLogged(kind: string, fullness: string | undefined): LoggedPlace {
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

  /** @internal The figures of one line alone, if it keeps any. */
  protected waitsOf(_line: RequestQueue): Waits | null {
    return null;
  }

  /** @internal Notes the wait of a request that has been served. */
  countWait(request: Counted, wait: number): void {
    if (request.party !== null) {
      this.count('served', request, wait);
      return;
    }
    this.waits.served.add(wait);
    this.waitsOf(request.line)?.served.addSparse(wait);
  }

  /** @internal Notes how a request's wait has ended, in the figures of the whole and of its line. */
  count(ending: Ending, request: Counted, wait: number): void {
    if (request.speaksAt(this)) this.waits.add(ending, wait);
    if (request.speaksAt(request.line)) this.waitsOf(request.line)?.add(ending, wait);
  }

  /** @internal */
  countQueue(): void {
    const length = this.queueLength;
    if (this.queue.value !== length) this.queue.set(length);
  }

  /** @internal */
  submit(request: Request<unknown>): void {
    request.since = this.runtime.agenda.now;
    request.line.add(request);
    if (request.team !== null) request.team.enlist();
    // Behind others, a request of the usual priority changes nothing but the length of the queue.
    else if (request.ahead?.simple() && request.simple() && this.serving === false) this.countQueue();
    else this.serveLines();
  }

  /** @internal */
  serveAtOnce(request: Request<unknown>): boolean {
    const { process } = request;
    if (process.unclaimed !== request || request.earlier !== null || process.interrupts !== null) return false;
    if (process.caller !== null || this.isDeferred === true) return false;
    if (!request.simple() || !request.ready() || this.runtime.shortCuts.atOnce === false) return false;
    process.unclaimed = null;
    request.settled = true;
    this.countWait(request, 0);
    request.outcome = request.grant();
    if (this.queueLength > 0) this.serveLines();
    return true;
  }

  /** @internal Follows a change that may let somebody be served. */
  serve(): void {
    if (this.teamLines !== null) this.awaitTeams();
    this.serveLines();
  }

  /** @internal If teams wait here, what has come free is given out at the end of this instant. */
  awaitTeams(): void {
    if (this.teamLines?.size) this.runtime.dispatcher?.defer(this);
  }

  /** @internal Serves one request that is ready. */
  admit(request: Request<unknown>): void {
    request.line.remove(request);
    request.countServed(this.runtime.agenda.now - request.since);
    request.serve();
  }

  /**
   * Serves all who can be. Granting can withdraw or interrupt other waits, which calls this again; the running call will
   * see what changed.
   * @internal
   */
  serveLines(): void {
    if (this.serving === true) return;
    this.serving = true;
    for (let request = this.nextReady(); request !== null && this.isDeferred === false; request = this.nextReady())
      this.admit(request);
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
