import { refuse, whole } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { Hold } from '../hold.js';
import type { Process } from '../process.js';
import type { Runner } from '../runner.js';
import type { BaseWait } from '../wait.js';
import type { Member } from './member.js';
import type { Resource } from './resource.js';
import type { Use } from './use.js';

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
  /**
   * Ends it, and takes its units out of service at the same instant, so that nobody gets them in between. Gives the lease
   * on those units, which belongs to the same process. It does not wait. Throws if this lease has ended.
   */
  takeDown(): Lease;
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
  /** Whether its resource's EvictionOrder knows of it. */
  ranked = false;
  older: Grant | null;
  newer: Grant | null = null;
  holdersOlder: Grant | null = null;
  private holdersNewer: Grant | null = null;

  constructor(
    readonly resource: Resource,
    public holder: Runner,
    public amount: number,
    readonly priority: number,
    /** The `use` that it is for, whose process then never hears of an eviction. */
    public use: Use | null = null,
  ) {
    this.since = resource.runtime.agenda.now;
    this.older = resource.newest;
    if (this.older !== null) this.older.newer = this;
    resource.newest = this;
    this.joinHolder();
    if (resource.crew !== null) resource.crew.assign(this);
  }

  /** How many units its end would make free. Those that are in overtime go home instead. */
  get freed(): number {
    return this.resource.crew?.freedBy(this) ?? this.amount;
  }

  release(amount?: number): void {
    if (this.held === false) return;
    const { active } = this.resource.runtime;
    if (active !== this.holder && this.holder.alive === true && active?.root !== this.holder.root)
      this.resource.handedOn = true;
    if (amount !== undefined && whole('release: the amount', amount, 0, this.amount) < this.amount) {
      this.amount -= amount;
      this.resource.crew?.release(this, amount);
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
    const { holder } = this;
    this.moveTo(heir);
    if (!this.isDown) resource.passOn(holder, heir);
    resource.serve(); // Nobody evicts a lease of their own, so its old holder now may.
  }

  moveTo(holder: Runner): void {
    this.leaveHolder();
    this.holder = holder;
    this.joinHolder();
  }

  takeDown(): Lease {
    const { resource, holder, amount } = this;
    if (!this.held) throw new InputError(`takeDown: the lease on ${resource.name} has been released or evicted`);
    if (this.isDown) return this;
    const { lender } = resource;
    const { serving } = lender;
    lender.serving = true;
    resource.crew?.earmark(this);
    this.release();
    const downtime = new Downtime(resource, holder, amount, -Infinity);
    resource.accountDown(amount);
    lender.serving = serving;
    return downtime;
  }

  /** The member of a pool whose lease it is. */
  get member(): Member | undefined {
    return this.resource.member;
  }

  /** The place for whose sake its units stand idle, while its holder is in a wait that is not a queue. */
  keptFor(_wait: BaseWait<unknown>): string | null {
    return null;
  }

  /** Whether its units are out of service. */
  get isDown(): boolean {
    return false;
  }

  /** Whether its work is known to end at this very instant, so that taking its units is no eviction. */
  isDone(): boolean {
    return this.use?.isDone() ?? false;
  }

  /** Whether its holder is in a hold that would have ended by now, had it not been moved to this instant for rounding. */
  isOverdue(): boolean {
    const { wait, runtime } = this.holder;
    return wait instanceof Hold && wait.time < runtime.agenda.now;
  }

  /** Tells whom it concerns that it has been evicted. */
  lose(cause: Preempted): void {
    if (this.use === null) this.holder.interrupt(cause);
    else this.use.pause(cause);
  }

  protected giveBack(amount: number, all: boolean): void {
    this.resource.takeBack(this.holder, amount, all);
  }

  /** Ends it, leaving the resource's books to the caller. */
  unlink(): void {
    const { older, newer, resource } = this;
    this.held = false;
    if (resource.crew !== null) resource.crew.release(this, this.amount);
    if (older !== null) older.newer = newer;
    if (newer !== null) newer.older = older;
    else resource.newest = older;
    this.older = null;
    this.newer = null;
    this.leaveHolder();
  }

  private joinHolder(): void {
    const { holder } = this;
    this.holdersOlder = holder.lease;
    if (holder.lease !== null) holder.lease.holdersNewer = this;
    holder.lease = this;
  }

  private leaveHolder(): void {
    const { holdersOlder: older, holdersNewer: newer } = this;
    if (older !== null) older.holdersNewer = newer;
    if (newer !== null) newer.holdersOlder = older;
    else this.holder.lease = older;
    this.holdersOlder = null;
    this.holdersNewer = null;
  }
}

/** A lease on units that are out of service. Nothing evicts it. */
export class Downtime extends Grant {
  override get isDown(): boolean {
    return true;
  }

  /** A resource's `takeDown` needs `yield*`, so it is allowed in front of a lease's too. */
  [Symbol.iterator](): Iterator<never, this> {
    return { next: () => ({ done: true, value: this }) };
  }

  protected override giveBack(amount: number): void {
    this.resource.accountDown(-amount);
    this.resource.serve();
  }
}
