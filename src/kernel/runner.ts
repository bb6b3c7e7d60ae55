import { InputError } from '../input/input-error.js';
import { messageOf, show } from '../input/show.js';
import type { Task } from './event-list.js';
import { Join, routeTo } from './join.js';
import { Interrupt, type Process, ProcessError, quickInterrupt } from './process.js';
import type { Grant } from './resources/lease.js';
import type { Runtime } from './runtime.js';
import { adviceOn, isSteps } from './steps.js';
import { BaseWait, type Steps, type Wait, type Waiter } from './wait.js';

/** An interrupt that nobody catches is nearly always an early one, so only this many in a run show where they came from. */
const TRACED_INTERRUPTS = 3;

/** Drives one generator from wait to wait. Users see it as a `Process`. */
export class Runner<T = unknown> implements Process<T>, Task, Waiter {
  id = 0;
  alive = true;
  /** What the generator is given next; after its end, what it returned or threw. */
  outcome: unknown = undefined;
  failed = false;
  /** The newest wait that it has made and not yet yielded. */
  unclaimed: BaseWait<unknown> | null = null;
  joiners: Set<Join<unknown>> | null = null;
  /** The newest lease that it holds. */
  lease: Grant | null = null;
  older: Runner | null = null;
  newer: Runner | null = null;
  /** Interrupts not yet delivered, starting at index `next`. Null when there are none. */
  interrupts: { readonly owed: Interrupt[]; next: number } | null = null;
  wait: BaseWait<unknown> | null = null;
  /** Its helpers that have lost, and have yet to run their `finally`. */
  declare losers: Task[] | null;
  /** For a helper: the runner whose race or `all` it is a branch of. It is then no process of its own. */
  declare caller: Runner | null;

  constructor(
    readonly runtime: Runtime,
    private readonly steps: Steps<T>,
    private readonly label: string,
    /** Follows the label in its name, unless it is 0. The name is put together only if it is read. */
    private readonly number: number,
    isArrival = false,
    caller: Runner | null = null,
  ) {
    if (caller === null) this.enrol(runtime.active, isArrival ? label : undefined);
    else Object.assign(this, { caller, id: caller.id });
  }

  protected enrol(parent: Runner | null, kind: string | undefined): void {
    const { runtime } = this;
    this.id = ++runtime.spawned;
    runtime.living++;
    runtime.enrol(this);
    runtime.trace?.spawn(this, parent, kind);
  }

  /** The process that it runs for: itself, unless it is a helper. */
  get root(): Runner {
    return this.caller === null ? this : this.caller.root;
  }

  get name(): string {
    return this.number === 0 ? this.label : `${this.label} ${this.number}`;
  }

  /** The leases that it holds, the newest first. */
  leases(): Grant[] {
    const leases: Grant[] = [];
    for (let lease = this.lease; lease !== null; lease = lease.holdersOlder) leases.push(lease);
    return leases;
  }

  /** The newest of its leases, apart from that of a `use` which is just ending. */
  get latestLease(): Grant | null {
    let { lease } = this;
    while (lease?.use?.settled) lease = lease.holdersOlder;
    return lease;
  }

  get waitingFor(): string | null {
    return this.wait?.describe() ?? null;
  }

  interrupt(cause?: unknown): void {
    if (!this.alive) return;
    const { wait } = this;
    const interrupt = this.runtime.interrupts++ < TRACED_INTERRUPTS ? new Interrupt(cause) : quickInterrupt(cause);
    this.runtime.trace?.interrupt(this.id, interrupt.message);
    if (wait === null) {
      this.interrupts ??= { owed: [], next: 0 };
      this.interrupts.owed.push(interrupt);
    } else {
      this.deliver(wait, interrupt);
    }
  }

  private deliver(wait: BaseWait<unknown>, interrupt: Interrupt): void {
    this.endWait(true, interrupt);
    this.wake();
    wait.withdraw();
    wait.cleanUp();
  }

  join(): Wait<T> {
    const caller = this.runtime.caller('join');
    if (caller.root === this) throw new InputError(`${this.name} cannot wait for its own end`);
    return new Join<T>(caller, this);
  }

  [Symbol.iterator](): never {
    throw new InputError('To wait for a process, write yield* process.join()');
  }

  notify(wait: BaseWait<unknown>, direct: boolean): void {
    this.endWait(wait.failed, wait.outcome);
    if (direct) this.fire();
    else this.wake();
  }

  private endWait(failed: boolean, outcome: unknown): void {
    if (this.runtime.census !== null) this.runtime.census.notice(this);
    this.wait = null;
    this.failed = failed;
    this.outcome = outcome;
  }

  /** Runs the generator until it has to wait, or ends. */
  fire(): void {
    const { runtime, steps } = this;
    runtime.active = this;
    for (;;) {
      if (this.losers !== null) this.endLosers();
      let step: IteratorResult<unknown>;
      try {
        step = this.failed === true ? steps.throw(this.outcome) : steps.next(this.outcome);
      } catch (error) {
        this.end(true, error);
        return;
      }
      const wait = this.unclaimed;
      if (wait === null) {
        if (step.done !== true) this.abort(step);
        this.end(false, step.value);
        return;
      }
      if (step !== wait || wait.earlier !== null || this.interrupts !== null) {
        if (!this.admit(wait, step)) continue;
      }
      this.unclaimed = null;
      wait.begin();
      if (wait.settled === true) {
        this.failed = wait.failed;
        this.outcome = wait.outcome;
        continue;
      }
      wait.waiter = this;
      this.wait = wait;
      if (runtime.trace !== null || this.interrupts !== null) this.suspended(wait);
      runtime.active = null;
      return;
    }
  }

  endLosers(): void {
    const { losers } = this;
    this.losers = null;
    for (const loser of losers ?? []) loser.fire();
  }

  /** Checks an unusual step. False means that an interrupt takes the place of the wait. */
  private admit(wait: BaseWait<unknown>, step: IteratorResult<unknown>): boolean {
    if (step.done || step.value !== wait || wait.earlier !== null) this.abort(step);
    if (this.interrupts === null) return true;
    this.unclaimed = null;
    this.failed = true;
    this.outcome = this.nextInterrupt(this.interrupts);
    return false;
  }

  /** The rare part of starting to wait, apart so that `fire` stays small. */
  protected suspended(wait: BaseWait<unknown>): void {
    this.runtime.trace?.wait(this, wait);
    // Beginning can evict others, and what that sets off can come back to this process as an interrupt.
    if (this.interrupts !== null) this.deliver(wait, this.nextInterrupt(this.interrupts));
  }

  private nextInterrupt(interrupts: NonNullable<Runner['interrupts']>): Interrupt {
    if (interrupts.next === interrupts.owed.length - 1) this.interrupts = null;
    return interrupts.owed[interrupts.next++];
  }

  /** Books its next step, at the present time. */
  wake(): void {
    const { agenda } = this.runtime;
    agenda.add(this, agenda.now, 0);
  }

  protected end(failed: boolean, outcome: unknown): void {
    const { runtime } = this;
    runtime.active = null;
    runtime.living--;
    runtime.discharge(this);
    this.alive = false;
    this.failed = failed;
    this.outcome = outcome;
    if (failed === true || runtime.trace !== null || this.lease !== null || this.joiners !== null) this.windUp();
  }

  /** The rare part of `end`: the log, the leases that it still holds, and those who wait for it. */
  private windUp(): void {
    this.runtime.trace?.blocking.review(this);
    this.runtime.trace?.end(this.id, this.failed ? messageOf(this.outcome) : null);
    while (this.lease !== null) this.lease.end();
    const { joiners } = this;
    if (this.failed && !joiners?.size) throw this.failure();
    for (const joiner of joiners ?? []) joiner.take();
    this.joiners = null;
    this.runtime.announce(this);
  }

  /** What `run` throws for it, once it has failed. */
  failure(): ProcessError {
    const { agenda, calendar } = this.runtime;
    return new ProcessError(this.name, agenda.now, this.outcome, { ...calendar.clock, via: routeTo(this) });
  }

  /** Ends the run over a misuse of `yield`. No process may catch it, since the model's results would be wrong. */
  private abort(step: IteratorResult<unknown>): never {
    let forgotten = this.unclaimed;
    if (forgotten !== null && !step.done && forgotten === step.value) forgotten = forgotten.earlier;
    const error = new InputError(
      forgotten === null
        ? misyielded(step.value)
        : `the wait for ${forgotten.describe()} was made but not awaited; write yield* in front of it`,
    );
    this.end(true, error);
    throw this.failure();
  }
}

// Few runners have other values, and setting these on each would slow every model.
Object.assign(Runner.prototype, { losers: null, caller: null });

function misyielded(value: unknown): string {
  if (value instanceof BaseWait) return `the wait for ${value.describe()} was used before; make a new one`;
  if (value instanceof Runner) return 'it yielded a process; to wait for one, write yield* process.join()';
  if (isSteps(value)) return 'it yielded a generator; write yield* (with the star) to run one';
  if (adviceOn(value)) return `it yielded ${show(value)}${adviceOn(value)}`;
  return `it yielded ${show(value)}, which is no wait; write, for example, yield* sim.holdFor(1)`;
}
