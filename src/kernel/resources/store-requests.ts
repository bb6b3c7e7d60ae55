import { counted } from '../../input/show.js';
import { type Task, UNBOOKED } from '../event-list.js';
import type { Runner } from '../runner.js';
import { Request } from './request.js';
import type { Stocked } from './shelf.js';
import type { Store } from './store.js';

export class Take<T> extends Request<T> {
  private found: Stocked<T> | undefined = undefined;
  private searchedAt = -2;

  constructor(
    process: Runner,
    private readonly store: Store<T>,
    private readonly filter: ((item: T) => boolean) | undefined,
  ) {
    super(process, store.takers, 0);
  }

  ready(): boolean {
    return this.filter === undefined ? this.store.size > 0 : this.search(this.filter);
  }

  private search(filter: (item: T) => boolean): boolean {
    const { store } = this;
    if (this.searchedAt === store.arrivals) return false;
    try {
      // It has turned down all that came before its last search.
      if (this.searchedAt !== store.arrivals - 1) this.found = store.shelf.find(({ item }) => filter(item));
      else if (store.latest !== null && filter(store.latest.item)) this.found = store.latest;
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
    const found = this.filter === undefined ? this.store.shelf.first() : this.found;
    if (found === undefined) return this.outcome as T;
    // Only a part of a combined wait, or a helper, can have to give its item back.
    if ((this.waiter !== null && this.waiter !== this.process) || this.process.caller !== null) this.found = found;
    this.store.unstock(found, this.process);
    return found.item;
  }

  describe(): string {
    return `an item from ${this.store.name}`;
  }

  protected override giveBack(): void {
    if (this.found !== undefined) this.store.stock(this.found);
  }
}

/** Waits for several items at once. */
export class TakeMany<T> extends Request<T[]> implements Task {
  private booking = UNBOOKED;
  private readonly taken: Stocked<T>[] = [];

  constructor(
    process: Runner,
    private readonly store: Store<T>,
    private wanted: number,
    private readonly within: number,
  ) {
    super(process, store.takers, 0);
  }

  ready(): boolean {
    return this.store.size >= this.wanted;
  }

  override begin(): void {
    super.begin();
    const { agenda } = this.store.runtime;
    if (this.within < Infinity && this.queued) this.booking = agenda.add(this, agenda.now + this.within, 0);
  }

  /** Its time is up. What is in stock is its own, unless a get ahead of it waits for that. */
  fire(): void {
    this.booking = UNBOOKED;
    let { ahead } = this;
    while (ahead !== null && !ahead.simple()) ahead = ahead.ahead;
    this.wanted = ahead === null ? this.store.size : 0;
    if (this.wanted === 0) {
      this.withdraw();
      this.settle([]);
    }
    this.store.serve();
  }

  override withdraw(servedElsewhere?: boolean): void {
    this.stop();
    super.withdraw(servedElsewhere);
  }

  override isRequest(): boolean {
    return this.wanted > 0;
  }

  private stop(): void {
    this.store.runtime.agenda.cancel(this.booking);
    this.booking = UNBOOKED;
  }

  grant(): T[] {
    const { store, taken } = this;
    this.stop();
    while (taken.length < this.wanted) {
      const stocked = store.shelf.first() as Stocked<T>;
      store.unstock(stocked, this.process);
      taken.push(stocked);
    }
    return taken.map(({ item }) => item);
  }

  describe(): string {
    return `${counted(this.wanted, 'item')} from ${this.store.name}`;
  }

  protected override giveBack(): void {
    for (const stocked of this.taken.toReversed()) this.store.stock(stocked);
  }
}

export class Put<T> extends Request<void> {
  constructor(
    process: Runner,
    private readonly store: Store<T>,
    private readonly item: T,
    private readonly rank: number,
  ) {
    super(process, store.givers, 0);
  }

  ready(): boolean {
    return this.store.size < this.store.capacity;
  }

  grant(): void {
    this.store.stock({ item: this.item, rank: this.rank, order: this.store.arrivals, since: 0 }, this.process);
  }

  describe(): string {
    return `room in ${this.store.name}`;
  }
}
