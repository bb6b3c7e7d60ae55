import TinyQueue from 'tinyqueue';
import type { Agenda } from './agenda.js';

/** Something that recurs as the clock passes, without being a reason for the run to go on. */
export interface BackgroundTask {
  /** When it is next due; Infinity once it is over. */
  time: number;
  /** True if it comes before all the events of its instant, and false if after them. */
  readonly early: boolean;
  /** Does it, and sets the next `time`. */
  fire(): void;
  /** Whether it could let a waiting process go on, if no event were left. */
  wanted(): boolean;
}

/** Taking this share off a number gives the one just below it (Rump, Zimmermann, Boldo and Melquiond, 2009). */
const LAST_PLACE = (Number.EPSILON / 2) * (1 + Number.EPSILON);

interface ScheduledTask {
  readonly task: BackgroundTask;
  readonly order: number;
  /** The latest time of an event that runs before the task. */
  horizon: number;
}

/**
 * Timetables and tracked series. They stay off the agenda, which is run up to each in turn, so they cost events nothing.
 * Whatever is due within rounding of a timetable's change, or of the end of a run, is moved to that instant.
 */
export class Background {
  private readonly tasks = new TinyQueue<ScheduledTask>([], (a, b) => a.horizon - b.horizon || a.order - b.order);
  private added = 0;
  /** How many of the agenda's events a task has set off, such as the ends of breaks. */
  ownEvents = 0;
  private until = Infinity;

  constructor(private readonly agenda: Agenda) {}

  add(task: BackgroundTask): void {
    const entry = { task, order: this.added++, horizon: Infinity };
    this.book(entry);
    this.agenda.limit = Math.min(this.agenda.limit, entry.horizon);
  }

  /** How many events are pending, counting the tasks that a process waits for. */
  pending(): number {
    return this.tasks.data.reduce((count, { task }) => count + Number(task.wanted()), this.agenda.size);
  }

  /** Whether nothing is pending. */
  isOver(): boolean {
    return this.agenda.size === 0 && this.pending() === 0;
  }

  /** Whether the run would go on without its `ownEvents`. If not, a task must set off no more, or it might never end. */
  goesOn(): boolean {
    return this.agenda.size > this.ownEvents || this.until < Infinity;
  }

  /** The time of the next event or change of a timetable, or Infinity if nothing is pending. */
  peek(): number {
    if (this.isOver()) return Infinity;
    const event = this.agenda.peek();
    const changes = this.tasks.data.filter(({ task, horizon }) => task.early && horizon < event);
    return changes.length === 0 ? event : changes.reduce((first, { task }) => Math.min(first, task.time), Infinity);
  }

  /** Runs events and tasks up to and at `until`, and tells whether it was stopped before that. */
  run(until: number): boolean {
    if (until < Infinity && this.agenda.now < until) {
      if (this.runExactly(this.justBefore(until))) return true;
      this.arriveAt(until);
    }
    return this.runExactly(until);
  }

  /** `run`, but what is within rounding of `until` keeps its own time. */
  runExactly(until: number): boolean {
    const { agenda } = this;
    this.until = until;
    do {
      agenda.limit = Math.min(until, this.tasks.peek()?.horizon ?? Infinity);
      agenda.run(false);
      if (agenda.limit === -Infinity) break;
      const task = this.next();
      if (task === undefined || task.time > until) return false;
      if (until === Infinity && task.time > agenda.now && this.isOver()) return false;
      this.fire();
    } while (agenda.limit !== -Infinity);
    // This may be the end, so the samples of its instant are taken.
    while (this.next()?.time === agenda.now && !this.next()?.early) this.fire();
    return true;
  }

  /** Runs the next event or change of a timetable, and the samples that are due before it. */
  step(): boolean {
    const { agenda, tasks } = this;
    const any = !this.isOver();
    this.until = Infinity;
    for (let next = tasks.peek(); next !== undefined && next.horizon < agenda.peek(); next = tasks.peek()) {
      if (!any && next.task.time > agenda.now) break;
      this.fire();
      if (next.task.early) return true;
    }
    agenda.run(true);
    return any;
  }

  private next(): BackgroundTask | undefined {
    return this.tasks.peek()?.task;
  }

  /** The latest time that is not that instant. */
  private justBefore(instant: number): number {
    const rounding = Math.max(this.agenda.roundingAt(instant), Math.abs(instant) * LAST_PLACE, Number.MIN_VALUE);
    return instant - rounding;
  }

  private book(entry: ScheduledTask): void {
    const { time, early } = entry.task;
    if (time === Infinity) return;
    entry.horizon = early ? this.justBefore(time) : time;
    this.tasks.push(entry);
  }

  /** Moves the clock to an instant, and with it the events and tasks that are within rounding of it. */
  private arriveAt(instant: number): void {
    const { agenda, tasks } = this;
    const latest = instant + agenda.roundingAt(instant);
    const near: ScheduledTask[] = [];
    while (tasks.length > 0 && tasks.data[0].horizon <= latest) near.push(tasks.pop() as ScheduledTask);
    for (const entry of near) {
      if (entry.task.time <= latest) entry.task.time = instant;
      this.book(entry);
    }
    agenda.arriveAt(instant);
  }

  private fire(): void {
    const { agenda } = this;
    const { time, early } = this.next() as BackgroundTask;
    if (early && time > agenda.now) this.arriveAt(time);
    const entry = this.tasks.pop() as ScheduledTask;
    agenda.now = Math.max(agenda.now, time);
    try {
      entry.task.fire();
    } finally {
      this.book(entry);
    }
    if (early) agenda.afterEvent?.();
  }
}
