import { UNBOOKED } from './event-list.js';
import { Interrupt } from './process.js';
import type { Grant } from './resources/lease.js';
import { Runner } from './runner.js';
import { markSpawned } from './steps.js';
import { BaseWait, type Blocker, type Steps } from './wait.js';

/** A helper's generator, which can be told to end at its next step. */
class Script {
  isToEnd = false;
  /** The wait whose result it has not been given yet. */
  private pending: BaseWait<unknown> | null = null;
  /** Whether a resource, store or container has served it. */
  wasServed = false;

  constructor(
    private readonly steps: Steps<unknown>,
    private readonly beforeEnding: () => void,
  ) {}

  next(result: unknown): IteratorResult<unknown> {
    return this.step(() => this.steps.next(result));
  }

  throw(error: unknown): IteratorResult<unknown> {
    return this.step(() => this.steps.throw(error));
  }

  private step(goOn: () => IteratorResult<unknown>): IteratorResult<unknown> {
    const { isToEnd, pending } = this;
    this.wasServed ||= pending?.settled === true && pending.isRequest();
    this.isToEnd = false;
    this.pending = null;
    if (isToEnd) this.beforeEnding();
    // It will never see this result, so what was taken goes back.
    if (isToEnd && pending?.settled) pending.cleanUp();
    const step = isToEnd ? this.steps.return(undefined) : goOn();
    if (!step.done && step.value instanceof BaseWait) this.pending = step.value;
    return step;
  }
}

/** Drives a helper. In the log, it is its caller. */
export class HelperRunner extends Runner {
  private booking = UNBOOKED;
  private isRunning = false;
  private hasLost = false;
  /** The wait that it lost in, which has to give back what it took. */
  private cutShort: BaseWait<unknown> | null = null;

  constructor(
    readonly branch: Helper,
    readonly script: Script,
  ) {
    const { process } = branch;
    super(process.runtime, script as unknown as Steps, process.name, 0, false, process);
  }

  override wake(): void {
    const { agenda } = this.runtime;
    this.booking = agenda.add(this, agenda.now, 0);
  }

  override interrupt(cause?: unknown): void {
    if (!this.hasLost || this.caller === null) super.interrupt(cause);
  }

  override fire(): void {
    const { active } = this.runtime;
    this.booking = UNBOOKED;
    this.isRunning = true;
    super.fire();
    this.isRunning = false;
    this.runtime.active = active;
  }

  /** Stops its wait. Its `finally` is the model's code, so that runs later: just before its caller goes on. */
  lose(servedElsewhere: boolean | undefined): void {
    const { wait, runtime, caller } = this;
    this.hasLost = true;
    this.script.isToEnd = true;
    // If it has itself decided the race, it is running now. An interrupt that it never sees keeps its next wait from beginning.
    if (this.isRunning) this.interrupts = { owed: [new Interrupt(undefined)], next: 0 };
    if (this.isRunning || caller === null) return;
    runtime.agenda.cancel(this.booking);
    this.cutShort = wait;
    this.wait = null;
    wait?.withdraw(servedElsewhere);
    caller.losers ??= [];
    caller.losers.push({ fire: () => this.script.isToEnd && this.fire() });
    runtime.agenda.add({ fire: () => caller.endLosers() }, runtime.agenda.now, 0);
  }

  cleanUp(): void {
    const { cutShort } = this;
    this.cutShort = null;
    cutShort?.cleanUp();
  }

  /** A `finally` that has to wait goes on as a process of its own. */
  protected override suspended(wait: BaseWait<unknown>): void {
    const { caller } = this;
    if (this.hasLost && !this.script.isToEnd && caller !== null) {
      this.caller = null;
      this.enrol(caller, undefined);
      for (const lease of this.leases()) if (!lease.isDown) lease.resource.passOn(caller, this);
    }
    super.suspended(wait);
  }

  protected override end(failed: boolean, outcome: unknown): void {
    const { caller, branch, runtime, interrupts } = this;
    if (caller === null) {
      super.end(failed, outcome);
      return;
    }
    this.alive = false;
    this.failed = failed;
    this.outcome = outcome;
    runtime.trace?.blocking.review(this);
    if (this.hasLost || failed) {
      if (!this.hasLost) branch.fail(outcome);
      while (this.lease !== null) this.lease.end();
      if (this.hasLost && failed) throw this.failure();
      return;
    }
    branch.leases = this.leases().reverse();
    for (const lease of branch.leases) lease.moveTo(caller);
    branch.settle(outcome);
    for (const { cause } of interrupts?.owed.slice(interrupts.next) ?? []) caller.interrupt(cause);
  }
}

/** A generator as a branch of a race or an `all`. */
export class Helper extends BaseWait<unknown> {
  /** Null until it begins. */
  runner: HelperRunner | null = null;
  /** Those that it has passed to its caller. */
  leases: Grant[] = [];

  constructor(
    process: Runner,
    method: string,
    private readonly steps: Steps<unknown>,
  ) {
    markSpawned(method, steps);
    super(process);
  }

  begin(): void {
    const script = new Script(this.steps, () => {
      runner.interrupts = null;
    });
    const runner = new HelperRunner(this, script);
    this.runner = runner;
    runner.fire();
  }

  withdraw(servedElsewhere?: boolean): void {
    this.runner?.lose(servedElsewhere);
  }

  override cleanUp(): void {
    this.runner?.cleanUp();
    for (const lease of this.leases.splice(0).reverse()) if (lease.holder === this.process) lease.end();
  }

  override isRequest(): boolean {
    return this.runner?.script.wasServed ?? false;
  }

  override blocker(): Blocker | null {
    return this.runner && { end: this.runner };
  }

  override leaves(): BaseWait<unknown>[] {
    return this.settled ? [] : (this.runner?.wait?.leaves() ?? []);
  }

  override service(): string | null {
    const { wait, latestLease: lease } = this.runner ?? {};
    return wait?.service() ?? (lease && !lease.isDown && wait?.isWork() ? lease.resource.name : null);
  }

  describe(): string {
    return this.runner?.waitingFor ?? 'a helper';
  }
}

/** The helpers that a runner waits for now. */
export const helpersOf = ({ wait }: Runner): HelperRunner[] =>
  (wait?.parts() ?? []).flatMap((part) => (part instanceof Helper && part.runner) || []);
