import type { Runner } from '../runner.js';
import { Request } from './facility.js';
import { Grant, type Lease, Preempted, victimsFor } from './lease.js';
import type { Resource } from './resource.js';

/** A request for units of a resource. */
export class Acquire extends Request<Lease> {
  private evicted: Grant[] | null = null;

  constructor(
    process: Runner,
    readonly resource: Resource,
    readonly amount: number,
    priority: number,
    private readonly preempt: boolean,
  ) {
    super(process, resource, resource.takers, priority);
  }

  /** The usual request: one unit, at the usual priority. */
  static one(process: Runner, resource: Resource): Acquire {
    const spare = resource.takers.spare as Acquire | null;
    return spare === null ? new Acquire(process, resource, 1, 0, false) : spare.reuse(process);
  }

  protected override retire(): void {
    if (this.amount === 1 && this.priority === 0 && this.preempt === false) this.keep();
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

  grant(): Lease {
    const { resource } = this;
    if (this.preempt && this.shortfall(resource.capacity) > 0) {
      this.evicted = this.victims(resource.capacity);
      resource.evict(this.evicted);
    }
    return this.lease();
  }

  protected lease(): Grant {
    this.resource.account(1, this.amount);
    return new Grant(this.resource, this.process, this.amount, this.priority);
  }

  override settle(lease: Lease): void {
    super.settle(lease);
    // Only now, with this wait over: an interrupt can set off grants elsewhere, which could decide a race that this is in.
    if (this.evicted !== null) this.tell(this.evicted);
  }

  describe(): string {
    return this.amount === 1 ? this.resource.name : `${this.amount} of ${this.resource.name}`;
  }

  protected override giveBack(): void {
    (this.outcome as Grant).end();
  }

  private tell(victims: readonly Grant[]): void {
    for (const victim of victims) victim.lose(new Preempted(this.resource.name, this.process.handle(), victim));
  }

  private shortfall(capacity: number): number {
    return this.amount + this.resource.inUse + this.resource.down - capacity;
  }

  private victims(capacity: number): Grant[] {
    return victimsFor(this.resource, this.process, this.priority, this.shortfall(capacity));
  }
}
