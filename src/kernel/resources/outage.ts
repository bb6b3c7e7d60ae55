import type { Runner } from '../runner.js';
import { Acquire, type Supplier } from './acquire.js';
import { Downtime, type Grant } from './lease.js';

/** A request to take units out of service. It waits ahead of all work, and is in none of the figures of waiting. */
export class Outage extends Acquire {
  constructor(process: Runner, supplier: Supplier, amount: number, preempt: boolean) {
    // A breakdown does not wait behind a break that lets the work in hand finish.
    super(process, supplier, amount, preempt ? -Infinity : -Number.MAX_VALUE, preempt);
    this.isCounted = false;
  }

  override simple(): boolean {
    return false;
  }

  override isShown(): boolean {
    return false;
  }

  override waitSoFar(): null {
    return null;
  }

  override countServed(): void {}

  override describe(): string {
    return `${super.describe()}, to take down`;
  }

  override grant(): Grant {
    const resource = this.supplier.choose(this);
    const lease = new Downtime(resource, this.process, this.amount, -Infinity);
    resource.accountDown(this.amount);
    return lease;
  }
}
