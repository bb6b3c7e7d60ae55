import { HubLabels } from './hub-labels.js';
import { Network } from './network.js';
import type { SitePlan } from './space-events.js';

/** A search from each destination costs the square of the places. Past so many, hub labels give the lengths. */
const MOST_SEARCHES = 256;

/** The ways to one place, from every place. */
export interface Signposts {
  /** Infinity where there is no way. */
  readonly lengths: Float64Array;
  /** The place to go to first. */
  readonly next: Int32Array;
}

/** The straight distance between two places, or Infinity if either has no position. */
export function straight({ places }: Pick<SitePlan, 'places'>, from: number, to: number): number {
  const [[, x0 = Number.NaN, y0 = 0], [, x1 = Number.NaN, y1 = 0]] = [places[from], places[to]];
  // Math.hypot can differ between engines in its last digit.
  const length = Math.sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0));
  return Number.isNaN(length) ? Infinity : length;
}

/** The shortest routes of a site. Those to a place are worked out when they are first needed. */
export class Routes {
  private readonly network: Network;
  /** For each place: the lengths to it that are given, by the place that they are from. */
  private readonly given: (Map<number, number> | undefined)[];
  private readonly known: (Signposts | null)[];
  private searches = 0;
  private hubs: HubLabels | null = null;

  constructor(readonly plan: SitePlan) {
    this.network = new Network(plan);
    this.given = plan.places.map(() => undefined);
    this.known = plan.places.map(() => null);
    const give = (from: number, to: number, length: number): void => {
      this.given[to] = (this.given[to] ?? new Map()).set(from, length);
    };
    // A length also holds for the way back, unless that has one of its own.
    for (const [from, to, length] of plan.distances) give(to, from, length);
    for (const [from, to, length] of plan.distances) give(from, to, length);
  }

  toward(to: number): Signposts {
    this.known[to] ??= this.search(to);
    return this.known[to];
  }

  /** Infinity if there is no way. */
  length(from: number, to: number): number {
    const { plan } = this;
    if (this.known[to] !== null || this.searches < MOST_SEARCHES) return this.toward(to).lengths[from];
    const given = this.given[to]?.get(from);
    if (given !== undefined || from === to) return given ?? 0;
    if (plan.paths.length === 0) return straight(plan, from, to);
    this.hubs ??= new HubLabels(plan, this.network);
    return this.hubs.length(from, to);
  }

  /** The places on the way, with both ends. */
  between(from: number, to: number): number[] {
    const { next } = this.toward(to);
    const route = [from];
    for (let here = from; here !== to; ) {
      here = next[here];
      route.push(here);
    }
    return route;
  }

  private search(to: number): Signposts {
    const { plan } = this;
    const lengths = new Float64Array(plan.places.length).fill(Infinity);
    const next = new Int32Array(plan.places.length).fill(to);
    if (plan.paths.length === 0) for (const from of plan.places.keys()) lengths[from] = straight(plan, from, to);
    this.network.shortestTo(to, lengths, next);
    for (const [from, length] of this.given[to] ?? []) lengths[from] = length;
    this.searches++;
    return { lengths, next };
  }
}
