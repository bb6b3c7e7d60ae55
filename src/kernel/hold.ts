import type { Entry, Task } from './agenda.js';
import type { Runner } from './runner.js';
import { BaseWait } from './wait.js';

/** Waits until a time. */
export class Hold extends BaseWait<void> implements Task {
  private entry: Entry | null = null;

  constructor(
    process: Runner,
    private readonly until: number,
  ) {
    super(process);
  }

  begin(): void {
    this.entry = this.process.runtime.agenda.add(this, this.until, 0);
  }

  withdraw(): void {
    this.process.runtime.agenda.cancel(this.entry as Entry);
  }

  describe(): string {
    return `a hold until time ${this.until}`;
  }

  fire(): void {
    this.settle(undefined, true);
  }
}
