import { mean, sum } from 'simple-statistics';
import type { Draws } from '../random/draws.js';
import { groupBy } from '../stats/groups.js';
import { type DelayClock, DelayFit, WALL_CLOCK } from './delay-fit.js';
import { type Hours, INSTANT, SECOND } from './hours.js';
import { type Task, thinned } from './task.js';

/** With this many tasks after one step, their delays are fitted apart from the activity's others. */
const LEAST_APART = 30;
/** A mean delay is corrected only if it would make the wait wrong by more than this share. */
const SLIGHT = 0.03;
const TRIALS = 5000;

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

/**
 * The mean delay that a model needs. It draws each delay without regard to the time of day, so nights and weekends can add
 * more or less to it than they did in the log. This mean makes the time until the work can begin the same as in the log.
 */
export function meanDelayOf(tasks: readonly Task[], hours: Hours, clock: DelayClock): number {
  const own = mean(tasks.map(({ delay }) => delay));
  if (own === 0 || hours.shifts === null) return own;
  const sample = thinned(
    tasks.filter(({ enabled }) => !Number.isNaN(enabled)),
    TRIALS,
  );
  const waitOf = (enabled: number, delay: number): number => hours.nextOpen(clock.after(enabled, delay)) - enabled;
  const wanted = mean(sample.map(({ enabled, delay }) => waitOf(enabled, delay)));
  // Each task takes the delays of others that lie between the same steps.
  const turns = Math.min(50, Math.ceil(TRIALS / sample.length));
  const trials = [...groupBy(sample, ({ previous, next }) => `${previous} > ${next}`).values()].flatMap((group) =>
    group.flatMap(({ enabled }, nth) =>
      Array.from({ length: turns }, (_, turn) => {
        const { delay } = group[(nth + Math.ceil((group.length * (turn + 0.62)) / turns)) % group.length];
        return { enabled, delay };
      }),
    ),
  );
  const waitWith = (scale: number): number => mean(trials.map(({ enabled, delay }) => waitOf(enabled, scale * delay)));
  if (Math.abs(waitWith(1) - wanted) <= SLIGHT * wanted) return own;
  let [low, high] = [0.25, 2];
  while (high - low > 0.01) {
    const middle = (low + high) / 2;
    if (waitWith(middle) < wanted) low = middle;
    else high = middle;
  }
  return (own * (low + high)) / 2;
}
