import { type Task, UNBOOKED } from '../event-list.js';
import type { Runner } from '../runner.js';
import { BaseWait } from '../wait.js';
import { Acquire, type Supplier } from './acquire.js';
import { Grant, type Preempted } from './lease.js';
import type { Terms } from './lender.js';
import type { Party } from './party.js';
import type { Resource } from './resource.js';

/**
 * A request that goes on to hold its lease for a time, and ends with its release. An eviction adds to its wait, so that
 * wait goes into the tally only when it ends.
 */
export class Use extends Acquire implements Task {
  /** When its work will be done, while it has a lease. */
  due = 0;
  protected held: Grant | null = null;
  private readonly restarts: boolean;
  private booking = UNBOOKED;
  private isOver = false;
  /** The sum of its finished spells in the queue. */
  private waited = 0;
  /** The epoch of the statistics in which its present service began; -1 if it has none, or has been counted. */
  private servedIn = -1;

  constructor(
    process: Runner,
    supplier: Supplier,
    /** The work that is left, as of its last request, at a speed of 1. */
    protected left: number,
    { amount, priority, preempt, evicted }: Terms,
  ) {
    super(process, supplier, amount, priority, preempt);
    this.restarts = evicted === 'restart';
  }

  /** Being served does not end it, so its generator is always suspended. */
  override next(result: unknown): IteratorResult<unknown> {
    return BaseWait.prototype.next.call(this, result);
  }

  override begin(): void {
    const { line } = this;
    if (
      line.length > 0 ||
      line.owner.isDeferred === true ||
      !this.simple() ||
      !this.ready() ||
      !this.process.runtime.shortCuts.atOnce
    ) {
      super.begin();
      return;
    }
    this.countServed(0);
    this.serve();
  }

  override countServed(wait: number): void {
    this.waited += wait;
    this.servedIn = this.process.runtime.epoch;
    if (this.party !== null) this.leaveParty(this.party);
  }

  /** The first of a party to be served has the wait that counts, and those that still queue then count for nothing. */
  private leaveParty(party: Party): void {
    const { line } = this;
    line.wake();
    for (const place of [line, line.owner]) if (this.speaksAt(place) && party.move(place, 1)) place.uncounted++;
    if (!this.speaksAt(line.owner)) {
      this.endService();
      this.waited = 0;
    }
    this.party = null;
  }

  override waitSoFar(): number | null {
    return this.waited + (this.process.runtime.agenda.now - this.since);
  }

  /** Its wait, while it is being served. Null if that service began before the statistics were reset. */
  waitInService(): number | null {
    return this.servedIn === this.process.runtime.epoch ? this.waited : null;
  }

  override grant(): Grant {
    const resource = this.server();
    resource.lend(this.process, this.amount);
    this.due = this.process.runtime.agenda.now + this.left / resource.speed;
    return new Grant(resource, this.process, this.amount, this.priority, this);
  }

  override start(lease: Grant): void {
    const { process } = this;
    const { agenda, trace, census } = process.runtime;
    census?.notice(process);
    this.held = lease;
    this.booking = agenda.add(this, this.due, 0);
    if (trace !== null && process.wait !== null) trace.wait(process, process.wait);
  }

  /** Whether only rounding is left of its work: forty jobs of 0.2 must fit in a shift of 8. */
  isDone(): boolean {
    const { agenda } = this.process.runtime;
    return this.due - agenda.now <= Math.min(agenda.roundingAt(agenda.now), 1e-6 * this.left);
  }

  /** Whether it keeps its units at the end of their shift, if people work at most this much overtime. */
  staysFor(overtime: number): boolean {
    const { agenda } = this.process.runtime;
    return overtime > 0 && !this.isDone() && this.due <= agenda.now + overtime + agenda.roundingAt(agenda.now);
  }

  /** It has been evicted, and queues again ahead of its equals, unless it is done or has been withdrawn meanwhile. */
  pause(cause: Preempted): void {
    if (this.isOver || this.isDone()) {
      this.endService();
      return;
    }
    const { agenda, trace, census } = this.process.runtime;
    this.servedIn = -1;
    census?.notice(this.process);
    this.stop();
    if (!this.restarts) this.left = (this.due - agenda.now) * (cause.lease as Grant).resource.speed;
    this.held = null;
    trace?.interrupt(this.process.id, cause.toJSON());
    this.since = agenda.now;
    this.line.addFirst(this);
    trace?.wait(this.process, this.process.wait ?? this, this.line.owner.chart);
    this.line.owner.serve();
  }

  /** The wait is over before the release, since what that sets off could otherwise undo finished work. */
  fire(): void {
    const { process, held } = this;
    const direct = this.waiter === process;
    this.booking = UNBOOKED;
    this.endService();
    if (direct) process.wait = null;
    else this.settle(undefined as never);
    held?.end();
    if (direct) this.settle(undefined as never, true);
  }

  override withdraw(servedElsewhere?: boolean): void {
    super.withdraw(servedElsewhere);
    this.endService();
    this.isOver = true;
    this.stop();
  }

  override cleanUp(): void {
    this.held?.end();
    this.line.owner.serve();
  }

  override parts(): BaseWait<unknown>[] {
    return this.queued ? [this] : [];
  }

  override canEnd(possible: (part: BaseWait<unknown>) => boolean): boolean {
    return !this.queued || possible(this);
  }

  override service(): string | null {
    return this.held === null ? null : this.line.owner.name;
  }

  override describe(): string {
    return this.held === null ? super.describe() : `the end of its use of ${this.line.owner.name}`;
  }

  /** The resource that is to serve it, for which there is room. */
  protected server(): Resource {
    return this.supplier.choose(this);
  }

  private endService(): void {
    if (this.servedIn === this.process.runtime.epoch) this.line.owner.countWait(this, this.waited);
    this.servedIn = -1;
  }

  private stop(): void {
    this.process.runtime.agenda.cancel(this.booking);
    this.booking = UNBOOKED;
  }
}
