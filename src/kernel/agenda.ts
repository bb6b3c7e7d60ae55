import { roundingOf } from '../calendar/time-rounding.js';
import { type Booking, EventList, type Task, UNBOOKED } from './event-list.js';
import type { ShortCuts } from './short-cuts.js';

/** The clock and its pending events, ordered by time, then priority, then first booked. */
export class Agenda {
  now: number;
  /** Tasks may run up to this time without returning to the loop. `stop` lowers it. */
  limit = -Infinity;
  /** Set while processes wait for conditions. */
  afterEvent: (() => void) | null = null;
  private readonly events = new EventList();

  constructor(
    readonly start: number,
    private readonly shortCuts: ShortCuts,
  ) {
    this.now = start;
  }

  /** How many events are pending. */
  get size(): number {
    return this.events.size;
  }

  /** What is due at Infinity never happens, so it is not booked and keeps no run going. */
  add(task: Task, time: number, priority: number): Booking {
    return time === Infinity ? UNBOOKED : this.events.add(task, time, priority);
  }

  /** Cancels a booking that is pending, or does nothing for UNBOOKED. */
  cancel(booking: Booking): void {
    if (booking !== UNBOOKED) this.events.remove(booking);
  }

  /** The time of the next event, or Infinity. */
  peek(): number {
    return this.events.firstTime();
  }

  /** How far from an instant a time can be, and still be that instant. A clock that began below 0 has rounding at 0 too. */
  roundingAt(instant: number): number {
    return roundingOf(Math.max(Math.abs(instant), -this.start));
  }

  /** Moves the clock to an instant, and with it the events that are within rounding of it. No earlier event may be pending. */
  arriveAt(instant: number): void {
    this.events.gather(instant + this.roundingAt(instant), instant);
    this.now = instant;
  }

  /** Moves the clock to `time` if an event booked for then would be the next to run, and tells whether it did. */
  skipTo(time: number): boolean {
    if (!this.events.isClearUntil(time) || time > this.limit || this.shortCuts.skip === false) return false;
    if (this.afterEvent !== null) return false;
    this.now = time;
    return true;
  }

  /** Runs events for as long as they are due by `limit`; or with `once`, just the next, whenever it is due. */
  run(once: boolean): void {
    const { events } = this;
    do {
      const time = events.firstTime();
      if (time === Infinity || (time > this.limit && !once)) return;
      this.now = time;
      events.takeFirst().fire();
      if (this.afterEvent !== null) this.afterEvent();
    } while (once === false);
  }
}
