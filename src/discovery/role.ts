import { mean, sum } from 'simple-statistics';
import { countBelow } from '../calendar/sorted.js';
import { type Shortage, shortagesOf } from './absences.js';
import { type Hours, INSTANT } from './hours.js';
import { percentile, sortedBy, type Task, thinned } from './task.js';

/** A gap between two tasks of one person can be a set-up if it is at most this share of a task's length. */
const LONGEST_SET_UP = 0.25;
const MOST_LOAD = 0.98;
/** Absences show only if the log names who did this share of a role's tasks. */
const LEAST_NAMED = 0.95;

/** People who do the same activities in the same hours. Work that needs nobody has a role whose count is Infinity. */
export class Role {
  /** How many are at work at a time at the end of the log, if nobody is away. */
  readonly count: number;
  readonly shortages: readonly Shortage[];
  /** The mean time from turning to a task until its start. */
  readonly setUp: number;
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
    this.setUp = headcount < Infinity ? this.findSetUp() : 0;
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
        new Array<Pick<Task, 'claimed' | 'end'>>(one.missing).fill({
          claimed: Math.max(from, one.from),
          end: Math.min(to, one.to),
        }),
      ),
    ];
    const begins = sortedBy(busy, ({ claimed }) => claimed);
    const ends = sortedBy(busy, ({ end }) => end);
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
    return busy / (this.headcount * this.hours.between(from, to) - sum(missed) + overtime) || 0;
  }

  /**
   * Logs often show a short gap between one task and the next, even when work is waiting. Taken for free time, it would
   * make every queue look like a delay. So it counts as a part of the next task, which is then claimed earlier.
   */
  private findSetUp(): number {
    const { hours, tasks, people, tick } = this;
    const gaps = people.flatMap((own) =>
      own
        .slice(1)
        .flatMap((task, nth) =>
          task.enabled <= own[nth].end && own[nth].end <= task.start ? hours.between(own[nth].end, task.start) : [],
        ),
    );
    const work = mean(thinned(tasks, 20_000).map(({ start, end }) => hours.between(start, end)));
    const short = gaps.filter((gap) => gap <= LONGEST_SET_UP * work);
    const none = gaps.filter((gap) => gap < INSTANT).length;
    if (
      short.length < Math.max(20, 0.6 * gaps.length) ||
      none > 0.1 * gaps.length + (tick > 0.01 ? 0.2 * gaps.length : 0)
    )
      return 0;
    const [usual, longest] = [mean(short), percentile(short, 1)];
    const onDuty = this.headcount * hours.between(tasks[0].start, tasks[tasks.length - 1].start);
    if (tasks.length * (work + usual) > MOST_LOAD * onDuty) return 0;
    for (const own of people)
      for (const [nth, task] of own.entries()) {
        const free = own[nth - 1]?.end ?? -Infinity;
        const claimed =
          hours.between(Math.max(free, task.start - 168), task.start) <= longest ? free : task.start - usual;
        task.claimed = Math.min(task.start, Math.max(claimed, task.enabled || -Infinity));
      }
    return usual;
  }
}
