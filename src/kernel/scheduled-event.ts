import { duration } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import type { Agenda } from './agenda.js';
import { type Booking, type Task, UNBOOKED } from './event-list.js';
import { isSteps } from './steps.js';

/** A handle on something that `schedule`, `scheduleAt` or `every` put on the clock. */
export interface ScheduledEvent {
  /** When it is due, or was last due. */
  readonly time: number;
  /** Whether it is still to run. */
  readonly pending: boolean;
  /** Takes it off the clock. Does nothing if it has run or was cancelled. */
  cancel(): void;
  /** Sets it for `delay` from now, behind events already due then. Works after it has run or was cancelled too. */
  reschedule(delay: number): void;
}

/** The time `delay` from now. Infinity means never. */
export function timeAfter(agenda: Agenda, name: string, delay: unknown): number {
  return typeof delay === 'number' && delay >= 0 ? agenda.now + delay : nowOrRefuse(agenda, name, delay);
}

/** A delay such as `0.3 - sim.now` can be below 0 by rounding alone. */
function nowOrRefuse(agenda: Agenda, name: string, delay: unknown): number {
  const isRounding = typeof delay === 'number' && -delay <= agenda.roundingAt(agenda.now);
  return agenda.now + duration(name, isRounding ? 0 : delay);
}

/** A generator does nothing unless it is spawned, and that must not pass in silence. */
export function checkReturn(returned: unknown): void {
  if (returned === undefined || !isSteps(returned)) return;
  throw new InputError('A scheduled action returned a generator, which would never run; write () => sim.spawn(…)');
}

/** A callback that runs once for each booking. */
export class Timer implements ScheduledEvent, Task {
  time: number;
  protected booking: Booking;

  constructor(
    protected readonly agenda: Agenda,
    protected readonly action: () => void,
    time: number,
    protected readonly priority: number,
  ) {
    this.time = time;
    this.booking = agenda.add(this, time, priority);
  }

  get pending(): boolean {
    return this.booking !== UNBOOKED;
  }

  cancel(): void {
    this.agenda.cancel(this.booking);
    this.booking = UNBOOKED;
  }

  reschedule(delay: number): void {
    const time = timeAfter(this.agenda, 'reschedule: the delay', delay);
    this.cancel();
    this.time = time;
    this.booking = this.agenda.add(this, time, this.priority);
  }

  fire(): void {
    this.booking = UNBOOKED;
    const { action } = this;
    checkReturn(action());
  }
}
