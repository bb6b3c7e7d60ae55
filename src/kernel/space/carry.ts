import { type Task, UNBOOKED } from '../event-list.js';
import type { Grant, Preempted } from '../resources/lease.js';
import { USUAL } from '../resources/lender.js';
import type { Resource } from '../resources/resource.js';
import type { Skill } from '../resources/skill.js';
import { Use } from '../resources/use.js';
import { Runner } from '../runner.js';
import type { Steps } from '../wait.js';
import type { Fleet } from './fleet.js';
import { footingOf } from './journey.js';
import { type Trip, timeLeft, type Vehicle } from './vehicle.js';

/** A trip that has begun goes on before anything else that its vehicle is wanted for, but for a breakdown. */
const UNDER_WAY = -Number.MAX_VALUE;

/** What a load asks of a fleet. All is drawn at the call, so that it does not depend on which vehicle comes. */
export interface Order {
  readonly from: number;
  readonly to: number;
  readonly priority: number;
  readonly emptySpeed: number;
  readonly load: number;
  readonly loaded: number;
  readonly unload: number;
  readonly leaving: Grant | null;
}

/** A use of a vehicle for one trip. After a breakdown it waits for that same vehicle. */
abstract class Drive extends Use {
  protected vehicle: Vehicle | null = null;
  protected trip: Trip | null = null;

  constructor(
    process: Runner,
    protected readonly fleet: Fleet,
    line: Skill,
    priority: number,
  ) {
    super(process, line, 0, priority === 0 ? USUAL : { ...USUAL, priority });
  }

  /** Each load goes when a vehicle is free for it. */
  override canTeamUp(): boolean {
    return false;
  }

  override start(lease: Grant): void {
    this.vehicle?.setOff(this.trip as Trip);
    super.start(lease);
  }

  override pause(cause: Preempted): void {
    if (!this.isDone()) {
      this.vehicle?.stop(this.trip, false);
      this.supplier = this.fleet.lineOf(this.vehicle);
      this.line = this.supplier.takers;
      this.priority = UNDER_WAY;
    }
    super.pause(cause);
  }

  override fire(): void {
    this.vehicle?.stop(this.trip, true);
    super.fire();
  }

  override withdraw(servedElsewhere?: boolean): void {
    this.vehicle?.stop(this.trip, false);
    super.withdraw(servedElsewhere);
  }

  protected override server(): Resource {
    this.left = timeLeft(this.trip as Trip);
    return (this.vehicle as Vehicle).units;
  }
}

/** The rest of a trip whose process no longer waits for it. It is in none of the figures of waiting. */
class Errand extends Drive {
  private constructor(
    heir: Runner,
    fleet: Fleet,
    vehicle: Vehicle,
    trip: Trip,
    private readonly inherited: Grant | null,
  ) {
    super(heir, fleet, fleet.lineOf(vehicle), UNDER_WAY);
    this.vehicle = vehicle;
    this.trip = trip;
  }

  /** Gives the trip, and its lease if it has one, to a process of its own. */
  static launch(fleet: Fleet, vehicle: Vehicle, trip: Trip, lease: Grant | null): void {
    const { runtime } = vehicle.units;
    const { active } = runtime;
    function* finish(): Steps {
      yield* new Errand(heir, fleet, vehicle, trip, lease);
    }
    const heir: Runner = new Runner(runtime, finish(), 'unfinished trip', runtime.spawned + 1);
    heir.fire();
    runtime.active = active;
  }

  override begin(): void {
    const { inherited: lease, process } = this;
    if (lease === null) {
      this.since = process.runtime.agenda.now;
      this.line.addFirst(this);
      this.line.owner.serve();
      return;
    }
    const { handedOn } = lease.resource;
    this.due = process.runtime.agenda.now + timeLeft(this.trip as Trip);
    this.server();
    lease.use = this;
    this.start(lease);
    lease.handTo(process);
    lease.resource.handedOn = handedOn;
  }

  override countServed(): void {}

  override waitSoFar(): null {
    return null;
  }
}

/** A load's wait for a vehicle, and then for its delivery. */
export class Carry extends Drive {
  private isPickedUp = false;
  private pickUp = UNBOOKED;
  /** Why no vehicle could be chosen. It cannot be thrown then, since any process may be running. */
  private fault: { error: unknown } | null = null;

  constructor(
    process: Runner,
    fleet: Fleet,
    private readonly order: Order,
  ) {
    super(process, fleet, fleet.lineAt(order.from), order.priority);
  }

  override ready(): boolean {
    return super.ready() && (this.vehicle !== null || this.fleet.canSettle(this.order.from));
  }

  override canUse(units: Resource): boolean {
    return this.vehicle !== null || this.fleet.reaches(units, this.order.from);
  }

  get loaded(): boolean {
    const { trip, held } = this;
    if (trip === null || this.isPickedUp || this.settled) return trip !== null;
    const left = held ? this.due - this.process.runtime.agenda.now : timeLeft(trip);
    return left < trip.loaded + trip.unload;
  }

  override begin(): void {
    const { id, runtime } = this.process;
    if (runtime.trace !== null) {
      const { places } = this.fleet.site;
      const ends = { from: places[this.order.from], to: places[this.order.to] };
      runtime.trace.add({ t: runtime.agenda.now, type: 'call', id, by: this.line.owner.chart, ...ends });
    }
    super.begin();
  }

  override start(lease: Grant): void {
    const { fault, process } = this;
    if (fault !== null) {
      this.fail(fault.error);
      lease.end();
      return;
    }
    if (!this.isPickedUp && (this.order.leaving !== null || footingOf(process) !== null)) {
      const { empty, load, done } = this.trip as Trip;
      const task: Task = { fire: () => this.takeOn() };
      this.pickUp = process.runtime.agenda.add(task, process.runtime.agenda.now + Math.max(0, empty + load - done), 0);
    }
    super.start(lease);
  }

  override pause(cause: Preempted): void {
    if (!this.isDone()) this.cancelPickUp();
    super.pause(cause);
  }

  override withdraw(servedElsewhere?: boolean): void {
    this.isPickedUp = this.loaded;
    this.cancelPickUp();
    // A load on a vehicle that is down has not gone without: it will be delivered.
    if (this.isPickedUp && this.queued) this.countServed(this.process.runtime.agenda.now - this.since);
    super.withdraw(servedElsewhere || this.isPickedUp);
  }

  /** A vehicle with the load on it delivers it. An empty one stops at the next place on its way. */
  override cleanUp(): void {
    const { vehicle, trip, held } = this;
    if (vehicle !== null && trip !== null && !this.settled) {
      const rest = this.isPickedUp ? trip : this.fleet.cutShort(trip);
      vehicle.at = rest.to;
      if (!this.isPickedUp) this.trip = null;
      this.vehicle = null;
      this.held = null;
      if (timeLeft(rest) > 0) Errand.launch(this.fleet, vehicle, rest, held?.held ? held : null);
      else {
        vehicle.setOff(rest);
        vehicle.stop(rest, true);
        held?.end();
      }
    }
    super.cleanUp();
  }

  protected override server(): Resource {
    if (this.vehicle === null) {
      try {
        this.assign(this.fleet.choose(this.order, this.process));
      } catch (error) {
        this.fault = { error };
        return this.supplier.choose(this);
      }
    }
    return super.server();
  }

  private assign(vehicle: Vehicle): void {
    const { from, to, emptySpeed, load, loaded, unload } = this.order;
    const empty = this.fleet.site.routes.toward(from).lengths[vehicle.at] / emptySpeed;
    this.vehicle = vehicle;
    this.trip = { cargo: this.process.id, start: vehicle.at, from, to, empty, load, loaded, unload, done: 0 };
  }

  private takeOn(): void {
    this.pickUp = UNBOOKED;
    this.isPickedUp = true;
    this.order.leaving?.end();
    footingOf(this.process)?.end();
  }

  private cancelPickUp(): void {
    this.process.runtime.agenda.cancel(this.pickUp);
    this.pickUp = UNBOOKED;
  }
}
