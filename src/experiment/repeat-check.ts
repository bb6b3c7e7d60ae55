import { type Batch, type Executor, isStop, type Row } from './plan.js';

/**
 * Makes a late run again where nothing has run before. State that outlasts a run, or chance that does not come from
 * the seed, then gives another result, and would make the figures depend on the workers.
 */
export class RepeatCheck {
  /** For each user's file: its last run that succeeded, or failing that, the last that was not stopped. */
  private readonly latest = new Map<string, { task: number; batch: Batch; row: Row }>();

  /** Batches must come in order. */
  notice(task: number, batch: Batch, rows: readonly Row[]): void {
    const succeeded = rows.findLastIndex((row) => 'outcome' in row);
    const nth = succeeded >= 0 ? succeeded : rows.findLastIndex((row) => !isStop(row));
    if (nth < 0) return;
    const run = {
      task,
      batch: { ...batch, seed: batch.seed + nth, count: 1, afresh: true },
      row: rows[nth],
    };
    for (const label of batch.task.files ?? [])
      if (succeeded >= 0 || !('outcome' in (this.latest.get(label)?.row ?? {}))) this.latest.set(label, run);
  }

  async run(executor: Executor): Promise<Unrepeatable[]> {
    const checks = [...new Set(this.latest.values())].map(async ({ task, batch, row }) => {
      const [again] = await executor.run(batch);
      return isStop(again) || agree(row, again) ? [] : [{ task, seed: batch.seed }];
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
