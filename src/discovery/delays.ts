import { sum } from 'simple-statistics';
import type { Draws } from '../random/draws.js';
import { groupBy } from '../stats/groups.js';
import { type DelayClock, DelayFit, WALL_CLOCK } from './delay-fit.js';
import { type Hours, INSTANT, SECOND } from './hours.js';
import type { Task } from './task.js';

/** With this many tasks after one step, their delays are fitted apart from the activity's others. */
const LEAST_APART = 30;

/** Gives each task of one activity its `delay` and the time at which it was `ready`. True means that delays pass only in working hours. */
export function findDelays(tasks: readonly Task[], hours: Hours, resolution: number, random: Draws): boolean {
  const tick = Math.max(resolution, SECOND) + INSTANT;
  const following = tasks.filter(({ enabled }) => !Number.isNaN(enabled));
  const byPrevious = groupBy(following, ({ previous }) => previous);
  // Rounding can add one tick to a wait, unless the times are so coarse that a tick is a real delay.
  const least = resolution > 0.1 ? tick / 4 : tick;
  const isDelayed = (own: readonly Task[]): boolean => own.some(({ enabled, lastFree }) => lastFree - enabled > least);
  const keys = new Map(
    [...byPrevious].map(([step, own]) => [step, isDelayed(own) ? (own.length < LEAST_APART ? '' : step) : null]),
  );
  const groups = [...groupBy(following, ({ previous }) => keys.get(previous))].flatMap(([key, own]) =>
    key === null ? [] : [own],
  );
  const clocks: DelayClock[] = hours.shifts === null ? [WALL_CLOCK] : [hours, WALL_CLOCK];
  const [{ clock, fits }] = clocks
    .map((one) => {
      const own = groups.map((group) => new DelayFit(group, one, hours, least));
      return { clock: one, fits: own, score: sum(own.map((fit) => fit.logLikelihood)) };
    })
    .sort((a, b) => b.score - a.score);
  for (const [nth, group] of groups.entries()) for (const task of group) task.delay = fits[nth].delayOf(task, random);
  for (const task of following) task.ready = Math.min(task.claimed, clock.after(task.enabled, task.delay));
  return clock === hours && groups.length > 0;
}
