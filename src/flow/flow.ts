import { countUntil, countWhile } from '../log/replay.js';
import type { SimulationLog, SimulationResult } from '../log/simulation-log.js';
import { type Cast, castsOf, ownersOf } from './casts.js';
import { type Point, type Traveller, type Visit, visitsIn } from './visits.js';

export const EXITS = ['left', 'gave up', 'turned away', 'evicted', 'failed'] as const;
const MOST_PLACES = 60;

export interface Place {
  readonly name: string;
  /**
   * The kind from the log, or one of three more: `exit` is a way out, `arrivals` is where a cast comes from, and `home`
   * is where a resident cast is shown between visits.
   */
  readonly kind: string;
  /** The name of the chart line that shows how full the place is, if there is one. */
  readonly fullness?: string;
  /** Of a pool: the names of its members. */
  readonly members?: readonly string[] | undefined;
  /** For an `arrivals` or `home` place: the index of its cast. */
  readonly cast?: number;
  /** For a place of arrivals or an exit: the cursor of each process that came or left, in order. */
  readonly passes: number[];
  /** For a place with a queue: the cursors at which requests gave up or were turned away, in order, by reason. */
  readonly losses?: ReadonlyMap<string, readonly number[]> | undefined;
}

export interface Route {
  readonly from: Place;
  readonly to: Place;
  /** How many times the route was taken in the whole log. */
  traffic: number;
  /** The cursor of each of those times, in order. */
  readonly passes: number[];
}

/** Where a token is until its next stop. The state `away` means that it has left `place` and is between places. */
export interface Stop extends Point {
  readonly place: Place;
  readonly state: 'queue' | 'stay' | 'away';
  /** The current visit. Null unless the process is in a place's queue or inside it. */
  readonly visit: Visit | null;
}

/** A token is the marker that shows one process in the diagram, with the stops that it makes. */
export interface Token {
  readonly id: number;
  readonly cast: number;
  readonly traveller: Traveller;
  readonly stops: readonly Stop[];
}

/** Something that a resident has put into a store or container, or taken from one. */
export interface Delivery extends Point {
  readonly from: Place;
  readonly to: Place;
}

/** A model's log as places, the routes between them, and what moves along those. */
export interface Flow {
  readonly places: readonly Place[];
  /** How many of the least visited places were left out. */
  readonly omitted: number;
  readonly routes: readonly Route[];
  readonly casts: readonly Cast[];
  /** Every process, at index id − 1. */
  readonly travellers: readonly Traveller[];
  /** For each process, at index id − 1: the id of the token that shows it. */
  readonly owners: readonly number[];
  readonly tokens: readonly Token[];
  readonly deliveries: readonly Delivery[];
  /** The point at which the statistics were last reset. Null if they never were. */
  readonly reset: Point | null;
}

/**
 * How many of the sorted `passes` have happened by `cursor`. After a reset of the statistics, only later ones count.
 */
export function countAt({ reset }: Flow, passes: readonly number[], cursor: number): number {
  const until = (last: number): number => countWhile(passes, (one) => one <= last);
  return until(cursor) - (reset !== null && cursor > reset.cursor ? until(reset.cursor) : 0);
}

export const isStock = ({ kind }: Pick<Place, 'kind'>): boolean => kind === 'store' || kind === 'container';

class Builder {
  readonly routes = new Map<Place, Map<Place, Route>>();
  readonly deliveries: Delivery[] = [];
  readonly exits = EXITS.map((name): Place => ({ name, kind: 'exit', passes: [] }));

  constructor(
    private readonly named: ReadonlyMap<string, Place>,
    private readonly end: number,
  ) {}

  /** The stops of a process's token. With several visits open at once, the token is shown at the latest. */
  stopsOf(traveller: Traveller, origin: Place): Stop[] {
    const visits = traveller.visits.filter(({ place, turn }) => turn !== 'aside' && this.named.has(place));
    const changes = visits.flatMap((visit) => [
      { at: visit as Point, visit, begins: true },
      ...(visit.end ? [{ at: visit.end, visit, begins: false }] : []),
    ]);
    changes.sort((a, b) => a.at.cursor - b.at.cursor);
    const resident = origin.kind === 'home';
    const open: Visit[] = [];
    const stops: Stop[] = [];
    const stop = ({ time, cursor }: Point, place: Place, state: Stop['state'], visit: Visit | null = null): void => {
      stops.push({ time, cursor, place, state, visit });
    };
    /** The last place on the route so far. A place that the token falls back to counts only once time passes there. */
    let reached = origin;
    let [delivered, byParts] = [false, false];
    const reach = (place: Place, { cursor }: Point): void => {
      if (resident && isStock(place)) return;
      this.count(reached, place, cursor);
      reached = place;
    };
    stop(traveller.start, origin, resident ? 'stay' : 'away');
    for (const { at, visit, begins } of changes) {
      const last = stops[stops.length - 1];
      const place = this.named.get(visit.place) as Place;
      // A process's parts (its joined children) work in parallel, so switching between them is not a journey.
      if (at.time > last.time && last.state !== 'queue' && !last.visit?.byPart && !(last.state === 'away' && byParts))
        reach(last.place, last);
      if (begins && visit.turn !== 'served') {
        // A resident's new round starts from its home, even if it spends no time there.
        if (resident && open.length === 0 && !isStock(place) && (delivered || reached === place)) reached = origin;
        if (!isStock(place)) delivered = false;
        reach(place, at);
      }
      if (resident && begins && (visit.act === 'put' || visit.act === 'get')) {
        if (visit.act === 'put') this.deliver(at, reached, place);
        else this.deliver(at, place, origin);
        delivered = true;
      }
      byParts = visit.byPart === true;
      if (begins) open.push(visit);
      else open.splice(open.lastIndexOf(visit), 1);
      const top = open.at(-1);
      if (top === undefined) stop(at, resident ? origin : place, resident ? 'stay' : 'away');
      else if (top.act === 'queue' || top.act === 'stay') stop(at, this.named.get(top.place) as Place, top.act, top);
    }
    if (!resident) origin.passes.push(traveller.start.cursor);
    if ((traveller.end?.time ?? this.end) > stops[stops.length - 1].time && !byParts)
      reach(stops[stops.length - 1].place, stops[stops.length - 1]);
    if (traveller.end === null) return stops;
    // A loss, such as giving up, decides the exit unless the process made another visit afterwards.
    const lost = visits.findLast(
      ({ loss, end }) => loss !== null && (end as Point).cursor >= visits[visits.length - 1].cursor,
    );
    const exit = this.exits[EXITS.indexOf(traveller.failed ? 'failed' : (lost?.loss ?? 'left'))];
    reach(exit, traveller.end);
    exit.passes.push(traveller.end.cursor);
    // Drop the stops after the process's end, which come from leases that are released then.
    const before = stops.filter(({ cursor }) => cursor < (traveller.end as Point).cursor);
    return [...before, { ...traveller.end, place: exit, state: 'away', visit: null }];
  }

  private deliver({ time, cursor }: Point, from: Place, to: Place): void {
    this.count(from, to, cursor);
    this.deliveries.push({ time, cursor, from, to });
  }

  private count(from: Place, to: Place, cursor: number): void {
    if (from === to) return;
    const onward = this.routes.get(from) ?? new Map<Place, Route>();
    const route = onward.get(to) ?? { from, to, traffic: 0, passes: [] };
    route.passes.push(cursor);
    if (route.traffic++ === 0) this.routes.set(from, onward.set(to, route));
  }
}

/** The processes that have tokens, by id. Each also has the visits of its parts: the children that its token shows. */
function withParts(travellers: readonly Traveller[], owners: readonly number[]): Map<number, Traveller> {
  const wholes = new Map<number, Traveller>();
  for (const [nth, one] of travellers.entries()) {
    if (owners[nth] === nth + 1) wholes.set(nth + 1, { ...one, visits: [...one.visits] });
    else for (const visit of one.visits) wholes.get(owners[nth])?.visits.push({ ...visit, byPart: true });
  }
  for (const { visits } of wholes.values()) visits.sort((a, b) => a.cursor - b.cursor);
  return wholes;
}

/**
 * The cursors at which requests gave up or were turned away, by place and reason. If the log has no such `withdraw`
 * events, they are inferred from the visits.
 */
function lossesIn({ events }: SimulationLog, travellers: readonly Traveller[]): Map<string, Map<string, number[]>> {
  const losses = new Map<string, Map<string, number[]>>();
  const add = (place: string, why: string | null, cursor: number): void => {
    if (why !== 'gave up' && why !== 'turned away') return;
    const own = losses.get(place) ?? new Map<string, number[]>();
    if (!own.get(why)?.push(cursor)) losses.set(place, own.set(why, [cursor]));
  };
  for (const [index, event] of events.entries()) if (event.type === 'withdraw') add(event.place, event.why, index + 1);
  const inferred = losses.size > 0 ? [] : travellers.flatMap(({ visits }) => visits.filter(({ loss }) => loss));
  inferred.sort((a, b) => Number(a.end?.cursor) - Number(b.end?.cursor));
  for (const { place, loss, end } of inferred) add(place, loss, Number(end?.cursor));
  return losses;
}

function resetIn(log: SimulationLog): Point | null {
  const { resetAt, resetAfter } = log.events[log.events.length - 1] as SimulationResult;
  return resetAt === undefined ? null : { time: resetAt, cursor: resetAfter ?? countUntil(log, resetAt) };
}

export function flowOf(log: SimulationLog): Flow {
  const { kinds, travellers } = visitsIn(log);
  const visited = new Map([...kinds.keys()].map((name) => [name, 0]));
  for (const { visits } of travellers)
    for (const { place } of visits) visited.set(place, (visited.get(place) as number) + 1);
  const busiest = new Set(
    [...visited]
      .sort((a, b) => b[1] - a[1])
      .slice(0, MOST_PLACES)
      .map(([name]) => name),
  );
  const losses = lossesIn(log, travellers);
  const shown = [...kinds].flatMap(([name, nature]): Place[] =>
    busiest.has(name) ? [{ name, ...nature, passes: [], losses: losses.get(name) }] : [],
  );
  const builder = new Builder(new Map(shown.map((place) => [place.name, place])), log.events[log.events.length - 1].t);
  const owners = ownersOf(travellers);
  const wholes = withParts(travellers, owners);
  const parents = new Set(travellers.flatMap(({ parent }) => (parent && wholes.get(parent)) || []));
  const casts = castsOf([...wholes.values()], log.header.start.time, parents);
  const origins = casts.map(
    ({ name, resident }, cast): Place => ({ name, kind: resident ? 'home' : 'arrivals', cast, passes: [] }),
  );
  const castOf = new Map(casts.flatMap(({ members }, cast) => members.map((one) => [one, cast])));
  const tokens = [...wholes].flatMap(([id, traveller]): Token[] => {
    const cast = castOf.get(traveller);
    return cast === undefined ? [] : [{ id, cast, traveller, stops: builder.stopsOf(traveller, origins[cast]) }];
  });
  const routes = [...builder.routes.values()].flatMap((onward) => [...onward.values()]);
  for (const { passes } of [...builder.exits, ...routes]) passes.sort((a, b) => a - b);
  return {
    places: [...origins, ...shown, ...builder.exits.filter(({ passes }) => passes.length > 0)],
    omitted: kinds.size - shown.length,
    routes,
    reset: resetIn(log),
    casts,
    travellers,
    owners,
    tokens,
    deliveries: builder.deliveries.sort((a, b) => a.cursor - b.cursor),
  };
}
