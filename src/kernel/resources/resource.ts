import { finite, onlyKeys, refuse, whole, wholeOrEndless } from '../../input/checks.js';
import { Gauge } from '../monitors/gauge.js';
import type { Runner } from '../runner.js';
import type { Simulation } from '../simulation.js';
import type { Wait } from '../wait.js';
import { Facility, Request, type ResourceStatistics } from './facility.js';
import { Grant, type Lease, Preempted, victimsFor } from './lease.js';
import { Nothing } from './nothing.js';

export interface ResourceOptions {
  /** A whole number of units, or Infinity. The default is 1. */
  capacity?: number;
  name?: string;
}

export interface AcquireOptions {
  /** A whole number of units. The default is 1, and 0 is served at once. */
  amount?: number;
  /** Lower is served first. The default is 0. */
  priority?: number;
  /** At the head of the queue, evict holders with a higher priority number, if that makes enough room. */
  preempt?: boolean;
}

/** Units that processes borrow and return: servers, machines, beds. */
export class Resource extends Facility {
  /** @internal The newest lease; they form a linked list. */
  newest: Grant | null = null;
  /** @internal The highest capacity that it has had. */
  greatest: number;
  /** @internal The most urgent priority with which anybody has asked to preempt. */
  boldest = Infinity;
  /** @internal Whether one of its leases has been released by other code than its holder. */
  handedOn = false;
  private leases = 0;
  private limit: number;
  /** The capacity, or the units in use while those are more. */
  private readonly staffed: Gauge;

  constructor(sim: Simulation, options: ResourceOptions = {}) {
    onlyKeys('Resource', options, ['capacity', 'name']);
    super(sim, 'Resource', options.name, 'in use', 0);
    this.limit = wholeOrEndless('Resource: capacity', options.capacity ?? 1, 0);
    this.greatest = this.limit;
    this.staffed = new Gauge(this.runtime, this.limit, this.chart, 'capacity');
  }

  get capacity(): number {
    return this.limit;
  }

  get inUse(): number {
    return this.used.value;
  }

  get available(): number {
    return Math.max(0, this.limit - this.inUse);
  }

  /** More capacity serves the queue at once. Less evicts nobody: it takes effect as leases are released. */
  setCapacity(capacity: number): void {
    this.limit = wholeOrEndless('setCapacity: the capacity', capacity, 0);
    this.greatest = Math.max(this.greatest, capacity);
    this.restaff();
    this.serve();
  }

  /** Waits for a lease. It is released, at the latest, when the process ends or throws. */
  acquire(options?: AcquireOptions): Wait<Lease> {
    return options === undefined ? Acquire.one(this.runtime.caller('acquire'), this) : this.acquireWith(options);
  }

  private acquireWith(options: AcquireOptions): Wait<Lease> {
    onlyKeys('acquire', options, ['amount', 'priority', 'preempt']);
    const { amount = 1, priority = 0, preempt = false } = options;
    whole('acquire: amount', amount, 0);
    finite('acquire: priority', priority);
    if (typeof preempt !== 'boolean') refuse('acquire: preempt', 'true or false', preempt);
    if (amount === 0) return this.acquireNothing(this.runtime.caller('acquire'));
    if (preempt) this.boldest = Math.min(this.boldest, priority);
    if (preempt || priority !== 0) this.takers.mixed = true;
    return new Acquire(this.runtime.caller('acquire'), this, amount, priority, preempt);
  }

  override statistics(): ResourceStatistics {
    const staffed = this.staffed.total();
    return {
      ...super.statistics(),
      utilisation: staffed > 0 && staffed < Infinity ? this.used.total() / staffed : null,
      ongoing: this.leases,
    };
  }

  /** @internal Notes a change in the number of leases, and in the units that are in use. */
  account(leases: number, units: number): void {
    this.leases += leases;
    this.used.set(this.used.value + units);
    if (this.staffed.value !== this.limit) this.restaff();
  }

  /**
   * A lease has been released. In a busy queue its units usually go straight to the next process, which
   * changes nothing else, so that case skips the general machinery.
   * @internal
   */
  takeBack(amount: number): void {
    const { takers } = this;
    const next = takers.first as Acquire | null;
    const straight = next !== null && next.amount === amount && next.waiter === next.process && takers.mixed === false;
    if (!straight || this.used.value !== this.limit || this.serving === true) {
      this.account(-1, -amount);
      this.serve();
      return;
    }
    takers.remove(next);
    this.waits.add(this.runtime.agenda.now - next.since);
    this.waiting.set(takers.length);
    next.settled = true;
    next.process.receive(new Grant(this, next.process, amount, 0));
  }

  private acquireNothing(process: Runner): Wait<Lease> {
    const grant = (): Grant => {
      this.account(1, 0);
      return new Grant(this, process, 0, -Infinity);
    };
    return new Nothing(process, this, grant, (lease) => lease.end());
  }

  /** @internal A lease has been released in part. */
  takeBackPart(amount: number): void {
    this.account(0, -amount);
    this.serve();
  }

  private restaff(): void {
    this.staffed.setEndless(Math.max(this.limit, this.inUse));
  }
}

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
    return this.shortfall() <= 0 || (this.preempt && this.victims().length > 0);
  }

  override simple(): boolean {
    return this.preempt === false;
  }

  grant(): Lease {
    if (this.preempt && this.shortfall() > 0) this.evict();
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

  private evict(): void {
    this.evicted = this.victims();
    for (const victim of this.evicted) {
      victim.unlink();
      this.resource.account(-1, -victim.amount);
    }
  }

  private tell(victims: readonly Grant[]): void {
    this.process.reusable = false; // The victims are given its handle.
    for (const victim of victims) victim.holder.interrupt(new Preempted(this.resource.name, this.process, victim));
  }

  private shortfall(): number {
    return this.amount + this.resource.inUse - this.resource.capacity;
  }

  private victims(): Grant[] {
    return victimsFor(this.resource, this.process, this.priority, this.shortfall());
  }
}
