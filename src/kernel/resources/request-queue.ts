import type { Facility, Request } from './facility.js';
import { Heap } from './heap.js';

type AnyRequest = Request<unknown>;

export const isAhead = (a: AnyRequest, b: AnyRequest): boolean =>
  a.priority < b.priority || (a.priority === b.priority && a.ticket < b.ticket);

export const inOrder = (requests: AnyRequest[]): AnyRequest[] => requests.sort((a, b) => (isAhead(a, b) ? -1 : 1));

/** The requests that wait at one side of a facility: lowest priority first, then first come. */
export class RequestQueue {
  length = 0;
  /** How many of them are from `takeDown`. */
  outages = 0;
  /** Requests of the usual priority, 0, need no sorting, and form a linked list. */
  first: AnyRequest | null = null;
  /** Counts the requests that have joined it. */
  protected tickets = 0;
  private last: AnyRequest | null = null;
  /** All others, and those whose priority has changed. */
  private ranked: Heap<AnyRequest> | null = null;

  constructor(readonly owner: Facility) {}

  add(request: AnyRequest): void {
    this.length++;
    request.queued = true;
    request.ticket = ++this.tickets;
    if (request.priority !== 0) {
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

  remove(request: AnyRequest): void {
    const { ahead, behind } = request;
    this.length--;
    request.queued = false;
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

  head(): AnyRequest | null {
    const { first, ranked } = this;
    if (ranked === null || ranked.items.length === 0) return first;
    return first === null || isAhead(ranked.items[0], first) ? ranked.items[0] : first;
  }

  /** Every request, in the order in which they would be served. */
  all(): AnyRequest[] {
    const requests = this.ranked?.items.slice() ?? [];
    for (let request = this.first; request !== null; request = request.behind) requests.push(request);
    return this.ranked === null ? requests : inOrder(requests);
  }

  private addWithTicket(request: AnyRequest): void {
    this.length++;
    request.queued = true;
    this.rank(request);
  }

  private rank(request: AnyRequest): void {
    this.ranked ??= new Heap(isAhead);
    this.ranked.add(request);
  }
}
