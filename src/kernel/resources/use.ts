import type { Entry, Task } from '../agenda.js';
import type { Runner } from '../runner.js';
import { BaseWait, type Waiter } from '../wait.js';
import { Acquire } from './acquire.js';
import { Grant, type Preempted } from './lease.js';
import type { AcquireOptions, Resource } from './resource.js';

/** The lease of a `use`, whose eviction its process never hears of. */
class Stint extends Grant {
  use: Use | null = null;

  override isDone(): boolean {
    return this.use?.isDone() ?? false;
  }

  override lose(cause: Preempted): void {
    if (!this.isDone()) this.use?.pause(cause);
  }
}

/** The request of a `use`. It is made by the kernel, so no process has to yield it. */
class Visit extends Acquire {
  constructor(use: Use, { amount, priority, preempt }: Required<AcquireOptions>) {
    super(use.process, use.resource, amount, priority, preempt);
    use.process.unclaimed = this.earlier;
    this.earlier = null;
    this.waiter = use;
  }

  resume(): void {
    this.since = this.resource.runtime.agenda.now;
    this.line.addFirst(this);
    this.resource.serve();
  }

  protected override lease(): Grant {
    this.resource.account(1, this.amount);
    return new Stint(this.resource, this.process, this.amount, this.priority);
  }
}

/** Acquires, holds and releases. At any time it has either a request in the queue, or a lease. */
export class Use extends BaseWait<void> implements Waiter, Task {
  private request: Visit | null = null;
  private lease: Stint | null = null;
  private entry: Entry | null = null;
  /** When its work will be done, while it has a lease. */
  private due = 0;

  constructor(
    process: Runner,
    readonly resource: Resource,
    /** The work that is left, as of its last request. */
    private left: number,
    private readonly options: Required<AcquireOptions>,
  ) {
    super(process);
  }

  begin(): void {
    this.request = new Visit(this, this.options);
    this.request.begin();
  }

  /** Its request has been served. */
  notify(request: BaseWait<unknown>): void {
    const { agenda, trace } = this.process.runtime;
    this.request = null;
    this.lease = request.outcome as Stint;
    this.lease.use = this;
    this.due = agenda.now + this.left;
    this.entry = agenda.add(this, this.due, 0);
    if (this.process.wait !== null) trace?.wait(this.process.id, 'service', this.resource.name);
  }

  /** Whether only rounding is left of its work: forty jobs of 0.2 must fit in a shift of 8. */
  isDone(): boolean {
    const { now } = this.process.runtime.agenda;
    return this.due - now <= Math.min(1e-12 * Math.abs(now), 1e-6 * this.left);
  }

  /** It has been evicted. */
  pause(cause: Preempted): void {
    const { agenda, trace } = this.process.runtime;
    this.stop();
    this.left = this.due - agenda.now;
    this.lease = null;
    trace?.interrupt(this.process.id, cause.toJSON());
    trace?.wait(this.process.id, 'waiting', this.describe());
    this.request = new Visit(this, this.options);
    this.request.resume();
  }

  fire(): void {
    const { process } = this;
    this.entry = null;
    // The wait is over before the release, since what that sets off could otherwise undo finished work.
    const direct = this.waiter === process;
    if (direct) {
      this.settled = true;
      process.wait = null;
    } else this.settle(undefined);
    this.lease?.end();
    if (direct) process.resume();
  }

  withdraw(): void {
    this.request?.withdraw();
    this.stop();
  }

  override cleanUp(): void {
    this.request?.cleanUp();
    this.lease?.end();
  }

  override parts(): BaseWait<unknown>[] {
    return this.request?.parts() ?? [];
  }

  override canEnd(possible: (part: BaseWait<unknown>) => boolean): boolean {
    return this.request?.canEnd(possible) ?? true;
  }

  override service(): string | null {
    return this.lease === null ? null : this.resource.name;
  }

  describe(): string {
    const { name } = this.resource;
    if (this.lease !== null) return `the end of its use of ${name}`;
    return this.options.amount === 1 ? name : `${this.options.amount} of ${name}`;
  }

  private stop(): void {
    if (this.entry !== null) this.process.runtime.agenda.cancel(this.entry);
    if (this.lease !== null) this.lease.use = null;
    this.entry = null;
  }
}
