import type { Setting } from '../model/parameters.js';
import type { Batches } from './batches.js';
import type { Checkpoint, Journal } from './checkpoint.js';
import { csv, distinct } from './csv.js';
import type { Experiment, Presentation } from './experiment.js';
import type { Row } from './plan.js';
import { reportHtml } from './report/html.js';

/** Every run of a finished experiment. */
export interface Runs {
  readonly experiment: Experiment<unknown>;
  readonly batches: Batches;
  readonly journal: Journal;
  /** The name of everything that any run gave. */
  readonly columns: readonly string[];
}

/** The file with a row for each run, setting by setting, read back from the journal a batch at a time. */
function* runsCsv({ experiment, batches, journal, columns }: Runs): Generator<string> {
  const { tasks } = experiment.plan;
  const label = (task: number): Setting => experiment.label?.(task) ?? tasks[task].setting;
  const names = Object.keys(label(0));
  const [run, seed, error, replay, ...own] = distinct(['run', 'seed', 'error', 'replay', ...names, ...columns]);
  yield csv([[...own.slice(0, names.length), run, seed, ...own.slice(names.length), error, replay]]);
  for (let task = 0; task < tasks.length; task++) {
    const setting = names.map((name) => label(task)[name]);
    for (let id = task; id < batches.count; id += tasks.length) {
      const [first, { seed }] = [batches.place(id).run + 1, batches.at(id)];
      const rows = batches.forfeited(id) ?? (journal.read(id) as Row[]);
      yield csv(
        rows.map((row, nth) => {
          const outcome = 'outcome' in row ? row.outcome : (experiment.failure?.(task, row) ?? {});
          const values = columns.map((name) => (Object.hasOwn(outcome, name) ? outcome[name] : null));
          return [
            ...setting,
            first + nth,
            seed + nth,
            ...values,
            'error' in row ? row.error : null,
            experiment.replay(task, seed + nth),
          ];
        }),
      );
    }
  }
}

/** Writes the CSV files, the JSON and the report of a finished experiment. */
export function writeOutputs(checkpoint: Checkpoint, runs: Runs, { rows, json, report }: Presentation<unknown>): void {
  checkpoint.write('runs', runsCsv(runs));
  checkpoint.write('summary', csv(rows));
  checkpoint.write('json', `${JSON.stringify(json, null, 2)}\n`);
  checkpoint.write('report', reportHtml(report));
}
