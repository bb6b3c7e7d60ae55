// Some workplaces close every other Friday, or open one Saturday in four. Such days are part of their hours, and no holidays.
import { mean, sum } from 'simple-statistics';
import { modulo } from '../calendar/weekdays.js';
import { addTo } from '../stats/groups.js';
import type { Task } from './task.js';

const CYCLES = [2, 3, 4];
/** A day is off if it came round this often, and this many tasks would otherwise have begun on it. */
const [LEAST_TIMES, LEAST_MISSED] = [3, 20];
/** It may have this share of those tasks, as when somebody calls in. */
const STRAY = 0.02;
/** At most this share of the days that count as working days may be empty. */
const MOST_EMPTY = 0.25;

/** A day that is closed once in so many weeks. Days are numbered from the Monday on which discovery's clock begins. */
export interface DayOff {
  readonly day: number;
  readonly weeks: number;
}

export const isOff = (daysOff: readonly DayOff[], day: number): boolean =>
  daysOff.some((off) => modulo(day - off.day, 7 * off.weeks) === 0);

/** The number of the first day, from a time on, on which a day off falls. */
export function firstOf({ day, weeks }: DayOff, time: number): number {
  const today = Math.floor(time / 24);
  return today + modulo(day - today, 7 * weeks);
}

/** The number of weeks after which all of some days off come round. */
export const cycleOf = (daysOff: readonly DayOff[]): number =>
  [1, 2, 3, 4, 6, 12].find((cycle) => daysOff.every(({ weeks }) => cycle % weeks === 0)) as number;

/** Whether many weeks of a log are empty. Its work then comes in bursts, and a quiet day is no sign of a day off. */
export function comesInBursts(tasks: readonly Task[]): boolean {
  const weeks = [...new Set(tasks.map(({ start }) => Math.floor(start / 24 / 7)))];
  return weeks.length <= (1 - MOST_EMPTY) * (weeks[weeks.length - 1] - weeks[0] + 1);
}

/** Adds the days off that some tasks show to those that are `known`. The tasks are in the order of their starts. */
export function daysOffIn(tasks: readonly Task[], known: readonly DayOff[]): DayOff[] {
  const counts = new Map<number, number>();
  for (const { start } of tasks) addTo(counts, Math.floor(start / 24));
  const [first, last] = [tasks[0], tasks[tasks.length - 1]].map(({ start }) => Math.floor(start / 24));
  const countsOn = (day: number, step: number): number[] => {
    const from = first + modulo(day - first, step);
    return Array.from({ length: Math.floor((last - from) / step) + 1 }, (_, nth) => counts.get(from + nth * step) ?? 0);
  };
  const found = [...known];
  for (let weekday = 0; weekday < 7; weekday++) {
    if (known.some(({ day }) => day % 7 === weekday)) continue;
    const candidates = CYCLES.map((weeks) => {
      const turns = Array.from({ length: weeks }, (_, week) => countsOn(weekday + 7 * week, 7 * weeks));
      if (turns.some(({ length }) => length < LEAST_TIMES)) return [];
      const usual = Math.max(...turns.map(mean));
      const isEmpty = (own: number[]): boolean => sum(own) <= STRAY * usual * own.length;
      const worked = turns.filter((own) => !isEmpty(own)).flat();
      if (worked.filter((count) => count === 0).length > MOST_EMPTY * worked.length) return [];
      return turns.flatMap((own, week) =>
        isEmpty(own) && mean(worked.length > 0 ? worked : [0]) * own.length >= LEAST_MISSED
          ? [{ day: weekday + 7 * week, weeks }]
          : [],
      );
    });
    // The cycle that explains most of the empty days wins, and of two that explain the same, the shorter.
    const shareOff = (days: readonly DayOff[]): number => sum(days.map(({ weeks }) => 1 / weeks));
    found.push(...candidates.sort((a, b) => shareOff(b) - shareOff(a))[0]);
  }
  return found;
}
