import { type Clock, momentText } from '../calendar/time-text.js';
import { messageOf, show } from '../input/show.js';
import type { Wait } from './wait.js';

/** A running generator, as `spawn` returns it. */
export interface Process<T = unknown> {
  readonly name: string;
  /** False once it has returned or thrown. */
  readonly alive: boolean;
  /** What it waits for now, in words; null if it is running, about to run, or over. */
  readonly waitingFor: string | null;
  /**
   * Withdraws its wait and throws an `Interrupt` into it, at this same time. If its wait is already over,
   * it takes that result and gets the interrupt at its next wait. Does nothing once it has ended.
   */
  interrupt(cause?: unknown): void;
  /** Waits for it to end. Gives its return value, or throws what it threw. */
  join(): Wait<T>;
}

const messageFor = (cause: unknown): string => (cause === undefined ? 'interrupted' : `interrupted: ${show(cause)}`);

/** Thrown into a process by `interrupt`. */
export class Interrupt extends Error {
  override name = 'Interrupt';
  declare readonly cause: unknown;

  constructor(cause: unknown) {
    super(messageFor(cause), { cause });
  }
}

function own(value: unknown): PropertyDescriptor {
  return { value, writable: true, configurable: true };
}

/** Its message is worked out when it is read. */
const QUICK: Interrupt = Object.create(Interrupt.prototype, {
  name: own('Interrupt'),
  message: {
    get(this: Interrupt): string {
      return messageFor(this.cause);
    },
    set(this: Interrupt, message: string): void {
      Object.defineProperty(this, 'message', own(message));
    },
  },
  stack: own('Interrupt'),
});

/** An Interrupt without a stack, which would take longer to capture than all else in a preemption. */
export function quickInterrupt(cause: unknown): Interrupt {
  const interrupt = Object.create(QUICK);
  interrupt.cause = cause;
  return interrupt;
}

/** Thrown by `run` when a process fails and nobody waits for it. `cause` is what the process threw. */
export class ProcessError extends Error {
  override name = 'ProcessError';

  constructor(
    readonly process: string,
    readonly time: number,
    cause: unknown,
    /** `via` names the processes that the error came through by `join`, from the one that threw it on. */
    { via = [], ...clock }: Clock & { via?: readonly string[] } = {},
  ) {
    const moment = clock.unit ? momentText(time, clock) : `time ${time}`;
    const names = via.length > 20 ? [...via.slice(0, 10), `${via.length - 20} more`, ...via.slice(-10)] : via;
    const route = via.length > 0 ? ` (by join: ${[...names, process].join(' → ')})` : '';
    super(`${process} failed at ${moment}: ${messageOf(cause)}${route}`, { cause });
    if (cause instanceof Error) this.stack = `${this.name}: ${this.message}\nCaused by ${cause.stack}`;
  }
}
