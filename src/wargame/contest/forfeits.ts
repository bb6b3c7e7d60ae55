import type { Span } from '../../experiment/batches.js';
import type { StopRule } from '../../experiment/experiment.js';
import { type Failure, isStop, type Row, type Task } from '../../experiment/plan.js';

/**
 * Once an entry has to be stopped, it forfeits the rest of that pairing: its later games on that board, and all its games
 * on the later boards. So an entry that hangs costs its timeout once. The tasks of a pairing are its boards, in order.
 */
export class Forfeits implements StopRule {
  /** The earliest stop so far in each pairing. */
  private readonly earliest = new Map<number, { task: number; run: number; failure: Failure }>();

  constructor(
    private readonly tasks: readonly Task[],
    private readonly boards: number,
  ) {}

  notice({ task, run }: Span, rows: readonly Row[]): void {
    const nth = rows.findIndex(isStop);
    if (nth >= 0 && this.failureOf({ task, run: run + nth }) === undefined)
      this.earliest.set(this.pairingOf(task), { task, run: run + nth, failure: rows[nth] as Failure });
  }

  failureOf({ task, run }: Pick<Span, 'task' | 'run'>): Failure | undefined {
    const { unusable } = this.tasks[task];
    if (unusable !== undefined) return { error: unusable, stopped: true, unloaded: true };
    const stop = this.earliest.get(this.pairingOf(task));
    return stop && (stop.task < task || (stop.task === task && stop.run <= run)) ? stop.failure : undefined;
  }

  private pairingOf(task: number): number {
    return Math.floor(task / this.boards);
  }
}
