import { finite, onlyKeys, refuse, wholeOrEndless } from '../../input/checks.js';
import type { Runner } from '../runner.js';
import type { Simulation } from '../simulation.js';
import type { Wait } from '../wait.js';
import { Facility, Request } from './facility.js';
import { Shelf, type Stocked } from './shelf.js';

export interface StoreOptions<T> {
  /** The default is no limit. */
  capacity?: number;
  name?: string;
  /** Items with a lower number leave first. Without it, or among equals, the oldest does. */
  priority?: (item: T) => number;
}

/** Distinct items that processes put in and take out: parts, messages, jobs. */
export class Store<T> extends Facility {
  /** @internal */
  readonly shelf = new Shelf<T>();
  /** @internal Counts the items that have come in, so that a filter that found nothing is not tried again in vain. */
  arrivals = 0;
  /** What an unfinished `all` gave back, and that does not fit yet. It comes in ahead of any put. */
  private readonly returned: Stocked<T>[] = [];
  private readonly limit: number;
  private readonly priority: ((item: T) => number) | undefined;

  constructor(sim: Simulation, options: StoreOptions<T> = {}) {
    onlyKeys('Store', options, ['capacity', 'name', 'priority']);
    super(sim, 'Store', options.name, 'items', 0);
    const { capacity = Infinity, priority } = options;
    this.limit = wholeOrEndless('Store: capacity', capacity, 1);
    if (priority !== undefined && typeof priority !== 'function')
      refuse('Store: priority', 'a function of an item', priority);
    this.priority = priority;
  }

  get capacity(): number {
    return this.limit;
  }

  get size(): number {
    return this.shelf.size;
  }

  /** A copy of the items, in the order in which they would leave. */
  items(): T[] {
    return this.shelf.all().map(({ item }) => item);
  }

  /** Waits for the first item, or the first that passes `filter`, which must depend on the item alone. */
  get(filter?: (item: T) => boolean): Wait<T> {
    if (filter === undefined) return Take.any(this.runtime.caller('get'), this);
    if (typeof filter !== 'function') refuse('get: the filter', 'a function of an item', filter);
    return new Take(this.runtime.caller('get'), this, filter);
  }

  /** Waits for room, and adds the item. */
  put(item: T): Wait<void> {
    const rank = this.rankOf(item);
    return Put.of(this.runtime.caller('put'), this, item, rank);
  }

  /** Adds the item if there is room, and tells whether it did. It works outside a process too. */
  tryPut(item: T): boolean {
    if (this.size >= this.limit) return false;
    this.stock({ item, rank: this.rankOf(item), order: this.arrivals });
    this.serve();
    return true;
  }

  /** @internal */
  stock(stocked: Stocked<T>): void {
    if (this.size >= this.limit) {
      this.returned.push(stocked);
      return;
    }
    this.arrivals++;
    this.shelf.add(stocked);
    this.used.set(this.size);
  }

  /** @internal */
  unstock(stocked: Stocked<T>): void {
    this.shelf.remove(stocked);
    if (this.returned.length > 0) this.stock(this.returned.pop() as Stocked<T>);
    else this.used.set(this.size);
  }

  /** @internal A get whose filter finds nothing does not hold up those behind it. */
  override nextReady(): Request<unknown> | null {
    for (let taker = this.size > 0 ? this.takers.first : null; taker !== null; taker = taker.behind)
      if (taker.ready()) return taker;
    return this.size < this.limit ? this.givers.first : null;
  }

  private rankOf(item: T): number {
    return this.priority === undefined ? 0 : finite("Store: an item's priority", this.priority(item));
  }
}

class Take<T> extends Request<T> {
  private found: Stocked<T> | undefined = undefined;
  private searchedAt = -1;

  constructor(
    process: Runner,
    private readonly store: Store<T>,
    private readonly filter: ((item: T) => boolean) | undefined,
  ) {
    super(process, store, store.takers, 0);
  }

  /** The usual request: for whichever item is first. */
  static any<T>(process: Runner, store: Store<T>): Take<T> {
    const spare = store.takers.spare as Take<T> | null;
    return spare === null ? new Take(process, store, undefined) : spare.reuse(process);
  }

  protected override retire(): void {
    if (this.filter !== undefined) return;
    this.found = undefined;
    this.outcome = undefined;
    this.keep();
  }

  ready(): boolean {
    return this.filter === undefined ? this.store.size > 0 : this.search(this.filter);
  }

  private search(filter: (item: T) => boolean): boolean {
    const { store } = this;
    if (this.searchedAt === store.arrivals) return false;
    try {
      this.found = store.shelf.find(({ item }) => filter(item));
    } catch (error) {
      // The error belongs to the process that wrote the filter, not to whichever one happened to put an item.
      this.failed = true;
      this.outcome = error;
    }
    this.searchedAt = store.arrivals;
    return this.failed || this.found !== undefined;
  }

  override simple(): boolean {
    return this.filter === undefined;
  }

  grant(): T {
    if (this.filter === undefined) this.found = this.store.shelf.first();
    if (this.found === undefined) return this.outcome as T;
    this.store.unstock(this.found);
    return this.found.item;
  }

  describe(): string {
    return `an item from ${this.store.name}`;
  }

  protected override giveBack(): void {
    if (this.found !== undefined) this.store.stock(this.found);
  }
}

class Put<T> extends Request<void> {
  constructor(
    process: Runner,
    private readonly store: Store<T>,
    private item: T | undefined,
    private rank: number,
  ) {
    super(process, store, store.givers, 0);
  }

  static of<T>(process: Runner, store: Store<T>, item: T, rank: number): Put<T> {
    const spare = store.givers.spare as Put<T> | null;
    if (spare === null) return new Put(process, store, item, rank);
    spare.item = item;
    spare.rank = rank;
    return spare.reuse(process);
  }

  protected override retire(): void {
    this.item = undefined;
    this.keep();
  }

  ready(): boolean {
    return this.store.size < this.store.capacity;
  }

  grant(): void {
    this.store.stock({ item: this.item as T, rank: this.rank, order: this.store.arrivals });
  }

  describe(): string {
    return `room in ${this.store.name}`;
  }
}
