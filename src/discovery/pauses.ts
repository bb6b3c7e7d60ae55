// Somebody who goes on leave in the middle of a task finishes it when they are back. The log shows a task that took weeks.
import { groupBy } from '../stats/groups.js';
import type { Staff } from './absences.js';
import { percentile, thinned } from './task.js';

/** The whole shifts within a task are a pause if they are this many times as long as 19 in 20 tasks of its activity. */
const FAR_LONGER = 3;
const [LEAST_SEEN, MOST_SEEN] = [100, 5000];

/** Gives each such task its `pause`. */
export function findPauses({ hours, tasks, people }: Staff): void {
  if (hours.shifts === null) return;
  const limits = new Map(
    Array.from(
      groupBy(thinned(tasks, MOST_SEEN), ({ activity }) => activity),
      ([name, own]) => {
        const lengths = own.map(({ start, end }) => hours.between(start, end));
        return [name, own.length < LEAST_SEEN ? Infinity : FAR_LONGER * percentile(lengths, 0.95)];
      },
    ),
  );
  for (const own of people)
    for (const [nth, task] of own.entries()) {
      const { activity, start, end } = task;
      if (end - start < 24 || own[nth + 1]?.start < end) continue;
      const pause = hours.wholeShiftsBetween(start, end);
      if (hours.between(...pause) > Number(limits.get(activity))) task.pause = pause;
    }
}
