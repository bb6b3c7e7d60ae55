import type { TimeUnit } from '../input/time-unit.js';
import type { Outcome } from '../model/measures.js';
import type { Setting } from '../model/parameters.js';
import { Batches, batchSizeFor } from './batches.js';
import type { Checkpoint } from './checkpoint.js';
import { coordinate, unlessAborted } from './coordinator.js';
import type { CsvRow } from './csv.js';
import type { Failure } from './plan.js';
import { checkSize, type Executor, firstSeed, type Plan, type Row } from './plan.js';
import type { Unrepeatable } from './repeat-check.js';
import { RepeatCheck } from './repeat-check.js';
import { shellCommand } from './replay-command.js';
import type { Block, Report } from './report/report.js';
import type { Summary } from './summary.js';
import { Summariser } from './summary.js';

/** What is made of the summaries, for each kind of output. */
export interface Presentation<Json> {
  readonly json: Omit<Json, 'warnings'>;
  /** The summary file: a header, then a row for each setting. */
  readonly rows: readonly CsvRow[];
  readonly report: Report;
  /** What a reader must know before trusting the figures. */
  readonly warnings: readonly string[];
}

/** A plan, and what its results mean. The runner itself knows of no model. */
export interface Experiment<Json> {
  readonly plan: Plan;
  /** What the runs file shows of a task. The default is its whole setting. */
  label?(task: number): Setting;
  /** What a chart calls a task. The default is the values that set it apart. */
  title?(task: number): string;
  /** What 1 on its clock stands for. */
  readonly unit?: TimeUnit | undefined;
  /** What the runs file shows for a run that failed, if that counts as a result. */
  failure?(task: number, failure: Failure): Outcome;
  replay(task: number, seed: number): string;
  /** Sees every run, each task's in order. */
  watch?(task: number, run: number, row: Row): void;
  /** What was found wrong, and mended, in its inputs. */
  readonly warnings?: readonly string[] | undefined;
  /** Whether its replay commands name files, and so depend on the folder in which they are run. */
  readonly namesFiles?: boolean;
  present(summaries: readonly Summary[], unrepeatable: readonly Unrepeatable[]): Presentation<Json>;
}

export interface Conducted<Json> extends Presentation<Json> {
  readonly json: Json;
  readonly plan: Plan;
  /** How many runs failed. */
  readonly failed: number;
  /** The names of the files of its tables and series. */
  readonly sheets: readonly string[];
}

export interface Conditions {
  /** Is called once the checkpoint has been opened, with how many runs that holds. The runner closes the executor. */
  connect(saved: number): Executor | Promise<Executor>;
  /** Opens the place to save, or refuses if that holds another experiment. The runner closes it. */
  readonly open?: ((plan: Plan) => Checkpoint | Promise<Checkpoint>) | undefined;
  /** The working folder, if there is such a thing. */
  readonly folder?: string;
  /** Is asked at the end for what was noticed of the inputs. */
  warnings?(): readonly string[];
  readonly signal?: AbortSignal | undefined;
  progress?(runs: number, fresh: boolean): void;
}

/** Puts the warnings into the JSON and at the head of the report, and says where the replay commands work. */
function completed<Json>(
  presentation: Presentation<Json>,
  more: readonly string[],
  charts: readonly Block[],
  folder: string | undefined,
): Presentation<Json> & { json: Json } {
  const { json, report } = presentation;
  const warnings = [...presentation.warnings, ...more];
  const place =
    folder === undefined
      ? []
      : [{ label: 'Replay commands work in this folder:', command: shellCommand(['cd', folder]) }];
  const blocks = [...warnings.map((warning) => ({ warning })), ...report.blocks, ...charts, ...place];
  return { ...presentation, warnings, json: { ...json, warnings } as Json, report: { ...report, blocks } };
}

/** Runs an experiment, or what is left of it, and writes its outputs to its checkpoint. */
export async function conduct<Json>(experiment: Experiment<Json>, conditions: Conditions): Promise<Conducted<Json>> {
  const { plan } = experiment;
  checkSize(plan.tasks.length, plan.runs);
  const checkpoint = await conditions.open?.(plan);
  let executor: Executor | undefined;
  try {
    const batches = new Batches(plan, checkpoint?.batchSize ?? batchSizeFor(plan));
    const columns = new Set<string>();
    const summarisers = plan.tasks.map((task) => new Summariser(task.setting, firstSeed(plan, task), columns));
    const check = new RepeatCheck(batches);
    let stored = false;
    const take = (id: number, rows: readonly Row[]): void => {
      // Another version's run may differ for good reason.
      if (!checkpoint?.warnings.length) check.notice(id, rows);
      const { task, run } = batches.place(id);
      rows.forEach((row, nth) => {
        summarisers[task].add(row);
        stored ||= 'stored' in row;
        if ('error' in row) for (const name in experiment.failure?.(task, row)) columns.add(name);
        experiment.watch?.(task, run + nth, row);
      });
    };
    const journal = checkpoint?.openJournal(batches);
    executor = await conditions.connect(journal?.saved ?? 0);
    await coordinate({
      batches,
      executor,
      journal,
      signal: conditions.signal,
      take,
      progress: conditions.progress ?? (() => {}),
    });
    const unrepeatable = await unlessAborted(check.run(executor), conditions.signal);
    await executor.close();
    executor = undefined;

    const summaries = summarisers.map((summariser) => summariser.summary());
    const folder = experiment.namesFiles ? conditions.folder : undefined;
    const runs = journal && { experiment, batches, journal, columns: [...columns] };
    const sheets =
      stored && checkpoint && runs
        ? (await import('./sheets/write-sheets.js')).writeSheets(checkpoint, runs, summaries)
        : { files: [], blocks: [], warnings: [] };
    const presentation = completed(
      experiment.present(summaries, unrepeatable),
      [
        ...(experiment.warnings ?? []),
        ...(conditions.warnings?.() ?? []),
        ...(checkpoint?.warnings ?? []),
        ...sheets.warnings,
      ],
      sheets.blocks,
      folder,
    );
    if (checkpoint && runs) {
      const { writeOutputs } = await import('./outputs.js'); // Its charts take a while to load.
      writeOutputs(checkpoint, runs, presentation);
    }
    return {
      ...presentation,
      plan,
      sheets: sheets.files,
      failed: summaries.reduce((total, { failed }) => total + failed, 0),
    };
  } finally {
    await executor?.close();
    checkpoint?.close();
  }
}
