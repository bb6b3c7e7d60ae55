import type { Entry, Task } from './agenda.js';
import type { Runner } from './runner.js';
import { BaseWait, type Waiter } from './wait.js';

/** Waits until a time. It is its own entry on the agenda. */
export class Hold extends BaseWait<void> implements Entry, Task {
  readonly priority = 0;
  order = 0;
  task: Task | null = this;

  constructor(
    process: Runner,
    public time: number,
  ) {
    super(process);
  }

  static until(process: Runner, time: number): Hold {
    const { runtime } = process;
    const spare = runtime.spareHold;
    if (spare === null) return new Hold(process, time);
    runtime.spareHold = spare.earlier as Hold | null;
    spare.renew(process);
    spare.time = time;
    return spare;
  }

  protected override retire(): void {
    const { runtime } = this.process;
    this.earlier = runtime.spareHold;
    runtime.spareHold = this;
  }

  begin(): void {
    this.process.runtime.agenda.book(this);
  }

  withdraw(): void {
    this.process.runtime.agenda.cancel(this);
  }

  describe(): string {
    return `a hold until time ${Number(this.time.toPrecision(7))}`;
  }

  fire(): void {
    this.settled = true;
    if (this.waiter === this.process) this.process.resume();
    else (this.waiter as Waiter).notify(this, true);
  }
}
