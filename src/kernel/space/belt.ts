import { Heap } from '../resources/heap.js';
import type { Load, Train } from './train.js';

/** A point at which loads get on. */
export interface Entry<Rider> {
  readonly position: number;
  /** A load from which to search back for the nearest one past the point. */
  finger: Load<Rider> | null;
}

/** What keeps a load from getting on, and the belt's travel at which that may change. */
export interface Obstacle<Rider> {
  readonly load: Load<Rider>;
  readonly until: number;
}

/**
 * Where the loads on a belt are. It has no clock: its measure of time is `travel`, the distance that the belt has run.
 * A load that moves costs nothing until it arrives or meets one that stands. Loads that have closed up move as one train.
 */
export class Belt<Rider> {
  travel = 0;
  /** Distances that differ by no more than this are equal but for rounding. */
  slack = 0;
  /** The length of the loads that stand in a jam. */
  jammed = 0;
  /** If somebody watches: the loads that have stopped or started since it last looked. */
  touched: Set<Load<Rider>> | null = null;
  /** The load that is furthest on; on a loop, any. */
  private first: Load<Rider> | null = null;
  private readonly events = new Heap<Train<Rider>>((a, b) => a.due < b.due);

  /** `lap` is the length of a loop, and otherwise Infinity. */
  constructor(
    private readonly lap: number,
    private readonly entries: readonly Entry<Rider>[],
  ) {}

  /** The travel at which something next happens. */
  get due(): number {
    return this.events.items[0]?.due ?? Infinity;
  }

  *loads(): Iterable<Load<Rider>> {
    for (let load = this.first; load !== null; load = load.behind === this.first ? null : load.behind) yield load;
  }

  /** Null if there is room behind a point for a load of this length. */
  obstacleAt(entry: Entry<Rider>, length: number): Obstacle<Rider> | null {
    const ahead = this.nextPast(entry);
    const behind = ahead === null ? this.first : ahead.behind;
    const cleared = (load: Load<Rider>, distance: number): Obstacle<Rider> => ({
      load,
      until: load.stands ? Infinity : this.travel + distance,
    });
    const overhang = ahead === null ? 0 : ahead.length - this.past(ahead, entry);
    if (overhang > this.slack) return cleared(ahead as Load<Rider>, overhang);
    if (behind === null) return null;
    const room = (this.lap < Infinity ? this.lap : 0) - this.past(behind, entry);
    return room < length - this.slack ? cleared(behind, room + behind.length) : null;
  }

  /** The nearest load ahead of a point, and how far from the start its tail is if it stands. */
  loadAhead(entry: Entry<Rider>): { load: Load<Rider>; standsAt: number } | null {
    const load = this.nextPast(entry);
    return load && { load, standsAt: load.stands ? this.front(load) - load.length : Infinity };
  }

  /** Puts a load on, with its front at a point where there is room. */
  add(load: Load<Rider>, entry: Entry<Rider>): void {
    const ahead = this.nextPast(entry);
    const behind = ahead === null ? this.first : ahead.behind;
    const alone = this.first === null && this.lap < Infinity ? load : null;
    load.ahead = ahead ?? alone;
    load.behind = behind ?? alone;
    if (ahead === null) this.first = load;
    else ahead.behind = load;
    if (behind !== null) behind.ahead = load;
    load.offset = entry.position - this.travel;
    entry.finger = load;
    this.touched?.add(load);
    if (behind !== null) this.plan(behind.train);
  }

  /** Sends a load that has just got on, or has arrived, so much further. */
  send(load: Load<Rider>, distance: number): void {
    load.target = this.front(load) + distance;
    this.touched?.add(load);
    if (load.stands) this.release(load.train);
    else this.plan(load.train);
  }

  /** Makes a load that has arrived stand, so that others close up behind it. */
  hold(load: Load<Rider>): void {
    this.halt(load.train, this.front(load));
  }

  /** Takes off a load that has arrived. */
  remove(load: Load<Rider>): void {
    const [ahead, behind] = load.ahead === load ? [null, null] : [load.ahead, load.behind];
    if (ahead !== null) ahead.behind = behind;
    if (behind !== null) behind.ahead = ahead;
    if (this.first === load) this.first = behind;
    for (const entry of this.entries) if (entry.finger === load) entry.finger = ahead;
    if (load.stands) this.jammed -= load.length;
    load.ahead = null;
    load.behind = null;
    if (behind !== null) this.release(behind.train);
  }

  /** Stops the loads that have met others by now, and gives the next that has arrived, if any has. */
  nextArrival(): Load<Rider> | null {
    while (this.due <= this.travel + this.slack) {
      const [train] = this.events.items;
      const { head } = train;
      const front = this.front(head);
      const hasArrived = (head.target as number) - front <= 2 * this.slack;
      if (head !== train.tail && (hasArrived || train.limit - train.shift - this.travel <= 2 * this.slack)) {
        train.uncouple(this.travel);
        this.plan(train);
        if (!hasArrived) this.plan(head.train);
      } else if (hasArrived) this.events.remove(train);
      else this.closeUp(train, front + this.gap(head));
      if (!hasArrived) continue;
      head.train.moveTo((head.target as number) - this.travel);
      head.target = null;
      return head;
    }
    return null;
  }

  /** The staying load at the head of the jam in which a load stands. Null if it moves with the belt. */
  jamOf(load: Load<Rider>): Load<Rider> | null {
    if (!load.stands) return null;
    let { head } = load.train;
    while (head.target !== null) ({ head } = (head.ahead as Load<Rider>).train);
    return head;
  }

  private front({ offset, train }: Load<Rider>): number {
    return train.stands ? offset + train.shift : offset + train.shift + this.travel;
  }

  /** A distance forward, which on a loop is from `least` to less than a lap more. */
  private forward(distance: number, least: number): number {
    return this.lap < Infinity ? distance - this.lap * Math.floor((distance - least) / this.lap) : distance;
  }

  /** How far the front of a load is past a point. */
  private past(load: Load<Rider>, { position }: Entry<Rider>): number {
    return this.forward(this.front(load) - position, -this.slack);
  }

  /** From a load's front to the tail of the one ahead. */
  private gap(load: Load<Rider>): number {
    const ahead = load.ahead as Load<Rider>;
    return this.forward(this.front(ahead) - ahead.length - this.front(load), -load.length / 2);
  }

  /** The nearest load whose front is at a point or past it. */
  private nextPast(entry: Entry<Rider>): Load<Rider> | null {
    let load = entry.finger ?? this.first;
    let past = load === null ? -Infinity : this.past(load, entry);
    if (load === null || past < -this.slack) return null;
    for (let next = load.behind; next !== null; next = load.behind) {
      const less = this.past(next, entry);
      if (less >= past || less < -this.slack) break;
      load = next;
      past = less;
    }
    entry.finger = load;
    return load;
  }

  private plan(train: Train<Rider>): void {
    const { head } = train;
    if (train.stands || head.target === null) return;
    const meets = head.ahead?.stands ? this.travel + this.gap(head) : Infinity;
    train.due = Math.min(train.reach() - train.shift, meets);
    if (train.place < 0) this.events.add(train);
    else this.events.reorder(train);
  }

  private halt(train: Train<Rider>, front: number): void {
    if (train.place >= 0) this.events.remove(train);
    this.jammed += train.length;
    this.touch(train);
    train.stands = true;
    train.moveTo(front);
    if (train.tail.behind !== null) this.plan(train.tail.behind.train);
  }

  /** Stops a train that has met one that stands. They become one, unless the one ahead stays or spans a place where a load gets off. */
  private closeUp(train: Train<Rider>, front: number): void {
    const ahead = (train.head.ahead as Load<Rider>).train;
    this.halt(train, front);
    if (ahead.head.target !== null && train.reach() - train.shift - ahead.length > 2 * this.slack) ahead.couple(train);
  }

  /** Lets a train move, and all that stand behind it, up to a load that stays. Those that cannot get far stop again. */
  private release(first: Train<Rider>): void {
    let train: Train<Rider> | undefined = first;
    for (; train?.stands && train.head.target !== null; train = train.tail.behind?.train) {
      this.jammed -= train.length;
      this.touch(train);
      train.stands = false;
      train.moveTo(train.head.offset + train.shift - this.travel);
      this.plan(train);
    }
    if (train !== undefined) this.plan(train);
  }

  private touch(train: Train<Rider>): void {
    if (this.touched !== null) for (const load of train.loads()) this.touched.add(load);
  }
}
