import { InputError } from '../input/input-error.js';
import type { Resource } from './resources/resource.js';
import type { Runner } from './runner.js';

/** Something that a process waits for. `yield*` it, once, for a result of type T. */
export interface Wait<T> {
  /** Lets `yield*` work on it. */
  [Symbol.iterator](): Iterator<Wait<unknown>, T, unknown>;
}

/** The return type of a generator function that describes a process. */
export type Steps<T = void> = Generator<Wait<unknown>, T, unknown>;

/** Whoever is told when a wait is over: its process, or a wait that combines several. */
export interface Waiter {
  /** `direct` means that nothing else is running, so the process may go on without a new event. */
  notify(wait: BaseWait<unknown>, direct: boolean): void;
}

/** Units that a wait needs, and that other processes can hold. */
export interface Demand {
  readonly resource: Resource;
  readonly amount: number;
  /** When they were asked for. */
  readonly since: number;
}

/** Units from any of several resources, for a request that holds up no other. Those that could use the same ones share the list. */
export interface OpenDemand {
  readonly anyOf: readonly Resource[];
  readonly amount: number;
  readonly since: number;
}

/** What can keep a wait from ever ending: a process that must end first, units that must come free, or a turn that the model must give. */
export type Blocker = { readonly end: Runner } | Demand | OpenDemand | { readonly turnSince: number };

/**
 * The base of every wait. Making one has no effect: its process calls `begin` when it is yielded, and
 * then either the wait settles or the process calls `withdraw`.
 *
 * A wait is also its own iterator, and both results of that: the one that yields it, and then the one that returns.
 */
export abstract class BaseWait<T> implements Wait<T> {
  done = false;
  value: unknown = this;
  settled = false;
  failed = false;
  /** The result, or the error if `failed`. */
  outcome: unknown = undefined;
  waiter: Waiter | null = null;
  /** Links the waits that the process has made but not yet yielded, which finds a forgotten `yield*`. */
  earlier: BaseWait<unknown> | null;
  protected yielded = false;

  constructor(readonly process: Runner) {
    this.earlier = process.unclaimed;
    process.unclaimed = this;
  }

  /** Starts waiting. It may settle at once. */
  abstract begin(): void;

  /**
   * Stops waiting, and sets nothing else off. Called only between `begin` and settling.
   * `servedElsewhere` means that it lost a race to a request, so its process does not go without.
   */
  abstract withdraw(servedElsewhere?: boolean): void;

  /**
   * Follows when the process will never see its result: it was withdrawn, or is part of an `all` that was.
   * Returns what it took, and lets others go ahead. It is a second step so that all the branches of a race
   * are out of their queues before any queue moves.
   */
  cleanUp(): void {}

  /** What is awaited, to follow the words "waiting for". */
  abstract describe(): string;

  /** Whether it asks a resource, store or container for something. */
  isRequest(): boolean {
    return false;
  }

  /** What it depends on, for the deadlock finder. Null if it can end without the help of a known process. */
  blocker(): Blocker | null {
    return null;
  }

  /** Whether it ends by itself, at a time that is known. */
  isTimed(): boolean {
    return false;
  }

  /** Whether a process that holds a lease is at work during this wait. */
  isWork(): boolean {
    return this.isTimed();
  }

  /** The name of the resource at which it is being served, if it is. */
  service(): string | null {
    return null;
  }

  /** The waits that it is made of and that are not over. */
  parts(): BaseWait<unknown>[] {
    return this.settled ? [] : [this];
  }

  /** Its parts, with each helper's own parts in place of that helper. */
  leaves(): BaseWait<unknown>[] {
    return this.parts();
  }

  /** Whether it can end, given which of its parts can. */
  canEnd(possible: (part: BaseWait<unknown>) => boolean): boolean {
    return this.settled || possible(this);
  }

  settle(result: T, direct = false): void {
    this.settled = true;
    this.outcome = result;
    this.waiter?.notify(this, direct);
  }

  fail(error: unknown): void {
    this.failed = true;
    this.settle(error as T);
  }

  [Symbol.iterator](): Iterator<Wait<unknown>, T, unknown> {
    if (this.yielded === true) this.refuseReuse();
    return this as Iterator<unknown> as Iterator<Wait<unknown>, T, unknown>;
  }

  private refuseReuse(): never {
    throw new InputError(`The wait for ${this.describe()} was used before; make a new one`);
  }

  next(result: unknown): IteratorResult<unknown> {
    if (this.yielded === false) {
      this.yielded = true;
    } else if (this.settled === true) {
      this.done = true;
      this.value = result;
    } else return this.passOver(result);
    return this as IteratorResult<unknown>;
  }

  /** Its generator is going on before the wait is over. Only its own process may do that, stepping it by hand. */
  protected passOver(result: unknown): IteratorResult<unknown> {
    if (this.process.runtime.active === this.process) return { done: true, value: result };
    throw new InputError(
      `it shares its generator with ${this.process.name}; call the function again for each process, or wait with process.join()`,
    );
  }

  throw(error: unknown): never {
    throw error;
  }
}
