import type { Agenda } from './agenda.js';
import { UNBOOKED } from './event-list.js';
import { checkReturn, Timer } from './scheduled-event.js';

/** A callback that repeats. Tick k is at origin + k × period, so rounding errors never add up. */
export class Ticker extends Timer {
  private origin: number;
  private ticks = 1;
  /** True during a tick, unless the callback has cancelled or rescheduled the ticker. */
  private continuing = false;

  constructor(
    agenda: Agenda,
    action: () => void,
    private readonly period: number,
    priority: number,
  ) {
    super(agenda, action, agenda.now + period, priority);
    this.origin = agenda.now;
  }

  override get pending(): boolean {
    return this.continuing || this.booking !== UNBOOKED;
  }

  override cancel(): void {
    this.continuing = false;
    super.cancel();
  }

  override reschedule(delay: number): void {
    super.reschedule(delay);
    this.origin = this.time;
    this.ticks = 0;
  }

  override fire(): void {
    const { agenda, action } = this;
    this.booking = UNBOOKED;
    this.continuing = true;
    try {
      for (;;) {
        checkReturn(action());
        if (!this.continuing) return;
        // While nothing else is due first, the next tick needs no trip through the queue.
        const next = this.origin + (this.ticks + 1) * this.period;
        if (next === Infinity || next < agenda.now || !agenda.skipTo(next)) return;
        this.ticks++;
        this.time = next;
      }
    } finally {
      if (this.continuing) {
        this.continuing = false;
        this.time = Math.max(agenda.now, this.origin + ++this.ticks * this.period);
        this.booking = agenda.add(this, this.time, this.priority);
      }
    }
  }
}
