import { momentText } from '../input/time-unit.js';
import type { Entry, Task } from './agenda.js';
import type { Runner } from './runner.js';
import { BaseWait, type Waiter } from './wait.js';

/** Waits until a time. It is its own entry on the agenda. */
export class Hold extends BaseWait<void> implements Entry, Task {
  readonly priority = 0;
  order = 0;
  task: Task | null = this;
  /** Its process has gone on from it, and can use it again. */
  private spent = false;

  constructor(
    process: Runner,
    public time: number,
  ) {
    super(process);
  }

  static until(process: Runner, time: number): Hold {
    const { spareHold } = process;
    if (spareHold === null || spareHold.spent === false) return Hold.fresh(process, time);
    spareHold.renew(process);
    spareHold.spent = false;
    spareHold.time = time;
    return spareHold;
  }

  private static fresh(process: Runner, time: number): Hold {
    process.spareHold = new Hold(process, time);
    return process.spareHold;
  }

  override next(): IteratorResult<unknown> {
    if (this.yielded === false) {
      this.yielded = true;
      return this;
    }
    if (this.settled === true) this.spent = this.reusable;
    else this.checkResumer();
    return { done: true, value: undefined };
  }

  /** Moves the clock to its end if no other event comes first, which saves a trip through the agenda. */
  skip(): boolean {
    const { runtime } = this.process;
    if (runtime.trace !== null || !runtime.agenda.skipTo(this.time)) return false;
    this.settled = true;
    return true;
  }

  begin(): void {
    this.process.runtime.agenda.book(this);
  }

  withdraw(): void {
    this.process.runtime.agenda.cancel(this);
  }

  describe(): string {
    return `a hold until ${momentText(this.time, this.process.runtime.unit)}`;
  }

  fire(): void {
    this.settled = true;
    if (this.waiter === this.process) this.process.resume();
    else (this.waiter as Waiter).notify(this, true);
  }
}

/** A hold that only an interrupt or another branch of a race can end. */
export class EndlessHold extends BaseWait<void> {
  begin(): void {}

  withdraw(): void {}

  describe(): string {
    return 'a hold without end';
  }
}
