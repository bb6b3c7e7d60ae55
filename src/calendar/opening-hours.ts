import { sum } from 'simple-statistics';
import type { Shift } from './shifts.js';
import { runsOf } from './sorted.js';
import { DAY, WEEK } from './time-unit.js';
import { MONDAY, modulo, weekdaysText } from './weekdays.js';

/** Opening hours are found to the quarter of an hour. */
const SLOT = 15 * 60_000;
export const SLOTS_A_DAY = DAY / SLOT;
/** A quiet stretch was a closed one if it lasts this many slots, and this many timestamps were expected in it. */
const LEAST_SLOTS = 2;
const LEAST_EXPECTED = 16;

/** The slots of the runs that are empty, though they were `expected` to have many timestamps. */
function closedAmong(counts: readonly number[], expected: (run: number[]) => number): Set<number> {
  const empty = runsOf(counts.length, (slot) => counts[slot] === 0, true);
  const isClosed = (run: number[]): boolean => run.length >= LEAST_SLOTS && expected(run) >= LEAST_EXPECTED;
  return new Set(empty.filter(isClosed).flat());
}

/** Whether the slots of a day that have timestamps lie apart, alone or in pairs, as they do if all are on the hour. */
export const areAtSetTimes = (isUsed: (slot: number) => boolean): boolean =>
  runsOf(SLOTS_A_DAY, isUsed).every(({ length }) => length <= 2);

/**
 * For each quarter of an hour of the week, from Monday: whether it lies in the hours in which anything happens in a log.
 * The times at which things end are given apart, since work that ends on the stroke of closing time belongs before it.
 */
export function openSlots(starts: Float64Array, ends: Float64Array): boolean[] {
  const week = new Array<number>(7 * SLOTS_A_DAY).fill(0);
  for (const [times, before] of [[starts, 0] as const, [ends, 1] as const]) {
    for (const time of times) {
      if (Number.isNaN(time)) continue;
      week[Math.floor(modulo(time - before - MONDAY, WEEK) / SLOT)]++;
    }
  }
  const weekdays = [0, 1, 2, 3, 4, 5, 6].map((day) => week.slice(day * SLOTS_A_DAY, (day + 1) * SLOTS_A_DAY));
  const daily = weekdays[0].map((_, slot) => sum(weekdays.map((counts) => counts[slot])));
  // Timestamps that all fall on the hour, or on midnight, leave most slots empty for no such reason.
  if (areAtSetTimes((slot) => daily[slot] > 0)) return week.map(() => true);
  const [total, active] = [sum(daily), weekdays.filter((counts) => sum(counts) > 0).length];
  // A short gap among a few late timestamps is judged by those, and not by the busy part of the day.
  const usualNear = (run: number[]): number =>
    run.length >= SLOTS_A_DAY / 8
      ? total / daily.filter(Boolean).length
      : Math.min(...[run[0] - 2, run[run.length - 1] + 2].map((slot) => daily[modulo(slot, SLOTS_A_DAY)]));
  const atNight = closedAmong(daily, (run) => run.length * usualNear(run));
  return weekdays.flatMap((counts) => {
    const expected = daily.map((count) => (sum(counts) > 0 ? (count * sum(counts)) / total : count / active));
    const closed = closedAmong(counts, (run) => sum(run.map((slot) => expected[slot])));
    return counts.map((_, slot) => !atNight.has(slot) && !closed.has(slot));
  });
}

/** The open slots of a week as shifts, in hours. A night shift is one shift, and a longer stretch is cut at midnight. */
export function shiftsOf(slots: readonly boolean[]): Required<Omit<Shift, 'count'>>[] {
  const byHours = new Map<string, number[]>();
  for (const run of runsOf(slots.length, (slot) => slots[slot], true)) {
    const first = run.find((slot) => !slots.at(slot - 1)) ?? 0;
    for (let [from, end] = [first, first + run.length]; from < end; ) {
      const day = Math.floor(from / SLOTS_A_DAY);
      const to = run.length < SLOTS_A_DAY ? end : Math.min(end, (day + 1) * SLOTS_A_DAY);
      const hours = JSON.stringify(
        [from % SLOTS_A_DAY, ((to - 1) % SLOTS_A_DAY) + 1].map((slot) => (24 * slot) / SLOTS_A_DAY),
      );
      byHours.set(hours, [...(byHours.get(hours) ?? []), day % 7]);
      from = to;
    }
  }
  return Array.from(byHours, ([hours, open]) => {
    const [from, to] = JSON.parse(hours);
    return { day: weekdaysText(open.sort()), from, to };
  });
}
