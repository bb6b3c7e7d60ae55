import type { Span } from '../calendar/step-function.js';
import { HOUR } from '../calendar/time-unit.js';
import { MONDAY } from '../calendar/weekdays.js';
import { evenShare } from '../stats/even-share.js';
import type { Desk } from './role.js';

/**
 * One activity of one case. All times in discovery are hours since the start of a Monday, so that a weekly timetable
 * applies to them as it is. The fields that are not readonly are worked out stage by stage.
 */
export class Task {
  /** The step before it: an activity, a split, or an empty text at the start of its case. */
  previous = '';
  /** The step after it, or an empty text at the end of its case or branch. */
  next = '';
  /** The task whose end allowed it to go ahead. Null at the start of a case. */
  cause: Task | null = null;
  /** When the steps before it were over. NaN for the first task of a case, whose arrival the log does not show. */
  enabled = Number.NaN;
  /** When somebody turned to it. That is before its start if it needs setting up. */
  claimed: number;
  /** The latest that its person may have been busy with it. That is after its end if it needs wrapping up. */
  released: number;
  /** When the first task of its case began. */
  caseStart = Number.NaN;
  /** The last time, up to `claimed`, at which somebody who could do it was on duty and free. */
  lastFree: number;
  /** In a team that may have personal queues: its person, and whoever had its case last, if they can do it. */
  desk: Desk | null = null;
  owner: Desk | null = null;
  /** Whether it waited for one person. Then `lastFree` is that person's. */
  isAssigned = false;
  /** When its delay was over, and it began to wait for staff. */
  ready: number;
  /** The length of that delay. With a plain 0, V8 would rebuild every task when the first is given a fraction. */
  delay = -0;
  /** The hour of the day at which it was enabled, if a model draws its delay from those of that hour. */
  hour: number | null = null;
  /** The whole shifts for which it lay unfinished, because its person was away. */
  pause: Span | null = null;
  /** The length of its work. NaN unless it is timed. */
  work = Number.NaN;
  /** Its work, over what that would have been for a typical person of its role. It is NaN unless people differ. */
  pace = Number.NaN;

  constructor(
    readonly activity: string,
    readonly person: string | null,
    readonly start: number,
    readonly end: number,
    /** Whether the log has both of its times. If not, `start` and `end` are the one that it has. */
    readonly isTimed: boolean,
  ) {
    this.claimed = start;
    this.released = end;
    this.lastFree = start;
    this.ready = start;
  }
}

/** The tasks of a case, in the order of their starts. */
export type Trace = readonly Task[];

export const hoursAt = (instant: number): number => (instant - MONDAY) / HOUR;
export const instantAt = (hours: number): number => Math.round(MONDAY + hours * HOUR);

/** Whether a task is the first of its case, whose arrival the log does not show. */
export const isFirstStep = ({ enabled }: Task): boolean => Number.isNaN(enabled);

/** Whether one of some tasks was begun after the one before it, although it had been waiting for longer. */
export const wasOvertaken = (tasks: readonly Task[], nth: number, tick: number): boolean =>
  nth > 0 && tasks[nth].enabled < tasks[nth - 1].enabled - tick && tasks[nth].start > tasks[nth - 1].start + tick;

/** How long a typical person would have worked at a task. */
export const typicalWorkOf = ({ work, pace }: Task): number => work / (pace || 1);

/** The task that ends last. */
export const lastOf = (trace: Trace): Task => trace.reduce((last, task) => (task.end >= last.end ? task : last));

export const cycleTimeOf = (trace: Trace): number => lastOf(trace).end - trace[0].start;

/** The value that a share `p` of some values do not exceed. It is 0 if there are none. */
export const percentile = (values: readonly number[], p: number): number =>
  new Float64Array(values).sort()[Math.max(0, Math.ceil(p * values.length) - 1)] ?? 0;

export const sortedBy = <Item>(items: readonly Item[], numberOf: (item: Item) => number): Float64Array =>
  new Float64Array(items.map(numberOf)).sort();

/** At most `most` items, one from each of that many equal stretches. Its place there varies, so that no rhythm in the items biases them. */
export function thinned<Item>(items: readonly Item[], most: number): readonly Item[] {
  if (items.length <= most) return items;
  return Array.from({ length: most }, (_, nth) => items[Math.floor(((nth + evenShare(nth)) * items.length) / most)]);
}
