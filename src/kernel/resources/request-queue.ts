import TinyQueue from 'tinyqueue';
import type { Facility, Request } from './facility.js';

type AnyRequest = Request<unknown>;

/** The requests that wait at one side of a facility: lowest priority first, then first come. */
export class RequestQueue {
  length = 0;
  /** Requests of the usual priority, 0, need no sorting, and form a linked list. */
  first: AnyRequest | null = null;
  private last: AnyRequest | null = null;
  /** All others. One that has left stays here until it reaches the top, or the heap is rebuilt. */
  private ranked: TinyQueue<AnyRequest> | null = null;
  private tickets = 0;

  constructor(readonly owner: Facility) {}

  add(request: AnyRequest): void {
    this.length++;
    request.queued = true;
    if (request.priority !== 0) {
      this.rank(request, ++this.tickets);
      return;
    }
    request.ahead = this.last;
    if (this.last === null) this.first = request;
    else this.last.behind = request;
    this.last = request;
  }

  /** Adds a request ahead of all of its priority. */
  addFirst(request: AnyRequest): void {
    this.length++;
    request.queued = true;
    if (request.priority !== 0) {
      this.rank(request, -++this.tickets);
      return;
    }
    request.behind = this.first;
    if (this.first === null) this.last = request;
    else this.first.ahead = request;
    this.first = request;
  }

  remove(request: AnyRequest): void {
    const { ahead, behind } = request;
    this.length--;
    request.queued = false;
    if (request.priority !== 0) {
      // One that is served leaves at once, so that it can join again.
      if (this.ranked?.peek() === request) this.ranked.pop();
      else this.compact();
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
    return this.ranked === null ? this.first : this.mostUrgent(this.ranked);
  }

  /** Every request, in the order in which they would be served. */
  all(): AnyRequest[] {
    const requests = this.ranked?.data.filter(({ queued }) => queued).sort((a, b) => a.ticket - b.ticket) ?? [];
    for (let request = this.first; request !== null; request = request.behind) requests.push(request);
    return this.ranked === null ? requests : requests.sort((a, b) => a.priority - b.priority);
  }

  private rank(request: AnyRequest, ticket: number): void {
    request.ticket = ticket;
    this.ranked ??= RequestQueue.heapOf([]);
    this.ranked.push(request);
  }

  private compact(): void {
    const { data } = this.ranked as TinyQueue<AnyRequest>;
    if (data.length > 2 * this.length + 64) this.ranked = RequestQueue.heapOf(data.filter(({ queued }) => queued));
  }

  private mostUrgent(ranked: TinyQueue<AnyRequest>): AnyRequest | null {
    const { first } = this;
    while (ranked.peek()?.queued === false) ranked.pop();
    const top = ranked.peek();
    return top !== undefined && (first === null || top.priority < 0) ? top : first;
  }

  private static heapOf(requests: AnyRequest[]): TinyQueue<AnyRequest> {
    return new TinyQueue(requests, (a, b) => a.priority - b.priority || a.ticket - b.ticket);
  }
}
