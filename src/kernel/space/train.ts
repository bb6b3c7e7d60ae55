import type { Placed } from '../resources/heap.js';

/** A load on a belt. Its positions keep growing as it goes round a loop. */
export class Load<Rider> {
  ahead: Load<Rider> | null = null;
  behind: Load<Rider> | null = null;
  train: Train<Rider>;
  /** Where its front is, less its train's `shift`, and less the belt's travel while it moves. */
  offset = 0;
  /** Where its front is to go. Null once it is there. */
  target: number | null = null;

  constructor(
    readonly length: number,
    public rider: Rider,
  ) {
    this.train = new Train(this);
  }

  get stands(): boolean {
    return this.train.stands;
  }
}

/**
 * One load, or several that have closed up, and so start and stop together. None of them is to get off before the place
 * that the head has reached. So only the head can arrive, and a train splits only there.
 */
export class Train<Rider> implements Placed {
  place = -1;
  /** The belt's travel at which its head arrives, or meets a load that stands. */
  due = 0;
  stands = false;
  /** It is added to the offset of each load. It is 0 for a load on its own. */
  shift = 0;
  /** The shift at which the head reaches the first place where another of the loads may get off. */
  limit = Infinity;
  length: number;
  tail: Load<Rider>;
  private size = 1;

  constructor(public head: Load<Rider>) {
    this.tail = head;
    this.length = head.length;
  }

  *loads(): Iterable<Load<Rider>> {
    for (let load = this.head; load !== this.tail; load = load.behind as Load<Rider>) yield load;
    yield this.tail;
  }

  /** The shift at which its head arrives, or has to go on alone. */
  reach(): number {
    return Math.min(this.limit, (this.head.target as number) - this.head.offset);
  }

  /** Moves all its loads, so that the head's offset and the shift add up to this. */
  moveTo(position: number): void {
    if (this.size === 1) this.head.offset = position;
    else this.shift = position - this.head.offset;
  }

  /** Makes one train of this and the one that stands right behind it. The loads of the smaller join the larger. */
  couple(next: Train<Rider>): void {
    const room = Math.min(this.limit - this.shift, next.reach() - next.shift - this.length);
    const [larger, smaller] = this.size >= next.size ? [this, next] : [next, this];
    const { head } = this;
    // Offsets that are far from the true positions would lose digits.
    if (larger.shift > 2 * larger.length) larger.adopt(larger, 0);
    larger.adopt(smaller, larger.shift);
    larger.head = head;
    larger.tail = next.tail;
    larger.limit = larger.shift + room;
    larger.size += smaller.size;
    larger.length += smaller.length;
  }

  /** Makes the head of this moving train a train of its own. */
  uncouple(travel: number): void {
    const { head } = this;
    head.offset += this.shift;
    head.train = new Train(head);
    this.head = head.behind as Load<Rider>;
    this.limit = this.shift + travel + head.length;
    this.length -= head.length;
    if (--this.size > 1) return;
    this.adopt(this, 0);
    this.limit = Infinity;
    this.length = this.head.length;
  }

  /** Takes over the loads of a train where they are, and counts their offsets from a new shift. */
  private adopt(train: Train<Rider>, shift: number): void {
    for (const load of train.loads()) {
      load.offset += train.shift - shift;
      load.train = this;
    }
    this.shift = shift;
  }
}
