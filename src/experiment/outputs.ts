import type { Checkpoint } from './checkpoint.js';
import { csv, distinct } from './csv.js';
import type { Presentation } from './experiment.js';
import { valueIn } from './plan.js';
import { reportHtml } from './report/html.js';
import type { Runs } from './saved-runs.js';
import { batchesOf, labelOf } from './saved-runs.js';

/** The file with a row for each run, setting by setting, read back from the journal a batch at a time. */
function* runsCsv(runs: Runs): Generator<string> {
  const { experiment, columns } = runs;
  const names = Object.keys(labelOf(experiment, 0));
  const [run, seed, error, replay, ...own] = distinct(['run', 'seed', 'error', 'replay', ...names, ...columns]);
  yield csv([[...own.slice(0, names.length), run, seed, ...own.slice(names.length), error, replay]]);
  for (let task = 0; task < experiment.plan.tasks.length; task++) {
    const label = labelOf(experiment, task);
    for (const { rows, first, seed } of batchesOf(runs, task)) {
      yield csv(
        rows.map((row, nth) => {
          const given = 'outcome' in row ? row : { outcome: experiment.failure?.(task, row) ?? {} };
          return [
            ...names.map((name) => label[name]),
            first + nth,
            seed + nth,
            ...columns.map((name) => valueIn(given, name)),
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
