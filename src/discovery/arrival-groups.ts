// Cases can come in groups, as a delivery of post does. The log shows only as many of each group as there were people free.
import { mode } from 'simple-statistics';
import type { Draws } from '../random/draws.js';
import { exp } from '../random/portable-math.js';
import type { Hours } from './hours.js';
import type { SeenWhileFree } from './seen-while-free.js';
import type { Task } from './task.js';

/** Cases come in groups if this share of those that were begun at once came with the one before, and this many. */
const [LEAST_SHARE, LEAST_SEEN] = [0.25, 20];
/** That shows nothing if the rounding of the times would give this share by chance. */
const MOST_BY_CHANCE = 0.08;
/** Groups have one size if this share of the runs of work are made of whole groups of that size. */
const FIXED = 0.8;

/**
 * If cases come in groups, this moves each first step that waited into the group before it, unless that is full, or a new
 * group is drawn to have come. `firsts` are in order and have their `ready` times.
 */
export function joinGroups(
  firsts: readonly Task[],
  { prompt, freeTime }: SeenWhileFree,
  hours: Hours,
  resolution: number,
  random: Draws,
): void {
  const companions = prompt.filter(({ claimed }, nth) => claimed === prompt[nth - 1]?.claimed).length;
  const groupsAnHour = (prompt.length - companions) / freeTime;
  if (companions < Math.max(LEAST_SEEN, LEAST_SHARE * prompt.length) || groupsAnHour * resolution > MOST_BY_CHANCE)
    return;
  // Each run begins with a case that came while somebody was free, or after a pause in the work.
  const runs: Task[][] = [];
  for (const [nth, task] of firsts.entries())
    if (nth > 0 && task.lastFree <= firsts[nth - 1].claimed) runs[runs.length - 1].push(task);
    else runs.push([task]);
  const size = mode(runs.map(({ length }) => length));
  const isFixed = size > 1 && runs.filter(({ length }) => length % size === 0).length >= FIXED * runs.length;
  for (const run of runs)
    for (let nth = 1; nth < run.length; nth++) {
      const [before, task] = [run[nth - 1], run[nth]];
      const noneCame = exp(-groupsAnHour * hours.between(before.claimed, task.claimed));
      if (isFixed ? nth % size > 0 : random.next() < noneCame) task.ready = before.ready;
    }
}
