import { mean, sum } from 'simple-statistics';
import { modulo } from '../calendar/weekdays.js';
import type { Draws } from '../random/draws.js';
import { groupBy } from '../stats/groups.js';
import { type DelayClock, DelayFit, WALL_CLOCK } from './delay-fit.js';
import { Hours, INSTANT, SECOND, WEEK_HOURS } from './hours.js';
import { isFirstStep, type Task, thinned } from './task.js';

/** With this many tasks after one step, their delays are fitted apart from the activity's others. */
const LEAST_APART = 30;
/** A mean delay is corrected only if it would make the wait wrong by more than this share. */
const SLIGHT = 0.03;
/** Delays do not count only the main hours if a model's waits would then be this many times the log's. */
const FAR_TOO_LONG = 1.5;
const TRIALS = 5000;
/** Delays do not pass in an hour if it sees less than this share of the ends that it should, which are at least this many. */
const [QUIET, LEAST_EXPECTED] = [0.3, 12];

/** The time at which the steps before a task were over, with a delay that a model could draw for it. */
type Trial = Pick<Task, 'enabled' | 'delay'>;

const follows = (task: Task): boolean => !isFirstStep(task);

/** Gives each task the delays of others that lie between the same steps, as a model draws them. */
function trialsOf(sample: readonly Task[]): Trial[] {
  const turns = Math.min(50, Math.ceil(TRIALS / sample.length));
  return [...groupBy(sample, ({ previous, next, hour }) => `${previous} > ${next} ${hour}`).values()].flatMap((group) =>
    group.flatMap(({ enabled }, nth) =>
      Array.from({ length: turns }, (_, turn) => {
        const { delay } = group[(nth + Math.ceil((group.length * (turn + 0.62)) / turns)) % group.length];
        return { enabled, delay };
      }),
    ),
  );
}

/** The mean time until the work could begin: in the log, and in a model whose delays are scaled and pass on a clock. */
function waitsOf(tasks: readonly Task[], hours: Hours, clock: DelayClock): [number, (scale: number) => number] {
  const sample = thinned(tasks, TRIALS);
  const trials = trialsOf(sample);
  return [
    mean(sample.map(({ enabled, ready }) => hours.nextOpen(ready) - enabled)),
    (scale) => mean(trials.map(({ enabled, delay }) => hours.nextOpen(clock.after(enabled, scale * delay)) - enabled)),
  ];
}

/**
 * The working hours without those in which few delays end. If one person comes in early now and then, a delay that counted
 * those hours would end in them far too often. Null if there are no such hours.
 */
function mainHoursOf(tasks: readonly Task[], hours: Hours): Hours | null {
  const sample = thinned(tasks, 4 * TRIALS);
  const [seen, drawn] = [sample, trialsOf(sample)].map((some) => {
    const counts = new Array<number>(WEEK_HOURS).fill(0);
    for (const { enabled, delay } of some)
      if (delay > 0)
        counts[Math.floor(modulo(hours.after(enabled, delay) - INSTANT, WEEK_HOURS))] += sample.length / some.length;
    return counts;
  });
  const isQuiet = (ofWeek: readonly number[]): boolean => {
    const [ends, expected] = [seen, drawn].map((counts) => sum(ofWeek.map((hour) => counts[hour])));
    return expected >= LEAST_EXPECTED && ends < QUIET * expected;
  };
  const quiet = seen.map(
    (_, hour) => isQuiet([hour]) || isQuiet([0, 1, 2, 3, 4, 5, 6].map((day) => 24 * day + (hour % 24))),
  );
  const slots = hours.slots.map(
    (isOpen, slot) => isOpen && !quiet[Math.floor((slot * WEEK_HOURS) / hours.slots.length)],
  );
  return quiet.includes(true) && slots.includes(true) ? new Hours(slots, hours.closures, hours.daysOff) : null;
}

/**
 * Gives each task of one activity its `delay` and the time at which it was `ready`. It returns the hours in which delays
 * pass, or null if they pass in all.
 */
export function findDelays(tasks: readonly Task[], hours: Hours, resolution: number, random: Draws): Hours | null {
  const tick = Math.max(resolution, SECOND) + INSTANT;
  const following = tasks.filter(follows);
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
  const fitOnBestOf = (clocks: readonly DelayClock[]): DelayClock => {
    const [{ clock, fits }] = clocks
      .map((one) => {
        const own = groups.map((group) => new DelayFit(group, one, hours, least));
        return { clock: one, fits: own, score: sum(own.map((fit) => fit.logLikelihood)) };
      })
      .sort((a, b) => b.score - a.score);
    for (const [nth, group] of groups.entries()) for (const task of group) task.delay = fits[nth].delayOf(task, random);
    for (const task of following) task.ready = Math.min(task.claimed, clock.after(task.enabled, task.delay));
    return clock;
  };
  // Delays that are drawn by the hour must leave out closed hours, or one from a Friday would bring its weekend to a Tuesday.
  const others = following[0]?.hour === null ? [WALL_CLOCK] : [];
  const clock = fitOnBestOf(hours.shifts === null ? [WALL_CLOCK] : [hours, ...others]);
  if (clock !== hours || groups.length === 0) return null;
  const main = mainHoursOf(following, hours);
  if (main === null) return hours;
  fitOnBestOf([main]);
  // Delays that arise only at some times of day, as at lunch, do not stand still at the others.
  const [wanted, waitWith] = waitsOf(following, hours, main);
  if (waitWith(1) > FAR_TOO_LONG * wanted) return fitOnBestOf([hours]) as Hours;
  // A task that began outside the main hours did not queue for as long as somebody was free.
  for (const task of following) task.ready = Math.max(task.ready, Math.min(task.claimed, task.lastFree));
  return main;
}

/**
 * The mean delay that a model needs. Nights and weekends can add more or less to the delays that it draws than they did in
 * the log. This mean makes the time until the work can begin the same as in the log.
 */
export function meanDelayOf(tasks: readonly Task[], hours: Hours, clock: DelayClock): number {
  const own = mean(tasks.map(({ delay }) => delay));
  if (own === 0 || hours.shifts === null) return own;
  const [wanted, waitWith] = waitsOf(tasks.filter(follows), hours, clock);
  if (Math.abs(waitWith(1) - wanted) <= SLIGHT * wanted) return own;
  let [low, high] = [0.25, 2];
  while (high - low > 0.01) {
    const middle = (low + high) / 2;
    if (waitWith(middle) < wanted) low = middle;
    else high = middle;
  }
  return (own * (low + high)) / 2;
}
