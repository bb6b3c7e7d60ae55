import type { Facility } from './facility.js';
import { Heap } from './heap.js';
import type { Request } from './request.js';

type AnyRequest = Request<unknown>;

/** A place in the order of serving. */
export type Turn = Pick<AnyRequest, 'priority' | 'ticket'>;

export const isAhead = (a: Turn, b: Turn): boolean =>
  a.priority < b.priority || (a.priority === b.priority && a.ticket < b.ticket);

export const inOrder = (requests: AnyRequest[]): AnyRequest[] => requests.sort((a, b) => (isAhead(a, b) ? -1 : 1));

/** The requests that wait at one side of a facility: lowest priority first, then first come. */
export class RequestQueue {
  length = 0;
  /** How many of them are left out of its figures. */
  uncounted = 0;
  /** Requests of the usual priority, 0, need no sorting, and form a linked list. */
  first: AnyRequest | null = null;
  /** Counts the requests that have joined it. */
  protected tickets = 0;
  private last: AnyRequest | null = null;
  /** All others, and those whose priority has changed. */
  private ranked: Heap<AnyRequest> | null = null;
  /** The parts of teams, which hold up nobody, and so are never at its head. */
  private aside: Set<AnyRequest> | null = null;

  constructor(readonly owner: Facility) {}

  add(request: AnyRequest): void {
    this.length++;
    request.queued = true;
    request.ticket = ++this.tickets;
    if (request.party !== null || request.isCounted === false) this.recount(request, 1);
    if (request.priority !== 0 || request.team !== null) {
      this.rank(request);
      return;
    }
    request.ahead = this.last;
    if (this.last === null) this.first = request;
    else this.last.behind = request;
    this.last = request;
  }

  /** Adds a request ahead of all of its priority. */
  addFirst(request: AnyRequest): void {
    request.ticket = -++this.tickets;
    this.addWithTicket(request);
  }

  /** It keeps its ticket, and so its place among its new equals. */
  setPriority(request: AnyRequest, priority: number): void {
    this.remove(request);
    request.priority = priority;
    this.addWithTicket(request);
  }

  /** A request that was left out of the figures counts from now on. */
  countIn(request: AnyRequest): void {
    this.wake();
    this.recount(request, -1);
    request.isCounted = true;
    this.recount(request, 1);
  }

  remove(request: AnyRequest): void {
    const { ahead, behind } = request;
    this.length--;
    request.queued = false;
    if (request.party !== null || request.isCounted === false) this.recount(request, -1);
    if (request.team !== null && this.aside?.delete(request)) return;
    if (this.ranked !== null && request.place >= 0) {
      this.ranked.remove(request);
      return;
    }
    if (ahead === null) this.first = behind;
    else ahead.behind = behind;
    if (behind === null) this.last = ahead;
    else behind.ahead = ahead;
    request.ahead = null;
    request.behind = null;
  }

  /** Tells an owner with many lines that this one needs a look. */
  wake(): void {}

  head(): AnyRequest | null {
    const { first, ranked } = this;
    if (ranked === null || ranked.items.length === 0) return first;
    return first === null || isAhead(ranked.items[0], first) ? ranked.items[0] : first;
  }

  /** Every request, in the order in which they would be served. */
  all(): AnyRequest[] {
    const requests = [...(this.ranked?.items ?? []), ...(this.aside ?? [])];
    for (let request = this.first; request !== null; request = request.behind) requests.push(request);
    return this.ranked === null && this.aside === null ? requests : inOrder(requests);
  }

  private addWithTicket(request: AnyRequest): void {
    this.length++;
    request.queued = true;
    this.recount(request, 1);
    this.rank(request);
  }

  private recount({ isCounted, party }: AnyRequest, change: 1 | -1): void {
    for (const place of [this, this.owner]) if (!isCounted || party?.move(place, change)) place.uncounted += change;
  }

  private rank(request: AnyRequest): void {
    if (request.team === null) {
      this.ranked ??= new Heap<AnyRequest>(isAhead);
      this.ranked.add(request);
    } else {
      this.aside ??= new Set();
      this.aside.add(request);
    }
  }
}
