import { mean, sum } from 'simple-statistics';
import { countBelow, slice } from '../calendar/sorted.js';
import { modulo } from '../calendar/weekdays.js';
import { log } from '../random/portable-math.js';
import { addTo } from '../stats/groups.js';
import { withoutHolidays } from './closures.js';
import { cycleOf } from './days-off.js';
import { daysAssumed, type Hours, INSTANT, WEEK_HOURS } from './hours.js';
import { cycleTimeOf, percentile, thinned } from './task.js';
import type { WholeCases } from './whole-cases.js';

/** Earlier weeks are left out if their rate differs from that of the later ones by this share, and by this many standard errors. */
const [LEAST_CHANGE, SURE] = [0.15, 4];
const LEAST_WEEKS = 4;
/** With this many arrivals, daily rates see for themselves which weekdays are shut. */
const LEAST_TO_SHUT = 140;
/** This is above Akaike's 1, since a pattern that is only chance makes a model queue too much. */
const RATE_PRICE = 1.5;
/** Rates for longer periods may put at most this share more of the arrivals into closed hours. */
const MOST_SPILL = 0.02;
/** Cases that come at set times of day need rates for periods as short as this: five minutes. */
export const APPOINTMENT = 1 / 12;
/** The logarithm of the likelihood ratio that counts as evidence. */
const LEAST_EVIDENCE = 2;

/** The arrivals that a model imitates, and the options of `arrivalsLike` that suit their number. */
export interface Demand {
  readonly times: Float64Array;
  readonly every: number;
  readonly repeat: number;
  /** Whether earlier weeks had another rate. */
  readonly hasChanged: boolean;
  /** Whether the log has too few arrivals towards its end. */
  readonly thinsOut: boolean;
}

/** How many standard errors the mean of some weeks' counts lies above that of others. */
function shiftOf(before: readonly number[], after: readonly number[]): number {
  const [old, recent] = [before, after].map((counts) => mean([...counts]));
  const squares = sum([...before.map((count) => (count - old) ** 2), ...after.map((count) => (count - recent) ** 2)]);
  const variance = Math.max((old + recent) / 2, squares / Math.max(1, before.length + after.length - 2));
  return (recent - old) / Math.sqrt(variance * (1 / before.length + 1 / after.length)) || 0;
}

/** How many of the last weeks have one rate. */
function steadyWeeks(counts: readonly number[]): number {
  const changes = counts.slice(0, -LEAST_WEEKS).map((_, nth) => {
    const [before, after] = [counts.slice(0, nth + 1), counts.slice(nth + 1)];
    const isLarge = Math.abs(mean(after) - mean(before)) > LEAST_CHANGE * mean(after);
    return isLarge && sum(after) >= 30 ? Math.abs(shiftOf(before, after)) : 0;
  });
  const clearest = changes.reduce((most, change) => Math.max(most, change), 0);
  return clearest < SURE ? counts.length : steadyWeeks(counts.slice(changes.indexOf(clearest) + 1));
}

/** The log-likelihood of rates that change each `every` hours and come round after `repeat`, less a price for each rate. */
function scoreOf(times: Float64Array, every: number, repeat: number, weekdays: number): number {
  const counts = new Map<number, number>();
  for (const time of times) addTo(counts, Math.floor((modulo(time, repeat) + INSTANT) / every));
  const hoursAWeek = repeat === WEEK_HOURS ? every : every * weekdays;
  return sum([...counts.values()].map((count) => count * log(count / hoursAWeek) - RATE_PRICE));
}

/** The share of arrivals that such rates would put into closed hours. */
function spillOf(times: Float64Array, every: number, { slots }: Hours): number {
  const length = (every * slots.length) / WEEK_HOURS;
  const closed = Array.from({ length: WEEK_HOURS / every }, (_, nth) =>
    mean(slots.slice(nth * length, (nth + 1) * length).map((isOpen) => Number(!isOpen))),
  );
  return mean(Array.from(times, (time) => closed[Math.floor(modulo(time, WEEK_HOURS) / every)]));
}

/**
 * A log that holds only finished cases has too few arrivals towards its end: only those that were quick enough. This is
 * the log-likelihood ratio of that against a steady rate. `cycleTimes` are those of the whole cases, in order.
 */
function thinning(arrivals: Float64Array, cycleTimes: Float64Array, { from, to, until }: WholeCases): number {
  const keptAt = (time: number): number => Math.max(0.02, countBelow(cycleTimes, to - time) / cycleTimes.length);
  const last = arrivals[arrivals.length - 1];
  // The earlier arrivals show when in each week the later ones are due.
  const due = thinned([...slice(arrivals, from, until)], 200).flatMap((time) => {
    const first = until + modulo(time - until, WEEK_HOURS);
    return Array.from({ length: Math.ceil((last - first) / WEEK_HOURS) }, (_, week) =>
      keptAt(first + week * WEEK_HOURS),
    );
  });
  const usual = due.length > 0 ? mean(due) : 1;
  return sum(Array.from(slice(arrivals, until, to), (time) => log(keptAt(time) / usual)));
}

/** `hours` are those in which a case can begin. */
export function demandOf(whole: WholeCases, resolution: number, hours: Hours): Demand {
  const { begun, traces, from, to, until } = whole;
  const seen = Float64Array.from(begun, ([{ ready, start }]) => (resolution < 24 ? ready : start)).sort();
  const weeksInCycle = cycleOf(hours.daysOff);
  const all = withoutHolidays(seen, hours.closures, weeksInCycle);
  const inWeekBefore = (end: number): number => countBelow(all, end) - countBelow(all, end - WEEK_HOURS);
  const weeksTo = (end: number, start: number): number[] =>
    Array.from({ length: Math.max(0, Math.floor((end - start) / WEEK_HOURS)) }, (_, nth) =>
      inWeekBefore(end - nth * WEEK_HOURS),
    ).reverse();
  const [last, cycleTimes] = [all[all.length - 1], Float64Array.from(traces, cycleTimeOf).sort()];
  const evidence = until - from > WEEK_HOURS ? thinning(all, cycleTimes, whole) : -Infinity;
  const end =
    evidence > -LEAST_EVIDENCE
      ? 24 * Math.floor(Math.max(until, to - percentile([...cycleTimes], 0.95)) / 24)
      : Infinity;
  const weeks = weeksTo(Math.min(end, last), from);
  const steady = steadyWeeks(weeks);
  const start = steady < weeks.length ? 24 * Math.floor(Math.min(end, last) / 24) - steady * WEEK_HOURS : -Infinity;
  const times = all.slice(countBelow(all, start), countBelow(all, end));
  const weekdays = new Set(times.map((time) => Math.floor(modulo(time, WEEK_HOURS) / 24))).size;
  const days = daysAssumed(times);
  const longer = weekdays < 7 && times.length < LEAST_TO_SHUT ? [WEEK_HOURS] : [24, WEEK_HOURS];
  const repeats = days === null ? longer : days === weekdays && days === 5 ? [WEEK_HOURS] : [24];
  const possible = [24, 4, 1].filter((step) => step >= resolution);
  const spills = possible.map((step) => spillOf(times, step, hours));
  const steps = possible.filter((_, nth) => spills[nth] <= spills[spills.length - 1] + MOST_SPILL);
  const [{ every, repeat }] = repeats
    .flatMap((cycle) =>
      [...steps, ...(cycle === 24 && resolution <= APPOINTMENT ? [APPOINTMENT] : [])].map((step) => ({
        every: step,
        repeat: cycle,
      })),
    )
    .sort((a, b) => scoreOf(times, b.every, b.repeat, weekdays) - scoreOf(times, a.every, a.repeat, weekdays));
  return {
    times,
    every,
    repeat: weeksInCycle > 1 ? weeksInCycle * WEEK_HOURS : repeat,
    thinsOut: evidence > LEAST_EVIDENCE,
    hasChanged: steady < weeks.length,
  };
}
