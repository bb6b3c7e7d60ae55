import { refuse } from '../../input/checks.js';
import { asyncKindOf } from '../../input/show.js';
import type { Agenda } from '../agenda.js';
import type { Runner } from '../runner.js';
import { BaseWait } from '../wait.js';

/** A level, a state or the whole model, as those who wait on it see it. */
export interface Watched<T> {
  readonly name: string;
  readonly value: T;
  watchers: Set<Until<T>> | null;
  /** Called when a wait has begun. */
  watch?(): void;
}

/** Waits until a value passes a test, and gives that value. */
export class Until<T> extends BaseWait<T> {
  constructor(
    process: Runner,
    private readonly watched: Watched<T>,
    private readonly test: (value: T) => boolean,
  ) {
    if (typeof test !== 'function' || asyncKindOf(test))
      refuse('until: the test', 'a function that gives true or false', test);
    super(process);
  }

  begin(): void {
    this.watched.watchers ??= new Set();
    this.watched.watchers.add(this);
    this.watched.watch?.();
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
    return this.watched instanceof Conditions ? this.watched.name : `a change in ${this.watched.name}`;
  }
}

/** The waits of `sim.until`. Nobody knows what their tests read, so each is asked after every event. */
export class Conditions implements Watched<void> {
  readonly name = 'a condition';
  readonly value = undefined;
  readonly watchers = new Set<Until<void>>();

  constructor(private readonly agenda: Agenda) {}

  watch(): void {
    this.agenda.afterEvent ??= () => {
      for (const watcher of this.watchers) watcher.check();
      if (this.watchers.size === 0) this.agenda.afterEvent = null;
    };
  }
}
