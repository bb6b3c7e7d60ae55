import { csv, distinct } from './csv.js';
import type { Lab } from './lab.js';
import { type Success, valueIn } from './plan.js';

/**
 * Yields the CSV file with a row for each run, reading the journal a batch at a time. It leaves out the batches that
 * begin after run number `most`.
 */
export function* runsCsv(lab: Lab, most = Infinity): Generator<string> {
  const [{ experiment }, columns] = [lab, lab.columns()];
  const names = Object.keys(lab.label(0));
  const ratios = [...new Set(lab.tasks.flatMap((_, task) => lab.pools(task).names('totals')))];
  const totals = ratios.flatMap((name) => [`${name}Top`, `${name}Bottom`]);
  const [run, seed, error, replay, ...own] = distinct([
    'run',
    'seed',
    'error',
    'replay',
    ...names,
    ...columns,
    ...totals,
  ]);
  yield csv([[...own.slice(0, names.length), run, seed, ...own.slice(names.length), error, replay]]);
  for (let task = 0; task < lab.tasks.length; task++) {
    const label = lab.label(task);
    for (const { rows, first, seed } of lab.batchesOf(task)) {
      if (first > most) break;
      yield csv(
        rows.map((row, nth) => {
          const given: Success = 'outcome' in row ? row : { outcome: experiment.failure?.(task, row) ?? {} };
          return [
            ...names.map((name) => label[name]),
            first + nth,
            seed + nth,
            ...columns.map((name) => valueIn(given, name)),
            ...ratios.flatMap((name) => [given.ratios?.[name]?.[0], given.ratios?.[name]?.[1]]),
            'error' in row ? row.error : null,
            'unloaded' in row ? null : experiment.replay(task, seed + nth),
          ];
        }),
      );
    }
  }
}
