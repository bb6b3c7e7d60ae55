/** A site's places and the ways between them. A place is given by its number in `places`, from 0. */
export interface SitePlan {
  /** Each place's name, and its x and y if it has a position. */
  readonly places: readonly (readonly [name: string] | readonly [name: string, x: number, y: number])[];
  readonly paths: readonly (readonly [from: number, to: number, length: number, oneWay: boolean])[];
  /** Lengths that are taken as they are. */
  readonly distances: readonly (readonly [from: number, to: number, length: number])[];
}

/** How long each part of a vehicle's trip takes. */
export interface TripTimes {
  /** The drive to the load. */
  readonly empty: number;
  readonly load: number;
  readonly loaded: number;
  readonly unload: number;
}

/** The shape of a conveyor. */
export interface BeltPlan {
  readonly length: number;
  readonly speed: number;
  readonly loop: boolean;
  readonly accumulating: boolean;
  readonly stops: readonly (readonly [name: string, position: number])[];
}

/** The events of a model's sites, fleets and conveyors. */
export type SpaceEvent = Readonly<
  { t: number } & (
    | ({ type: 'site'; name: string } & SitePlan)
    | { type: 'fleet'; name: string; site: string; count: number; home: string }
    | ({ type: 'belt'; name: string } & BeltPlan)
    | { type: 'walk'; id: number; site: string; from: string; to: string; until: number }
    | { type: 'stand'; id: number }
    | { type: 'call'; id: number; by: string; from: string; to: string }
    | ({
        type: 'trip';
        fleet: string;
        /** From 0. */
        vehicle: number;
        /** The process that it carries, if any. */
        cargo: number | null;
        start: string;
        from: string;
        to: string;
        /** How much of the trip's time lay behind it already. */
        done: number;
      } & TripTimes)
    | { type: 'halt'; fleet: string; vehicle: number }
    | { type: 'board'; belt: string; load: number; cargo: number; stop: string; length: number }
    | { type: 'load'; belt: string; load: number; stop: string; act: 'stay' | 'go' | 'off' }
    | { type: 'motor'; belt: string; running: boolean }
  )
>;

export const MAX_SITE_PLACES = 5000;
export const MAX_VEHICLES = 5000;
