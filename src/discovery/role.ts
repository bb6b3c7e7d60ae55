import { mean, sum } from 'simple-statistics';
import { countBelow } from '../calendar/sorted.js';
import { type Shortage, shortagesOf } from './absences.js';
import type { Hours } from './hours.js';
import { sortedBy, type Task, thinned } from './task.js';
import { findTurnaround, NO_TURNAROUND, type Turnaround } from './turnaround.js';

/** Absences show only if the log names who did this share of a role's tasks. */
const LEAST_NAMED = 0.95;
const MOST_SEEN = 20_000;

/** People who do the same activities in the same hours. Work that needs nobody has a role whose count is Infinity. */
export class Role {
  /** How many are at work at a time at the end of the log, if nobody is away. */
  readonly count: number;
  /** The mean length of a task, in working hours. */
  readonly taskLength: number;
  readonly shortages: readonly Shortage[];
  readonly turnaround: Turnaround;
  /** The spells in which not all were busy, by their beginnings and their ends. */
  private readonly free: [number[], number[]] = [[], []];
  private readonly surely: Hours;

  constructor(
    readonly activities: readonly string[],
    /** How many are at work at a time when the role is at its full size. */
    readonly headcount: number,
    readonly hours: Hours,
    /** In the order of their starts. */
    readonly tasks: readonly Task[],
    /** The tasks of each of its people. */
    readonly people: readonly (readonly Task[])[],
    /** A gap of this length may come from the rounding of the log's times. */
    private readonly tick: number,
  ) {
    this.surely = hours.surely(tasks, tick);
    this.taskLength = mean(thinned(tasks, MOST_SEEN).map(({ start, end }) => hours.between(start, end)));
    this.turnaround = headcount < Infinity ? findTurnaround(this, headcount, tick) : NO_TURNAROUND;
    const named = sum(people.map(({ length }) => length));
    this.shortages =
      headcount <= people.length && named >= LEAST_NAMED * tasks.length ? shortagesOf(this, headcount, tick) : [];
    const last = this.shortages.at(-1);
    this.count = headcount - (last?.to === Infinity ? last.missing : 0);
    // Somebody who is missing is no more free than somebody who is busy.
    const [from, to] = [tasks[0].claimed, tasks[tasks.length - 1].end];
    const busy = [
      ...tasks,
      ...this.shortages.flatMap((one) =>
        new Array<Pick<Task, 'claimed' | 'released'>>(one.missing).fill({
          claimed: Math.max(from, one.from),
          released: Math.min(to, one.to),
        }),
      ),
    ];
    const begins = sortedBy(busy, ({ claimed }) => claimed);
    const ends = sortedBy(busy, ({ released }) => released);
    let [since, ended] = [begins[0] - 1, 0];
    for (const [begun, time] of [...begins, Infinity].entries()) {
      for (; ended < begun && ends[ended] <= time; ended++) if (begun - ended === headcount) since = ends[ended];
      if (begun - ended !== headcount - 1 && !(time === Infinity)) continue;
      if (time < Infinity && this.surely.between(since, time) <= tick) continue;
      this.free[0].push(since);
      this.free[1].push(time);
    }
  }

  /** The last time, up to this one, at which one of them was on duty and free. */
  lastFree(time: number): number {
    const [begins, ends] = this.free;
    let nth = countBelow(begins, time) - 1;
    if (nth >= 0 && this.surely.between(begins[nth], Math.min(time, ends[nth])) <= this.tick) nth--;
    return nth < 0 ? -Infinity : this.surely.lastOpen(Math.min(time, ends[nth]));
  }

  /** For how long one of them was on duty and free, between two times. */
  freeTime(from: number, to: number): number {
    const [begins, ends] = this.free;
    return sum(begins.map((begin, nth) => this.surely.between(Math.max(from, begin), Math.min(to, ends[nth]))));
  }

  /** The share of their time on duty for which they were busy, between two times. As in a pool, overtime counts as time on duty. */
  load(from: number, to: number): number {
    const own = this.tasks.filter(({ start }) => start >= from && start <= to);
    const busy = sum(
      own.map(({ claimed, start, end, work }) => start - claimed + (work || this.hours.between(start, end))),
    );
    const missed = this.shortages.map(
      (one) => one.missing * this.hours.between(Math.max(from, one.from), Math.min(to, one.to)),
    );
    const overtime = sum(own.map(({ start, end, work }) => Math.max(0, work - this.hours.between(start, end)) || 0));
    return (
      (busy + own.length * this.turnaround.wrapUp) /
        (this.headcount * this.hours.between(from, to) - sum(missed) + overtime) || 0
    );
  }
}
