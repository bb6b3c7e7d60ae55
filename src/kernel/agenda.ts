import { type Booking, Calendar, type Task, UNBOOKED } from './calendar.js';
import type { ShortCuts } from './short-cuts.js';

/** A task that is due now, with priority 0, and is never cancelled: a process that can go on. */
export interface Ready extends Task {
  order: number;
  nextReady: Ready | null;
}

/** The clock and its pending events, ordered by time, then priority, then first booked. */
export class Agenda {
  /** Tasks may run up to this time without returning to the loop. `stop` lowers it. */
  limit = -Infinity;
  private readonly calendar = new Calendar();
  private firstReady: Ready | null = null;
  private lastReady: Ready | null = null;
  private readyCount = 0;
  private booked = 0;

  constructor(
    public now: number,
    private readonly shortCuts: ShortCuts,
  ) {}

  /** How many events are pending. */
  get size(): number {
    return this.calendar.size + this.readyCount;
  }

  /** What is due at Infinity never happens, so it is not booked, and keeps no run going. */
  add(task: Task, time: number, priority: number): Booking {
    return time === Infinity ? UNBOOKED : this.calendar.add(task, time, priority, this.booked++);
  }

  addReady(task: Ready): void {
    if (this.shortCuts.readyList === false) {
      this.add(task, this.now, 0);
      return;
    }
    task.order = this.booked++;
    if (this.lastReady === null) this.firstReady = task;
    else this.lastReady.nextReady = task;
    this.lastReady = task;
    this.readyCount++;
  }

  /** A booking's number serves again once it has run or been cancelled, so its owner must forget it then. */
  cancel(booking: Booking): void {
    if (booking !== UNBOOKED) this.calendar.remove(booking);
  }

  /** The time of the next event, or Infinity. */
  peek(): number {
    return this.firstReady !== null ? this.now : this.calendar.time;
  }

  /** Moves the clock to `time` if an event booked for then would be the next to run, and tells whether it did. */
  skipTo(time: number): boolean {
    if (time > this.limit || time >= this.peek() || this.shortCuts.skip === false) return false;
    this.now = time;
    return true;
  }

  /** Runs events for as long as they are due by `limit`; or with `once`, just the next, whenever it is due. */
  run(once: boolean): void {
    const { calendar } = this;
    do {
      const { time } = calendar;
      const ready = this.firstReady;
      if (ready !== null && (time > this.now || !calendar.precedes(ready.order))) {
        if (this.now > this.limit && !once) return;
        this.firstReady = ready.nextReady;
        if (ready.nextReady === null) this.lastReady = null;
        ready.nextReady = null;
        this.readyCount--;
        ready.fire();
      } else {
        if (time === Infinity || (time > this.limit && !once)) return;
        this.now = time;
        calendar.takeFirst().fire();
      }
    } while (once === false);
  }
}
