import FlatQueue from 'flatqueue';
import type { SitePlan } from './space-events.js';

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
  /** For each place: the paths that lead into it, and the lengths to it that are given. */
  private readonly into: [from: number, length: number][][];
  private readonly given: [from: number, length: number][][];
  private readonly known: (Signposts | null)[];

  constructor(readonly plan: SitePlan) {
    this.into = plan.places.map(() => []);
    this.given = plan.places.map(() => []);
    this.known = plan.places.map(() => null);
    for (const [from, to, length, oneWay] of plan.paths) {
      this.into[to].push([from, length]);
      if (!oneWay) this.into[from].push([to, length]);
    }
    // A length also holds for the way back, unless that has one of its own.
    for (const [from, to, length] of plan.distances) this.given[from].push([to, length]);
    for (const [from, to, length] of plan.distances) this.given[to].push([from, length]);
  }

  toward(to: number): Signposts {
    this.known[to] ??= this.search(to);
    return this.known[to];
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

  /** Dijkstra's algorithm, backwards from the destination. */
  private search(to: number): Signposts {
    const { plan, into } = this;
    const lengths = new Float64Array(into.length).fill(Infinity);
    const next = new Int32Array(into.length).fill(to);
    if (plan.paths.length === 0) for (const from of into.keys()) lengths[from] = straight(plan, from, to);
    lengths[to] = 0;
    const queue = new FlatQueue<number>();
    for (queue.push(to, 0); queue.length > 0; ) {
      const reached = queue.peekValue() as number;
      const here = queue.pop() as number;
      if (reached > lengths[here]) continue;
      for (const step of into[here]) {
        const from = step[0];
        if (reached + step[1] >= lengths[from]) continue;
        lengths[from] = reached + step[1];
        next[from] = here;
        queue.push(from, lengths[from]);
      }
    }
    for (const [from, length] of this.given[to]) lengths[from] = length;
    return { lengths, next };
  }
}
