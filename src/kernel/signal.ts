import { onlyKeys } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import type { Runner } from './runner.js';
import { type Runtime, runtimeOf } from './runtime.js';
import type { Simulation } from './simulation.js';
import { BaseWait, type Wait } from './wait.js';

/**
 * Something that happens once, with a value. Any number of processes can wait for it, before or after.
 * @example
 * ```ts
 * import { Signal, Simulation } from 'sandtable';
 *
 * const sim = new Simulation();
 * const opening = new Signal(sim);
 * sim.spawn(function* visitor() {
 *   yield* opening.wait();
 *   console.log('in at', sim.now); // in at 9
 * });
 * sim.schedule(9, () => opening.fire());
 * sim.run();
 * ```
 */
export class Signal<T = void> {
  readonly name: string;
  /** @internal */
  readonly listeners = new Set<BaseWait<T>>();
  /** @internal */
  result: { readonly failed: boolean; readonly outcome: unknown } | null = null;
  /** @internal */
  readonly runtime: Runtime;

  constructor(sim: Simulation, options: { name?: string } = {}) {
    this.runtime = runtimeOf(sim, 'Signal');
    onlyKeys('Signal', options, ['name']);
    this.name = String(options.name ?? 'a signal');
  }

  /** Whether it has fired or failed. */
  get fired(): boolean {
    return this.result !== null;
  }

  /** What it fired with; undefined before that, or if it failed. */
  get value(): T | undefined {
    return this.result?.failed === false ? (this.result.outcome as T) : undefined;
  }

  /** Wakes all who wait, in the order in which they began. Throws if it has fired before. */
  fire(value: T): void {
    this.end(false, value);
  }

  /** Throws `error` into all who wait, now or later. If nobody has got it by the end of the run, `run` throws it. */
  fail(error: unknown): void {
    this.end(true, error ?? new Error(`${this.name} failed`));
  }

  private end(failed: boolean, outcome: unknown): void {
    if (this.fired) throw new InputError(`${this.name} has already fired; a signal fires once`);
    this.result = { failed, outcome };
    if (failed) this.runtime.unheard.set(this, outcome);
    for (const listener of this.listeners) this.tell(listener);
    this.listeners.clear();
    this.runtime.announce(this);
  }

  /** @internal */
  tell(listener: BaseWait<T>): void {
    if (this.runtime.unheard.size > 0) this.runtime.unheard.delete(this);
    if (this.result?.failed) listener.fail(this.result.outcome);
    else listener.settle(this.value as T);
  }

  /** @internal */
  [Symbol.iterator](): never {
    throw new InputError('To wait for a signal, write yield* signal.wait()');
  }

  /** Waits until it fires, and gives its value. If it has fired already, the wait ends at once. */
  wait(): Wait<T> {
    return new Listener(this.runtime.caller('wait'), this);
  }
}

class Listener<T> extends BaseWait<T> {
  constructor(
    process: Runner,
    private readonly signal: Signal<T>,
  ) {
    super(process);
  }

  begin(): void {
    if (this.signal.fired) this.signal.tell(this);
    else this.signal.listeners.add(this);
  }

  withdraw(): void {
    this.signal.listeners.delete(this);
  }

  describe(): string {
    return this.signal.name;
  }
}
