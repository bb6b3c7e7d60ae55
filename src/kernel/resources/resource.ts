import { duration, finite, onlyKeys, refuse, whole, wholeOrEndless } from '../../input/checks.js';
import { Timetable } from '../../input/timetable.js';
import { Hold } from '../hold.js';
import { Gauge } from '../monitors/gauge.js';
import { Tally } from '../monitors/tally.js';
import type { Process } from '../process.js';
import type { Runner } from '../runner.js';
import type { Simulation } from '../simulation.js';
import type { Wait } from '../wait.js';
import { Acquire } from './acquire.js';
import { EvictionOrder } from './eviction-order.js';
import { Facility, type ResourceStatistics } from './facility.js';
import { Grant, type Lease, Preempted } from './lease.js';
import { Downtime, Outage } from './outage.js';
import { Roster } from './roster.js';
import { Use } from './use.js';
import { ZeroRequest } from './zero-request.js';

/** The options of a `Resource`. */
export interface ResourceOptions {
  /** A whole number of units, Infinity, or a timetable of those. The default is 1. */
  capacity?: number | Timetable;
  /** When the capacity falls, work in hand is left to `finish` (the default), or `interrupt` evicts it. */
  overrun?: 'finish' | 'interrupt';
  name?: string;
}

/** How many units a request wants, and how urgent it is. */
export interface AcquireOptions {
  /** A whole number of units. The default is 1, and 0 is served at once. */
  amount?: number;
  /** Lower is served first. The default is 0. */
  priority?: number;
  /** At the head of the queue, evict holders with a higher priority number, if that makes enough room. */
  preempt?: boolean;
}

/** The options of `takeDown`. */
export interface TakeDownOptions {
  /** A whole number of units. The default is 1. */
  amount?: number;
  /** Evict the work in hand, as a breakdown does. By default it is left to finish, as for a break. */
  preempt?: boolean;
}

/** A lease on a resource, or a request for one. */
export interface Claim {
  readonly process: Process;
  readonly amount: number;
  /** -Infinity for units that are taken down. */
  readonly priority: number;
  /** When the lease was granted, or the request was made. */
  readonly since: number;
  /** Whether it is from `takeDown`. */
  readonly down: boolean;
}

const USUAL: Required<AcquireOptions> = { amount: 1, priority: 0, preempt: false };

/** Who evicts when the capacity falls and no process is running. */
const FALL_IN_CAPACITY: Process = Object.freeze({
  name: 'a fall in capacity',
  alive: false,
  waitingFor: null,
  interrupt(): void {},
  join: (): never => refuse('join: the process', 'one that was spawned', 'a fall in capacity'),
});

/**
 * Units that processes borrow and return: servers, machines, beds.
 * @example
 * ```ts
 * import { Resource, Simulation } from 'sandtable';
 *
 * const sim = new Simulation();
 * const desk = new Resource(sim, { name: 'desk', capacity: 1 });
 * function* customer() {
 *   yield* desk.use(5);
 * }
 * sim.arrivals(1, customer, { limit: 2 });
 * sim.run();
 * console.log(desk.statistics().wait.max); // 4
 * ```
 */
export class Resource extends Facility {
  /** @internal The newest lease; they form a linked list. */
  newest: Grant | null = null;
  /** @internal The highest capacity that it has had. */
  greatest: number;
  /** @internal The most urgent priority with which anybody has asked to preempt. */
  preemptingPriority = Infinity;
  /** @internal Whether one of its leases has been released by other code than its holder. */
  handedOn = false;
  /** @internal How many of the requests in its line are from `takeDown`. */
  outagesWaiting = 0;
  private evictionOrder: EvictionOrder | null = null;
  private leases = 0;
  private out = 0;
  private readonly interrupts: boolean;
  private readonly roster: Roster | null;
  private readonly evictions: Tally;
  /** The units that are down, as far as there is capacity: a machine that is broken off shift loses no time. */
  private outOfService: Gauge | null = null;
  private limit: number;
  /** The capacity, or the units in use and down while those are more. */
  private readonly staffed: Gauge;

  constructor(sim: Simulation, options: ResourceOptions = {}) {
    onlyKeys('Resource', options, ['capacity', 'name', 'overrun']);
    super(sim, 'Resource', options.name, 'in use', 0);
    const [capacity, overrun] = [options.capacity ?? 1, options.overrun ?? 'finish'];
    if (overrun !== 'finish' && overrun !== 'interrupt')
      refuse('Resource: overrun', '"finish" or "interrupt"', overrun);
    const roster = capacity instanceof Timetable ? new Roster(this, capacity) : null;
    const [least, most] = roster?.ahead() ?? [Infinity, 0];
    this.limit = roster?.capacity ?? wholeOrEndless('Resource: capacity', capacity, 0);
    this.greatest = Math.max(this.limit, most);
    this.interrupts = overrun === 'interrupt';
    if (this.interrupts && least < this.greatest) this.preemptingPriority = -Infinity;
    this.evictions = new Tally(sim);
    this.roster = roster;
    if (roster !== null) this.runtime.background.add(roster);
    this.staffed = new Gauge(this.runtime, this.limit);
    this.runtime.trace?.level(this.chart, 'capacity', this.limit);
  }

  /** How many units it has now. */
  get capacity(): number {
    return this.limit;
  }

  /** How many units are held by processes. */
  get inUse(): number {
    return this.used.value;
  }

  /** How many units are free and in service. */
  get available(): number {
    return Math.max(0, this.limit - this.inUse - this.out);
  }

  /** The units that are out of service. */
  get down(): number {
    return this.out;
  }

  override get queueLength(): number {
    return this.takers.length - this.outagesWaiting;
  }

  /** Its leases, oldest first. */
  holders(): Claim[] {
    const claims: Claim[] = [];
    for (let lease = this.newest; lease !== null; lease = lease.older)
      claims.push(claimOf(lease.holder, lease, lease.isDown));
    return claims.reverse();
  }

  /** Its requests, in the order in which they would be served. */
  waiters(): Claim[] {
    return this.takers.all().map((request) => claimOf(request.process, request as Acquire, request instanceof Outage));
  }

  /** More capacity serves the queue at once. Less follows `overrun`. A timetable takes over again at its next change. */
  setCapacity(capacity: number): void {
    this.limit = wholeOrEndless('setCapacity: the capacity', capacity, 0);
    this.greatest = Math.max(this.greatest, capacity);
    this.runtime.trace?.level(this.chart, 'capacity', capacity);
    if (this.interrupts) this.shed();
    this.restaff();
    this.serve();
  }

  /** Waits for a lease. It is released, at the latest, when the process ends or throws. */
  acquire(options?: AcquireOptions): Wait<Lease> {
    return options === undefined
      ? new Acquire(this.runtime.caller('acquire'), this, 1, 0, false)
      : this.acquireWith(options);
  }

  /**
   * Acquires, holds for `time`, and releases. If it is evicted, it queues again ahead of its equals, and goes on with the
   * time that is left. An interrupt, or losing a race, ends it and releases its units.
   */
  use(time: number, options?: AcquireOptions): Wait<void> {
    duration('use: the time', time);
    const checked = options === undefined ? USUAL : this.checked('use', options);
    const process = this.runtime.caller('use');
    if (checked.amount > 0) return new Use(process, this, time, checked) as Wait<unknown> as Wait<void>;
    return new Hold(process, this.runtime.agenda.now + time);
  }

  /** Waits for a lease on units that are then out of service. It goes ahead of all work, and counts as `down`. */
  takeDown(options: TakeDownOptions = {}): Wait<Lease> {
    onlyKeys('takeDown', options, ['amount', 'preempt']);
    const { amount, preempt } = this.checked('takeDown', options);
    const process = this.runtime.caller('takeDown');
    if (amount === 0) return new ZeroRequest(process, this, null, () => new Downtime(this, process, 0, -Infinity), end);
    if (preempt) this.preemptingPriority = -Infinity;
    return new Outage(process, this, amount, preempt);
  }

  private acquireWith(options: AcquireOptions): Wait<Lease> {
    const { amount, priority, preempt } = this.checked('acquire', options);
    const process = this.runtime.caller('acquire');
    return amount === 0 ? this.acquireNothing(process) : new Acquire(process, this, amount, priority, preempt);
  }

  private checked(method: string, options: AcquireOptions): Required<AcquireOptions> {
    onlyKeys(method, options, ['amount', 'priority', 'preempt']);
    const { amount = 1, priority = 0, preempt = false } = options;
    if (!Number.isSafeInteger(amount) || amount < 0) whole(`${method}: amount`, amount, 0);
    if (!Number.isFinite(priority)) finite(`${method}: priority`, priority);
    if (typeof preempt !== 'boolean') refuse(`${method}: preempt`, 'true or false', preempt);
    if (amount > 0 && preempt) this.preemptingPriority = Math.min(this.preemptingPriority, priority);
    return { amount, priority, preempt };
  }

  override statistics(): ResourceStatistics {
    const staffed = this.staffed.total();
    const share = (gauge: Gauge | null): number | null =>
      staffed > 0 && staffed < Infinity ? (gauge?.total() ?? 0) / staffed : null;
    return {
      ...super.statistics(),
      utilisation: share(this.used),
      ongoing: this.leases,
      preempted: this.evictions.current().count,
      down: share(this.outOfService),
    };
  }

  /** @internal */
  protected override waitsInService(): number[] {
    const waits: number[] = [];
    for (let lease = this.newest; lease !== null; lease = lease.older) {
      const wait = lease.use?.waitInService() ?? null;
      if (wait !== null) waits.push(wait);
    }
    return waits.reverse();
  }

  /** @internal The highest capacity that it is sure to have: the present one, or one that its timetable will bring. */
  get promised(): number {
    return Math.max(this.limit, this.roster?.ahead()[1] ?? 0);
  }

  /** @internal Whether its timetable will evict some of the work in hand. */
  get willEvict(): boolean {
    return this.interrupts && this.roster !== null && this.excess(this.roster.ahead()[0]) > 0;
  }

  /** @internal Whether a process could go on, if the capacity fell to `least` or rose to `most`. */
  movesAt(least: number, most: number): boolean {
    return (this.interrupts && this.excess(least) > 0) || ((this.takers.head() as Acquire | null)?.fits(most) ?? false);
  }

  /** @internal */
  victims(asker: Runner | null, priority: number, units: number): Grant[] {
    this.evictionOrder ??= new EvictionOrder();
    this.evictionOrder.catchUp(this.newest);
    return this.evictionOrder.victims(asker, priority, units);
  }

  /** @internal Ends leases, whose holders must then be told. */
  evict(victims: readonly Grant[]): void {
    for (const victim of victims) {
      victim.unlink();
      this.runtime.trace?.credit(victim.holder, victim.isDone() ? 'leave' : 'evicted');
      this.account(-1, -victim.amount);
      if (!victim.isDone()) this.evictions.addSparse(0);
    }
  }

  /** @internal Notes a change in the units that are out of service. */
  accountDown(units: number): void {
    this.outOfService ??= new Gauge(this.runtime, 0, this.chart, 'down');
    this.out += units;
    this.restaff();
  }

  /** @internal Notes a new lease. */
  lend(holder: Runner, amount: number): void {
    if (this.runtime.trace !== null) this.runtime.trace.credit(holder, 'enter');
    this.account(1, amount);
  }

  /** @internal Logs that a lease has a new holder. */
  passOn(from: Runner, to: Runner): void {
    const { trace } = this.runtime;
    for (const [process, passage] of [
      [from, 'leave'],
      [to, 'enter'],
    ] as const) {
      trace?.blocking.review(process);
      trace?.credit(process, passage);
      trace?.level(this.chart, 'in use', this.inUse);
    }
  }

  /** Notes a change in the number of leases, and in the units that are in use. */
  private account(leases: number, units: number): void {
    this.leases += leases;
    this.used.set(this.used.value + units);
    if (this.staffed.value !== this.limit) this.restaff();
  }

  /** @internal Units have been released: the last of a lease, or some. */
  takeBack(holder: Runner, amount: number, last: boolean): void {
    const { trace } = this.runtime;
    if (trace !== null) {
      trace.blocking.review(holder);
      if (last) trace.credit(holder, 'leave');
    }
    this.account(last ? -1 : 0, -amount);
    this.serve();
  }

  private acquireNothing(process: Runner): Wait<Lease> {
    const grant = (): Grant => {
      this.lend(process, 0);
      return new Grant(this, process, 0, -Infinity);
    };
    return new ZeroRequest(process, this, this.takers, grant, end);
  }

  /** The units in use that a capacity has no room for. */
  private excess(capacity: number): number {
    return this.inUse - Math.max(0, capacity - this.out);
  }

  /** Evicts the work that the capacity has no room for. Nobody is served until all the victims have been told. */
  private shed(): void {
    if (this.excess(this.limit) <= 0) return;
    const { serving } = this;
    const victims = this.victims(null, -Infinity, this.excess(this.limit));
    const { agenda, active } = this.runtime;
    if (victims.some((victim) => victim.isOverdue())) {
      // That work is done, so its holder first gets the chance to release it.
      agenda.add({ fire: () => this.setCapacity(this.limit) }, agenda.now, 0);
      return;
    }
    const by = active ?? FALL_IN_CAPACITY;
    this.preemptingPriority = -Infinity;
    this.serving = true;
    this.evict(victims);
    for (const victim of victims) victim.lose(new Preempted(this.name, by, victim));
    this.serving = serving;
  }

  private restaff(): void {
    const down = Math.min(this.out, this.limit);
    if (this.outOfService?.value !== down) this.outOfService?.set(down);
    this.staffed.setEndless(Math.max(this.limit, this.inUse + down));
  }
}

const end = (lease: Grant): void => lease.end();

function claimOf(process: Runner, { amount, priority, since }: Grant | Acquire, down: boolean): Claim {
  return { process, amount, priority: down ? -Infinity : priority, since, down };
}
