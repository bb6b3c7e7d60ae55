import type { Setting } from '../model/parameters.js';
import { Batches, batchSizeFor } from './batches.js';
import type { Checkpoint } from './checkpoint.js';
import { coordinate } from './coordinator.js';
import type { CsvRow } from './csv.js';
import { checkSize, type Executor, firstSeed, type Plan, type Row } from './plan.js';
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

export interface Conducted<Json> extends Presentation<Json> {
  readonly plan: Plan;
  /** How many runs failed. */
  readonly failed: number;
}

export interface Conditions {
  /** Is called once the plan and the checkpoint have been accepted. The runner closes the executor. */
  connect(): Executor | Promise<Executor>;
  /** Opens the place to save, or refuses if that holds another experiment. The runner closes it. */
  readonly open?: ((plan: Plan) => Checkpoint | Promise<Checkpoint>) | undefined;
  readonly signal?: AbortSignal | undefined;
  progress?(runs: number, fresh: boolean): void;
}

/** Runs an experiment, or what is left of it, and writes its outputs to its checkpoint. */
export async function conduct<Json>(experiment: Experiment<Json>, conditions: Conditions): Promise<Conducted<Json>> {
  const { plan } = experiment;
  checkSize(plan.tasks.length, plan.runs);
  const checkpoint = await conditions.open?.(plan);
  let executor: Executor | undefined;
  try {
    const batches = new Batches(plan, checkpoint?.batchSize ?? batchSizeFor(plan.runs));
    const columns = new Set<string>();
    const summarisers = plan.tasks.map((task) => new Summariser(task.setting, firstSeed(plan, task), columns));
    const take = (id: number, rows: readonly Row[]): void => {
      const { task, run } = batches.place(id);
      rows.forEach((row, nth) => {
        summarisers[task].add(row);
        experiment.watch?.(task, run + nth, row);
      });
    };
    const journal = checkpoint?.openJournal(batches);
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
    if (checkpoint && journal) {
      const { writeOutputs } = await import('./outputs.js'); // Its charts take a while to load.
      writeOutputs(checkpoint, { experiment, batches, journal, columns: [...columns] }, presentation);
    }
    return { ...presentation, plan, failed: summaries.reduce((total, { failed }) => total + failed, 0) };
  } finally {
    await executor?.close();
    checkpoint?.close();
  }
}
