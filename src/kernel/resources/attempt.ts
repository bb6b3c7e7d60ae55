import { type Task, UNBOOKED } from '../event-list.js';
import type { Runner } from '../runner.js';
import type { BaseWait } from '../wait.js';
import { Acquire, type Supplier } from './acquire.js';
import type { Grant, Lease } from './lease.js';
import type { Terms } from './lender.js';
import { Use } from './use.js';

/** Ends a request that finds the queue too long, or that has waited too long. */
class Limits implements Task {
  wentWithout = false;
  private booking = UNBOOKED;

  constructor(
    private readonly request: Acquire,
    private readonly terms: Terms,
  ) {}

  /** Whether its patience will end the wait. */
  get isRunning(): boolean {
    return this.booking !== UNBOOKED;
  }

  /** False if the request is turned away. */
  admit(): boolean {
    const { request } = this;
    const { line, process, priority } = request;
    if (line.owner.queueLength < this.terms.maxQueue) return true;
    if (priority < (line.head()?.priority ?? Infinity) && request.ready()) return true;
    line.owner.countRefused(line);
    process.runtime.trace?.withdraw(process.id, line.owner.chart, 'turned away');
    this.end();
    return false;
  }

  start(): void {
    const { agenda } = this.request.process.runtime;
    // It goes after the other events of its instant, so that a unit which comes free just then is in time.
    if (this.request.queued) this.booking = agenda.add(this, agenda.now + this.terms.patience, 1);
  }

  stop(): void {
    this.request.process.runtime.agenda.cancel(this.booking);
    this.booking = UNBOOKED;
  }

  fire(): void {
    this.booking = UNBOOKED;
    this.request.withdraw();
    this.end();
    this.request.line.owner.serve();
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
    this.limits.start();
  }

  override start(lease: Grant): void {
    this.limits.stop();
    super.start(lease);
  }

  override withdraw(servedElsewhere?: boolean): void {
    this.limits.stop();
    super.withdraw(servedElsewhere);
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
    this.limits.start();
  }

  override start(lease: Grant): void {
    this.limits.stop();
    super.start(lease);
  }

  override withdraw(servedElsewhere?: boolean): void {
    this.limits.stop();
    super.withdraw(servedElsewhere);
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
