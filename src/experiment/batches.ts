import { type Batch, type Failure, firstSeed, isStop, type Plan, type Row } from './plan.js';

/** Small enough to share out and to lose little on a crash; large enough that passing it around costs nothing. */
export function batchSizeFor({ runs, leastBatch = 1 }: Plan): number {
  return Math.min(200, Math.max(leastBatch, Math.ceil(runs / 20)));
}

/** A plan cut into numbered batches. Numbers go round the tasks, so a part of an experiment covers them all. */
export class Batches {
  readonly count: number;
  private readonly seeds: readonly number[];
  /** In a contest, each task's earliest known stop. */
  private readonly stops = new Map<number, { run: number; failure: Failure }>();

  constructor(
    readonly plan: Plan,
    readonly size: number,
  ) {
    this.count = plan.tasks.length * Math.ceil(plan.runs / size);
    this.seeds = plan.tasks.map((task) => firstSeed(plan, task));
    plan.tasks.forEach(({ unusable }, task) => {
      if (unusable !== undefined) this.stops.set(task, { run: 0, failure: { error: unusable, stopped: true } });
    });
  }

  /** A batch's task, by index, and its first run, from 0. */
  place(id: number): { task: number; run: number } {
    const { length } = this.plan.tasks;
    return { task: id % length, run: Math.floor(id / length) * this.size };
  }

  /** The batch that begins at that run of that task, if one does. */
  numberOf(task: number, run: number): number | undefined {
    const { tasks, runs } = this.plan;
    const valid = Number.isInteger(task) && task in tasks && run % this.size === 0 && run >= 0 && run < runs;
    return valid ? (run / this.size) * tasks.length + task : undefined;
  }

  at(id: number): Batch {
    const { task, run } = this.place(id);
    const { tasks, runs, timeout, contest = false } = this.plan;
    return {
      task: tasks[task],
      seed: this.seeds[task] + run,
      count: Math.min(this.size, runs - run),
      timeout,
      giveUp: contest,
    };
  }

  /** Takes note of a finished batch, in any order. */
  notice(id: number, rows: readonly Row[]): void {
    const nth = this.plan.contest ? rows.findIndex(isStop) : -1;
    const { task, run } = this.place(id);
    if (nth >= 0 && run + nth < (this.stops.get(task)?.run ?? Infinity)) {
      this.stops.set(task, { run: run + nth, failure: rows[nth] as Failure });
    }
  }

  /** The rows of a batch that comes after its task's stop, whether or not it happened to be run; else null. */
  forfeited(id: number): Row[] | null {
    const { task, run } = this.place(id);
    const stop = this.stops.get(task);
    return stop && stop.run <= run ? new Array<Row>(this.at(id).count).fill(stop.failure) : null;
  }
}
