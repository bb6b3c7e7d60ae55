import { mean, sum } from 'simple-statistics';
import { countBelow } from '../calendar/sorted.js';
import { type Hours, INSTANT } from './hours.js';
import { percentile, sortedBy, type Task, thinned } from './task.js';

/** A gap between two tasks of one person can be a set-up if it is at most this share of a task's length. */
const LONGEST_SET_UP = 0.25;
const MOST_LOAD = 0.98;

/** People who do the same activities in the same hours. Work that needs nobody has a role whose count is Infinity. */
export class Role {
  /** The mean time from turning to a task until its start. */
  readonly setUp: number;
  /** The spells in which not all were busy, by their beginnings and their ends. */
  private readonly free: [number[], number[]] = [[], []];
  private readonly surely: Hours;

  constructor(
    readonly activities: readonly string[],
    readonly count: number,
    readonly hours: Hours,
    /** In the order of their starts. */
    readonly tasks: readonly Task[],
    /** The tasks of each of its people. */
    readonly people: readonly (readonly Task[])[],
    /** A gap of this length may come from the rounding of the log's times. */
    private readonly tick: number,
  ) {
    this.surely = hours.surely(tasks, tick);
    this.setUp = count < Infinity ? this.findSetUp() : 0;
    const begins = sortedBy(tasks, ({ claimed }) => claimed);
    const ends = sortedBy(tasks, ({ end }) => end);
    let [since, ended] = [begins[0] - 1, 0];
    for (const [begun, time] of [...begins, Infinity].entries()) {
      for (; ended < begun && ends[ended] <= time; ended++) if (begun - ended === count) since = ends[ended];
      if (begun - ended !== count - 1 && !(time === Infinity)) continue;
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

  /** The share of their time on duty for which they were busy, between two times. */
  load(from: number, to: number): number {
    const own = this.tasks.filter(({ start }) => start >= from && start <= to);
    const busy = sum(
      own.map(({ claimed, start, end, work }) => start - claimed + (work || this.hours.between(start, end))),
    );
    return busy / (this.count * this.hours.between(from, to)) || 0;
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
    const onDuty = this.count * hours.between(tasks[0].start, tasks[tasks.length - 1].start);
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
