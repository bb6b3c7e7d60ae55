import type { Batches } from './batches.js';
import type { Executor, Row } from './plan.js';
import { isStop } from './plan.js';

/**
 * Makes a late run again where nothing has run before. State that outlasts a run, or chance that does not come from
 * the seed, then gives another result, and would make the figures depend on the workers.
 */
export class RepeatCheck {
  /** For each user's file: its last run that was not stopped. */
  private readonly latest = new Map<string, { task: number; seed: number; row: Row }>();

  constructor(private readonly batches: Batches) {}

  /** Batches must come in order. */
  notice(id: number, rows: readonly Row[]): void {
    const { task, seed } = this.batches.at(id);
    const nth = rows.findLastIndex((row) => !isStop(row));
    if (nth < 0 || this.batches.plan.single) return;
    const run = { task: this.batches.place(id).task, seed: seed + nth, row: rows[nth] };
    for (const label of task.files ?? []) this.latest.set(label, run);
  }

  async run(executor: Executor): Promise<Unrepeatable[]> {
    const { tasks, timeout } = this.batches.plan;
    const checks = [...new Set(this.latest.values())].map(async ({ task, seed, row }) => {
      const [again] = await executor.run({ task: tasks[task], seed, count: 1, timeout, giveUp: false, afresh: true });
      return isStop(again) || agree(row, again) ? [] : [{ task, seed }];
    });
    return (await Promise.all(checks)).flat();
  }
}

/** A run that gave another result when it was made again. */
export interface Unrepeatable {
  readonly task: number;
  readonly seed: number;
}

/** A saved run may be from a version that measured less, or worded its errors otherwise. */
function agree(first: Row, again: Row): boolean {
  if ('error' in first || 'error' in again) return 'error' in first && 'error' in again;
  return Object.entries(first.outcome).every(([name, value]) => again.outcome[name] === value);
}
