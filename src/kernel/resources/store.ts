import { duration, finite, onlyKeys, refuse, whole, wholeOrEndless } from '../../input/checks.js';
import { Tally, type TallyStatistics } from '../monitors/tally.js';
import type { Runner } from '../runner.js';
import type { Simulation } from '../simulation.js';
import type { Wait } from '../wait.js';
import type { Request } from './request.js';
import { Shelf, type Stocked } from './shelf.js';
import { type ContainerStatistics, Stock } from './stock.js';
import { Put, Take, TakeMany } from './store-requests.js';
import { ZeroRequest } from './zero-request.js';

/** The options of a `Store`. */
export interface StoreOptions<T> {
  /** The default is no limit. */
  capacity?: number;
  name?: string;
  /** Items with a lower number leave first. Without it, or among equals, the oldest does. */
  priority?: (item: T) => number;
}

/** `dwell` is how long the items that have left had stayed. */
export type StoreStatistics = ContainerStatistics & { readonly dwell: TallyStatistics };

/**
 * Distinct items that processes put in and take out: parts, messages, jobs.
 * @example
 * ```ts
 * import { Simulation, Store } from 'sandtable';
 *
 * const sim = new Simulation();
 * const shelf = new Store<string>(sim, { capacity: 10 });
 * sim.spawn(function* packer() {
 *   console.log(yield* shelf.get(), 'at', sim.now); // bolt at 2
 * });
 * sim.schedule(2, () => shelf.tryPut('bolt'));
 * sim.run();
 * ```
 */
export class Store<T> extends Stock {
  /** @internal */
  readonly shelf = new Shelf<T>();
  /** @internal Counts the items that have come in, so that a filter that found nothing is not tried again in vain. */
  arrivals = 0;
  /** @internal The item that came last, if it is still there and anybody was waiting then. */
  latest: Stocked<T> | null = null;
  /** What an unfinished `all` gave back, and that does not fit yet. It comes in ahead of any put. */
  private readonly returned: Stocked<T>[] = [];
  private readonly dwell: Tally;
  private readonly limit: number;
  private readonly priority: ((item: T) => number) | undefined;

  constructor(sim: Simulation, options: StoreOptions<T> = {}) {
    onlyKeys('Store', options, ['capacity', 'name', 'priority']);
    super(sim, { title: 'Store', shownAs: 'store', fullness: 'items' }, options.name, 0);
    const { capacity = Infinity, priority } = options;
    this.limit = wholeOrEndless('Store: capacity', capacity, 1);
    if (priority !== undefined && typeof priority !== 'function')
      refuse('Store: priority', 'a function of an item', priority);
    this.priority = priority;
    this.dwell = new Tally(sim);
  }

  /** The most items that it can hold. */
  get capacity(): number {
    return this.limit;
  }

  /** How many items it holds now. */
  get size(): number {
    return this.shelf.size;
  }

  /** A copy of the items, in the order in which they would leave. */
  items(): T[] {
    return this.shelf.all().map(({ item }) => item);
  }

  /** Waits for the first item, or the first that passes `filter`, which must depend on the item alone. */
  get(filter?: (item: T) => boolean): Wait<T> {
    if (filter !== undefined && typeof filter !== 'function')
      refuse('get: the filter', 'a function of an item', filter);
    return new Take(this.runtime.caller('get'), this, filter);
  }

  /**
   * Waits for `count` items, and takes them at one instant. Until then they stay in stock, and later gets wait.
   * With `within`, it takes what there is once it has waited that long, which can be nothing.
   */
  getMany(count: number, options?: { within?: number }): Wait<T[]> {
    if (options !== undefined) onlyKeys('getMany', options, ['within']);
    const within = duration('getMany: within', options?.within ?? Infinity);
    whole('getMany: the count', count, 0, this.limit);
    const process = this.runtime.caller('getMany');
    return count === 0
      ? new ZeroRequest<T[]>(process, this, this.takers, () => [])
      : new TakeMany(process, this, count, within);
  }

  /** Takes the item that `get` would give without waiting, or else gives undefined. It works outside a process too. */
  tryGet(filter?: (item: T) => boolean): T | undefined {
    if (filter !== undefined && typeof filter !== 'function')
      refuse('tryGet: the filter', 'a function of an item', filter);
    if (this.size === 0) return undefined;
    for (let taker = this.takers.first; taker !== null; taker = taker.behind) if (taker.simple()) return undefined;
    const found = filter === undefined ? this.shelf.first() : this.shelf.find(({ item }) => filter(item));
    if (found === undefined) return undefined;
    this.unstock(found, this.runtime.active);
    this.serve();
    return found.item;
  }

  /** Waits for room, and adds the item. */
  put(item: T): Wait<void> {
    const rank = this.rankOf(item);
    return new Put(this.runtime.caller('put'), this, item, rank);
  }

  /** Adds the item if there is room, and tells whether it did. It works outside a process too. */
  tryPut(item: T): boolean {
    if (this.size >= this.limit) return false;
    this.stock({ item, rank: this.rankOf(item), order: this.arrivals, since: 0 }, this.runtime.active);
    this.serve();
    return true;
  }

  /** The figures since the start, or since `sim.resetStatistics()`. */
  override statistics(): StoreStatistics {
    return { ...super.statistics(), dwell: this.dwell.statistics() };
  }

  /** @internal */
  stock(stocked: Stocked<T>, by: Runner | null = null): void {
    if (this.size >= this.limit) {
      this.returned.push(stocked);
      return;
    }
    this.arrivals++;
    stocked.since = this.runtime.agenda.now;
    if (this.takers.length > 0) this.latest = stocked;
    this.shelf.add(stocked);
    if (this.runtime.trace !== null && by !== null) this.runtime.trace.credit(by, 'put');
    this.used.set(this.size);
  }

  /** @internal */
  unstock(stocked: Stocked<T>, by: Runner | null): void {
    if (this.runtime.trace !== null) this.runtime.trace.credit(by, 'get');
    this.shelf.remove(stocked);
    if (stocked === this.latest) this.latest = null;
    this.dwell.addSparse(this.runtime.agenda.now - stocked.since);
    if (this.returned.length > 0) this.stock(this.returned.pop() as Stocked<T>);
    else this.used.set(this.size);
  }

  /** @internal A get whose filter finds nothing does not hold up those behind it, but a `getMany` does. */
  override nextReady(): Request<unknown> | null {
    for (let taker = this.size > 0 ? this.takers.first : null; taker !== null; taker = taker.behind) {
      if (taker.ready()) return taker;
      if (taker.simple()) break;
    }
    return this.size < this.limit ? this.givers.first : null;
  }

  private rankOf(item: T): number {
    return this.priority === undefined ? 0 : finite("Store: an item's priority", this.priority(item));
  }
}
