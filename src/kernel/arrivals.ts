import { finite, onlyKeys, refuse, wholeOrEndless } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import type { Distribution } from '../random/draws.js';
import type { Entry, Task } from './agenda.js';
import { Runner } from './runner.js';
import type { Runtime } from './runtime.js';
import { timeAfter } from './scheduled-event.js';
import { isSteps } from './steps.js';
import type { Steps } from './wait.js';

/** A function that gives one generator twice shows it early, and checking every arrival would slow a model by 5%. */
const CHECKED = 100;
/** The number of the arrival that each of those generators went to. */
const arrived = new WeakMap<Steps<unknown>, number>();

export interface ArrivalOptions {
  /** The most that arrive. */
  limit?: number;
  /** The latest time of an arrival. */
  until?: number;
  /** The processes are named this, and their number. The default is the function's name. */
  name?: string;
}

/** A schedule of arrivals, as `sim.arrivals` returns it. */
export interface Arrivals {
  /** How many have arrived. */
  readonly count: number;
  cancel(): void;
}

export class ArrivalSchedule implements Arrivals, Task {
  count = 0;
  private entry: Entry | null = null;
  private readonly limit: number;
  private readonly until: number;
  private readonly name: string;

  constructor(
    private readonly runtime: Runtime,
    private readonly gaps: Distribution,
    private readonly arrive: (number: number) => Steps<unknown>,
    options: ArrivalOptions,
  ) {
    if (typeof gaps?.sample !== 'function') refuse('arrivals: the gaps', 'a distribution', gaps);
    if (typeof arrive !== 'function') refuse('arrivals: the process', 'a generator function (not yet called)', arrive);
    onlyKeys('arrivals', options, ['limit', 'until', 'name']);
    this.limit = wholeOrEndless('arrivals: limit', options.limit ?? Infinity, 0);
    this.until = (options.until ?? Infinity) === Infinity ? Infinity : finite('arrivals: until', options.until);
    this.name = String(options.name ?? (arrive.name || 'arrival'));
    this.book(null);
  }

  cancel(): void {
    if (this.entry !== null) this.runtime.agenda.cancel(this.entry);
    this.entry = null;
  }

  fire(): void {
    const { arrive, entry } = this;
    this.entry = null;
    const number = ++this.count;
    this.book(entry);
    const steps = arrive(number);
    if (!isSteps(steps)) refuse('arrivals: what the function returns', 'a generator', steps);
    if (number <= CHECKED) this.checkNew(steps, number);
    // The arrival is already an event of its own, so the process needs no second one to start.
    Runner.anonymous(this.runtime, steps, this.name, number).fire();
  }

  private checkNew(steps: Steps<unknown>, number: number): void {
    const earlier = arrived.get(steps);
    arrived.set(steps, number);
    if (earlier === undefined) return;
    throw new InputError(
      `arrival ${number} shares its generator with arrival ${earlier}; call the function again for each process`,
    );
  }

  private book(fired: Entry | null): void {
    if (this.count >= this.limit) return;
    const { agenda } = this.runtime;
    const time = timeAfter(agenda, 'arrivals: a gap', this.gaps.sample());
    if (time > this.until || time === Infinity) return;
    this.entry = fired ?? { time, priority: 0, order: 0, task: this };
    this.entry.time = time;
    agenda.book(this.entry);
  }
}
