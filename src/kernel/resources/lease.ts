import { refuse, whole } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import type { Process } from '../process.js';
import type { Runner } from '../runner.js';
import type { Resource } from './resource.js';

/** Units of a resource that a process holds. */
export interface Lease {
  /** The units that it holds, or held last. */
  readonly amount: number;
  /** When it was granted. */
  readonly since: number;
  /** False once it is released or preempted. */
  readonly held: boolean;
  /** Gives back `amount` of its units, or by default all. Does nothing if it is no longer held. */
  release(amount?: number): void;
  /** Gives it a new owner, at whose end it is released, and whom an eviction interrupts. Throws if either has ended. */
  handTo(process: Process): void;
}

/** The cause of the Interrupt that a process gets when it is evicted. */
export class Preempted {
  constructor(
    /** The resource's name. */
    readonly resource: string,
    /** For a fall in capacity that no process caused, it is a stand-in with the name `a fall in capacity`. */
    readonly by: Process,
    /** The lease that was taken away. */
    readonly lease: Lease,
  ) {}

  /** @internal How messages and logs word it. */
  toJSON(): string {
    return `preempted at ${this.resource} by ${this.by.name}`;
  }
}

/** A lease, which is in two linked lists: its resource's and its holder's. */
export class Grant implements Lease {
  readonly since: number;
  held = true;
  older: Grant | null;
  private newer: Grant | null = null;
  holdersOlder: Grant | null;

  constructor(
    readonly resource: Resource,
    public holder: Runner,
    public amount: number,
    readonly priority: number,
  ) {
    this.since = resource.runtime.agenda.now;
    this.older = resource.newest;
    if (this.older !== null) this.older.newer = this;
    resource.newest = this;
    this.holdersOlder = holder.lease;
    holder.lease = this;
  }

  release(amount?: number): void {
    if (this.held === false) return;
    if (this.resource.runtime.active !== this.holder && this.holder.alive === true) this.resource.handedOn = true;
    if (amount !== undefined && whole('release: the amount', amount, 0, this.amount) < this.amount) {
      this.amount -= amount;
      this.giveBack(amount, false);
      return;
    }
    this.end();
  }

  /** `release` by the kernel itself. */
  end(): void {
    if (this.held === false) return;
    this.unlink();
    this.giveBack(this.amount, true);
  }

  handTo(process: Process): void {
    const { resource } = this;
    const heir = process as Runner;
    if (heir?.runtime !== resource.runtime || typeof heir.interrupt !== 'function')
      refuse('handTo: the new owner', 'a process of this simulation, as spawn or sim.current gives it', process);
    if (!this.held) throw new InputError(`handTo: the lease on ${resource.name} has been released or evicted`);
    if (!heir.alive) throw new InputError(`handTo: ${heir.name} has ended, and cannot hold ${resource.name}`);
    if (resource.runtime.active !== this.holder) resource.handedOn = true;
    this.leaveHolder();
    this.holder = heir;
    this.holdersOlder = heir.lease;
    heir.lease = this;
    resource.serve(); // Nobody evicts a lease of their own, so its old holder now may.
  }

  /** Whether its units are out of service. */
  get isDown(): boolean {
    return false;
  }

  /** Whether its work is known to end at this very instant, so that taking its units is no eviction. */
  isDone(): boolean {
    return false;
  }

  /** Tells whom it concerns that it has been evicted. */
  lose(cause: Preempted): void {
    this.holder.interrupt(cause);
  }

  protected giveBack(amount: number, all: boolean): void {
    if (all) this.resource.takeBack(amount);
    else this.resource.takeBackPart(amount);
  }

  /** Ends it, leaving the resource's books to the caller. */
  unlink(): void {
    const { older, newer, holder, resource } = this;
    this.held = false;
    if (older !== null) older.newer = newer;
    if (newer !== null) newer.older = older;
    else resource.newest = older;
    this.older = null;
    this.newer = null;
    if (holder.lease === this) holder.lease = this.holdersOlder;
    else this.leaveHolder();
    this.holdersOlder = null;
  }

  private leaveHolder(): void {
    let newer = this.holder.lease as Grant;
    if (newer === this) {
      this.holder.lease = this.holdersOlder;
      return;
    }
    while (newer.holdersOlder !== this) newer = newer.holdersOlder as Grant;
    newer.holdersOlder = this.holdersOlder;
  }
}

/** The leases to evict to free `units`: those that are done, then the least urgent and newest, and none that is not needed. Empty if they would not suffice. */
export function victimsFor(resource: Resource, asker: Runner | null, priority: number, units: number): Grant[] {
  const candidates: Grant[] = [];
  for (let lease = resource.newest; lease !== null; lease = lease.older) {
    if (lease.priority > priority && lease.holder !== asker) candidates.push(lease);
  }
  candidates.sort((a, b) => Number(b.isDone()) - Number(a.isDone()) || b.priority - a.priority);
  let spare = candidates.reduce((sum, { amount }) => sum + amount, 0) - units;
  if (spare < 0) return [];
  const victims: Grant[] = [];
  for (const lease of candidates.reverse()) {
    if (lease.amount <= spare) spare -= lease.amount;
    else victims.unshift(lease);
  }
  return victims;
}
