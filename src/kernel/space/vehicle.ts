import type { TripTimes } from '../../log/space-events.js';
import type { MemberUnits } from '../resources/member.js';
import type { Site } from './site.js';

/** A vehicle, as a fleet's `choose` sees it. */
export interface FreeVehicle {
  /** From 1. */
  readonly number: number;
  /** Where it stands. */
  readonly place: string;
  /** From there to the load. */
  readonly distance: number;
}

/** @internal One trip, with its places by their numbers. */
export interface Trip extends TripTimes {
  readonly start: number;
  readonly from: number;
  readonly to: number;
  /** The id of the process that it carries. */
  readonly cargo: number | null;
  /** How much of its time lay behind it when it last set off or halted. */
  done: number;
}

/** @internal */
export const timeLeft = ({ empty, load, loaded, unload, done }: Trip): number =>
  Math.max(0, empty + load + loaded + unload - done);

const overlap = (from: number, to: number, start: number, length: number): number =>
  Math.max(0, Math.min(to, start + length) - Math.max(from, start));

/** @internal Where one vehicle is, and how long it has driven. A trip is one event, so both are worked out from its times. */
export class Vehicle {
  /** The trip that is under way, and when that last set off. */
  private trip: Trip | null = null;
  private since = 0;
  private totals = { empty: 0, loaded: 0, trips: 0 };
  private epoch = 0;

  constructor(
    readonly units: MemberUnits,
    private readonly site: Site,
    /** Where it stands, or where its trip ends. */
    public at: number,
  ) {}

  setOff(trip: Trip): void {
    const { trace, agenda } = this.site.runtime;
    const { places } = this.site;
    this.stop(this.trip, true);
    this.trip = trip;
    this.since = agenda.now;
    this.at = trip.to;
    trace?.add({
      t: agenda.now,
      type: 'trip',
      ...this.identity(),
      ...trip,
      start: places[trip.start],
      from: places[trip.from],
      to: places[trip.to],
    });
  }

  /** Does nothing unless that trip is under way. */
  stop(trip: Trip | null, isOver: boolean): void {
    if (trip === null || trip !== this.trip) return;
    const { trace, agenda } = this.site.runtime;
    this.totals = this.driven();
    trip.done += agenda.now - this.since;
    this.trip = null;
    if (!isOver) trace?.add({ t: agenda.now, type: 'halt', ...this.identity() });
    else if (trip.cargo !== null) this.totals.trips++;
  }

  /** Its time spent driving, and its deliveries, since the statistics were last reset. */
  driven(): { empty: number; loaded: number; trips: number } {
    const { agenda, epoch, epochTime } = this.site.runtime;
    const { trip, since } = this;
    if (this.epoch !== epoch) this.totals = { empty: 0, loaded: 0, trips: 0 };
    this.epoch = epoch;
    if (trip === null) return this.totals;
    const from = trip.done + (epoch > 0 ? Math.max(0, epochTime - since) : 0);
    const to = trip.done + agenda.now - since;
    return {
      empty: this.totals.empty + overlap(from, to, 0, trip.empty),
      loaded: this.totals.loaded + overlap(from, to, trip.empty + trip.load, trip.loaded),
      trips: this.totals.trips,
    };
  }

  private identity(): { fleet: string; vehicle: number } {
    return { fleet: this.units.chart, vehicle: this.units.member.index };
  }
}
