import { sampleStandardDeviation, sum } from 'simple-statistics';
import { type Estimate, tReach } from '../stats/intervals.js';
import type { Hours } from './hours.js';
import { lastOf, type Trace } from './task.js';

/** Cases that follow one another share their queues, so the intervals come from this many batches of them. */
const BATCHES = 10;
/** A share below this comes from rounding. */
const NEGLIGIBLE = 1e-6;

/** Where the time of a case goes. The shares add up to 1. */
export interface TimeSpent {
  readonly work: Estimate;
  /** Waiting while all who could do the work were busy. It includes any night that a case then spent in the queue. */
  readonly queue: Estimate;
  readonly closed: Estimate;
  readonly delay: Estimate;
}

type Totals = Record<keyof TimeSpent, number>;
type HoursOf = (activity: string) => {
  readonly hours: Hours;
  readonly during: Hours | null;
  readonly isStaffed: boolean;
};

/** Adds up the critical path of a case: its last task, the task that held that one back, and so on. */
function addCase(totals: Totals, trace: Trace, hoursOf: HoursOf): void {
  let until = Infinity;
  for (let task: Trace[number] | null = lastOf(trace); task !== null; task = task.cause) {
    const { start, claimed, ready, enabled } = task;
    const { hours, during, isStaffed } = hoursOf(task.activity);
    const passed = Math.max(0, Math.min(until, task.end) - start);
    const work = Math.min(passed, task.work || 0);
    totals.work += work;
    totals.closed += passed - work;
    if (Number.isNaN(enabled)) return;
    const opening = Math.min(claimed, hours.nextOpen(ready));
    const delay = during ? hours.between(enabled, ready) : ready - enabled;
    const setUp = hours.between(claimed, start);
    totals.work += setUp;
    totals.delay += delay;
    totals.closed += opening - enabled - delay + (start - claimed - setUp);
    totals[isStaffed ? 'queue' : 'delay'] += claimed - opening;
    until = enabled;
  }
}

export function timeSpentIn(traces: readonly Trace[], hoursOf: HoursOf): TimeSpent {
  const batches = Array.from(
    { length: Math.min(BATCHES, traces.length) },
    (): Totals => ({ work: 0, queue: 0, closed: 0, delay: 0 }),
  );
  for (const [nth, trace] of traces.entries())
    addCase(batches[Math.floor((nth * batches.length) / traces.length)], trace, hoursOf);
  const wholes = batches.map((totals) => sum(Object.values(totals)));
  const shareOf = (key: keyof Totals): Estimate => {
    const value = Math.max(0, sum(batches.map((totals) => totals[key])) / sum(wholes)) || 0;
    if (value < NEGLIGIBLE) return { value: 0, interval: [0, 0] };
    const residuals = batches.map((totals, nth) => totals[key] - value * wholes[nth]);
    const half =
      batches.length < 2
        ? 1
        : (tReach(batches.length - 1) * sampleStandardDeviation(residuals) * Math.sqrt(batches.length)) / sum(wholes) ||
          0;
    return { value, interval: [Math.max(0, value - half), Math.min(1, value + half)] };
  };
  return { work: shareOf('work'), queue: shareOf('queue'), closed: shareOf('closed'), delay: shareOf('delay') };
}
