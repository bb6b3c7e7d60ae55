import { InputError } from '../input/input-error.js';
import { messageOf, show } from '../input/show.js';
import type { Ready } from './agenda.js';
import { Hold } from './hold.js';
import { Join } from './join.js';
import { Interrupt, type Process, ProcessError } from './process.js';
import type { Grant } from './resources/lease.js';
import type { Runtime } from './runtime.js';
import { BaseWait, type Steps, type Wait, type Waiter } from './wait.js';

/** Drives one generator from wait to wait. Users see it as a `Process`. */
export class Runner<T = unknown> implements Process<T>, Ready, Waiter {
  id: number;
  /** True while no user code has a reference to it, so that it can serve again after its end. */
  reusable = false;
  alive = true;
  /** What the generator is given next; after its end, what it returned or threw. */
  outcome: unknown = undefined;
  failed = false;
  /** The newest wait that it has made and not yet yielded. */
  unclaimed: BaseWait<unknown> | null = null;
  joiners: Set<Join<unknown>> | null = null;
  /** The newest lease that it holds. */
  lease: Grant | null = null;
  order = 0;
  nextReady: Ready | null = null;
  older: Runner | null = null;
  newer: Runner | null = null;
  /** Those that it has not got yet; never empty. */
  interrupts: Interrupt[] | null = null;
  private wait: BaseWait<unknown> | null = null;

  constructor(
    readonly runtime: Runtime,
    private steps: Steps<T>,
    private label: string,
    /** Follows the label in its name, unless it is 0. The name is put together only if it is read. */
    private number: number,
  ) {
    this.id = ++runtime.spawned;
    runtime.enrol(this);
    runtime.trace?.spawn(this.id, this.name);
  }

  /** A runner for a process whose handle nobody gets. Reusing one saves a write barrier wherever it is stored. */
  static anonymous(runtime: Runtime, steps: Steps<unknown>, label: string, number: number): Runner {
    const spare = runtime.spareRunner;
    if (spare === null) return Object.assign(new Runner(runtime, steps, label, number), { reusable: true });
    runtime.spareRunner = spare.older;
    spare.id = ++runtime.spawned;
    spare.alive = true;
    spare.steps = steps;
    spare.label = label;
    spare.number = number;
    runtime.enrol(spare);
    runtime.trace?.spawn(spare.id, spare.name);
    return spare;
  }

  get name(): string {
    return this.number === 0 ? this.label : `${this.label} ${this.number}`;
  }

  get waitingFor(): string | null {
    return this.wait?.describe() ?? null;
  }

  interrupt(cause?: unknown): void {
    if (!this.alive) return;
    this.reusable = false; // It may end with an interrupt still owed to it.
    const { wait } = this;
    const interrupt = new Interrupt(cause);
    this.runtime.trace?.interrupt(this.id, interrupt.message);
    if (wait === null) {
      this.interrupts ??= [];
      this.interrupts.push(interrupt);
    } else {
      this.deliver(wait, interrupt);
    }
  }

  private deliver(wait: BaseWait<unknown>, interrupt: Interrupt): void {
    this.wait = null;
    this.failed = true;
    this.outcome = interrupt;
    this.wake();
    wait.withdraw();
    wait.cleanUp();
  }

  join(): Wait<T> {
    const caller = this.runtime.caller('join');
    if (caller === this) throw new InputError(`${this.name} cannot wait for its own end`);
    return new Join<T>(caller, this);
  }

  [Symbol.iterator](): never {
    throw new InputError('To wait for a process, write yield* process.join()');
  }

  notify(wait: BaseWait<unknown>, direct: boolean): void {
    this.wait = null;
    this.failed = wait.failed;
    this.outcome = wait.outcome;
    if (direct) this.fire();
    else this.wake();
  }

  /** `notify` for the commonest case: its own hold is over. */
  resume(): void {
    this.wait = null;
    this.failed = false;
    this.outcome = undefined;
    this.fire();
  }

  /** Runs the generator until it has to wait, or ends. */
  fire(): void {
    const { runtime, steps } = this;
    runtime.active = this;
    for (;;) {
      let step: IteratorResult<unknown>;
      try {
        step = this.failed ? steps.throw(this.outcome) : steps.next(this.outcome);
      } catch (error) {
        this.end(true, error);
        return;
      }
      if (step.done) {
        if (this.unclaimed !== null) this.abort(null);
        this.end(false, step.value);
        return;
      }
      const wait = this.unclaimed;
      if (wait === null || wait !== step.value || wait.earlier !== null) this.abort({ value: step.value });
      this.unclaimed = null;
      if (this.interrupts !== null) {
        this.failed = true;
        this.outcome = this.nextInterrupt(this.interrupts);
        continue;
      }
      wait.begin();
      if (wait.settled) {
        this.failed = wait.failed;
        this.outcome = wait.outcome;
        continue;
      }
      wait.waiter = this;
      this.wait = wait;
      if (runtime.trace !== null) this.record(wait);
      // Beginning can evict others, and what that sets off can come back to this process as an interrupt.
      if (this.interrupts !== null) this.deliver(wait, this.nextInterrupt(this.interrupts));
      runtime.active = null;
      return;
    }
  }

  private nextInterrupt(interrupts: Interrupt[]): Interrupt {
    if (interrupts.length === 1) this.interrupts = null;
    return interrupts.shift() as Interrupt;
  }

  private record(wait: BaseWait<unknown>): void {
    const { trace } = this.runtime;
    if (!(wait instanceof Hold)) trace?.wait(this.id, 'waiting', wait.describe());
    else if (this.lease === null) trace?.wait(this.id, 'holding', wait.describe());
    else trace?.wait(this.id, 'service', this.lease.resource.name);
  }

  /** Books its next step, at the present time. */
  wake(): void {
    this.runtime.agenda.addReady(this);
  }

  private end(failed: boolean, outcome: unknown): void {
    const { runtime } = this;
    runtime.active = null;
    runtime.discharge(this);
    this.alive = false;
    this.failed = failed;
    this.outcome = outcome;
    runtime.trace?.end(this.id, failed ? messageOf(outcome) : null);
    while (this.lease !== null) this.lease.release();
    if (failed || this.joiners !== null) this.tellJoiners();
    if (!this.reusable) return;
    this.older = runtime.spareRunner;
    runtime.spareRunner = this;
  }

  private tellJoiners(): void {
    const { joiners } = this;
    if (this.failed && !joiners?.size) throw new ProcessError(this.name, this.runtime.agenda.now, this.outcome);
    for (const joiner of joiners ?? []) joiner.take();
    this.joiners = null;
  }

  /** Ends the run over a misuse of `yield`. No process may catch it, since the model's results would be wrong. */
  private abort(yielded: { value: unknown } | null): never {
    let forgotten = this.unclaimed;
    if (forgotten !== null && forgotten === yielded?.value) forgotten = forgotten.earlier;
    const error = new InputError(
      forgotten === null
        ? misyielded(yielded?.value)
        : `the wait for ${forgotten.describe()} was made but not awaited; write yield* in front of it`,
    );
    this.end(true, error);
    throw new ProcessError(this.name, this.runtime.agenda.now, error);
  }
}

function misyielded(value: unknown): string {
  if (value instanceof BaseWait) return `the wait for ${value.describe()} was used before; make a new one`;
  if (value instanceof Runner) return 'it yielded a process; to wait for one, write yield* process.join()';
  if (isSteps(value)) return 'it yielded a generator; write yield* (with the star) to run one';
  return `it yielded ${show(value)}, which is no wait; write, for example, yield* sim.holdFor(1)`;
}

export function isSteps(value: unknown): value is Steps<unknown> {
  return (value as Partial<Record<symbol, unknown>> | null | undefined)?.[Symbol.toStringTag] === 'Generator';
}
