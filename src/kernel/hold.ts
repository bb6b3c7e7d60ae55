import { momentText } from '../input/time-unit.js';
import { type Task, UNBOOKED } from './calendar.js';
import type { Runner } from './runner.js';
import { BaseWait } from './wait.js';

/** Waits until a time. If that is Infinity, only an interrupt or another branch of a race can end it. */
export class Hold extends BaseWait<void> implements Task {
  private booking = UNBOOKED;

  constructor(
    process: Runner,
    readonly time: number,
  ) {
    super(process);
  }

  begin(): void {
    const { agenda, trace } = this.process.runtime;
    // Its generator is suspended even so, because a model may step one by hand and put the hold in a race.
    if (this.waiter === null && trace === null && agenda.skipTo(this.time)) this.settled = true;
    else this.booking = agenda.add(this, this.time, 0);
  }

  withdraw(): void {
    this.process.runtime.agenda.cancel(this.booking);
    this.booking = UNBOOKED;
  }

  describe(): string {
    return this.time < Infinity
      ? `a hold until ${momentText(this.time, this.process.runtime.unit)}`
      : 'a hold without end';
  }

  fire(): void {
    this.settle(undefined, true);
  }
}

export const isEndless = (wait: BaseWait<unknown>): boolean => wait instanceof Hold && wait.time === Infinity;
