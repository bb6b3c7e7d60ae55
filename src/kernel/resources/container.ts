import { nonNegative, onlyKeys, positive, refuse } from '../../input/checks.js';
import type { Runner } from '../runner.js';
import type { Simulation } from '../simulation.js';
import type { Wait } from '../wait.js';
import { Facility, Request } from './facility.js';

/** Ten puts of 0.1 fall a hair short of 1, and must still serve a get of 1. */
const ROUNDING = 1e-12;

export interface ContainerOptions {
  /** The default is no limit. */
  capacity?: number;
  /** The default is 0. */
  initial?: number;
  name?: string;
}

/** An amount of one stuff: fuel, water, cash. */
export class Container extends Facility {
  /** @internal What an unfinished `all` gave back, and that does not fit yet. It flows in ahead of any put. */
  returned = 0;
  private readonly limit: number;

  constructor(sim: Simulation, options: ContainerOptions = {}) {
    onlyKeys('Container', options, ['capacity', 'initial', 'name']);
    const { capacity = Infinity, initial = 0 } = options;
    if (capacity !== Infinity) positive('Container: capacity', capacity);
    if (nonNegative('Container: initial', initial) > capacity)
      refuse('Container: initial', `at most the capacity (${capacity})`, initial);
    super(sim, 'Container', options.name, 'level', initial);
    this.limit = capacity;
  }

  get capacity(): number {
    return this.limit;
  }

  get level(): number {
    return this.used.value;
  }

  /** Waits until there is `amount`, and takes it. */
  get(amount: number): Wait<void> {
    const change = -this.checked('get', amount);
    return new Transfer(this.runtime.caller('get'), this, change);
  }

  /** Waits until there is room for `amount`, and adds it. */
  put(amount: number): Wait<void> {
    const change = this.checked('put', amount);
    return new Transfer(this.runtime.caller('put'), this, change);
  }

  /** Adds `amount` if that needs no waiting, and tells whether it did. It works outside a process too. */
  tryPut(amount: number): boolean {
    if (!this.allows(this.checked('tryPut', amount)) || this.givers.length > 0) return false;
    this.change(amount);
    this.serve();
    return true;
  }

  /** @internal */
  allows(change: number): boolean {
    const slack = ROUNDING * Math.max(this.level, Math.abs(change));
    return this.level + change >= -slack && this.level + change <= this.limit + slack;
  }

  /** @internal */
  change(change: number): void {
    const level = Math.max(0, Math.min(this.limit, this.level + change));
    const refill = Math.min(this.returned, this.limit - level);
    this.returned -= refill;
    this.used.set(level + refill);
  }

  private checked(method: string, amount: number): number {
    return positive(`${method}: the amount`, amount) <= this.limit
      ? amount
      : refuse(`${method}: the amount`, `at most the capacity (${this.limit})`, amount);
  }
}

class Transfer extends Request<void> {
  constructor(
    process: Runner,
    private readonly container: Container,
    private readonly change: number,
  ) {
    super(process, container, change < 0 ? container.takers : container.givers, 0);
  }

  ready(): boolean {
    return this.container.allows(this.change);
  }

  grant(): void {
    this.container.change(this.change);
  }

  describe(): string {
    return this.change < 0
      ? `${-this.change} from ${this.container.name}`
      : `room for ${this.change} in ${this.container.name}`;
  }

  protected override giveBack(): void {
    if (this.change > 0) return;
    this.container.returned -= this.change;
    this.container.change(0);
  }
}
