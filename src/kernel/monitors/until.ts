import { refuse } from '../../input/checks.js';
import type { Runner } from '../runner.js';
import { BaseWait } from '../wait.js';

/** A level or a state, as those who wait on it see it. */
export interface Watched<T> {
  readonly name: string;
  readonly value: T;
  watchers: Set<Until<T>> | null;
}

/** Waits until a value passes a test, and gives that value. */
export class Until<T> extends BaseWait<T> {
  constructor(
    process: Runner,
    private readonly watched: Watched<T>,
    private readonly test: (value: T) => boolean,
  ) {
    if (typeof test !== 'function') refuse('until: the test', 'a function of the value', test);
    super(process);
  }

  begin(): void {
    this.watched.watchers ??= new Set();
    this.watched.watchers.add(this);
    this.check();
  }

  check(): void {
    const { test, watched } = this;
    let outcome: unknown = watched.value;
    try {
      if (!test(watched.value)) return;
    } catch (error) {
      // The error belongs to the process that wrote the test, not to whichever one set the value.
      this.failed = true;
      outcome = error;
    }
    this.withdraw();
    this.settle(outcome as T);
  }

  withdraw(): void {
    this.watched.watchers?.delete(this);
  }

  describe(): string {
    return `a change in ${this.watched.name}`;
  }
}
