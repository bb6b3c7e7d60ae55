import { Timetable } from '../../calendar/timetable.js';
import { finite, nonNegative, onlyKeys, positive, refuse } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { clip, show } from '../../input/show.js';
import { withShares } from '../../stats/shares.js';
import { type Task, UNBOOKED } from '../event-list.js';
import { Gauge } from '../monitors/gauge.js';
import { Facility, type ResourceStatistics } from '../resources/facility.js';
import type { Lease } from '../resources/lease.js';
import type { Request } from '../resources/request.js';
import { RequestQueue } from '../resources/request-queue.js';
import { Resource } from '../resources/resource.js';
import type { Runner } from '../runner.js';
import type { Simulation } from '../simulation.js';
import type { Trace } from '../trace.js';
import type { Wait } from '../wait.js';
import { Belt, type Obstacle } from './belt.js';
import { type Journey, type JourneyOptions, leaseToLeave } from './journey.js';
import { Motor } from './motor.js';
import { Ride, type RideTerms, Stay, type Stop, stayOf } from './ride.js';
import { Load } from './train.js';

/** The options of a `Conveyor`. */
export interface ConveyorOptions {
  name?: string;
  /** Where loads get on and off: each stop's distance from the start, by its name. */
  stops: Readonly<Record<string, number>>;
  /** Unless it is a loop, the default is the distance of the last stop. */
  length?: number;
  speed: number;
  /** Whether its end leads back to its start. */
  loop?: boolean;
  /** By default, loads close up behind one that stays. With false, the whole belt stops instead. */
  accumulating?: boolean;
  /** It runs only while this is above 0. By default it always does. */
  shifts?: Timetable;
}

/** The options of `ride`. */
export interface RideOptions extends JourneyOptions {
  /** How much of the belt the load fills, behind its front. The default is 1, or the length that it has on the belt where it stays. */
  length?: number;
  /** The load stays on the belt at the end of the ride, until its lease is released or its next journey takes it on. */
  stay?: boolean;
}

/**
 * A belt that takes loads from stop to stop, in one direction. Loads never overlap or overtake, and those on the belt
 * go before those that want to get on.
 * @example
 * ```ts
 * import { Conveyor, Simulation } from 'sandtable';
 *
 * const sim = new Simulation();
 * const belt = new Conveyor(sim, { stops: { saw: 0, paint: 10 }, speed: 1 });
 * function* part() {
 *   const spot = yield* belt.ride('saw', 'paint', { length: 2, stay: true });
 *   yield* sim.holdFor(5);
 *   spot.release();
 * }
 * sim.spawn(part);
 * sim.spawn(part);
 * console.log(sim.run().time); // 22
 * ```
 */
export class Conveyor extends Facility {
  readonly length: number;
  /** @internal Nothing on a belt is ever evicted. */
  preemptingPriority = Infinity;
  private readonly speed: number;
  private readonly loop: boolean;
  private readonly accumulating: boolean;
  private readonly stops: ReadonlyMap<string, Stop>;
  private readonly belt: Belt<Ride>;
  private readonly motor: readonly [Motor];
  private readonly stays = new Set<Stay>();
  private readonly filled: Gauge;
  /** The length, or what is filled while that is more: a load that has just got on can hang over the start. */
  private readonly room: Gauge;
  private readonly outOfService: Gauge;
  /** For the log: how many loads stay, and the length of the loads that stand because of that. */
  private readonly staying: { readonly loads: Gauge; readonly standing: Gauge } | null;
  /** When the belt last started, and its travel then. Null while it stands. */
  private started: { readonly time: number; readonly travel: number } | null = null;
  /** The least travel at which a load that waits may find room. */
  private opening = Infinity;
  private booking = UNBOOKED;
  private bookedFor = Infinity;
  private boarded = 0;
  /** How many of its loads stay, or are to stay at the end of their rides. */
  private stayers = 0;
  private readonly timer: Task = {
    fire: () => {
      this.booking = UNBOOKED;
      this.bookedFor = Infinity;
      this.serve();
    },
  };

  constructor(sim: Simulation, options: ConveyorOptions) {
    onlyKeys('Conveyor', options, ['name', 'stops', 'length', 'speed', 'loop', 'accumulating', 'shifts']);
    super(sim, { title: 'Conveyor', shownAs: 'resource', fullness: 'in use' }, options.name, 0);
    const { stops, loop = false, accumulating = true, shifts } = options;
    for (const [name, value] of Object.entries({ loop, accumulating }))
      if (typeof value !== 'boolean') refuse(`Conveyor: ${name}`, 'true or false', value);
    if (shifts !== undefined && !(shifts instanceof Timetable)) refuse('Conveyor: shifts', 'a Timetable', shifts);
    const given = typeof stops === 'object' && stops !== null && !Array.isArray(stops) ? Object.entries(stops) : [];
    if (given.length === 0) refuse('Conveyor: stops', 'an object with a distance for each stop', stops);
    const last = given.reduce(
      (most, [name, at]) => Math.max(most, nonNegative(`Conveyor: the stop ${show(name)}`, at)),
      0,
    );
    if (loop && options.length === undefined) throw new InputError('Conveyor: a loop needs its length, once round');
    const length = positive('Conveyor: length', options.length ?? last);
    for (const [name, at] of given)
      if (at > length) refuse(`Conveyor: the stop ${show(name)}`, `within the length, ${length}`, at);
    this.length = length;
    this.speed = positive('Conveyor: speed', options.speed);
    this.loop = loop;
    this.accumulating = accumulating;
    const stopAt = (name: string, position: number): Stop => {
      const line = new RequestQueue(this);
      this.waits.lines.push(line);
      return { name, position, finger: null, line, spot: [new Resource(sim, { name: this.name }, this)] };
    };
    this.stops = new Map(given.map(([name, position]) => [name, stopAt(name, position)]));
    this.belt = new Belt(loop ? length : Infinity, [...this.stops.values()]);
    const { runtime, chart, speed } = this;
    this.belt.touched = runtime.trace && new Set();
    runtime.trace?.add({ t: sim.now, type: 'belt', name: chart, length, speed, loop, accumulating, stops: given });
    this.filled = new Gauge(runtime, 0, chart, 'filled');
    this.room = new Gauge(runtime, length);
    this.outOfService = new Gauge(runtime, 0, chart, 'down');
    this.staying = runtime.trace && { loads: new Gauge(runtime, 0), standing: new Gauge(runtime, 0) };
    const changed = (): void => {
      if (this.outOfService.value !== Math.min(1, this.motor[0].down))
        this.outOfService.set(1 - this.outOfService.value);
      this.serve();
    };
    this.motor = [new Motor(sim, this, shifts, changed, () => this.belt.due < Infinity)];
    this.drive();
  }

  /** Its length. */
  get capacity(): number {
    return this.length;
  }

  /** How many loads are on it. */
  get loads(): number {
    return this.used.value;
  }

  /** The length that they fill. */
  get level(): number {
    return this.filled.value;
  }

  /** How many loads wait to get on. */
  override get queueLength(): number {
    let length = 0;
    for (const line of this.waits.lines) length += line.length;
    return length - this.uncounted;
  }

  /**
   * Waits for room at `from`, and rides until the load's front is at `to`. On a loop, a ride from a stop to itself is one
   * lap. If the wait is cut short, a load that has got on still rides to `to`, and gets off there.
   */
  ride(from: string, to: string, options: RideOptions & { stay: true }): Journey<Lease>;
  /** Without `stay`, the load is off the belt when the wait ends. */
  ride(from: string, to: string, options?: RideOptions): Journey<Lease | undefined>;
  ride(from: string, to: string, options: RideOptions = {}): Journey<Lease | undefined> {
    onlyKeys('ride', options, ['length', 'stay', 'priority', 'leaving']);
    const [start, end] = [this.stopNamed(from), this.stopNamed(to)];
    const process = this.runtime.caller('ride');
    const before = stayOf(process);
    const { stay = false, length = before?.load.length ?? 1, priority = 0 } = options;
    if (before?.conveyor === this && before.stop !== start)
      throw new InputError(
        `ride: the load stays on ${this.name} at ${show(before.stop.name)}, so it cannot start from ${show(from)}; release its lease first`,
      );
    if (typeof stay !== 'boolean') refuse('ride: stay', 'true or false', stay);
    if (positive('ride: length', length) > this.length)
      throw new InputError(
        `ride: a load of length ${length} does not fit on ${this.name}, whose length is ${this.length}`,
      );
    const ahead = end.position - start.position;
    if (ahead < 0 && !this.loop)
      throw new InputError(`ride: ${this.name} runs from ${show(to)} to ${show(from)}, and not the other way`);
    const distance = this.loop && (ahead < 0 || start === end) ? ahead + this.length : ahead;
    const terms = { from: start, to: end, distance, length, stay, leaving: leaseToLeave('ride', options.leaving) };
    finite('ride: priority', priority);
    return new Ride(process, this, terms, priority);
  }

  /** Stops the belt at once, until the lease is released. The loads stand where they are. `preempt` changes nothing. */
  takeDown(options: { preempt?: boolean } = {}): Wait<Lease> {
    onlyKeys('takeDown', options, ['preempt']);
    return this.motor[0].takeDown();
  }

  /** The figures since the start, or since `sim.resetStatistics()`. `level` is the length that is filled, and `wait` the wait for room. */
  override statistics(): ResourceStatistics {
    const room = this.room.total();
    const figures = {
      ...super.statistics(),
      utilisation: room > 0 ? this.filled.total() / room : null,
      level: this.filled.statistics(),
      ongoing: this.loads,
      down: this.outOfService.statistics().mean,
    };
    return withShares(figures, 'utilisation', 'down');
  }

  /** @internal Loads that have arrived go first, and then the most urgent load that has room. */
  override nextReady(): Request<unknown> | null {
    this.catchUp();
    for (let load = this.belt.nextArrival(); load !== null; load = this.belt.nextArrival()) this.arrive(load);
    this.opening = Infinity;
    let first: Ride | null = null;
    for (const line of this.waits.lines) {
      const head = line.head() as Ride | null;
      if (head === null) continue;
      const obstacle = this.obstacleTo(head);
      if (obstacle !== null) this.opening = Math.min(this.opening, obstacle.until);
      else if (first === null || (head.priority - first.priority || head.since - first.since) < 0) first = head;
    }
    return first;
  }

  /** @internal */
  obstacleTo({ terms }: Ride): Obstacle<Ride> | null {
    return this.belt.obstacleAt(terms.from, terms.length) ?? this.obstacleAtStart(terms);
  }

  /** A load gets on with its tail over the start of the belt. It may not if it would be left hanging there by loads that stay. */
  private obstacleAtStart({ from, length }: RideTerms): Obstacle<Ride> | null {
    const ahead = this.stayers === 0 || this.loop || from.position >= length ? null : this.belt.loadAhead(from);
    if (ahead === null) return null;
    const { slack } = this.belt;
    const fits = ahead.standsAt > from.position + slack && this.level + length <= this.length + slack;
    return fits ? null : { load: ahead.load, until: Infinity };
  }

  /** @internal What must be released before a ride can get on or move, if anything must. */
  holdingUp(ride: Ride): readonly Resource[] | null {
    const load = ride.load ?? this.obstacleTo((ride.line.head() as Ride | null) ?? ride)?.load;
    if (load === undefined) return null;
    const [stay] = this.stays;
    const blocking = this.belt.jamOf(load) ?? (this.accumulating ? undefined : stay?.load);
    return blocking?.rider.terms.to.spot ?? (this.motor[0].down > 0 ? this.motor : null);
  }

  /** @internal */
  board(ride: Ride): void {
    const { from, length, distance } = ride.terms;
    const load = new Load(length, ride);
    Object.assign(ride, { load, loaded: true, number: ++this.boarded });
    this.belt.add(load, from);
    this.stayers += Number(ride.terms.stay);
    this.belt.send(load, distance);
    const { trace } = this.runtime;
    trace?.add({
      t: trace.now,
      type: 'board',
      belt: this.chart,
      load: ride.number,
      cargo: ride.process.id,
      stop: from.name,
      length,
    });
    this.countLoads(ride.process, 1, length);
  }

  /** @internal A load that stays at a stop goes on from there, without getting off. It keeps its length. */
  rideOn(ride: Ride, stay: Stay): void {
    const { load } = stay;
    this.catchUp();
    this.log(load, 'go');
    Object.assign(ride, { load, loaded: true, number: load.rider.number, since: this.runtime.agenda.now });
    this.stayers -= Number(load.rider.terms.stay);
    load.rider = ride;
    this.stayers += Number(ride.terms.stay);
    stay.unlink();
    this.stays.delete(stay);
    this.belt.send(load, ride.terms.distance);
    ride.terms.leaving?.end();
    this.serve();
  }

  /** @internal */
  endStay(stay: Stay): void {
    this.catchUp();
    this.stays.delete(stay);
    this.runtime.trace?.blocking.review(stay.holder);
    this.takeOff(stay.load, stay.holder);
    this.serve();
  }

  /** @internal Notes a change in the loads, which the log puts down to a process. */
  countLoads(process: Runner | null, loads: number, length = 0): void {
    const { used, filled, room } = this;
    this.runtime.trace?.credit(process, loads > 0 ? 'enter' : 'leave');
    used.set(used.value + loads);
    filled.set(used.value === 0 ? 0 : filled.value + loads * length);
    if (room.value !== Math.max(this.length, filled.value)) room.set(Math.max(this.length, filled.value));
  }

  /** @internal A stay ties up all the loads that stand behind it. */
  protected override tiedUp(): [number | null, Gauge] {
    const { loads, standing } = this.staying as NonNullable<Conveyor['staying']>;
    return [standing.total() / this.room.total(), loads];
  }

  /** @internal It follows every change, and so also books the belt's next event. */
  override countQueue(): void {
    super.countQueue();
    this.drive();
    if (this.belt.touched !== null) this.logStalls(this.belt.touched);
    const { started, belt, runtime, staying } = this;
    staying?.loads.set(this.stays.size);
    staying?.standing.set(this.stays.size === 0 ? 0 : this.accumulating ? belt.jammed : this.filled.value);
    const next = Math.min(belt.due, this.opening);
    const time = started === null ? Infinity : started.time + (next - started.travel) / this.speed;
    if (time === this.bookedFor) return;
    runtime.agenda.cancel(this.booking);
    this.bookedFor = time;
    this.booking = runtime.agenda.add(this.timer, Math.max(time, runtime.agenda.now), 0);
  }

  /** Starts or stops the belt, if it should. */
  private drive(): void {
    const { agenda, trace } = this.runtime;
    const running = this.motor[0].isOn && (this.accumulating || this.stays.size === 0);
    if (running === (this.started !== null)) return;
    this.started = running ? { time: agenda.now, travel: this.belt.travel } : null;
    trace?.add({ t: agenda.now, type: 'motor', belt: this.chart, running });
    if (trace !== null) for (const load of this.belt.loads()) this.belt.touched?.add(load);
  }

  /** Tells the log that a load which stands still on its way is waiting, and that one which moves again is not. */
  private logStalls(touched: Set<Load<Ride>>): void {
    const trace = this.runtime.trace as Trace;
    for (const { rider, train, target } of touched) {
      const stands = train.stands || this.started === null;
      if (target === null || rider.isAbandoned || stands === trace.stalled.has(rider)) continue;
      if (stands) trace.stalled.set(rider, `${this.name} to move`);
      else trace.stalled.delete(rider);
      if (rider.process.wait !== null) trace.wait(rider.process, rider.process.wait);
    }
    touched.clear();
  }

  private catchUp(): void {
    const { started, belt, speed } = this;
    const { now } = this.runtime.agenda;
    if (started !== null) belt.travel = started.travel + (now - started.time) * speed;
    belt.slack = 1e-11 * this.length + 16 * Number.EPSILON * (belt.travel + speed * Math.abs(now));
  }

  private arrive(load: Load<Ride>): void {
    const ride = load.rider;
    let stay: Stay | undefined;
    if (ride.terms.stay && !ride.isAbandoned) {
      stay = new Stay(this, load, ride.process);
      this.stays.add(stay);
      if (this.accumulating) this.belt.hold(load);
      this.log(load, 'stay');
    } else this.takeOff(load, ride.isAbandoned ? null : ride.process);
    if (!ride.isAbandoned) ride.settle(stay);
  }

  private takeOff(load: Load<Ride>, process: Runner | null): void {
    this.belt.remove(load);
    this.stayers -= Number(load.rider.terms.stay);
    this.log(load, 'off');
    this.countLoads(process, -1, load.length);
  }

  private log({ rider }: Load<Ride>, act: 'stay' | 'go' | 'off'): void {
    const { trace } = this.runtime;
    trace?.add({ t: trace.now, type: 'load', belt: this.chart, load: rider.number, stop: rider.terms.to.name, act });
  }

  private stopNamed(name: string): Stop {
    const stop = this.stops.get(name);
    if (stop !== undefined) return stop;
    throw new InputError(
      `ride: ${this.name} has no stop ${show(name)}; it has ${clip([...this.stops.keys()].join(', '), 200)}`,
    );
  }
}
