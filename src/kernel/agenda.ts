import TinyQueue from 'tinyqueue';
import type { ShortCuts } from './short-cuts.js';

/** Whatever can be put on the agenda. */
export interface Task {
  fire(): void;
}

/** One booking of a task. `task` is null once it has been cancelled. */
export interface Entry {
  time: number;
  readonly priority: number;
  /** Breaks ties, because a binary heap is not stable. */
  order: number;
  task: Task | null;
}

/** A task that is due now, with priority 0, and is never cancelled: a process that can go on. */
export interface Ready extends Task {
  order: number;
  nextReady: Ready | null;
}

function compare(a: Entry, b: Entry): number {
  if (a.time !== b.time) return a.time < b.time ? -1 : 1;
  if (a.priority !== b.priority) return a.priority < b.priority ? -1 : 1;
  return a.order < b.order ? -1 : 1;
}

/** Whether an entry comes before one that was booked earlier. */
function overtakes(entry: Entry, other: Entry): boolean {
  return entry.time < other.time || (entry.time === other.time && entry.priority < other.priority);
}

/** Whether an entry that is due now runs before a ready task. */
function precedes(entry: Entry, ready: Ready): boolean {
  return entry.priority < 0 || (entry.priority === 0 && entry.order < ready.order);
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
  /** Ready tasks are already in order, so they wait in a linked list and skip the heap. */
  private firstReady: Ready | null = null;
  private lastReady: Ready | null = null;
  /** Up to two entries that come before all in the heap, kept out of it: what is booked last often runs soon. */
  private front: Entry | undefined = undefined;
  private second: Entry | undefined = undefined;
  private booked = 0;

  constructor(
    now: number,
    private readonly shortCuts: ShortCuts,
  ) {
    this.now = now;
  }

  /** How many entries the heap keeps in memory, cancelled ones included. */
  get stored(): number {
    return this.heap.length;
  }

  /** What is due at Infinity never happens, so it gets no entry and keeps no run going. */
  add(task: Task, time: number, priority: number): Entry | null {
    if (time === Infinity) return null;
    const entry: Entry = { time, priority, order: 0, task };
    this.book(entry);
    return entry;
  }

  /** Books an entry that is new or has fired. One that was cancelled may still be in the heap, and must not come back. */
  book(entry: Entry): void {
    entry.order = this.booked++;
    this.size++;
    const { front, second, heap } = this;
    if (front !== undefined && overtakes(entry, front)) {
      this.front = entry;
      this.second = front;
    } else if (second === undefined ? heap.length > 0 && !overtakes(entry, heap.data[0]) : !overtakes(entry, second)) {
      heap.push(entry);
      return;
    } else if (front === undefined) {
      if (this.shortCuts.front === true) this.front = entry;
      else heap.push(entry);
    } else {
      this.second = entry;
    }
    if (second !== undefined) heap.push(second);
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
    this.size++;
  }

  /** Cancels a pending entry. The heap cannot remove, so it is rebuilt once most of it is dead. */
  cancel(entry: Entry): void {
    entry.task = null;
    if (entry === this.front) this.shift();
    else if (entry === this.second) this.second = undefined;
    this.size--;
    if (this.heap.length > 2 * this.size + TOLERATED) {
      const live = this.heap.data.filter((kept) => kept.task !== null);
      this.heap = new TinyQueue(live, compare);
    }
  }

  /** The time of the next event, or Infinity. */
  peek(): number {
    return this.firstReady !== null ? this.now : ((this.front ?? this.top())?.time ?? Infinity);
  }

  /** Moves the clock to `time` if an event booked for then would be the next to run, and tells whether it did. */
  skipTo(time: number): boolean {
    if (time > this.limit || this.firstReady !== null) return false;
    const entry = this.front !== undefined ? this.front : this.top();
    if (entry !== undefined && entry.time <= time) return false;
    if (this.shortCuts.skip === false) return false;
    this.now = time;
    return true;
  }

  /** Runs events for as long as they are due by `limit`; or with `once`, just the next, whenever it is due. */
  run(once: boolean): void {
    do {
      const entry = this.front !== undefined ? this.front : this.top();
      const ready = this.firstReady;
      if (ready !== null && (entry === undefined || entry.time > this.now || !precedes(entry, ready))) {
        if (this.now > this.limit && !once) return;
        this.firstReady = ready.nextReady;
        if (ready.nextReady === null) this.lastReady = null;
        ready.nextReady = null;
        this.size--;
        ready.fire();
      } else {
        if (entry === undefined || (entry.time > this.limit && !once)) return;
        this.now = entry.time;
        this.size--;
        const task = entry.task as Task;
        if (this.front === undefined) this.heap.pop();
        else this.shift();
        task.fire();
      }
    } while (once === false);
  }

  private shift(): void {
    this.front = this.second;
    this.second = undefined;
  }

  /** The first entry of the heap that is not cancelled. */
  private top(): Entry | undefined {
    const { heap } = this;
    while (heap.length > 0) {
      const entry = heap.data[0];
      if (entry.task !== null) return entry;
      heap.pop();
    }
    return undefined;
  }
}
