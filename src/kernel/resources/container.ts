import { nonNegative, onlyKeys, positive, refuse } from '../../input/checks.js';
import type { Runner } from '../runner.js';
import type { Simulation } from '../simulation.js';
import type { Wait } from '../wait.js';
import { Request } from './request.js';
import type { RequestQueue } from './request-queue.js';
import { Stock } from './stock.js';
import { ZeroRequest } from './zero-request.js';

/** An amount that was worked out, say from two times, can be off by this share; but it is never forgiven much. */
const ROUNDING = 1e-12;
const MOST_FORGIVEN = 1e-9;

/** How far an amount such as 0.1 can be from what was meant. Whole numbers are exact. */
const doubtOf = (amount: number): number => (Number.isInteger(amount) ? 0 : Number.EPSILON * Math.abs(amount));

/** The options of a `Container`. */
export interface ContainerOptions {
  /** The default is no limit. */
  capacity?: number;
  /** The default is 0. */
  initial?: number;
  name?: string;
}

/**
 * An amount of one thing, such as fuel, water or cash.
 * @example
 * ```ts
 * import { Container, Simulation } from 'sandtable';
 *
 * const sim = new Simulation();
 * const tank = new Container(sim, { capacity: 100, initial: 30 });
 * sim.spawn(function* lorry() {
 *   yield* tank.get(50);
 *   console.log('filled at', sim.now); // filled at 8
 * });
 * sim.schedule(8, () => tank.tryPut(70));
 * sim.run();
 * ```
 */
export class Container extends Stock {
  /** @internal What an unfinished `all` gave back, and that does not fit yet. It flows in ahead of any put. */
  returned = 0;
  private readonly limit: number;
  /** What rounding has taken from the level, and the doubt in the amounts, since it was last empty or full. */
  private lost = 0;
  private doubt: number;
  private peak = 0;

  constructor(sim: Simulation, options: ContainerOptions = {}) {
    onlyKeys('Container', options, ['capacity', 'initial', 'name']);
    const { capacity = Infinity, initial = 0 } = options;
    if (capacity !== Infinity) positive('Container: capacity', capacity);
    if (nonNegative('Container: initial', initial) > capacity)
      refuse('Container: initial', `at most the capacity (${capacity})`, initial);
    super(sim, { title: 'Container', shownAs: 'container', fullness: 'level' }, options.name, initial);
    this.limit = capacity;
    this.doubt = doubtOf(initial);
  }

  /** The most that it can hold. */
  get capacity(): number {
    return this.limit;
  }

  /** The amount that it holds now. */
  get level(): number {
    return this.used.value;
  }

  /** Waits until there is `amount`, and takes it. */
  get(amount: number): Wait<void> {
    const change = -this.checked('get', amount);
    return this.transfer(this.runtime.caller('get'), this.takers, change);
  }

  /** Waits until there is room for `amount`, and adds it. */
  put(amount: number): Wait<void> {
    const change = this.checked('put', amount);
    return this.transfer(this.runtime.caller('put'), this.givers, change);
  }

  /** Adds `amount` if that needs no waiting, and tells whether it did. It works outside a process too. */
  tryPut(amount: number): boolean {
    return this.tryChange(this.givers, this.checked('tryPut', amount));
  }

  /** Takes `amount` if that needs no waiting, and tells whether it did. It works outside a process too. */
  tryGet(amount: number): boolean {
    return this.tryChange(this.takers, -this.checked('tryGet', amount));
  }

  private tryChange(line: RequestQueue, change: number): boolean {
    if (change === 0) return true;
    if (!this.allows(change) || line.length > 0) return false;
    this.change(change, this.runtime.active);
    this.serve();
    return true;
  }

  /** @internal 500 gets of 0.1 come to a hair more than 50, and must all be served. */
  allows(change: number): boolean {
    const { level, limit } = this;
    const after = level + change;
    if (after >= 0 && after <= limit) return true;
    const forgiven = Math.min(MOST_FORGIVEN, ROUNDING * Math.max(level, Math.abs(change)));
    const beyond = after < 0 ? -after - Math.max(0, this.lost) : after - limit + Math.min(0, this.lost);
    return beyond <= forgiven + this.doubt + doubtOf(change);
  }

  /** @internal */
  change(change: number, by: Runner | null): void {
    if (this.runtime.trace !== null) this.runtime.trace.credit(by, change > 0 ? 'put' : 'get');
    const level = this.sum(change);
    const refill = Math.min(this.returned, this.limit - level);
    this.returned -= refill;
    this.used.set(level + refill);
  }

  /** The level after a change. One that only rounding keeps from being empty or full is so. */
  private sum(change: number): number {
    const { level, limit } = this;
    const after = level + change;
    // Neumaier's exact error of one addition.
    this.lost += Math.abs(level) >= Math.abs(change) ? level - after + change : change - after + level;
    // The errors of amounts that come and go cancel, so the doubt never needs to be more than that of the most it held.
    this.peak = Math.max(this.peak, level, Math.abs(change));
    this.doubt = Math.min(this.doubt + doubtOf(change), MOST_FORGIVEN + 2 * Number.EPSILON * this.peak);
    const empty = change < 0 && Math.min(after, after + this.lost - this.doubt) <= 0;
    const full = change > 0 && Math.max(after, after + this.lost + this.doubt) >= limit;
    if (!empty && !full) return after;
    this.lost = 0;
    this.peak = 0;
    this.doubt = full ? doubtOf(limit) : 0;
    return full ? limit : 0;
  }

  private transfer(process: Runner, line: RequestQueue, change: number): Wait<void> {
    return change === 0 ? new ZeroRequest(process, this, line, () => {}) : new Transfer(process, this, change);
  }

  private checked(method: string, amount: number): number {
    return nonNegative(`${method}: the amount`, amount) <= this.limit + doubtOf(amount)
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
    super(process, change < 0 ? container.takers : container.givers, 0);
  }

  ready(): boolean {
    return this.container.allows(this.change);
  }

  grant(): void {
    this.container.change(this.change, this.process);
  }

  describe(): string {
    return this.change < 0
      ? `${-this.change} from ${this.container.name}`
      : `room for ${this.change} in ${this.container.name}`;
  }

  protected override giveBack(): void {
    if (this.change > 0) return;
    this.container.returned -= this.change;
    this.container.change(0, null);
  }
}
