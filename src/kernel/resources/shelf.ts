import TinyQueue from 'tinyqueue';

export interface Stocked<T> {
  readonly item: T;
  readonly rank: number;
  readonly order: number;
  /** When it came onto the shelf. */
  since: number;
}

function compare<T>(a: Stocked<T>, b: Stocked<T>): number {
  return a.rank - b.rank || a.order - b.order;
}

/** A store's items, lowest rank first, then oldest first. */
export class Shelf<T> {
  size = 0;
  /** While items come in order, which they do unless the store has priorities, a plain queue will do. */
  private queue: (Stocked<T> | undefined)[] = [];
  private head = 0;
  private heap: TinyQueue<Stocked<T>> | null = null;

  add(stocked: Stocked<T>): void {
    const last = this.size > 0 && this.heap === null ? this.queue[this.queue.length - 1] : undefined;
    if (
      last !== undefined &&
      (stocked.rank < last.rank || (stocked.order < last.order && compare(stocked, last) < 0))
    ) {
      this.heap = new TinyQueue(this.all(), compare);
      this.queue = [];
      this.head = 0;
    }
    if (this.heap === null) this.queue.push(stocked);
    else this.heap.push(stocked);
    this.size++;
  }

  first(): Stocked<T> | undefined {
    return this.heap === null ? this.queue[this.head] : this.heap.peek();
  }

  /** The first that passes a test. */
  find(test: (stocked: Stocked<T>) => boolean): Stocked<T> | undefined {
    if (this.heap !== null) return this.heap.data.filter(test).sort(compare)[0];
    return this.queue.find((stocked) => stocked !== undefined && test(stocked));
  }

  remove(stocked: Stocked<T>): void {
    const { heap, queue } = this;
    if (heap !== null) {
      if (heap.peek() === stocked) heap.pop();
      else
        this.heap = new TinyQueue(
          heap.data.filter((other) => other !== stocked),
          compare,
        );
    } else if (queue[this.head] !== stocked) {
      queue.splice(queue.indexOf(stocked), 1);
    } else {
      queue[this.head++] = undefined;
      if (this.head > 1024 && this.head > this.size) {
        this.queue = queue.slice(this.head);
        this.head = 0;
      }
    }
    if (--this.size === 0) this.heap = null;
  }

  all(): Stocked<T>[] {
    return this.heap === null ? (this.queue.slice(this.head) as Stocked<T>[]) : this.heap.data.toSorted(compare);
  }
}
