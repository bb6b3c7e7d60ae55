import { type Batch, type Executor, isStop, type Row } from './plan.js';

/**
 * Checks that runs are repeatable, by making a late run again where no run has been made before. The result differs if
 * the model keeps state between runs, or uses randomness that does not come from the seed. Either would make the
 * figures depend on the workers.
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

/**
 * Whether two results of a run agree. Extra measures and the wording of errors are ignored, since a saved run may come
 * from an older version.
 */
function agree(first: Row, again: Row): boolean {
  if ('error' in first || 'error' in again) return 'error' in first && 'error' in again;
  return Object.entries(first.outcome).every(([name, value]) => again.outcome[name] === value);
}
