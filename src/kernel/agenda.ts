import TinyQueue from 'tinyqueue';

/** Whatever can be put on the agenda. */
export interface Task {
  fire(): void;
}

/** One booking of a task. `task` is null once it has been cancelled. */
export interface Entry {
  readonly time: number;
  readonly priority: number;
  /** Breaks ties, because a binary heap is not stable. */
  readonly order: number;
  task: Task | null;
}

function compare(a: Entry, b: Entry): number {
  if (a.time !== b.time) return a.time < b.time ? -1 : 1;
  if (a.priority !== b.priority) return a.priority < b.priority ? -1 : 1;
  return a.order < b.order ? -1 : 1;
}

/** Below this many cancelled entries, compacting would cost more than it saves. */
const TOLERATED = 64;

/** The clock and its pending events, ordered by time, then priority, then first booked. */
export class Agenda {
  now: number;
  /** How many events are pending. */
  size = 0;
  /** Tasks may run up to this time without returning to the loop. `stop` lowers it. */
  limit = -Infinity;
  private heap = new TinyQueue<Entry>([], compare);
  private booked = 0;

  constructor(now: number) {
    this.now = now;
  }

  /** How many entries are kept in memory, cancelled ones included. */
  get stored(): number {
    return this.heap.length;
  }

  add(task: Task, time: number, priority: number): Entry {
    const entry: Entry = { time, priority, order: this.booked++, task };
    this.heap.push(entry);
    this.size++;
    return entry;
  }

  /** Cancels a pending entry. The heap cannot remove, so it is rebuilt once most of it is dead. */
  cancel(entry: Entry): void {
    entry.task = null;
    this.size--;
    if (this.heap.length > 2 * this.size + TOLERATED) {
      const live = this.heap.data.filter((kept) => kept.task !== null);
      this.heap = new TinyQueue(live, compare);
    }
  }

  /** The time of the next event, or Infinity. */
  peek(): number {
    for (let entry = this.heap.peek(); entry !== undefined; entry = this.heap.peek()) {
      if (entry.task !== null) return entry.time;
      this.heap.pop();
    }
    return Infinity;
  }

  /** Runs the next event if it is due by `limit`, and tells whether it did. */
  runNext(limit: number): boolean {
    if (this.size === 0 || this.peek() > limit) return false;
    const entry = this.heap.pop() as Entry;
    this.size--;
    this.now = entry.time;
    (entry.task as Task).fire();
    return true;
  }
}
