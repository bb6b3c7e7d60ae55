import type { Checkpoint, Saved } from '../../../src/experiment/checkpoint.js';
import type { Task } from '../../../src/experiment/plan.js';

/** A checkpoint's journal, in memory. `shelf` gives the batches that a task has already, and takes its new ones. */
export function inMemory(shelf: (task: Task) => Saved[] = () => []): Pick<Checkpoint, 'enrol' | 'warnings'> {
  return {
    warnings: [],
    enrol: (tasks) =>
      tasks.map(shelf).map((batches) => ({
        saved: batches.toSorted((a, b) => a.run - b.run),
        append(run, rows) {
          const saved = { run, count: rows.length, read: () => [...rows] };
          batches.push(saved);
          return saved;
        },
      })),
  };
}
