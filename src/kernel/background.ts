import TinyQueue from 'tinyqueue';
import type { Agenda } from './agenda.js';

/** Something that recurs as the clock passes, without being a reason for the run to go on. */
export interface Chore {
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

/** The latest time of an event that runs before a chore. */
function horizonOf({ time, early }: Chore): number {
  return early ? time - Math.max(Number.MIN_VALUE, Math.abs(time) * LAST_PLACE) : time;
}

/** Timetables and tracked series. They stay off the agenda, which is run up to each in turn, so they cost events nothing. */
export class Background {
  private readonly chores = new TinyQueue<{ chore: Chore; order: number }>(
    [],
    (a, b) => a.chore.time - b.chore.time || Number(b.chore.early) - Number(a.chore.early) || a.order - b.order,
  );
  private added = 0;

  constructor(private readonly agenda: Agenda) {}

  add(chore: Chore): void {
    if (chore.time === Infinity) return;
    this.chores.push({ chore, order: this.added++ });
    this.agenda.limit = Math.min(this.agenda.limit, horizonOf(chore));
  }

  /** How many events are pending, counting the chores that a process waits for. */
  pending(): number {
    return this.chores.data.reduce((count, { chore }) => count + Number(chore.wanted()), this.agenda.size);
  }

  /** Whether nothing is pending. */
  isOver(): boolean {
    return this.agenda.size === 0 && this.pending() === 0;
  }

  /** The time of the next event or change of a timetable, or Infinity if nothing is pending. */
  peek(): number {
    if (this.isOver()) return Infinity;
    const changes = this.chores.data.filter(({ chore }) => chore.early);
    return changes.reduce((first, { chore }) => Math.min(first, chore.time), this.agenda.peek());
  }

  /** Runs events and chores up to and at `until`, and tells whether it was stopped before that. */
  run(until: number): boolean {
    const { agenda } = this;
    do {
      const first = this.next();
      agenda.limit = first === undefined ? until : Math.min(until, horizonOf(first));
      agenda.run(false);
      if (agenda.limit === -Infinity) break;
      const chore = this.next();
      if (chore === undefined || chore.time > until) return false;
      if (until === Infinity && chore.time > agenda.now && this.isOver()) return false;
      this.fire();
    } while (agenda.limit !== -Infinity);
    // This may be the end, so the samples of its instant are taken.
    while (this.next()?.time === agenda.now && !this.next()?.early) this.fire();
    return true;
  }

  /** Runs the next event or change of a timetable, and the samples that are due before it. */
  step(): boolean {
    const { agenda } = this;
    const any = !this.isOver();
    for (let chore = this.next(); chore !== undefined && horizonOf(chore) < agenda.peek(); chore = this.next()) {
      if (!any && chore.time > agenda.now) break;
      this.fire();
      if (chore.early) return true;
    }
    agenda.run(true);
    return any;
  }

  private next(): Chore | undefined {
    return this.chores.peek()?.chore;
  }

  private fire(): void {
    const entry = this.chores.pop() as { chore: Chore; order: number };
    this.agenda.now = entry.chore.time;
    try {
      entry.chore.fire();
    } finally {
      if (entry.chore.time < Infinity) this.chores.push(entry);
    }
  }
}
