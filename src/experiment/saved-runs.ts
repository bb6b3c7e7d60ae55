import type { Setting } from '../model/parameters.js';
import type { Batches } from './batches.js';
import type { Journal } from './checkpoint.js';
import type { Experiment } from './experiment.js';
import type { Row } from './plan.js';

/** Every run of a finished experiment. */
export interface Runs {
  readonly experiment: Experiment<unknown>;
  readonly batches: Batches;
  readonly journal: Journal;
  /** The name of everything that any run gave. */
  readonly columns: readonly string[];
}

/** What the files show of a task. */
export function labelOf(experiment: Experiment<unknown>, task: number): Setting {
  return experiment.label?.(task) ?? experiment.plan.tasks[task].setting;
}

/** The batches of a task in order, each with the number (from 1) and the seed of its first run. */
export function* batchesOf(
  { batches, journal }: Runs,
  task: number,
): Generator<{ rows: Row[]; first: number; seed: number }> {
  for (let id = task; id < batches.count; id += batches.plan.tasks.length) {
    const rows = batches.forfeited(id) ?? (journal.read(id) as Row[]);
    yield { rows, first: batches.place(id).run + 1, seed: batches.at(id).seed };
  }
}
