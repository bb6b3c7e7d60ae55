import { type TimetableListener, timetableWatch } from '../../calendar/current.js';
import { refuse } from '../../input/checks.js';
import { asyncKindOf } from '../../input/show.js';
import type { Agenda } from '../agenda.js';
import type { Background, BackgroundTask } from '../background.js';
import type { Runner } from '../runner.js';
import { BaseWait } from '../wait.js';

/** A level, a state or the whole model, as those who wait on it see it. */
export interface Watched<T> {
  readonly name: string;
  readonly value: T;
  watchers: Set<Until<T>> | null;
  /** Is given each wait as it begins, if it has its own way to ask the first test. */
  watch?(wait: Until<T>): void;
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
    if (this.watched.watch) this.watched.watch(this);
    else this.check();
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

  /** The coming changes of the timetables that the tests have read. */
  private readonly changes = new Set<number>();

  constructor(
    private readonly agenda: Agenda,
    private readonly background: Background,
  ) {}

  watch(wait: Until<void>): void {
    this.agenda.afterEvent ??= () => {
      this.ask(this.watchers);
      if (this.watchers.size === 0) this.agenda.afterEvent = null;
    };
    this.ask([wait]);
  }

  private ask(waits: Iterable<Until<void>>): void {
    const outer = timetableWatch.listener;
    timetableWatch.listener = this.stopAtChange;
    for (const wait of waits) wait.check();
    timetableWatch.listener = outer;
  }

  /** The tests are asked after every early background task, so one that does nothing is enough. */
  private readonly stopAtChange: TimetableListener = (time, change) => {
    if (time !== this.agenda.now || change === Infinity || this.changes.has(change)) return;
    const task: BackgroundTask = {
      time: change,
      early: true,
      fire: () => {
        this.changes.delete(change);
        task.time = Infinity;
      },
      wanted: () => false,
    };
    this.changes.add(change);
    this.background.add(task);
  };
}
