import type { Runner } from '../runner.js';
import type { Blocker } from '../wait.js';
import { Request } from './facility.js';
import { Grant, type Lease, Preempted } from './lease.js';
import type { Resource } from './resource.js';

/** A request for units of a resource. */
export class Acquire extends Request<Lease> {
  constructor(
    process: Runner,
    readonly resource: Resource,
    readonly amount: number,
    priority: number,
    private readonly preempt: boolean,
  ) {
    super(process, resource.takers, priority);
  }

  ready(): boolean {
    return this.fits(this.resource.capacity);
  }

  /** Whether it could be served now, if that were the capacity. */
  fits(capacity: number): boolean {
    return this.shortfall(capacity) <= 0 || (this.preempt && this.victims(capacity).length > 0);
  }

  override simple(): boolean {
    return this.preempt === false;
  }

  override serve(): void {
    const { resource } = this;
    if (this.preempt === false || this.shortfall(resource.capacity) <= 0) {
      this.start(this.grant());
      return;
    }
    const victims = this.victims(resource.capacity);
    resource.evict(victims);
    this.start(this.grant());
    // Only now, with this wait over: an interrupt can set off grants elsewhere, which could decide a race that this is in.
    for (const victim of victims) victim.lose(new Preempted(resource.name, this.process, victim));
  }

  grant(): Grant {
    this.resource.lend(this.process, this.amount);
    return new Grant(this.resource, this.process, this.amount, this.priority);
  }

  /** Takes up its lease. */
  start(lease: Grant): void {
    this.settle(lease);
  }

  override blocker(): Blocker {
    return this;
  }

  describe(): string {
    return this.amount === 1 ? this.resource.name : `${this.amount} of ${this.resource.name}`;
  }

  protected override giveBack(): void {
    (this.outcome as Grant).end();
  }

  private shortfall(capacity: number): number {
    return this.amount + this.resource.inUse + this.resource.down - capacity;
  }

  private victims(capacity: number): Grant[] {
    return this.resource.victims(this.process, this.priority, this.shortfall(capacity));
  }
}
