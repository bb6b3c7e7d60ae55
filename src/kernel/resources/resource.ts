import { Timetable } from '../../calendar/timetable.js';
import { nonNegative, onlyKeys, refuse, wholeOrEndless } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { withShares } from '../../stats/shares.js';
import { Gauge } from '../monitors/gauge.js';
import { Tally } from '../monitors/tally.js';
import type { Process } from '../process.js';
import type { Runner } from '../runner.js';
import type { Simulation } from '../simulation.js';
import type { Blocker, Wait } from '../wait.js';
import type { Acquire, Supplier } from './acquire.js';
import { Crew } from './crew.js';
import { EvictionOrder } from './eviction-order.js';
import type { Facility, ResourceStatistics } from './facility.js';
import { Downtime, Grant, type Lease, Preempted } from './lease.js';
import { Lender, optionsWith } from './lender.js';
import type { Member } from './member.js';
import { comesAt, Roster } from './roster.js';
import { ZeroRequest } from './zero-request.js';

/** The options of a `Resource`. */
export interface ResourceOptions {
  /** A whole number of units, Infinity, or a timetable of those. The default is 1. */
  capacity?: number | Timetable;
  /** When the capacity falls, work in hand is left to `finish` (the default), or `interrupt` evicts it. */
  overrun?: 'finish' | 'interrupt';
  /** With `interrupt`: a `use` that has at most this much time left is still finished. The default is 0. */
  overtime?: number | undefined;
  name?: string;
}

/** @internal What a resource can be a part of: a pool or a conveyor. */
export type Host = Facility & { preemptingPriority: number };

const OPTION_NAMES = optionsWith();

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
export class Resource extends Lender<object, Lease> {
  /** @internal The newest lease; they form a linked list. */
  newest: Grant | null = null;
  /** @internal The highest capacity that it has had. */
  greatest: number;
  /** @internal Whether one of its leases has been released by other code than its holder. */
  handedOn = false;
  /** @internal What serves its requests: itself, or what it is a part of. */
  readonly lender: Host;
  /** @internal */
  member: Member | undefined = undefined;
  /** @internal The time of a `use` is divided by this. */
  speed = 1;
  /** @internal */
  readonly roster: Roster | null;
  /** @internal Null unless its timetable is made of several shifts. */
  readonly crew: Crew | null;
  /** @internal A list of just itself, for requests that could have named several. */
  readonly alone: readonly Resource[] = [this];
  private evictionOrder: EvictionOrder | null = null;
  private leaseCount = 0;
  private out = 0;
  private readonly interrupts: boolean;
  private readonly overtime: number;
  private readonly evictions: Tally;
  /** The units that are down, as far as there is capacity: a machine that is broken off shift loses no time. @internal */
  protected outOfService: Gauge | null = null;
  private limit: number;
  /** The capacity, or the units in use and down while those are more. @internal */
  protected readonly staffed: Gauge;

  constructor(sim: Simulation, options?: ResourceOptions);
  /** @internal */
  constructor(sim: Simulation, options: ResourceOptions, pool: Host);
  constructor(sim: Simulation, options: ResourceOptions = {}, pool?: Host) {
    onlyKeys('Resource', options, ['capacity', 'name', 'overrun', 'overtime']);
    super(sim, { title: 'Resource', shownAs: 'resource', fullness: 'in use' }, options.name, 0, pool);
    this.lender = pool ?? this;
    const [capacity, overrun] = [options.capacity ?? 1, options.overrun ?? 'finish'];
    if (overrun !== 'finish' && overrun !== 'interrupt')
      refuse('Resource: overrun', '"finish" or "interrupt"', overrun);
    const roster = capacity instanceof Timetable ? new Roster(this, capacity) : null;
    const [least, most] = roster?.ahead() ?? [Infinity, 0];
    this.limit = roster?.capacity ?? wholeOrEndless('Resource: capacity', capacity, 0);
    this.greatest = Math.max(this.limit, most);
    const crews = capacity instanceof Timetable ? capacity.crewsOn(this.runtime.calendar) : null;
    this.crew = crews && new Crew(crews);
    this.crew?.changeShifts(sim.now);
    this.interrupts = overrun === 'interrupt';
    const place = `${pool === undefined ? 'Resource' : 'Pool'}: overtime`;
    this.overtime = options.overtime === undefined ? 0 : nonNegative(place, options.overtime);
    if (options.overtime !== undefined && !this.interrupts)
      throw new InputError(`${place} needs overrun: 'interrupt'; without that, all work in hand is finished anyway`);
    if (this.interrupts && (least < this.greatest || crews)) this.preemptingPriority = -Infinity;
    this.evictions = new Tally(sim);
    this.roster = roster;
    this.staffed = new Gauge(this.runtime, this.limit);
    if (pool !== undefined) return;
    if (roster !== null) this.runtime.background.add(roster);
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
    return Math.max(0, -this.shortOf(0));
  }

  /** The units that are out of service. */
  get down(): number {
    return this.out;
  }

  /** More capacity serves the queue at once. Less follows `overrun`. A timetable takes over again at its next change. */
  setCapacity(capacity: number): void {
    this.limit = wholeOrEndless('setCapacity: the capacity', capacity, 0);
    this.greatest = Math.max(this.greatest, capacity);
    this.crew?.resize(capacity);
    if (this.lender === this) this.runtime.trace?.level(this.chart, 'capacity', capacity);
    if (this.interrupts) this.shed();
    this.restaff();
    this.serve();
  }

  override statistics(): ResourceStatistics {
    const staffed = this.staffed.total();
    const share = (gauge: Gauge | null): number | null =>
      staffed > 0 && staffed < Infinity ? (gauge?.total() ?? 0) / staffed : null;
    const figures = Object.assign(super.statistics(), {
      utilisation: share(this.used),
      ongoing: this.leaseCount,
      preempted: this.evictions.current().count,
      down: share(this.outOfService),
    });
    return withShares(figures, 'utilisation', 'down');
  }

  /** @internal */
  leases(): Grant[] {
    const leases: Grant[] = [];
    for (let lease = this.newest; lease !== null; lease = lease.older) leases.push(lease);
    return leases.reverse();
  }

  /** @internal */
  hasRoom(amount: number): boolean {
    return this.shortOf(amount) <= 0;
  }

  /** @internal How many more units it would need free to lend this many. */
  shortOf(amount: number): number {
    return amount + this.used.value + this.out - (this.crew === null ? this.limit : this.limit + this.crew.overtime);
  }

  /** @internal How many units would be free at a later time, if no lease began or ended. It can be negative. */
  roomAt(time: number): number {
    return this.crew?.roomAt(time) ?? (this.roster?.capacityAt(time) ?? this.limit) - this.inUse - this.out;
  }

  /** @internal */
  victimsFor({ process, priority, amount }: Acquire): Grant[] {
    return this.victims(process, priority, this.shortOf(amount));
  }

  /** @internal */
  choose(): Resource {
    return this;
  }

  /** @internal */
  blockerOf({ amount, since }: Acquire): Blocker {
    return { resource: this, amount, since };
  }

  /** @internal */
  protected optionNames(): typeof OPTION_NAMES {
    return OPTION_NAMES;
  }

  /** @internal */
  protected supplierFor(): Supplier {
    return this;
  }

  /** @internal The requests that it would serve next, one from each line. */
  protected heads(): (Acquire | null)[] {
    return [this.takers.head() as Acquire | null];
  }

  /** @internal The highest capacity that it is sure to have: the present one, or one that its timetable will bring. */
  get promised(): number {
    return Math.max(this.limit, this.roster?.ahead()[1] ?? 0);
  }

  /** @internal Whether its timetable will evict some of the work in hand. */
  get willEvict(): boolean {
    const { roster, crew } = this;
    if (!this.interrupts || roster === null || this.inUse === 0) return false;
    return crew ? comesAt([roster], (time) => crew.isOverworkedAt(time)) : this.excess(roster.ahead()[0]) > 0;
  }

  /** @internal Whether anybody holds it or waits for it. */
  isNeeded(): boolean {
    return this.inUse > 0 || this.heads().some((head) => head !== null);
  }

  /** @internal Whether its timetable alone will let a process go on. */
  willMove(): boolean {
    const roster = this.roster as Roster;
    const heads = this.heads().filter((head): head is Acquire => head?.canUse(this) === true);
    const fitsIn = (room: number): boolean =>
      heads.some(
        ({ amount, preempt, process, priority }) =>
          amount <= room || (preempt && this.victims(process, priority, amount - room).length > 0),
      );
    if (this.willEvict) return true;
    if (this.crew === null) return fitsIn(roster.ahead()[1] - this.inUse - this.out);
    return heads.length > 0 && comesAt([roster], (time) => heads.some(({ amount }) => amount <= this.roomAt(time)));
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
      this.runtime.trace?.credit(victim.holder, victim.isDone() ? 'leave' : 'evicted', this.member?.index);
      this.account(-1, -victim.amount);
      if (!victim.isDone()) this.evictions.addSparse(0);
    }
    this.lender.awaitTeams();
  }

  /** @internal Notes a change in the units that are out of service. */
  accountDown(units: number): void {
    this.outOfService ??= new Gauge(this.runtime, 0, this.chart, this.lender === this ? 'down' : null);
    this.out += units;
    this.restaff();
  }

  /** @internal Notes a new lease. */
  lend(holder: Runner, amount: number): void {
    if (this.runtime.trace !== null) this.runtime.trace.credit(holder, 'enter', this.member?.index);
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
      trace?.credit(process, passage, this.member?.index);
      trace?.level(this.chart, 'in use', this.lender.used.value);
    }
  }

  /** @internal Notes a change in the number of leases, and in the units that are in use. */
  protected account(leases: number, units: number): void {
    this.leaseCount += leases;
    this.used.set(this.used.value + units);
    if (this.staffed.value !== this.limit) this.restaff();
  }

  /** @internal Units have been released: the last of a lease, or some. */
  takeBack(holder: Runner, amount: number, last: boolean): void {
    const { trace } = this.runtime;
    if (trace !== null) {
      trace.blocking.review(holder);
      if (last) trace.credit(holder, 'leave', this.member?.index);
    }
    this.account(last ? -1 : 0, -amount);
    this.serve();
  }

  /** @internal */
  protected lendNothing(process: Runner, down: boolean): Wait<Lease> {
    if (down) return new ZeroRequest(process, this, null, () => new Downtime(this, process, 0, -Infinity), end);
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

  /** The leases to evict for a fall in capacity. Those who stay to finish their work are the ones who go home afterwards. */
  private surplus(): Grant[] {
    const staysLate = ({ use }: Grant): boolean => use?.staysFor(this.overtime) === true;
    if (this.crew !== null) return this.crew.surplus().filter((lease) => !staysLate(lease));
    let excess = this.excess(this.limit);
    const victims = this.victims(null, -Infinity, excess);
    const late = (this.overtime > 0 ? this.leases() : victims).filter(staysLate);
    if (late.length === 0) return victims;
    for (const { amount } of late) excess -= amount;
    return victims.filter((lease) => {
      if (excess <= 0 || staysLate(lease)) return false;
      excess -= lease.amount;
      return true;
    });
  }

  /** Evicts the work that the capacity has no room for. Nobody is served until all the victims have been told. */
  private shed(): void {
    const { lender, crew } = this;
    if ((crew?.overtime ?? this.excess(this.limit)) <= 0) return;
    const { serving } = lender;
    const { agenda, active } = this.runtime;
    const victims = this.surplus();
    if (victims.some((victim) => victim.isOverdue())) {
      // That work is done, so its holder first gets the chance to release it.
      agenda.add({ fire: () => this.setCapacity(this.limit) }, agenda.now, 0);
      return;
    }
    const by = active?.root ?? FALL_IN_CAPACITY;
    this.preemptingPriority = -Infinity;
    lender.serving = true;
    this.evict(victims);
    for (const victim of victims) victim.lose(new Preempted(this.name, by, victim));
    lender.serving = serving;
  }

  /** @internal */
  protected restaff(): void {
    const down = this.crew?.down ?? Math.min(this.out, this.limit);
    if (this.outOfService?.value !== down) this.outOfService?.set(down);
    this.staffed.setEndless(Math.max(this.limit, this.crew?.staffed ?? this.inUse + down));
  }
}

const end = (lease: Grant): void => lease.end();
