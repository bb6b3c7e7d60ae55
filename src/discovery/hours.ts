import { sum } from 'simple-statistics';
import { areAtSetTimes, openSlots, SLOTS_A_DAY, shiftsOf } from '../calendar/opening-hours.js';
import { countBelow, runsOf } from '../calendar/sorted.js';
import { type Span, StepFunction, withClosures } from '../calendar/step-function.js';
import { modulo } from '../calendar/weekdays.js';
import { closuresIn } from './closures.js';
import { comesInBursts, cycleOf, type DayOff, daysOffIn, isOff } from './days-off.js';
import { instantAt, percentile, type Task, thinned } from './task.js';

export const WEEK_HOURS = 168;
const SLOT = 24 / SLOTS_A_DAY;
const SLOTS = 7 * SLOTS_A_DAY;
/** Work in an hour of the day, or on a weekday, is a stray if there is less than this share of the usual amount. */
const STRAY = 0.02;
/** A closed stretch that is longer than this many hours is a night, and no gap between two starts. */
export const LONGEST_BREAK = 4;
/** A stretch of work that is longer than this many hours is no shift. */
export const LONGEST_SHIFT = 16;
/** Some staff have hours of their own if they would otherwise have been seen in this many hours outside those. */
const LEAST_MISSED = 20;
/** Starts count as appointments if each of their quarters of an hour has this many, on average. */
const LEAST_REPEATS = 10;
const WORKING_WEEK = 100;
const MOST_SEEN = 30_000;
export const MINUTE = 1 / 60;
export const SECOND = 1 / 3600;
/** Less than a millisecond, in hours. */
export const INSTANT = 1e-7;

/** An hour of the day, such as 09:30. */
export const hourText = (hours: number): string =>
  [Math.floor(hours), Math.round(60 * (hours % 1))].map((part) => String(part).padStart(2, '0')).join(':');

const slotAt = (time: number): number => Math.floor(modulo(time, WEEK_HOURS) / SLOT);

const isWorkedOn = (slots: readonly boolean[], day: number): boolean =>
  slots.slice((day % 7) * SLOTS_A_DAY, ((day % 7) + 1) * SLOTS_A_DAY).includes(true);

/** The hours of the week in which some people work. */
export class Hours {
  private readonly steps: StepFunction;
  private readonly edges: readonly number[];
  /** The slots of all the weeks in which the days off come round. */
  private readonly cycle: readonly boolean[];

  /** `slots` says for each quarter of an hour from Monday whether it is open. `closures` are the holidays, in order. */
  constructor(
    readonly slots: readonly boolean[],
    readonly closures: readonly Span[] = [],
    readonly daysOff: readonly DayOff[] = [],
  ) {
    const cycle = Array.from(
      { length: SLOTS * cycleOf(daysOff) },
      (_, slot) => slots[slot % SLOTS] && !isOff(daysOff, Math.floor(slot / SLOTS_A_DAY)),
    );
    const changes = [...cycle.keys()].filter((slot) => cycle[slot] !== cycle.at(slot - 1));
    const times = changes.length > 0 ? changes : [0];
    const usual = new StepFunction(
      times.map((slot) => slot * SLOT),
      times.map((slot) => Number(cycle[slot])),
      cycle.length * SLOT,
    );
    this.steps = withClosures(usual, closures);
    this.edges = closures.flat();
    this.cycle = cycle;
  }

  static union(all: readonly Hours[]): Hours {
    const candidates = all.flatMap(({ daysOff }) => daysOff);
    const isShared = ({ day, weeks }: DayOff): boolean =>
      Array.from({ length: cycleOf(candidates) / weeks }, (_, nth) => day + 7 * weeks * nth).every((one) =>
        all.every(({ slots, daysOff }) => isOff(daysOff, one) || !isWorkedOn(slots, one)),
      );
    const shared = new Map(candidates.filter(isShared).map((off) => [`${off.day} ${off.weeks}`, off]));
    return new Hours(
      all[0].slots.map((_, slot) => all.some(({ slots }) => slots[slot])),
      all[0].closures,
      [...shared.values()],
    );
  }

  /** Null if they never close. */
  get shifts(): ReturnType<typeof shiftsOf> | null {
    return this.cycle.every(Boolean) ? null : shiftsOf(this.slots);
  }

  /** Open on so many days from Monday, at each time at which these are open on any. */
  daily(days: number): Hours {
    const times = new Set(this.slots.flatMap((isOpen, slot) => (isOpen ? slot % SLOTS_A_DAY : [])));
    return new Hours(this.slots.map((_, slot) => slot < days * SLOTS_A_DAY && times.has(slot % SLOTS_A_DAY)));
  }

  isOpen(time: number): boolean {
    const { cycle } = this;
    return (
      cycle[Math.floor(modulo(time, cycle.length * SLOT) / SLOT)] &&
      countBelow(this.edges, time + INSTANT / 2) % 2 === 0
    );
  }

  /** The open time between two times. */
  between(from: number, to: number): number {
    return to > from ? Math.max(0, this.steps.workedUntil(to) - this.steps.workedUntil(from)) : 0;
  }

  /** For how many open hours all who could do a task had been busy when it began, up to a week. */
  busyBefore({ lastFree, claimed }: Task): number {
    return this.between(Math.max(lastFree, claimed - WEEK_HOURS), claimed);
  }

  /** When so much open time has passed. */
  after(from: number, amount: number): number {
    return this.steps.afterWorking(from, amount);
  }

  /** The nearest open time at or after a time, and at or before it. */
  nextOpen(time: number): number {
    if (this.isOpen(time)) return time;
    let span = this.steps.spanAt(time) + 1;
    while (this.edges.length > 0 && this.steps.valueIn(span) === 0) span++;
    return this.steps.startOf(span);
  }

  lastOpen(time: number): number {
    if (this.isOpen(time - INSTANT)) return time;
    let span = this.steps.spanAt(time - INSTANT);
    while (this.edges.length > 0 && this.steps.valueIn(span - 1) === 0) span--;
    return this.steps.startOf(span);
  }

  /** The time between two times, without the shift or the night that each of them lies in. */
  wholeShiftsBetween(from: number, to: number): Span {
    const { steps } = this;
    return [steps.startOf(steps.spanAt(from) + 1), steps.startOf(steps.spanAt(to))];
  }

  /** Whether a task went on past closing time, and if so, whether it was finished in overtime or after an opening. */
  overrunOf({ start, end }: Task): 'overtime' | 'paused' | null {
    const closed = end - start - this.between(start, end);
    if (closed < INSTANT) return null;
    // The hours and the log's times are both rounded, so work that seems to end just before an opening was paused too.
    if (closed > LONGEST_BREAK && this.nextOpen(end) - end < LONGEST_BREAK) return 'paused';
    const shiftsCrossed = this.steps.spanAt(end - INSTANT) - this.steps.spanAt(start);
    return this.nextOpen(start) < end && shiftsCrossed > 1 ? 'paused' : 'overtime';
  }

  /**
   * The hours in which the people of some tasks were surely there. If work bunches soon after an opening and not on its
   * stroke, the true times lie within the first and last quarter of an hour of each shift, so those are left out.
   */
  surely(tasks: readonly Task[], tick: number): Hours {
    const { slots } = this;
    const early = tasks.filter(({ start }) => this.isOpen(start) && !this.isOpen(start - SLOT));
    const usual = (tasks.length * runsOf(SLOTS, (slot) => slots[slot], true).length) / sum(slots.map(Number));
    const prompt = early.filter(({ start }) => !this.isOpen(start - tick));
    if (early.length < 1.2 * usual || prompt.length > 0.1 * early.length) return this;
    const inner = slots.map((isOpen, slot) => isOpen && slots.at(slot - 1) === true && slots[(slot + 1) % SLOTS]);
    return inner.some(Boolean) ? new Hours(inner, this.closures, this.daysOff) : this;
  }
}

function withoutRare(times: readonly number[], length: number, cycle: number): readonly number[] {
  const partOf = (time: number): number => Math.floor(modulo(time, cycle) / length);
  const counts = new Array<number>(cycle / length).fill(0);
  for (const time of times) counts[partOf(time)]++;
  // The rush at opening time would make the rest look rare, so the usual count is a median.
  const usual = percentile(
    times.map((time) => counts[partOf(time)]),
    0.25,
  );
  return times.filter((time) => counts[partOf(time)] >= STRAY * usual);
}

/** The hours in which some tasks start. Their ends do not count, since work can go on in overtime. */
function hoursSeen(all: readonly Task[], resolution: number): Hours {
  const tasks = thinned(all, MOST_SEEN);
  const starts = withoutRare(
    withoutRare(
      tasks.map(({ start }) => start),
      1,
      24,
    ),
    24,
    WEEK_HOURS,
  );
  const inUse = new Set(starts.filter((time) => time % SLOT !== 0).map((time) => slotAt(time) % SLOTS_A_DAY));
  const isUsed = (slot: number): boolean => inUse.has(modulo(slot, SLOTS_A_DAY));
  // Appointments fill only a few quarters of an hour, again and again. Each stands for the hour that it begins.
  const quarters = new Set(starts.map((time) => slotAt(time) % SLOTS_A_DAY));
  const areAppointments = starts.length >= LEAST_REPEATS * quarters.size && areAtSetTimes((slot) => quarters.has(slot));
  const covered = Math.max(resolution, Number(areAppointments));
  // A start on the stroke of closing time belongs before it, and a rounded one stands for all the time that it covers.
  const marks = starts.flatMap((time) => {
    if (covered > SLOT) return Array.from({ length: covered / SLOT }, (_, nth) => time + nth * SLOT);
    return !isUsed(slotAt(time)) && isUsed(slotAt(time) - 1) ? time - SLOT : time;
  });
  const slots = openSlots(Float64Array.from(marks, instantAt), new Float64Array());
  const counts = slots.map(() => 0);
  for (const time of marks) counts[slotAt(time)]++;
  // Nobody starts anything while all are busy with the day's first task.
  const shortTask = Math.min(
    LONGEST_BREAK,
    percentile(
      tasks.map(({ start, end }) => end - start),
      0.1,
    ),
  );
  for (const run of runsOf(SLOTS, (slot) => !slots[slot], true))
    if (run.length * SLOT <= shortTask) for (const slot of run) slots[slot] = true;
  for (const run of runsOf(SLOTS, (slot) => slots[slot], true))
    if (sum(run.map((slot) => counts[slot])) < (STRAY / 7) * marks.length) for (const slot of run) slots[slot] = false;
  return new Hours(slots);
}

/**
 * A log of less than a week has not seen every weekday, so its days are taken to be alike. This is how many of them are
 * open: five if it looks like an office's week, and otherwise seven. It is null for a longer log. The times are in order.
 */
export function daysAssumed(times: ArrayLike<number>): 5 | 7 | null {
  const span = times[times.length - 1] - times[0];
  if (span >= WEEK_HOURS) return null;
  const hours = Array.from(times, (time) => Math.floor(modulo(time, WEEK_HOURS)));
  const hasNights = new Set(hours.map((hour) => hour % 24)).size < 20;
  return span >= WORKING_WEEK && hasNights && hours.every((hour) => hour < 5 * 24) ? 5 : 7;
}

/** Gives a function that finds the hours of some tasks. It gives those of the whole log, unless the tasks clearly have others. */
export function hoursFinder(all: readonly Task[], resolution: number): (tasks: readonly Task[]) => Hours {
  const days = daysAssumed(all.map(({ start }) => start));
  const hoursOf = (tasks: readonly Task[]): Hours =>
    days === null ? hoursSeen(tasks, resolution) : hoursSeen(tasks, resolution).daily(days);
  const hasBursts = comesInBursts(all);
  const [{ slots }, daysOff] = [hoursOf(all), hasBursts ? [] : daysOffIn(all, [])];
  const closures = closuresIn(all, new Hours(slots, [], daysOff));
  const usual = new Hours(slots, closures, daysOff);
  const counts = usual.slots.map(() => 0);
  for (const { start } of all) counts[slotAt(start)]++;
  return (tasks) => {
    const own = hoursOf(tasks);
    const seen = new Set(tasks.map(({ start }) => Math.floor(start))).size;
    const missed = (seen * sum(counts.filter((_, slot) => !own.slots[slot] && usual.slots[slot]))) / all.length;
    const outside = tasks.filter(({ start }) => !usual.isOpen(start)).length;
    const open = missed < LEAST_MISSED && outside <= STRAY * tasks.length ? slots : own.slots;
    const off = hasBursts ? [] : daysOffIn(tasks, daysOff).filter(({ day }) => isWorkedOn(open, day));
    return new Hours(open, closures, off);
  };
}
