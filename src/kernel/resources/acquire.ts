import type { Runner } from '../runner.js';
import type { Blocker } from '../wait.js';
import { Request } from './facility.js';
import { Grant, type Lease, Preempted } from './lease.js';
import type { RequestQueue } from './request-queue.js';
import type { Resource } from './resource.js';

/** Where a request's units can come from: one resource, or the members of a pool that have a skill. */
export interface Supplier {
  /** The line in which its requests wait. */
  readonly takers: RequestQueue;
  readonly name: string;
  /** Of a pool: the members that it stands for. */
  readonly members?: readonly Resource[];
  /** Whether it has the units free. */
  hasRoom(amount: number): boolean;
  /** The leases whose eviction would make room for a request. Empty if there are none such. */
  victimsFor(request: Acquire): Grant[];
  /** The resource that is to serve a request, for which it has room. */
  choose(request: Acquire): Resource;
  blockerOf(request: Acquire): Blocker;
}

/** A request for units of a resource, or for a member of a pool. */
export class Acquire extends Request<Lease> {
  constructor(
    process: Runner,
    public supplier: Supplier,
    readonly amount: number,
    priority: number,
    readonly preempt: boolean,
  ) {
    super(process, supplier.takers, priority);
  }

  ready(): boolean {
    return this.supplier.hasRoom(this.amount) || (this.preempt && this.supplier.victimsFor(this).length > 0);
  }

  override simple(): boolean {
    return this.preempt === false;
  }

  override serve(): void {
    const { supplier } = this;
    if (this.preempt === false || supplier.hasRoom(this.amount)) {
      this.start(this.grant());
      return;
    }
    const victims = supplier.victimsFor(this);
    const [{ resource }] = victims;
    resource.evict(victims);
    this.start(this.grant());
    // Only now, with this wait over: an interrupt can set off grants elsewhere, which could decide a race that this is in.
    for (const victim of victims) victim.lose(new Preempted(resource.name, this.process, victim));
  }

  grant(): Grant {
    const resource = this.supplier.choose(this);
    resource.lend(this.process, this.amount);
    return new Grant(resource, this.process, this.amount, this.priority);
  }

  /** Takes up its lease. */
  start(lease: Grant): void {
    this.settle(lease);
  }

  override blocker(): Blocker {
    return this.supplier.blockerOf(this);
  }

  override breadth(): number | undefined {
    return this.supplier.members?.length;
  }

  describe(): string {
    return this.amount === 1 ? this.supplier.name : `${this.amount} of ${this.supplier.name}`;
  }

  protected override giveBack(): void {
    (this.outcome as Grant | null)?.end();
  }
}
