// What happens to the work in hand at closing time.
import { type Hours, LONGEST_BREAK } from './hours.js';
import type { Role } from './role.js';
import { percentile, type Task } from './task.js';

/** Work both pauses and goes on in overtime if each is seen this often, and in this share of the cases. */
const [LEAST_SEEN, LEAST_SHARE] = [10, 0.05];

export interface Overruns {
  /** Whether work pauses more often than it is finished in overtime. */
  readonly pauses: boolean;
  /** If both are usual: work with at most this many hours left is finished, and other work pauses. Otherwise null. */
  readonly overtime: number | null;
}

/** Whether the shift in which a task began is followed by more than a break. */
function meetsNight({ start, end }: Task, hours: Hours): boolean {
  const [closing] = hours.wholeShiftsBetween(start, end);
  return hours.isOpen(start) && hours.nextOpen(closing) - closing > LONGEST_BREAK;
}

/** `hours` are those in which anybody who can do an activity is on duty. */
export function overrunsOf(roles: readonly Role[], hours: ReadonlyMap<string, Hours>): Overruns {
  const all = roles.flatMap((role) =>
    role.tasks.flatMap((task) => {
      const overrun = role.hours.overrunOf(task);
      // Work that goes on in the next shift's hours is no sign of a pause.
      if (overrun === null || (overrun === 'paused' && hours.get(task.activity)?.overrunOf(task) !== 'paused'))
        return [];
      const [closing] = role.hours.wholeShiftsBetween(task.start, task.end);
      const isAtNight = meetsNight(task, role.hours);
      const paused = overrun === 'paused';
      return [{ paused, isAtNight, left: paused ? role.hours.between(closing, task.end) : task.end - closing }];
    }),
  );
  const pauses = 2 * all.filter(({ paused }) => paused).length > all.length;
  // Work that goes on through a lunch break looks just like work that paused for it, so only the nights tell.
  const atNight = all.filter(({ isAtNight }) => isAtNight);
  const finished = atNight.filter(({ paused }) => !paused).length;
  if (Math.min(finished, atNight.length - finished) < Math.max(LEAST_SEEN, LEAST_SHARE * atNight.length))
    return { pauses, overtime: null };
  // With this limit, the model finishes as many tasks as the log did.
  const lefts = atNight.map(({ left }) => left);
  return { pauses, overtime: percentile(lefts, finished / atNight.length) };
}

/** Whether a role's people mostly take up their own work again when they are back, although others may be on duty meanwhile. */
export function keepsItsWork({ tasks, hours }: Role): boolean {
  const overnight = tasks.filter((task) => hours.overrunOf(task) !== null && meetsNight(task, hours));
  return 2 * overnight.filter((task) => hours.overrunOf(task) === 'paused').length > overnight.length;
}
