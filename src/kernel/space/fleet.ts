import { sum } from 'simple-statistics';
import { Timetable } from '../../calendar/timetable.js';
import { finite, nonNegative, onlyKeys, positive, refuse, whole } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { show } from '../../input/show.js';
import { MAX_VEHICLES } from '../../log/space-events.js';
import type { Distribution } from '../../random/draws.js';
import { withShares } from '../../stats/shares.js';
import type { Process } from '../process.js';
import type { ResourceStatistics } from '../resources/facility.js';
import type { Lease } from '../resources/lease.js';
import { Pool } from '../resources/pool.js';
import type { Resource } from '../resources/resource.js';
import type { Skill } from '../resources/skill.js';
import type { Runner } from '../runner.js';
import { runtimeOf } from '../runtime.js';
import type { Simulation } from '../simulation.js';
import type { Wait } from '../wait.js';
import { Carry, type Order } from './carry.js';
import { drawn, type Journey, type JourneyOptions, leaseToLeave } from './journey.js';
import { Site } from './site.js';
import { type FreeVehicle, type Trip, Vehicle } from './vehicle.js';

/** Which free vehicle goes for a load. A function is given those that can reach it, by number, and returns one. */
export type ChooseVehicle =
  | 'nearest'
  | 'in order'
  | ((
      free: FreeVehicle[],
      load: { readonly from: string; readonly to: string; readonly process: Process },
    ) => FreeVehicle);

/** The options of a `Fleet`. */
export interface FleetOptions {
  name?: string;
  site: Site;
  /** A whole number, or a timetable of those. The default is 1. */
  count?: number | Timetable;
  /** Where the vehicles begin. The default is the site's first place. */
  home?: string;
  /** A distribution is drawn from for each drive. */
  speed: number | Distribution;
  /** The time to load, and to unload. The default is 0. */
  load?: number | Distribution;
  unload?: number | Distribution;
  /** The default is `nearest`, and among equals the lowest number. */
  choose?: ChooseVehicle;
}

/** The shares of the time on shift that went in driving. The rest of `utilisation` is loading and unloading. */
export interface DrivingStatistics {
  readonly empty: number | null;
  readonly loaded: number | null;
  /** How many loads were delivered. */
  readonly trips: number;
}

/** The figures of one vehicle. */
export interface VehicleStatistics extends DrivingStatistics, Pick<ResourceStatistics, 'utilisation' | 'down'> {}

/** A fleet's figures. A load's `wait` ends when a vehicle sets out for it. */
export interface FleetStatistics extends ResourceStatistics, DrivingStatistics {
  readonly vehicles: readonly VehicleStatistics[];
}

/** The pool of a fleet's vehicles. */
class Depot extends Pool {
  lineOf(member: string | undefined): Skill {
    return this.supplierFor('carry', { member });
  }

  /** Another line for requests that any of these vehicles may serve. */
  lineLike({ members }: Skill): Skill {
    return this.newLine(undefined, undefined, members);
  }
}

const SHARES = ['utilisation', 'down', 'empty', 'loaded'] as const;

/** For each vehicle, whether it is on shift. Those with the lowest numbers are. */
function shiftsOf(count: number | Timetable): (number | Timetable)[] {
  const counts = count instanceof Timetable ? count.values : [count];
  const most = counts.reduce((a, b) => Math.max(a, whole('Fleet: count', b, 0, MAX_VEHICLES)), 0);
  if (!(count instanceof Timetable)) return Array(most).fill(1);
  return Array.from({ length: most }, (_, nth) => count.mapped((value) => Number(value > nth)));
}

/**
 * Vehicles that carry loads between the places of a site, one at a time. They pass one another freely.
 * @example
 * ```ts
 * import { Fleet, Simulation, Site } from 'sandtable';
 *
 * const sim = new Simulation();
 * const site = new Site(sim, { places: { dock: [0, 0], saw: [30, 0] } });
 * const trucks = new Fleet(sim, { site, count: 2, home: 'dock', speed: 10, load: 1, unload: 1 });
 * sim.spawn(function* pallet() {
 *   yield* trucks.carry('saw', 'dock');
 * });
 * console.log(sim.run().time); // 8
 * ```
 */
export class Fleet {
  readonly name: string;
  readonly site: Site;
  private readonly depot: Depot;
  private readonly line: Skill;
  /** By the number of the place where a load lies. */
  private readonly lines = new Map<number, Skill>();
  private readonly vehicles: readonly Vehicle[];
  private readonly options: Required<Pick<FleetOptions, 'speed' | 'load' | 'unload' | 'choose'>>;

  constructor(sim: Simulation, options: FleetOptions) {
    const runtime = runtimeOf(sim, 'Fleet');
    onlyKeys('Fleet', options, ['name', 'site', 'count', 'home', 'speed', 'load', 'unload', 'choose']);
    const { site, count = 1, speed, load = 0, unload = 0, choose = 'nearest' } = options;
    if (!(site instanceof Site) || site.runtime !== runtime) refuse('Fleet: site', 'a Site of this simulation', site);
    if (typeof choose !== 'function' && choose !== 'nearest' && choose !== 'in order')
      refuse('Fleet: choose', '"nearest", "in order" or a function', choose);
    for (const [name, value] of Object.entries({ speed, load, unload }))
      if (typeof (value as Distribution | undefined)?.sample !== 'function')
        (name === 'speed' ? positive : nonNegative)(`Fleet: ${name}`, value);
    const { home = site.places[0] } = options;
    const [start, shifts] = [site.numberOf('Fleet: home', home), shiftsOf(count)];
    this.name = String(options.name ?? 'fleet');
    this.site = site;
    this.options = { speed, load, unload, choose };
    // A pool needs a member, even if it is never there.
    const members = (shifts.length > 0 ? shifts : [0]).map((count, nth) => ({ name: `vehicle ${nth + 1}`, count }));
    this.depot = new Depot(sim, { name: this.name, members, choose: 'longest idle' });
    this.line = this.depot.lineOf(undefined);
    this.vehicles = shifts.map((_, nth) => new Vehicle(this.line.members[nth], site, start));
    const { chart: name } = this.depot;
    runtime.trace?.add({ t: sim.now, type: 'fleet', name, site: site.chart, count: shifts.length, home });
  }

  /** How many vehicles are on shift now. */
  get capacity(): number {
    return this.depot.capacity;
  }

  /** How many are on a trip. */
  get inUse(): number {
    return this.depot.inUse;
  }

  /** How many are on shift and free. */
  get available(): number {
    return this.depot.available;
  }

  /** How many are out of service. */
  get down(): number {
    return this.depot.down;
  }

  /** How many loads wait for a vehicle. */
  get queueLength(): number {
    return this.depot.queueLength;
  }

  /**
   * Waits for a vehicle, which comes empty, loads, drives, unloads and stays there. If the wait is cut short, a load that
   * is on the vehicle is still delivered. One that is not stays where it is, and the vehicle stops at the next place.
   */
  carry(from: string, to: string, options?: JourneyOptions): Journey<void> {
    if (options !== undefined) onlyKeys('carry', options, ['priority', 'leaving']);
    const { site } = this;
    const { speed, load, unload } = this.options;
    const [start, end] = [site.numberOf('carry', from), site.numberOf('carry', to)];
    const order: Order = {
      from: start,
      to: end,
      priority: finite('carry: priority', options?.priority ?? 0),
      emptySpeed: positive("A fleet's speed", drawn(speed)),
      load: nonNegative("A fleet's time to load", drawn(load)),
      loaded: site.lengthOf('carry', start, end) / positive("A fleet's speed", drawn(speed)),
      unload: nonNegative("A fleet's time to unload", drawn(unload)),
      leaving: leaseToLeave('carry', options?.leaving),
    };
    return new Carry(site.runtime.caller('carry'), this, order) as Journey<unknown> as Journey<void>;
  }

  /**
   * Waits for a lease on a vehicle that is then out of service: the one with that number, from 1, or else any. By default a
   * trip is left to finish. With `preempt`, the vehicle stops where it is, and its trip goes on after the release.
   */
  takeDown(options: { vehicle?: number; preempt?: boolean } = {}): Wait<Lease> {
    onlyKeys('takeDown', options, ['vehicle', 'preempt']);
    const { vehicle, preempt = false } = options;
    if (vehicle === undefined) return this.depot.takeDown({ preempt });
    return this.depot.takeDown({
      preempt,
      member: `vehicle ${whole('takeDown: vehicle', vehicle, 1, this.vehicles.length)}`,
    });
  }

  /** The figures since the start, or since `sim.resetStatistics()`. */
  statistics(): FleetStatistics {
    const { members: _members, skills: _skills, ...overall } = this.depot.statistics();
    const driving = (some: readonly Vehicle[]): DrivingStatistics => {
      const [staffed, driven] = [sum(some.map(({ units }) => units.totals()[0])), some.map((one) => one.driven())];
      const total = (name: keyof DrivingStatistics): number => sum(driven.map((one) => one[name]));
      const share = (name: 'empty' | 'loaded'): number | null =>
        staffed > 0 ? Math.min(1, total(name) / staffed) : null;
      return { empty: share('empty'), loaded: share('loaded'), trips: total('trips') };
    };
    const vehicles = this.vehicles.map((vehicle) => {
      const { utilisation, down } = vehicle.units.figures();
      return withShares({ utilisation, down, ...driving([vehicle]) }, ...SHARES);
    });
    return withShares({ ...overall, ...driving(this.vehicles), vehicles }, ...SHARES);
  }

  /** @internal The line of those who wait for one vehicle, or for any. */
  lineOf(vehicle: Vehicle | null): Skill {
    return vehicle === null ? this.line : this.depot.lineOf(vehicle.units.member.name);
  }

  /** @internal A place that cannot be reached from everywhere has a line of its own, so that its loads hold up no others. */
  lineAt(place: number): Skill {
    if (!this.lines.has(place)) {
      const isRemote = this.site.routes.toward(place).lengths.includes(Infinity);
      this.lines.set(place, isRemote ? this.depot.lineLike(this.line) : this.line);
    }
    return this.lines.get(place) as Skill;
  }

  /** @internal Whether a vehicle can reach a place from where it stands, or from where its trip ends. */
  reaches({ member }: Resource, place: number): boolean {
    const vehicle = this.vehicles[member?.index ?? 0];
    return vehicle !== undefined && this.site.routes.toward(place).lengths[vehicle.at] < Infinity;
  }

  /** @internal Whether a load need wait no longer: a free vehicle can reach its place, or no vehicle ever can. */
  canSettle(place: number): boolean {
    const { members, free } = this.line;
    if (this.lineAt(place) === this.line || free.items.some(({ units }) => this.reaches(units, place))) return true;
    return !members.some((units) => this.reaches(units, place));
  }

  /** @internal The free vehicle that is to go for a load. Throws if none can get there. */
  choose({ from, to }: Order, process: Runner): Vehicle {
    const { site, vehicles, line } = this;
    const { choose } = this.options;
    const { lengths } = site.routes.toward(from);
    let [best, least] = [-1, Infinity];
    for (const { units } of line.free.items) {
      const { index } = units.member;
      const distance = lengths[vehicles[index].at];
      const rank = choose === 'nearest' || distance === Infinity ? distance : 0;
      if (rank > least || (rank === least && index > best)) continue;
      best = index;
      least = rank;
    }
    if (best < 0) {
      const { at } = vehicles[line.free.items[0].units.member.index];
      throw new InputError(
        `carry: no vehicle of ${this.name} can reach ${show(site.places[from])}; one stands at ${show(site.places[at])}, with no way there`,
      );
    }
    if (typeof choose !== 'function') return vehicles[best];
    const free = vehicles.flatMap(({ units, at }, nth) =>
      units.isFree && lengths[at] < Infinity ? { number: nth + 1, place: site.places[at], distance: lengths[at] } : [],
    );
    const chosen = choose([...free], { from: site.places[from], to: site.places[to], process: process.root });
    return free.includes(chosen)
      ? vehicles[chosen.number - 1]
      : refuse("What a fleet's choose returns", 'one of the free vehicles', chosen);
  }

  /** @internal What is left to do of a trip whose load is not to be taken on after all: to reach the next place. */
  cutShort(trip: Trip): Trip {
    const { routes } = this.site;
    const { lengths, next } = routes.toward(trip.from);
    const done = Math.min(trip.done, trip.empty);
    const timeTo = (place: number): number => trip.empty * (1 - lengths[place] / lengths[trip.start]);
    // A length that is given as it is says nothing of the places on the way.
    let end = done > 0 && routes.plan.distances.length > 0 ? trip.from : trip.start;
    while (end !== trip.from && timeTo(end) < done) end = next[end];
    const empty = end === trip.from ? trip.empty : timeTo(end);
    return { cargo: null, start: trip.start, from: end, to: end, empty, load: 0, loaded: 0, unload: 0, done };
  }
}
