import type { OpenDemand } from '../wait.js';
import type { Acquire } from './acquire.js';
import { Dispatcher } from './dispatcher.js';
import type { Facility } from './facility.js';
import type { Heap, Placed } from './heap.js';
import type { Grant } from './lease.js';
import { canMatch, type Fits, fitsByEvicting, fitsFree, inOrderOfTaking, suppliesOf, unitsOf } from './matching.js';
import type { Request } from './request.js';
import { isAhead } from './request-queue.js';
import type { Resource } from './resource.js';
import { comesAt } from './roster.js';

/** The waiting teams that ask for the same things. If the first cannot be served, none can. */
export interface TeamLine {
  readonly key: string;
  readonly teams: Heap<Team>;
}

const freeFor = ({ supplier }: Acquire): Iterable<Resource> => supplier.freeMembers?.() ?? [supplier as Resource];

function* freeOrEvictableFor(request: Acquire): Iterable<Resource> {
  yield* freeFor(request);
  if (request.preempt) yield* suppliesOf(request);
}

/** The requests of one `all`. They take nothing until they can take everything, and hold up nobody meanwhile. */
export class Team implements Placed {
  place = -1;
  /** That of its most urgent part. */
  priority = 0;
  /** Its place in the order of asking. */
  ticket = 0;
  line: TeamLine | null = null;
  private enlisted = 0;
  private readonly dispatcher: Dispatcher;

  constructor(public parts: readonly Acquire[]) {
    const { runtime } = parts[0].process;
    runtime.dispatcher ??= new Dispatcher(runtime);
    this.dispatcher = runtime.dispatcher;
    for (const part of parts) part.team = this;
  }

  get facilities(): Set<Facility> {
    return new Set(this.parts.map(({ line }) => line.owner));
  }

  /** A part has joined its line. Once all have, the team asks. */
  enlist(): void {
    if (++this.enlisted < this.parts.length) return;
    const facilities = [...this.facilities];
    this.ticket = ++this.dispatcher.tickets;
    this.rank();
    const isUnsettled = facilities.some(({ isDeferred, serving }) => isDeferred || serving);
    if (!isUnsettled && this.isReady()) {
      this.serve();
      return;
    }
    this.dispatcher.add(this);
    for (const facility of facilities) {
      if (isUnsettled) facility.awaitTeams();
      facility.countQueue();
    }
  }

  /** It waits no more. */
  disband(): void {
    this.dispatcher.remove(this);
  }

  /** Follows a change in its parts, or in their priorities. */
  reconsider(): void {
    this.disband();
    this.parts = this.parts.filter(({ queued }) => queued);
    if (this.parts.length === 0) return;
    this.rank();
    this.dispatcher.add(this);
    for (const facility of this.facilities) facility.awaitTeams();
  }

  /** One part has gone without, and so do all the others that can. */
  goWithout(isCounted: boolean): void {
    const { facilities } = this;
    for (const part of this.parts) if (part.queued) part.goWithout(isCounted);
    this.reconsider();
    for (const facility of facilities) facility.serve();
  }

  /** Whether all that it wants can be had now. A request that can be served before it may still take some of that. */
  isReady(): boolean {
    return !this.isHeldUp() && this.wayToServe() !== null;
  }

  /** A request that is ready, and has its turn before this team at one of its places. */
  requestAhead(): Request<unknown> | null {
    for (const { line, ticket } of this.parts) {
      const request = line.owner.nextReady();
      if (request !== null && isAhead(request, { priority: this.priority, ticket })) return request;
    }
    return null;
  }

  /** Whether there can be units enough for it, if nobody else holds any. */
  isPossible(mostOf: (resource: Resource) => number): boolean {
    return canMatch(this.parts, (resource, requests) => unitsOf(requests) <= mostOf(resource), suppliesOf);
  }

  /** Whether the timetables alone will bring a time at which it can be served. */
  willBeReady(): boolean {
    const fitsAt =
      (time: number): Fits =>
      (resource, requests) =>
        unitsOf(requests) <= resource.roomAt(time) ||
        (resource.roomAt(time) >= resource.available && fitsByEvicting(resource, requests));
    const rosters = this.parts.flatMap(suppliesOf).flatMap(({ roster }) => roster ?? []);
    return !this.isHeldUp() && comesAt(rosters, (time) => canMatch(this.parts, fitsAt(time), suppliesOf));
  }

  blockerOf(part: Acquire): OpenDemand {
    const amount = unitsOf(this.parts.filter(({ supplier }) => supplier === part.supplier));
    return { anyOf: part.supplier.members ?? (part.supplier as Resource).alone, amount, since: part.since };
  }

  /** Serves every part. Nobody else is served or told of an eviction until all of them have their leases. */
  serve(): void {
    const { facilities } = this;
    const fits = this.wayToServe() as Fits;
    const parts = fits === fitsFree ? this.parts : inOrderOfTaking(this.parts);
    this.disband();
    for (const facility of facilities) facility.serving = true;
    const taken = parts.map((part, nth) => this.take(part, this.serverOf(parts, nth, fits)));
    for (const [nth, part] of parts.entries()) part.start(taken[nth].lease);
    for (const [nth, part] of parts.entries()) part.tell(taken[nth].victims);
    for (const facility of facilities) facility.serving = false;
    for (const facility of facilities) facility.serveLines();
  }

  /** A request to take units down is ahead of all work, but gives the rest of its team no such right. */
  private rank(): void {
    const work = this.parts.filter((part) => part.isShown());
    this.priority = (work.length > 0 ? work : this.parts).reduce(
      (least, { priority }) => Math.min(least, priority),
      Infinity,
    );
  }

  /** At a resource, nobody overtakes a request that waits for more units than are free. */
  private isHeldUp(): boolean {
    return this.parts.some(({ supplier, line, ticket }) => {
      const head = supplier.members ? null : line.head();
      return head !== null && isAhead(head, { priority: this.priority, ticket }) && !head.ready();
    });
  }

  /** It evicts only if it cannot do without. */
  private wayToServe(): Fits | null {
    if (canMatch(this.parts, fitsFree, freeFor)) return fitsFree;
    const canEvict = this.parts.some(({ preempt }) => preempt);
    return canEvict && canMatch(this.parts, fitsByEvicting, freeOrEvictableFor) ? fitsByEvicting : null;
  }

  /** The member that the pool's rule chooses, among those that the rest of the team can spare. */
  private serverOf(parts: readonly Acquire[], nth: number, fits: Fits): Resource {
    const part = parts[nth];
    const { supplier } = part;
    if (supplier.members === undefined) return supplier as Resource;
    const rivals = parts.slice(nth + 1).filter(({ line }) => line.owner === part.line.owner);
    // Rivals that ask for the same thing can do with whichever members are left.
    if (fits === fitsFree && rivals.every((one) => one.supplier === supplier)) return supplier.choose(part);
    const isSpare = (member: Resource): boolean =>
      canMatch([part, ...rivals], fits, (one) => (one === part ? [member] : freeOrEvictableFor(one)));
    if (fits === fitsFree || [...freeFor(part)].some(isSpare)) return supplier.choose(part, isSpare);
    const best = supplier.victimsFor(part)[0]?.resource;
    return best && isSpare(best) ? best : (supplier.members.find(isSpare) as Resource);
  }

  private take(part: Acquire, server: Resource): { lease: Grant; victims: Grant[] } {
    const { supplier, line, since, process } = part;
    line.remove(part);
    part.team = null;
    part.countServed(process.runtime.agenda.now - since);
    part.supplier = server;
    const victims = server.hasRoom(part.amount) ? [] : part.evict();
    const lease = part.grant();
    part.supplier = supplier;
    return { lease, victims };
  }
}
