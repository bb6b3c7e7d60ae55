import { momentText } from '../calendar/time-text.js';
import { type Task, UNBOOKED } from './event-list.js';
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
    this.booking = this.process.runtime.agenda.add(this, this.time, 0);
  }

  withdraw(): void {
    this.process.runtime.agenda.cancel(this.booking);
    this.booking = UNBOOKED;
  }

  override isTimed(): boolean {
    return this.time < Infinity;
  }

  describe(): string {
    const { time, process } = this;
    return time < Infinity ? `a hold until ${momentText(time, process.runtime.calendar.clock)}` : 'a hold without end';
  }

  fire(): void {
    this.settle(undefined, true);
  }
}
