import type { Runner } from '../runner.js';
import type { Blocker } from '../wait.js';
import { Grant, type Lease, Preempted } from './lease.js';
import { Request } from './request.js';
import type { RequestQueue } from './request-queue.js';
import type { Resource } from './resource.js';

/** Where a request's units can come from: one resource, or the members of a pool that have a skill. */
export interface Supplier {
  /** The line in which its requests wait. */
  readonly takers: RequestQueue;
  readonly name: string;
  /** Of a pool: the members that it stands for. */
  readonly members?: readonly Resource[];
  /** Of a pool: those of its members that have a unit free. */
  freeMembers?(): Iterable<Resource>;
  /** Whether it has the units free. */
  hasRoom(amount: number): boolean;
  /** The leases whose eviction would make room for a request. Empty if there are none such. */
  victimsFor(request: Acquire): Grant[];
  /** The resource that is to serve a request, for which it has room. It is one that `isAllowed`, if that is given. */
  choose(request: Acquire, isAllowed?: (resource: Resource) => boolean): Resource;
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
    return this.preempt === false && this.team === null;
  }

  override serve(): void {
    const { supplier } = this;
    if (this.preempt === false || supplier.hasRoom(this.amount)) {
      this.start(this.grant());
      return;
    }
    const victims = this.evict();
    this.start(this.grant());
    // Only now, with this wait over: an interrupt can set off grants elsewhere, which could decide a race that this is in.
    this.tell(victims);
  }

  /** Makes room for itself, and gives the leases that it has ended. */
  evict(): Grant[] {
    const victims = this.supplier.victimsFor(this);
    victims[0].resource.evict(victims);
    return victims;
  }

  tell(victims: readonly Grant[]): void {
    for (const victim of victims) victim.lose(new Preempted(victim.resource.name, this.process.root, victim));
  }

  /** Whether it can be one request with the others of an `all`. */
  canTeamUp(): boolean {
    return true;
  }

  /** Whether a free unit of this resource, which its supplier stands for, would be of use to it. */
  canUse(_resource: Resource): boolean {
    return true;
  }

  /** Ends it with nothing, if it is a request that may go without. */
  goWithout(_isCounted: boolean): void {}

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
    return this.team?.blockerOf(this) ?? this.supplier.blockerOf(this);
  }

  describe(): string {
    return this.amount === 1 ? this.supplier.name : `${this.amount} of ${this.supplier.name}`;
  }

  protected override giveBack(): void {
    (this.outcome as Grant | null)?.end();
  }
}
