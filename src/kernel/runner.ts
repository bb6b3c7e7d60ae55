import { InputError } from '../input/input-error.js';
import { show } from '../input/show.js';
import type { Task } from './agenda.js';
import { Join } from './join.js';
import { Interrupt, type Process, ProcessError } from './process.js';
import type { Runtime } from './runtime.js';
import { BaseWait, type Steps, type Wait, type Waiter } from './wait.js';

/** Drives one generator from wait to wait. Users see it as a `Process`. */
export class Runner<T = unknown> implements Process<T>, Task, Waiter {
  readonly id: number;
  alive = true;
  /** What the generator is given next; after its end, what it returned or threw. */
  outcome: unknown = undefined;
  failed = false;
  /** The newest wait that it has made and not yet yielded. */
  unclaimed: BaseWait<unknown> | null = null;
  joiners: Set<Join<unknown>> | null = null;
  older: Runner | null = null;
  newer: Runner | null = null;
  private wait: BaseWait<unknown> | null = null;
  private interrupts: Interrupt[] | null = null;

  constructor(
    readonly runtime: Runtime,
    private readonly steps: Steps<T>,
    private readonly label: string | undefined,
  ) {
    this.id = ++runtime.spawned;
    runtime.enrol(this);
    this.wake();
  }

  get name(): string {
    return this.label ?? `process ${this.id}`;
  }

  get waitingFor(): string | null {
    return this.wait?.describe() ?? null;
  }

  interrupt(cause?: unknown): void {
    if (!this.alive) return;
    const { wait } = this;
    if (wait === null) {
      this.interrupts ??= [];
      this.interrupts.push(new Interrupt(cause));
      return;
    }
    this.wait = null;
    this.failed = true;
    this.outcome = new Interrupt(cause);
    this.wake();
    wait.withdraw();
  }

  join(): Wait<T> {
    const caller = this.runtime.caller('join');
    if (caller === this) throw new InputError(`${this.name} cannot wait for its own end`);
    return new Join<T>(caller, this);
  }

  notify(wait: BaseWait<unknown>, direct: boolean): void {
    this.wait = null;
    this.failed = wait.failed;
    this.outcome = wait.outcome;
    if (direct) this.fire();
    else this.wake();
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
      if (this.suspend(wait)) break;
    }
    runtime.active = null;
  }

  /** Begins a wait. False means that the generator can go straight on. */
  private suspend(wait: BaseWait<unknown>): boolean {
    if (this.interrupts !== null && this.interrupts.length > 0) {
      this.failed = true;
      this.outcome = this.interrupts.shift();
      return false;
    }
    wait.begin();
    if (wait.settled) {
      this.failed = wait.failed;
      this.outcome = wait.outcome;
      return false;
    }
    wait.waiter = this;
    this.wait = wait;
    return true;
  }

  private wake(): void {
    const { agenda } = this.runtime;
    agenda.add(this, agenda.now, 0);
  }

  private end(failed: boolean, outcome: unknown): void {
    const { runtime, joiners } = this;
    runtime.active = null;
    runtime.discharge(this);
    this.alive = false;
    this.failed = failed;
    this.outcome = outcome;
    if (joiners !== null && joiners.size > 0) {
      for (const joiner of joiners) joiner.take();
      this.joiners = null;
    } else if (failed) {
      throw new ProcessError(this.name, runtime.agenda.now, outcome);
    }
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
