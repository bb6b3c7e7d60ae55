import TinyQueue from 'tinyqueue';
import type { Runner } from '../runner.js';
import type { Grant } from './lease.js';

interface Rank {
  readonly lease: Grant;
  readonly order: number;
  /** When its work will be done, if that is known. */
  readonly due: number;
}

const byUrgency = (a: Rank, b: Rank): number => b.lease.priority - a.lease.priority || b.order - a.order;

/** A heap of leases. One that has ended stays until it reaches the top, or the heap is rebuilt. */
class Ranks {
  private heap: TinyQueue<Rank>;
  private tolerated = 16;

  constructor(private readonly compare: (a: Rank, b: Rank) => number) {
    this.heap = new TinyQueue([], compare);
  }

  add(rank: Rank): void {
    this.heap.push(rank);
    if (this.heap.length < this.tolerated) return;
    this.heap = new TinyQueue(
      this.heap.data.filter(({ lease }) => lease.held),
      this.compare,
    );
    this.tolerated = 2 * this.heap.length + 16;
  }

  first(): Grant | undefined {
    const { heap } = this;
    while (heap.length > 0 && !heap.data[0].lease.held) heap.pop();
    return heap.peek()?.lease;
  }

  /** Shows `visit` the leases in order, for as long as it returns true. */
  walk(visit: (lease: Grant) => boolean): void {
    const seen: Rank[] = [];
    for (let lease = this.first(); lease !== undefined && visit(lease); lease = this.first())
      seen.push(this.heap.pop() as Rank);
    for (const rank of seen) this.heap.push(rank);
  }
}

/** The leases of a resource in the order in which they are evicted. It is made when the first eviction is considered. */
export class EvictionOrder {
  private readonly all = new Ranks(byUrgency);
  private readonly ending = new Ranks((a, b) => a.due - b.due || byUrgency(a, b));
  private added = 0;

  /** Takes in the leases that have been granted since it was last asked. Most end between two evictions, and are never ranked. */
  catchUp(newest: Grant | null): void {
    let oldest = null;
    for (let lease = newest; lease !== null && !lease.ranked; lease = lease.older) oldest = lease;
    for (let lease = oldest; lease !== null; lease = lease.newer) this.add(lease);
  }

  private add(lease: Grant): void {
    lease.ranked = true;
    if (lease.priority === -Infinity) return;
    const rank = { lease, order: this.added++, due: lease.use?.due ?? Infinity };
    this.all.add(rank);
    if (rank.due < Infinity) this.ending.add(rank);
  }

  /**
   * The leases to evict to free `units`: those whose work is done, then the least urgent and newest, and none that is
   * not needed. Empty if they would not suffice.
   */
  victims(asker: Runner | null, priority: number, units: number): Grant[] {
    const first = this.all.first();
    if (first === undefined || first.priority <= priority) return [];
    if (first.freed >= units && first.holder.root !== asker?.root && !this.ending.first()?.isDone()) return [first];
    return this.search(asker, priority, units);
  }

  private search(asker: Runner | null, priority: number, units: number): Grant[] {
    const chosen: Grant[] = [];
    let spare = -units;
    /** Tells whether to look further. */
    const choose = (lease: Grant): boolean => {
      if (lease.priority <= priority) return false;
      if (lease.holder.root === asker?.root || lease.freed === 0) return true;
      chosen.push(lease);
      spare += lease.freed;
      return spare < 0;
    };
    this.ending.walk((lease) => lease.isDone() && choose(lease));
    const done = chosen.length > 0 ? new Set(chosen) : null;
    if (spare < 0) this.all.walk((lease) => done?.has(lease) || choose(lease));
    if (spare <= 0) return spare < 0 ? [] : chosen;
    const needed = chosen.reverse().filter(({ freed }) => {
      if (freed > spare) return true;
      spare -= freed;
      return false;
    });
    return needed.reverse();
  }
}
