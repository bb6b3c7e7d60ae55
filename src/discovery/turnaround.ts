// Logs often show a short gap between one task and the next, even when work is waiting. Taken for free time, it would
// make every queue look like a delay. So it counts as set-up before the next task, or as wrap-up after the last.
import { mean } from 'simple-statistics';
import { groupBy } from '../stats/groups.js';
import type { Staff } from './absences.js';
import { INSTANT, WEEK_HOURS } from './hours.js';
import { percentile, type Task, thinned } from './task.js';

/** A gap can be a set-up if it is at most this share of a task's length. */
const LONGEST_SET_UP = 0.25;
/** An activity is prompt if this share of its tasks start at once when their person has long been idle. */
const PROMPT = 0.85;
const [LEAST_SEEN, MOST_SEEN] = [20, 20_000];
/** Unseen time cannot explain a log if it would leave the staff busier than this. */
export const MOST_LOAD = 0.98;

/** The mean times that a role needs before each task and after it. At least one of them is 0. */
export interface Turnaround {
  readonly setUp: number;
  readonly wrapUp: number;
}

export const NO_TURNAROUND: Turnaround = { setUp: 0, wrapUp: 0 };

/** A task, and when its person had finished the one before. */
interface Turn {
  readonly task: Task;
  readonly free: number;
}

/** Finds a role's turnaround. It moves each task's `claimed` earlier for a set-up, or its `released` later for a wrap-up. */
export function findTurnaround(staff: Staff, headcount: number, tick: number): Turnaround {
  const { hours, tasks, people, taskLength: work } = staff;
  const turns = people.flatMap((own) =>
    thinned([...own.keys()].slice(1), Math.ceil((MOST_SEEN * own.length) / tasks.length)).map(
      (nth): Turn => ({ task: own[nth], free: own[nth - 1].end }),
    ),
  );
  const onDuty = headcount * hours.between(tasks[0].start, tasks[tasks.length - 1].start);
  /** The gaps, up to a length, before the tasks that were waiting. Empty unless there nearly always is such a gap. */
  const shortGaps = (some: readonly Turn[], longest: number): number[] => {
    // A gap that lies partly in closed hours does not show how long the person needed.
    const gaps = some.flatMap(({ task: { enabled, start }, free }) =>
      enabled <= free && free <= start && hours.between(free, start) > start - free - INSTANT ? start - free : [],
    );
    const short = gaps.filter((gap) => gap <= longest);
    const none = gaps.filter((gap) => gap < INSTANT).length;
    const isUsual =
      short.length >= Math.max(LEAST_SEEN, 0.6 * gaps.length) && none <= (tick > 0.01 ? 0.3 : 0.1) * gaps.length;
    return isUsual && tasks.length * (work + mean(short)) <= MOST_LOAD * onDuty ? short : [];
  };

  // If work starts at once for somebody who is idle, nothing comes before it, and any gap belongs to the task before.
  const prompt = [...groupBy(turns, ({ task }) => task.activity).values()].filter((own) => {
    const idle = own.filter(({ task, free }) => hours.between(free, task.enabled) > work / 2);
    const atOnce = idle.filter(({ task }) => hours.between(task.enabled, task.start) <= tick);
    return atOnce.length >= Math.max(LEAST_SEEN, PROMPT * idle.length);
  });
  const wrapUps = shortGaps(prompt.flat(), 2 * work);
  if (wrapUps.length > 0) {
    const longest = 2 * percentile(wrapUps, 0.95);
    for (const own of people)
      for (const [nth, task] of own.entries())
        task.released = Math.max(task.end, Math.min(hours.after(task.end, longest), own[nth + 1]?.start ?? Infinity));
    return { setUp: 0, wrapUp: mean(wrapUps) };
  }

  const setUps = shortGaps(turns, LONGEST_SET_UP * work);
  if (setUps.length === 0) return NO_TURNAROUND;
  const [usual, longest] = [mean(setUps), percentile(setUps, 1)];
  for (const own of people)
    for (const [nth, task] of own.entries()) {
      const free = own[nth - 1]?.end ?? -Infinity;
      const claimed =
        hours.between(Math.max(free, task.start - WEEK_HOURS), task.start) <= longest ? free : task.start - usual;
      task.claimed = Math.min(task.start, Math.max(claimed, task.enabled || -Infinity));
    }
  return { setUp: usual, wrapUp: 0 };
}
