import { countBelow } from '../calendar/sorted.js';
import type { Draws } from '../random/draws.js';
import { joinGroups } from './arrival-groups.js';
import { APPOINTMENT } from './demand.js';
import { Hours, SECOND, WEEK_HOURS } from './hours.js';
import { placeOutOfHours } from './out-of-hours.js';
import type { PersonalQueues } from './personal-queues.js';
import type { Desk } from './role.js';
import { seenWhileFree } from './seen-while-free.js';
import type { Team } from './staff.js';
import { isFirstStep, type Task } from './task.js';

/**
 * A log shows when a case's first task began, and not when the case arrived. A queue evens those starts out, and a model
 * that took them for arrivals would queue too little. So a first task that queued is given a `ready` time between those of
 * the tasks that were served before and after it. Unless the team serves `inOrder`, later steps say nothing about that.
 */
function placeInQueue(tasks: readonly Task[], hours: Hours, inOrder: boolean, random: Draws): void {
  const origin = tasks[0].claimed - WEEK_HOURS;
  const at = (time: number): number => hours.between(origin, time);
  const served = new Float64Array(tasks.map(({ claimed }) => at(claimed)));
  const isHidden = (nth: number): boolean => isFirstStep(tasks[nth]) && tasks[nth].lastFree < tasks[nth].claimed;
  const counts = (nth: number): boolean => inOrder || isFirstStep(tasks[nth]);
  const latest = new Float64Array(tasks.length + 1).fill(Infinity);
  for (let nth = tasks.length - 1; nth >= 0; nth--)
    latest[nth] = Math.min(latest[nth + 1], isHidden(nth) || !counts(nth) ? served[nth] : at(tasks[nth].ready));
  let earliest = 0;
  for (const [nth, task] of tasks.entries()) {
    if (!isHidden(nth) && counts(nth)) earliest = Math.max(earliest, at(task.ready));
    if (!isHidden(nth)) continue;
    const since = Math.max(served[0], at(task.lastFree));
    const to = Math.max(since, latest[nth]);
    // After n tasks without a pause, a queue is about the root of n long.
    const lead = Math.ceil(Math.sqrt(Math.max(0, nth - countBelow(served, since))));
    const from = Math.min(to, Math.max(since, earliest, to - served[nth] + served[Math.max(0, nth - lead)]));
    // The tenth of a second makes a case that was waiting at an opening come then, and not at the closing before it.
    task.ready = Math.min(task.claimed, hours.after(origin, from + (to - from) * random.next() + SECOND / 10));
  }
}

/** The tasks of one queue, in order, and those who do most of its first steps. It is not one line if some of its tasks wait for their own people. */
type Queue = Pick<Desk, 'role' | 'tasks' | 'free'> & { readonly hours: Hours; readonly isOneLine: boolean };

function queuesOf({ roles, tasks }: Team, personal: PersonalQueues | null): Queue[] {
  if (personal && tasks.some((task) => task.isAssigned && isFirstStep(task)))
    return personal.desks.map((desk) => ({ ...desk, hours: desk.role.hours, isOneLine: true }));
  const [{ role }] = roles
    .map((one) => ({ role: one, count: one.tasks.filter(isFirstStep).length }))
    .sort((a, b) => b.count - a.count);
  return [
    { role, tasks, free: role.free, hours: Hours.union(roles.map(({ hours }) => hours)), isOneLine: personal === null },
  ];
}

/** Gives each first step of a team the time at which its case came, as its `ready`. `inOrder` says that its queue is first come, first served. */
export function findArrivals(
  team: Team,
  personal: PersonalQueues | null,
  inOrder: boolean,
  resolution: number,
  random: Draws,
): void {
  for (const { role, tasks, free, hours, isOneLine } of queuesOf(team, personal)) {
    const firsts = tasks.filter(isFirstStep);
    if (firsts.length > 0 && role.count < Infinity) {
      const seen = seenWhileFree(firsts, free);
      if (!placeOutOfHours(firsts, seen, hours, random)) placeInQueue(tasks, hours, inOrder && isOneLine, random);
      joinGroups(firsts, seen, role.hours, resolution, random);
    }
    // A case that was begun on the stroke of closing time had come before it. It moves by a whole period of the rates, so that appointments stay evenly spaced.
    for (const task of firsts)
      if (!hours.isOpen(task.ready) && hours.isOpen(task.ready - SECOND)) task.ready -= APPOINTMENT;
  }
}
