import type { Runner } from './runner.js';
import { BaseWait, type Blocker } from './wait.js';

/** For each process that `join` has thrown into, the last one whose error that was. */
const failedJoins = new WeakMap<Runner, Runner>();

/** The names of the processes that a failed one's error came through, from the one that threw it on. */
export function routeTo(failed: Runner): string[] {
  const names: string[] = [];
  for (let from = failedJoins.get(failed); from && from.outcome === failed.outcome; from = failedJoins.get(from))
    names.push(from.name);
  return names.reverse();
}

/** Waits for another process to end, and takes its result or its error. */
export class Join<T> extends BaseWait<T> {
  constructor(
    process: Runner,
    readonly other: Runner,
  ) {
    super(process);
  }

  begin(): void {
    this.process.runtime.trace?.join(this.process.id, this.other.id);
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

  override blocker(): Blocker {
    return { end: this.other };
  }

  describe(): string {
    return `the end of ${this.other.name}`;
  }

  take(): void {
    const { other, process } = this;
    if (!other.failed) {
      this.settle(other.outcome as T);
      return;
    }
    failedJoins.set(process, other);
    this.fail(other.outcome);
  }
}
