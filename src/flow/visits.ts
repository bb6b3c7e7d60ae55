import type { Passage, SimulationEvent, SimulationLog, SimulationResult, Withdrawal } from '../log/simulation-log.js';

/** A point in a log. A cursor is a position in the log: the number of events that have happened so far. */
export interface Point {
  readonly time: number;
  readonly cursor: number;
}

/** A process at a place: in its queue, inside it, or bringing or taking something. */
export interface Visit extends Point {
  readonly place: string;
  readonly act: 'queue' | 'stay' | 'put' | 'get';
  /** When the visit ended. Null while it lasts. */
  end: Point | null;
  /** Why a wait ended without service, or a stay was cut short. Otherwise null. */
  loss: 'gave up' | 'turned away' | 'evicted' | null;
  /** For a stay at a pool: the index of the member who serves the process. */
  member?: number | undefined;
  /**
   * For a queue visit: `served` if it ended in service. If the process was in several queues at once, the extra ones
   * that led nowhere are `aside`.
   */
  turn: 'served' | 'aside' | null;
  /**
   * The process's rank in the queue after each request. Asking again at once, as with a new priority, continues the
   * same visit.
   */
  readonly ranks: Rank[];
  /** Set if the visit was made by a child process that its parent's token shows. */
  readonly byPart?: true;
}

/** A queue is ordered by priority, and then by ticket. */
export interface Rank {
  readonly cursor: number;
  readonly priority: number;
  readonly ticket: number;
}

/** A traveller is a process, with the visits that it makes to places. */
export interface Traveller {
  readonly name: string;
  /** For a process started by `arrivals`: the name that it shares with the other arrivals. */
  readonly kind: string | undefined;
  /** The id of the process that spawned it; null if none did, and undefined in a log that does not say. */
  readonly parent: number | null | undefined;
  /** Whether that parent waited for its end. */
  isJoined: boolean;
  readonly start: Point;
  end: Point | null;
  failed: boolean;
  visits: Visit[];
}

/** The kind of each place, and the chart line that shows how full it is, by the place's name. */
export type PlaceKinds = Map<
  string,
  { readonly kind: string; readonly fullness: string; readonly members?: readonly string[] | undefined }
>;

/** By kind of place: the chart line that shows how full it is. For older logs, which do not name that line. */
const FULLNESS = new Map([
  ['resource', 'in use'],
  ['store', 'items'],
  ['container', 'level'],
  ['level', 'value'],
]);

/** In a log without `places`, the names of a chart's lines tell what kind of place it is. */
function placeKinds(events: readonly SimulationEvent[], { places }: SimulationResult): PlaceKinds {
  if (places)
    return new Map(
      places.map(({ name, kind, fullness = FULLNESS.get(kind) ?? '', members }) => [name, { kind, fullness, members }]),
    );
  const [kinds, queued]: [PlaceKinds, Set<string>] = [new Map(), new Set()];
  for (const event of events) {
    if (event.type !== 'level') continue;
    const kind = [...FULLNESS.keys()].find((one) => FULLNESS.get(one) === event.series);
    if (kind) kinds.set(event.chart, { kind, fullness: event.series });
    else if (event.series === 'queue') queued.add(event.chart);
  }
  return new Map([...kinds].filter(([name]) => queued.has(name)));
}

type WaitEvent = Extract<SimulationEvent, { type: 'wait' }>;

/** Builds the visits of one process from the log's events. */
class Follower {
  private open: Visit[] = [];
  /** The queue visits that the process has withdrawn from since its last wait began. */
  private withdrawn: Visit[] = [];
  /** Whether any part of its present wait has been served. */
  private served = false;

  /** `mustInfer` is for a log with passages but no `withdraw` events, where the order of events shows who gave up. */
  constructor(
    readonly traveller: Traveller,
    private readonly mustInfer: boolean,
  ) {}

  /** Records that the process is now in the queues of these places, and in no others. */
  queueAt(places: readonly string[], at: Point, wait: WaitEvent | null): void {
    if (places.length === 0 && this.open.length === 0 && this.withdrawn.length === 0) return;
    const left = this.open.filter(({ act, place }) => act === 'queue' && !places.includes(place));
    if (this.mustInfer || this.traveller.parent === undefined) this.setAside(left.slice(this.served ? 0 : 1));
    for (const visit of left) this.close(visit, at, this.mustInfer && !this.served ? 'gave up' : null);
    for (const [nth, place] of places.entries()) {
      const [priority, ranks] = [wait?.priorities?.[nth] ?? 0, this.find(place, 'queue')?.ranks];
      const rank = ranks?.at(-1);
      if (rank && rank.priority !== priority) ranks?.push({ ...rank, cursor: at.cursor, priority });
      if (ranks) continue;
      const visit = this.resume(place, at) ?? this.begin(place, 'queue', at);
      const ticket = wait?.front === place ? -at.cursor : at.cursor;
      visit.ranks.push({ cursor: at.cursor, priority, ticket });
    }
    this.served = false;
    this.withdrawn = [];
  }

  withdraw(place: string, why: Withdrawal, at: Point): void {
    // A race can end before its wait is logged, so the visit may not exist yet.
    const visit =
      this.find(place, 'queue') ?? (why !== 'served elsewhere' ? this.begin(place, 'queue', at) : undefined);
    if (visit === undefined) return;
    const isSecond = this.withdrawn.some(({ turn }) => turn !== 'aside');
    if (why === 'served elsewhere' || isSecond) visit.turn = 'aside';
    this.close(visit, at, why === 'served elsewhere' ? null : why);
    this.withdrawn.push(visit);
  }

  /**
   * Records a passage, such as entering or leaving. Returns false if the process leaves a place that it never entered.
   */
  pass(place: string, passage: Passage, at: Point, member?: number): boolean {
    const ending = passage === 'leave' || passage === 'evicted';
    const visit = ending ? this.find(place, 'stay', member) : (this.find(place, 'queue') ?? this.resume(place, at));
    if (visit) this.close(visit, at, passage === 'evicted' ? passage : null);
    if (ending) return visit !== undefined;
    if (visit) visit.turn = 'served';
    this.served ||= visit !== undefined;
    if (passage === 'enter') this.begin(place, 'stay', at).member = member;
    else this.close(this.begin(place, passage, at), at, null);
    return true;
  }

  /** For a log without passages: records that the process is now served only at `place`, or nowhere if that is null. */
  servedAt(place: string | null, at: Point): void {
    const stay = this.open.find(({ act }) => act === 'stay');
    if (stay?.place === place) return;
    if (stay) this.close(stay, at, null);
    if (place !== null) this.pass(place, 'enter', at);
  }

  finish(): Traveller {
    this.setAside(this.open.filter(({ act }) => act === 'queue').slice(1));
    return this.traveller;
  }

  /** Reopens a visit that the process gave up at this same instant, with no other wait in between. */
  private resume(place: string, { time }: Point): Visit | undefined {
    const visit = this.withdrawn.find((one) => one.place === place && one.loss !== null && one.end?.time === time);
    if (visit) this.open.push(Object.assign(visit, { end: null, loss: null, turn: null }));
    return visit;
  }

  private setAside(queues: readonly Visit[]): void {
    for (const visit of queues) visit.turn = 'aside';
  }

  private find(place: string, act: Visit['act'], member?: number): Visit | undefined {
    return this.open.find((visit) => visit.place === place && visit.act === act && visit.member === member);
  }

  private begin(place: string, act: Visit['act'], { time, cursor }: Point): Visit {
    const visit = { time, cursor, place, act, end: null, loss: null, turn: null, ranks: [] };
    this.open.push(visit);
    this.traveller.visits.push(visit);
    return visit;
  }

  private close(visit: Visit, at: Point, loss: Visit['loss']): void {
    visit.end = at;
    visit.loss = loss;
    this.open.splice(this.open.indexOf(visit), 1);
  }
}

/** The places named in a wait's description, for a log that does not list a wait's queues. */
function queuesIn(what: string, kinds: PlaceKinds): string[] {
  const names = [what, ...what.split(/ or | and /)].flatMap((part) => [part, part.replace(/^.*? (of|from|in) /, '')]);
  return [...new Set(names.filter((name) => kinds.has(name)))];
}

/**
 * The places of a log, and the visits of each process (at index id − 1). A level is a place only if it counts
 * processes: each process that subtracts 1 has added 1 before, and nothing else changes the level.
 */
export function visitsIn({ events }: SimulationLog): { kinds: PlaceKinds; travellers: Traveller[] } {
  const result = events[events.length - 1] as SimulationResult;
  const kinds = placeKinds(events, result);
  const detailed = result.places !== undefined;
  const followers: Follower[] = [];
  const [begun, counting] = [new Set<string>(), new Set<string>()];
  events.forEach((event, index) => {
    const at = { time: event.t, cursor: index + 1 };
    if (event.type === 'spawn') {
      const { name, kind, parent } = event;
      const traveller = { name, kind, parent, isJoined: false, start: at, end: null, failed: false, visits: [] };
      followers.push(new Follower(traveller, detailed && parent === undefined));
    } else if (event.type === 'withdraw') {
      followers[event.id - 1].withdraw(event.place, event.why, at);
    } else if (event.type === 'join') {
      const { traveller } = followers[event.other - 1];
      traveller.isJoined ||= traveller.parent === event.id;
    } else if (event.type === 'level') {
      const { chart, by, passage } = event;
      const kind = kinds.get(chart)?.kind;
      const passed = kind && by && passage ? followers[by - 1].pass(chart, passage, at, event.member) : false;
      if (kind !== 'level') return;
      if (passed) counting.add(chart);
      else if (begun.has(chart)) kinds.delete(chart);
      begun.add(chart);
    } else if (event.type === 'wait' || event.type === 'end') {
      const follower = followers[event.id - 1];
      const wait = event.type === 'wait' ? event : null;
      if (!detailed) follower.servedAt(wait?.activity === 'service' && kinds.has(wait.what) ? wait.what : null, at);
      follower.queueAt(
        !detailed && wait?.activity === 'waiting' ? queuesIn(wait.what, kinds) : (wait?.queues ?? []),
        at,
        wait,
      );
      if (event.type === 'end') Object.assign(follower.traveller, { end: at, failed: event.error !== null });
    }
  });
  for (const [name, { kind }] of kinds) if (kind === 'level' && !counting.has(name)) kinds.delete(name);
  const travellers = followers.map((follower) => follower.finish());
  for (const one of travellers) one.visits = one.visits.filter(({ place }) => kinds.has(place));
  return { kinds, travellers };
}
