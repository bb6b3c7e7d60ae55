// People can take turns at the early and the late shift, or at the weekend. Each such duty then has its own number of staff.
import { sum } from 'simple-statistics';
import { modulo } from '../calendar/weekdays.js';
import { groupBy } from '../stats/groups.js';
import { LONGEST_SHIFT } from './hours.js';
import { percentile, type Task } from './task.js';

/** Somebody who starts nothing for this many hours has gone home. */
const LEAST_REST = 7;
const LEAST_STINTS = 40;
/** If more than this share of the stints run into the next shift, the shifts overlap. */
const MOST_DOUBLES = 0.1;
/** A shift begins at an hour if this share of the stints begin in it or in the next. */
const LEAST_BEGINNING = 0.12;
/** Two shifts end at least this many hours apart. */
const LEAST_STAGGER = 2;
/** People rotate if this share of the stints are outside their person's usual shift. */
const LEAST_ROTATION = 0.1;
/** A skeleton staff is at most this share of the full one. It shows only if each of them starts a few tasks a day. */
const [SKELETON, LEAST_TASKS, LEAST_DAYS] = [2 / 3, 3, 4];

/** The tasks of one person, from coming to work until going home. */
type Stint = Task[];

function stintsOf(tasks: readonly Task[]): Stint[] {
  const stints: Stint[] = [];
  for (const [nth, task] of tasks.entries())
    if (nth > 0 && task.start - tasks[nth - 1].start < LEAST_REST) stints[stints.length - 1].push(task);
    else stints.push([task]);
  return stints;
}

const hourOf = ([{ start }]: Stint): number => Math.floor(modulo(start, 24));
const sizeOf = ({ length }: readonly unknown[]): number => length;

/** The hours of the day at which many stints begin, after an hour at which few do. */
function beginningsOf(stints: readonly Stint[]): number[] {
  const byHour = groupBy(stints, hourOf);
  const count = (hour: number): number => byHour.get(modulo(hour, 24))?.length ?? 0;
  const rises = (hour: number): boolean => {
    const early = count(hour) + count(hour + 1);
    return early >= LEAST_BEGINNING * stints.length && 8 * count(hour - 1) < early && 8 * count(hour) >= early;
  };
  return Array.from({ length: 24 }, (_, hour) => hour).filter(rises);
}

/** Cuts a double shift in two. That is a stint that runs into the next shift, where nearly all are over before that. */
function withoutDoubles(stints: Stint[]): Stint[] {
  const beginnings = beginningsOf(stints);
  const nextOf = (stint: Stint): number =>
    Math.min(...beginnings.map((hour) => modulo(hour - hourOf(stint), 24) || 24));
  const cuts = stints.map((stint) => {
    const next = Math.floor(stint[0].start) + nextOf(stint);
    return stint.findIndex(({ start }) => start >= next);
  });
  if (cuts.filter((cut) => cut > 0).length > MOST_DOUBLES * stints.length) return stints;
  return stints.flatMap((stint, nth) =>
    cuts[nth] > 0 ? [stint.slice(0, cuts[nth]), stint.slice(cuts[nth])] : [stint],
  );
}

/** Splits stints by their shift, if the same people work different shifts. */
function byShift(stints: Stint[]): Stint[][] {
  const beginnings = beginningsOf(stints);
  if (beginnings.length < 2) return [stints];
  const shiftOf = (stint: Stint): number =>
    beginnings.findLast((hour) => hour <= hourOf(stint)) ?? beginnings[beginnings.length - 1];
  const shifts = [...groupBy(stints, shiftOf)].sort(([a], [b]) => a - b);
  // Those who are first seen after lunch are no later shift, since they leave with the others.
  const ends = shifts.map(([hour, own]) => {
    const lastStarts = own.map(
      (stint) => modulo(stint[0].start - hour, 24) + stint[stint.length - 1].start - stint[0].start,
    );
    return hour + percentile(lastStarts, 0.9);
  });
  const areStaggered = ends.every((end, nth) => nth === 0 || end - ends[nth - 1] >= LEAST_STAGGER);
  const usual = [...groupBy(stints, ([{ person }]) => person).values()].map((own) =>
    Math.max(...[...groupBy(own, shiftOf).values()].map(sizeOf)),
  );
  return areStaggered && sum(usual) <= (1 - LEAST_ROTATION) * stints.length ? shifts.map(([, own]) => own) : [stints];
}

/** Splits off the weekdays on which only a few of the people are at work. */
function byWeekday(stints: Stint[]): Stint[][] {
  const dawn = beginningsOf(stints)[0];
  if (dawn === undefined) return [stints];
  const dayOf = ([{ start }]: Stint): number => Math.floor((start - dawn + 1) / 24);
  const weekdays = [...groupBy(stints, (stint) => modulo(dayOf(stint), 7)).values()].map((own) => {
    const days = [...groupBy(own, dayOf).values()].map(sizeOf);
    const isClear = days.length >= LEAST_DAYS && percentile(own.map(sizeOf), 0.5) >= LEAST_TASKS;
    return { own, isClear, present: percentile(days, 0.75) };
  });
  const full = Math.max(...weekdays.map(({ present }) => present));
  const parts = groupBy(weekdays, ({ isClear, present }) => isClear && present <= SKELETON * full);
  return [...parts.values()].map((part) => part.flatMap(({ own }) => own));
}

/** Splits some people's work into the duties that they take turns at. Each duty is given as its people's tasks, in order. */
export function dutiesOf(people: Task[][]): Task[][][] {
  const stints = people.flatMap(stintsOf);
  const lengths = stints.map((stint) => stint[stint.length - 1].start - stint[0].start);
  // Machines run for days on end, and have no shifts.
  if (stints.length < LEAST_STINTS || percentile(lengths, 0.75) > LONGEST_SHIFT) return [people];
  const duties = byShift(withoutDoubles(stints)).flatMap(byWeekday);
  if (duties.length === 1) return [people];
  return duties.map((duty) => {
    const tasks = duty.flat().sort((a, b) => a.start - b.start);
    return [...groupBy(tasks, ({ person }) => person).values()];
  });
}
