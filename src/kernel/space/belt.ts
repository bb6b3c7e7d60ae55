import { Heap, type Placed } from '../resources/heap.js';

/** A load on a belt. Its positions keep growing as it goes round a loop. */
export class Load<Rider> implements Placed {
  place = -1;
  ahead: Load<Rider> | null = null;
  behind: Load<Rider> | null = null;
  /** The staying load at the head of the jam in which it stands. Null while it moves with the belt. */
  jam: Load<Rider> | null = null;
  /** Where its front is, less the belt's travel while it moves. */
  offset = 0;
  /** Where its front is to go. Null once it is there. */
  target: number | null = null;
  /** The belt's travel at which it arrives, or meets a load that stands. */
  due = 0;

  constructor(
    readonly length: number,
    public rider: Rider,
  ) {}
}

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
 * A load that moves costs nothing until it arrives or meets one that stands.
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
  private readonly events = new Heap<Load<Rider>>((a, b) => a.due < b.due);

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
      until: load.jam === null ? this.travel + distance : Infinity,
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
    return load && { load, standsAt: load.jam === null ? Infinity : this.front(load) - load.length };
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
    if (behind !== null) this.plan(behind);
  }

  /** Sends a load that has just got on, or has arrived, so much further. */
  send(load: Load<Rider>, distance: number): void {
    load.target = this.front(load) + distance;
    this.touched?.add(load);
    if (load.jam === null) this.plan(load);
    else this.release(load);
  }

  /** Makes a load that has arrived stand, so that others close up behind it. */
  hold(load: Load<Rider>): void {
    this.halt(load, this.front(load), load);
  }

  /** Takes off a load that has arrived. */
  remove(load: Load<Rider>): void {
    const [ahead, behind] = load.ahead === load ? [null, null] : [load.ahead, load.behind];
    if (ahead !== null) ahead.behind = behind;
    if (behind !== null) behind.ahead = ahead;
    if (this.first === load) this.first = behind;
    for (const entry of this.entries) if (entry.finger === load) entry.finger = ahead;
    if (load.jam !== null) this.jammed -= load.length;
    load.ahead = null;
    load.behind = null;
    if (behind !== null && behind.jam !== null && behind.target !== null) this.release(behind);
    else if (behind !== null) this.plan(behind);
  }

  /** Stops the loads that have met others by now, and gives the next that has arrived, if any has. */
  nextArrival(): Load<Rider> | null {
    while (this.due <= this.travel + this.slack) {
      const [load] = this.events.items;
      const { target, ahead } = load;
      const front = this.front(load);
      if ((target as number) - front <= 2 * this.slack) {
        this.events.remove(load);
        load.offset = (target as number) - this.travel;
        load.target = null;
        return load;
      }
      this.halt(load, front + this.gap(load), ahead?.jam as Load<Rider>);
    }
    return null;
  }

  private front(load: Load<Rider>): number {
    return load.jam === null ? load.offset + this.travel : load.offset;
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

  private plan(load: Load<Rider>): void {
    if (load.jam !== null || load.target === null) return;
    const stands = load.ahead !== null && load.ahead.jam !== null;
    load.due = Math.min(load.target - load.offset, stands ? this.travel + this.gap(load) : Infinity);
    if (load.place < 0) this.events.add(load);
    else this.events.reorder(load);
  }

  private halt(load: Load<Rider>, front: number, jam: Load<Rider>): void {
    if (load.place >= 0) this.events.remove(load);
    this.jammed += load.length;
    this.touched?.add(load);
    load.jam = jam;
    load.offset = front;
    if (load.behind !== null) this.plan(load.behind);
  }

  /** Lets a load move, and all that stand behind it, up to one that stays. Those that cannot get far stop again. */
  private release(first: Load<Rider>): void {
    let load: Load<Rider> | null = first;
    for (; load !== null && load.jam !== null && load.target !== null; load = load.behind) {
      this.jammed -= load.length;
      load.jam = null;
      this.touched?.add(load);
      load.offset -= this.travel;
      this.plan(load);
    }
    if (load !== null) this.plan(load);
  }
}
