import type { Runner } from '../runner.js';
import { Acquire } from './acquire.js';
import { Grant } from './lease.js';
import type { Resource } from './resource.js';

/** A lease on units that are out of service. Nothing evicts it. */
export class Downtime extends Grant {
  override get isDown(): boolean {
    return true;
  }

  protected override giveBack(amount: number): void {
    this.resource.accountDown(-amount);
    this.resource.serve();
  }
}

/** A request to take units out of service. It waits ahead of all work, and is in none of the figures of waiting. */
export class Outage extends Acquire {
  constructor(process: Runner, resource: Resource, amount: number, preempt: boolean) {
    // A breakdown does not wait behind a break that lets the work in hand finish.
    super(process, resource, amount, preempt ? -Infinity : -Number.MAX_VALUE, preempt);
  }

  override simple(): boolean {
    return false;
  }

  override queue(): null {
    return null;
  }

  override begin(): void {
    this.resource.outagesWaiting++;
    super.begin();
  }

  override withdraw(): void {
    if (this.queued) this.resource.outagesWaiting--;
    super.withdraw();
  }

  override waitSoFar(): null {
    return null;
  }

  override countServed(): void {
    this.resource.outagesWaiting--;
  }

  override describe(): string {
    return `${super.describe()}, to take down`;
  }

  override grant(): Grant {
    this.resource.accountDown(this.amount);
    return new Downtime(this.resource, this.process, this.amount, -Infinity);
  }
}
