import { type Task, UNBOOKED } from '../event-list.js';
import type { Runner } from '../runner.js';
import type { BaseWait } from '../wait.js';
import { Acquire, type Supplier } from './acquire.js';
import type { Grant, Lease } from './lease.js';
import type { Terms } from './lender.js';
import { Use } from './use.js';

/** Limits are applied after the other events of their instant, so that a unit which comes free just then is in time. */
const LAST = 1;

/** Ends a request that finds the queue too long, or that has waited too long. */
class Limits implements Task {
  wentWithout = false;
  private booking = UNBOOKED;

  constructor(
    private readonly request: Acquire,
    private readonly terms: Terms,
  ) {}

  /** Whether a limit can end the wait. */
  get isRunning(): boolean {
    return this.booking !== UNBOOKED;
  }

  /** False if the request is turned away. If room may still come at this instant, it waits for that, outside the figures. */
  admit(): boolean {
    const { request } = this;
    const { line, process, priority } = request;
    const { agenda } = process.runtime;
    if (!this.isFull(line.owner.onTrial)) return true;
    if (request.team !== null || agenda.peek() === agenda.now) {
      request.isCounted = false;
      line.owner.onTrial++;
      return true;
    }
    if (priority < (line.head()?.priority ?? Infinity) && request.ready()) return true;
    this.turnAway();
    return false;
  }

  start(): void {
    const { isCounted, process } = this.request;
    const { agenda } = process.runtime;
    this.booking = agenda.add(this, agenda.now + (isCounted ? this.terms.patience : 0), LAST);
  }

  /** Call it as the request leaves its line. It tells whether the request had ever counted as waiting. */
  stop(): boolean {
    const { request } = this;
    const { isCounted, line } = request;
    request.process.runtime.agenda.cancel(this.booking);
    this.booking = UNBOOKED;
    if (isCounted) return true;
    line.owner.onTrial--;
    if (request.queued) line.countIn(request);
    request.isCounted = true;
    return false;
  }

  fire(): void {
    const { request } = this;
    const { isCounted, team, line } = request;
    this.booking = UNBOOKED;
    if (isCounted) this.goWithout(true);
    else if (this.isFull(0)) this.turnAway();
    else {
      this.stop();
      this.start();
      line.owner.countQueue();
      return;
    }
    team?.goWithout(isCounted);
    line.owner.serve();
  }

  /** `isCounted` is false if it is to be in no figures. */
  goWithout(isCounted: boolean): void {
    this.request.withdraw(!isCounted);
    this.end();
  }

  /** Whether the queue is too long for it, with so many more who came before it. Its own party takes no room from it. */
  private isFull(more: number): boolean {
    const { line, party } = this.request;
    return line.owner.queueLength + more >= this.terms.maxQueue && !party?.isQueuedAt(line.owner);
  }

  private turnAway(): void {
    const { request } = this;
    const { line, process } = request;
    this.stop();
    request.team?.disband();
    if (request.queued) line.remove(request);
    line.owner.count('refused', request, 0);
    process.runtime.trace?.withdraw(process.id, line.owner.chart, 'turned away');
    this.end();
  }

  private end(): void {
    this.wentWithout = true;
    this.request.settle(null as unknown as Lease);
  }
}

/** An `acquire` that gives null if it is turned away or gives up. */
export class TryAcquire extends Acquire {
  private readonly limits: Limits;

  constructor(process: Runner, supplier: Supplier, terms: Terms) {
    super(process, supplier, terms.amount, terms.priority, terms.preempt);
    this.limits = new Limits(this, terms);
  }

  override begin(): void {
    if (!this.limits.admit()) return;
    super.begin();
    if (this.queued) this.limits.start();
  }

  override start(lease: Grant): void {
    this.limits.stop();
    super.start(lease);
  }

  override withdraw(servedElsewhere?: boolean): void {
    super.withdraw(!this.limits.stop() || servedElsewhere);
  }

  override goWithout(isCounted: boolean): void {
    this.limits.goWithout(isCounted);
  }

  override isRequest(): boolean {
    return !this.limits.wentWithout;
  }

  override canEnd(possible: (part: BaseWait<unknown>) => boolean): boolean {
    return this.limits.isRunning || super.canEnd(possible);
  }
}

/** A `use` that tells whether it was served. Once it has been, an eviction sets it no new limits. */
export class TryUse extends Use {
  private readonly limits: Limits;

  constructor(process: Runner, supplier: Supplier, time: number, terms: Terms) {
    super(process, supplier, time, terms);
    this.limits = new Limits(this, terms);
  }

  override begin(): void {
    if (!this.limits.admit()) return;
    super.begin();
    if (this.queued) this.limits.start();
  }

  override start(lease: Grant): void {
    this.limits.stop();
    super.start(lease);
  }

  override withdraw(servedElsewhere?: boolean): void {
    super.withdraw(!this.limits.stop() || servedElsewhere);
  }

  override goWithout(isCounted: boolean): void {
    this.limits.goWithout(isCounted);
  }

  override settle(_result: Lease, direct?: boolean): void {
    super.settle(!this.limits.wentWithout as unknown as Lease, direct);
  }

  override isRequest(): boolean {
    return !this.limits.wentWithout;
  }

  override canEnd(possible: (part: BaseWait<unknown>) => boolean): boolean {
    return this.limits.isRunning || super.canEnd(possible);
  }
}
