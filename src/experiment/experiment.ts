import { writeAtomic } from '../files/write-atomic.js';
import { Batches, batchSizeFor } from './batches.js';
import { coordinate } from './coordinator.js';
import { type CsvRow, csv, distinct } from './csv.js';
import { Folder } from './folder.js';
import { Journal } from './journal.js';
import { checkSize, type Executor, firstSeed, type Plan, type Row, type Setting } from './plan.js';
import type { Report } from './report/report.js';
import { type SettingSummary, Summariser } from './summary.js';

/** What is made of the summaries, for each kind of output. */
export interface Presentation<Json> {
  readonly json: Json;
  /** The summary file: a header, then a row for each setting. */
  readonly rows: readonly CsvRow[];
  readonly report: Report;
}

/** A plan, and what its results mean. The runner itself knows of no model. */
export interface Experiment<Json> {
  readonly plan: Plan;
  /** What the runs file shows of a task. The default is its whole setting. */
  label?(task: number): Setting;
  replay(task: number, seed: number): string;
  /** Sees every run, each task's in order. */
  watch?(task: number, run: number, row: Row): void;
  present(summaries: readonly SettingSummary[]): Presentation<Json>;
}

export interface Conditions {
  /** Is called once the plan and the folder have been accepted. The runner closes the executor. */
  connect(): Executor | Promise<Executor>;
  readonly out?: string | undefined;
  readonly signal?: AbortSignal | undefined;
  progress?(runs: number, fresh: boolean): void;
}

/** The file with a row for each run, setting by setting, read back from the journal a batch at a time. */
function* runsCsv(
  experiment: Experiment<unknown>,
  batches: Batches,
  journal: Journal,
  columns: readonly string[],
): Generator<string> {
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
          const values = columns.map((name) =>
            'outcome' in row && Object.hasOwn(row.outcome, name) ? row.outcome[name] : null,
          );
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

/** Runs an experiment, or what is left of it, and with `out` writes its files. */
export async function conduct<Json>(
  experiment: Experiment<Json>,
  conditions: Conditions,
): Promise<Presentation<Json> & { failed: number }> {
  const { plan } = experiment;
  checkSize(plan.tasks.length, plan.runs);
  const folder = conditions.out === undefined ? undefined : new Folder(conditions.out, plan);
  let journal: Journal | undefined;
  let executor: Executor | undefined;
  try {
    const batches = new Batches(plan, folder?.batchSize ?? batchSizeFor(plan.runs));
    const columns = new Set<string>();
    const summarisers = plan.tasks.map((task) => new Summariser(task.setting, firstSeed(plan, task), columns));
    const take = (id: number, rows: readonly Row[]): void => {
      const { task, run } = batches.place(id);
      rows.forEach((row, nth) => {
        summarisers[task].add(row);
        experiment.watch?.(task, run + nth, row);
      });
    };
    journal = folder && new Journal(folder.path('journal'), batches);
    executor = await conditions.connect();
    await coordinate({
      batches,
      executor,
      journal,
      signal: conditions.signal,
      take,
      progress: conditions.progress ?? (() => {}),
    });
    await executor.close();
    executor = undefined;

    const summaries = summarisers.map((summariser) => summariser.summary());
    const presentation = experiment.present(summaries);
    if (folder && journal) {
      const { reportHtml } = await import('./report/html.js');
      writeAtomic(folder.path('runs'), runsCsv(experiment, batches, journal, [...columns]));
      writeAtomic(folder.path('summary'), csv(presentation.rows));
      writeAtomic(folder.path('json'), `${JSON.stringify(presentation.json, null, 2)}\n`);
      writeAtomic(folder.path('report'), reportHtml(presentation.report));
    }
    return { ...presentation, failed: summaries.reduce((total, { failed }) => total + failed, 0) };
  } finally {
    await executor?.close();
    journal?.close();
    folder?.release();
  }
}
