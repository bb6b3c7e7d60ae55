import { sum } from 'simple-statistics';
import { countBelow } from '../calendar/sorted.js';
import type { Shortage } from './absences.js';
import type { Hours } from './hours.js';
import { sortedBy, type Task } from './task.js';

/** The spells in which not all of some people were busy. */
export class FreeSpells {
  private readonly begins: number[] = [];
  private readonly ends: number[] = [];

  /** Somebody who is `missing` is no more free than somebody who is busy. `tasks` are in the order of their starts. */
  constructor(
    tasks: readonly Task[],
    missing: readonly Omit<Shortage, 'away'>[],
    headcount: number,
    /** When they were surely on duty. */
    private readonly hours: Hours,
    /** A gap of this length may come from the rounding of the log's times. */
    private readonly tick: number,
  ) {
    const [from, to] = [tasks[0].claimed, tasks[tasks.length - 1].end];
    const busy = [
      ...tasks,
      // A pause is among the absences too. These two edges take it out of its task, so that it counts once.
      ...tasks
        .filter(({ pause }) => pause !== null)
        .map(({ pause }) => ({ claimed: Number(pause?.[1]), released: Number(pause?.[0]) })),
      ...missing.flatMap((one) =>
        new Array<Pick<Task, 'claimed' | 'released'>>(one.missing).fill({
          claimed: Math.min(to, Math.max(from, one.from)),
          released: Math.max(from, Math.min(to, one.to)),
        }),
      ),
    ];
    const begins = sortedBy(busy, ({ claimed }) => claimed);
    const ends = sortedBy(busy, ({ released }) => released);
    let [since, ended] = [begins[0] - 1, 0];
    for (const [begun, time] of [...begins, Infinity].entries()) {
      for (; ended < begun && ends[ended] <= time; ended++) if (begun - ended === headcount) since = ends[ended];
      if (begun - ended !== headcount - 1 && !(time === Infinity)) continue;
      if (time < Infinity && hours.between(since, time) <= tick) continue;
      this.begins.push(since);
      this.ends.push(time);
    }
  }

  /** The last time, up to this one, at which one of them was on duty and free. */
  last(time: number): number {
    const { begins, ends, hours } = this;
    let nth = countBelow(begins, time) - 1;
    if (nth >= 0 && hours.between(begins[nth], Math.min(time, ends[nth])) <= this.tick) nth--;
    return nth < 0 ? -Infinity : hours.lastOpen(Math.min(time, ends[nth]));
  }

  /** For how long one of them was on duty and free, between two times. */
  between(from: number, to: number): number {
    const { begins, ends, hours } = this;
    return sum(begins.map((begin, nth) => hours.between(Math.max(from, begin), Math.min(to, ends[nth]))));
  }
}
