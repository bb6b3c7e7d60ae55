import type { Request } from './request.js';

/**
 * Requests that stand for one customer: the branches of a race, or the parts of a team. They count once at each place,
 * which is a facility or one of its lines.
 */
export class Party {
  private readonly queued = new Map<object, number>();
  /** By place, the request whose wait has gone into its figures. */
  private readonly speakers = new Map<object, Request<unknown>>();

  isQueuedAt(place: object): boolean {
    return (this.queued.get(place) ?? 0) > 0;
  }

  /** Notes that a request has joined a place's queue (1) or left it (-1), and tells whether another one is there. */
  move(place: object, change: 1 | -1): boolean {
    const before = this.queued.get(place) ?? 0;
    this.queued.set(place, before + change);
    return Math.min(before, before + change) > 0;
  }

  /** The first request to ask at a place is its speaker. */
  isSpeaker(request: Request<unknown>, place: object): boolean {
    if (!this.speakers.has(place)) this.speakers.set(place, request);
    return this.speakers.get(place) === request;
  }

  speakerAt(place: object): Request<unknown> | undefined {
    return this.speakers.get(place);
  }
}
