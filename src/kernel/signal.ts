import { onlyKeys } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import type { Runner } from './runner.js';
import { type Runtime, runtimeOf } from './runtime.js';
import type { Simulation } from './simulation.js';
import { BaseWait, type Wait } from './wait.js';

/** Something that happens once, with a value. Any number of processes can wait for it, before or after. */
export class Signal<T = void> {
  readonly name: string;
  /** @internal */
  readonly listeners = new Set<BaseWait<T>>();
  /** @internal */
  result: { readonly value: T } | null = null;
  private readonly runtime: Runtime;

  constructor(sim: Simulation, options: { name?: string } = {}) {
    this.runtime = runtimeOf(sim, 'Signal');
    onlyKeys('Signal', options, ['name']);
    this.name = String(options.name ?? 'a signal');
  }

  get fired(): boolean {
    return this.result !== null;
  }

  /** Wakes all who wait, in the order in which they began. Throws if it has fired before. */
  fire(value: T): void {
    if (this.fired) throw new InputError(`${this.name} has already fired; a signal fires once`);
    this.result = { value };
    for (const listener of this.listeners) listener.settle(value);
    this.listeners.clear();
  }

  /** @internal */
  [Symbol.iterator](): never {
    throw new InputError('To wait for a signal, write yield* signal.wait()');
  }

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
    if (this.signal.result) this.settle(this.signal.result.value);
    else this.signal.listeners.add(this);
  }

  withdraw(): void {
    this.signal.listeners.delete(this);
  }

  describe(): string {
    return this.signal.name;
  }
}
