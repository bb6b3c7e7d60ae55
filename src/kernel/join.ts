import type { Runner } from './runner.js';
import { BaseWait } from './wait.js';

/** Waits for another process to end, and takes its result or its error. */
export class Join<T> extends BaseWait<T> {
  constructor(
    process: Runner,
    readonly other: Runner,
  ) {
    super(process);
  }

  begin(): void {
    if (this.other.alive) {
      this.other.joiners ??= new Set();
      this.other.joiners.add(this);
    } else {
      this.take();
    }
  }

  withdraw(): void {
    this.other.joiners?.delete(this);
  }

  describe(): string {
    return `the end of ${this.other.name}`;
  }

  take(): void {
    if (this.other.failed) this.fail(this.other.outcome);
    else this.settle(this.other.outcome as T);
  }
}
