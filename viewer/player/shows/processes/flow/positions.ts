import type { Whereabouts } from '../../../../../src/flow/crowd.js';
import type { Flow, Place, Stop, Token } from '../../../../../src/flow/flow.js';
import { slotsOf } from '../../../../../src/flow/slots.js';
import type { Rank, Visit } from '../../../../../src/flow/visits.js';
import { countWhile } from '../../../../../src/log/replay.js';
import type { Point } from '../../../board/painter.js';
import { type Box, LANE_SEATS } from './box.js';
import { Curve } from './curve.js';
import type { Plan } from './plan.js';

/** More moving tokens than this could not be told apart. */
const MOST_MOVING = 300;
const TOKEN_SIZE = 15;

export interface Spot {
  readonly token: Token;
  readonly point: Point;
  readonly size: number;
}

/** Where the tokens and the parts are at one moment. */
export interface Positions {
  readonly spots: readonly Spot[];
  readonly parts: readonly Point[];
  /** The slots of each place whose holders are there, or on their way to them. */
  readonly taken: ReadonlyMap<Place, ReadonlySet<number>>;
  /** How many tokens stand in each place's queue. */
  readonly queued: ReadonlyMap<Place, number>;
}

/** A moment. A move takes no time in a model, so it is shown over the `lag` that follows it. */
export interface Instant {
  readonly time: number;
  readonly cursor: number;
  readonly lag: number;
}

const eased = (share: number): number => share * share * (3 - 2 * share);

export class Usher {
  private readonly slots: Map<Visit, number>;
  private readonly homeSlots = new Map<Token, number>();
  private readonly ways = new Map<Place, Map<Place, Curve>>();

  constructor(
    private readonly flow: Flow,
    private readonly plan: Plan,
  ) {
    this.slots = slotsOf(flow);
    const seen = flow.casts.map(() => 0);
    for (const token of flow.tokens) if (flow.casts[token.cast].resident) this.homeSlots.set(token, seen[token.cast]++);
    for (const place of flow.places) this.ways.set(place, new Map());
    for (const [{ from, to }, curve] of plan.curves) this.ways.get(to)?.set(from, new Curve(curve.points.toReversed()));
    for (const [{ from, to }, curve] of plan.curves) this.ways.get(from)?.set(to, curve);
  }

  /** The `followed` token has a spot even at the back of a long queue. */
  positions(crowd: readonly Whereabouts[], instant: Instant, followed: number | null): Positions {
    const spots: Spot[] = [];
    const taken = new Map<Place, Set<number>>();
    const queues = new Map<Place, Whereabouts[]>();
    let moving = 0;
    const show = ({ token, nth }: Whereabouts, rest: Point | null, size = TOKEN_SIZE): void => {
      const onWay = moving < MOST_MOVING || token.id === followed ? this.onWay(token, nth, rest, instant) : null;
      const point =
        onWay ?? rest ?? (token.id === followed ? this.boxOf(token.stops[nth].place).seat(LANE_SEATS - 1) : null);
      if (onWay !== null) moving++;
      if (point !== null) spots.push({ token, point, size: onWay === null ? size : TOKEN_SIZE });
    };
    for (const one of crowd) {
      const stop = one.token.stops[one.nth];
      if (stop.state === 'away') show(one, null);
      else if (stop.state === 'queue') {
        if (!queues.get(stop.place)?.push(one)) queues.set(stop.place, [one]);
      } else {
        const [box, slot] = [this.boxOf(stop.place), this.slotOf(one.token, stop)];
        if (!taken.get(stop.place)?.add(slot)) taken.set(stop.place, new Set([slot]));
        show(
          one,
          box.size <= box.cells && slot < box.cells ? box.cell(slot) : null,
          Math.min(TOKEN_SIZE + 2, box.pitch - 2),
        );
      }
    }
    for (const [place, queue] of queues) {
      const rankOf = ({ token, nth }: Whereabouts): Rank => {
        const { ranks, cursor } = token.stops[nth].visit as Visit;
        return ranks.findLast((rank) => rank.cursor <= instant.cursor) ?? { cursor, priority: 0, ticket: cursor };
      };
      queue.sort((a, b) => rankOf(a).priority - rankOf(b).priority || rankOf(a).ticket - rankOf(b).ticket);
      for (const [seat, one] of queue.entries()) show(one, seat < LANE_SEATS ? this.boxOf(place).seat(seat) : null);
    }
    const queued = new Map([...queues].map(([place, queue]) => [place, queue.length]));
    return { spots, taken, queued, parts: this.parts(instant) };
  }

  private boxOf(place: Place): Box {
    return this.plan.boxes.get(place) as Box;
  }

  private slotOf(token: Token, { visit, place }: Stop): number {
    if (visit === null) return this.homeSlots.get(token) as number;
    const slot = this.slots.get(visit) as number;
    return visit.member === undefined ? slot : slot + (this.boxOf(place).crews[visit.member]?.first ?? Infinity);
  }

  /** Where it is if it is between places, or has only just moved to where it will `rest`. */
  private onWay(token: Token, nth: number, rest: Point | null, { time, lag }: Instant): Point | null {
    const { stops } = token;
    const stop = stops[nth];
    if (stop.state === 'away' && stop.place.kind !== 'exit') return this.walking(token, nth, time);
    if (time - stop.time >= lag) return null;
    let earlier = nth;
    while (earlier > 0 && stops[earlier].time === stop.time) earlier--;
    const from = stops[earlier];
    if (earlier === nth || (from.state === 'away' && from.time < stop.time)) return null;
    const box = this.boxOf(from.place);
    const slot = from.state === 'stay' ? Math.min(box.cells - 1, this.slotOf(token, from)) : 0;
    const start = from.state === 'away' ? [] : [from.state === 'queue' ? box.seat(0) : box.cell(slot)];
    const way = this.ways.get(from.place)?.get(stop.place)?.points ?? [];
    const end = rest ?? (way.length > 0 ? way[way.length - 1] : this.boxOf(stop.place));
    if (from.place === stop.place && from.state === stop.state && stop.state === 'queue') return null;
    return new Curve([...start, ...way, end]).at(eased((time - stop.time) / lag));
  }

  /** Time that it spends at no place is spread over its route to the next. With no next, it stands by the last. */
  private walking({ stops, id }: Token, nth: number, time: number): Point {
    const [stop, next] = [stops[nth], stops.at(nth + 1)];
    const way = next && this.ways.get(stop.place)?.get(next.place);
    if (next && way) return way.at((time - stop.time) / (next.time - stop.time || 1));
    const box = this.boxOf(stop.place);
    return { x: box.left + box.width * (0.1 + 0.1 * (id % 9)), y: box.top + box.height + 11 };
  }

  private parts({ time, cursor, lag }: Instant): Point[] {
    const { deliveries } = this.flow;
    const points: Point[] = [];
    for (
      let nth = countWhile(deliveries, (one) => one.cursor <= cursor) - 1, behind = 0;
      nth >= 0 && points.length < MOST_MOVING;
      nth--
    ) {
      const { from, to, time: sent } = deliveries[nth];
      if (time - sent >= lag) break;
      // A batch travels in single file.
      behind = deliveries[nth + 1]?.time === sent && deliveries[nth + 1].to === to ? behind + 1 : 0;
      const share = (1.6 * (time - sent)) / lag - Math.min(0.6, 0.12 * behind);
      const way = this.ways.get(from)?.get(to);
      if (way && share > 0 && share < 1) points.push(way.at(share));
    }
    return points;
  }
}
