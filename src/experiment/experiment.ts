import type { TimeUnit } from '../calendar/time-unit.js';
import type { Outcome } from '../model/measures.js';
import type { Setting } from '../model/parameters.js';
import type { Span } from './batches.js';
import type { Checkpoint } from './checkpoint.js';
import type { CsvRow } from './csv.js';
import { type Bench, Lab } from './lab.js';
import { checkSize, type Executor, type Failure, type Plan, type Row, type Task } from './plan.js';
import type { Unrepeatable } from './repeat-check.js';
import { shellCommand } from './replay-command.js';
import type { Report } from './report/report.js';
import type { Sheets } from './sheets/write-sheets.js';
import type { Summary } from './summary.js';

/** An experiment's results, in the form that each kind of output needs. */
export interface Presentation<Json> {
  readonly json: Omit<Json, 'warnings'>;
  /** The summary file: a header, then a row for each setting. */
  readonly rows: readonly CsvRow[];
  readonly report: Report;
  /** What a reader must know before trusting the figures. */
  readonly warnings: readonly string[];
}

/** Lets a run that had to be stopped decide the results of later runs, which are then not made. */
export interface StopRule {
  /** Records a batch's rows, which may end early at a stopped run. Batches come in any order. */
  notice(span: Span, rows: readonly Row[]): void;
  /**
   * The failure to use for every run of a batch that comes after a stopped run. Batches are ordered by task, and then
   * by run.
   */
  failureOf(span: Span): Failure | undefined;
}

/** An experiment is a plan of runs, and the code that interprets their results. The runner knows nothing of models. */
export interface Experiment<Json> {
  readonly plan: Plan;
  /** What the runs file shows of a task. The default is its whole setting. */
  label?(task: number): Setting;
  /** A task's name in the charts of series; null leaves the task out. The default is the values that set it apart. */
  title?(task: number): string | null;
  /** The model's unit of time. */
  readonly unit?: TimeUnit | undefined;
  /** What the runs file shows for a run that failed, if that counts as a result. */
  failure?(task: number, failure: Failure): Outcome;
  replay(task: number, seed: number): string;
  readonly stopRule?: StopRule;
  /** Describes a task that a checkpoint has and this plan lacks. The text follows "a different experiment, with". */
  omitted?(task: Task): string;
  /** Asks for the runs, if the plan is adaptive. */
  steer?(bench: Bench): Promise<void>;
  /** Called with the result of every run. Each task's runs come in order. */
  watch?(task: number, run: number, row: Row): void;
  /** Warnings about faults in the experiment's inputs that were corrected. */
  readonly warnings?: readonly string[] | undefined;
  /** Whether its replay commands name files, and so depend on the folder in which they are run. */
  readonly namesFiles?: boolean;
  present(summaries: readonly Summary[], unrepeatable: readonly Unrepeatable[]): Presentation<Json>;
}

export interface Conducted<Json> extends Presentation<Json> {
  readonly json: Json;
  /** The total number of runs. */
  readonly runs: number;
  /** How many runs failed. */
  readonly failed: number;
  /** The file names of the sheets: the CSV files of the model's tables and series. */
  readonly sheets: readonly string[];
}

export interface Conditions {
  /**
   * Returns the executor, and is called once. `needed` is false if the checkpoint held every run. The runner closes the
   * executor.
   */
  connect(needed: boolean): Executor | Promise<Executor>;
  /** Opens the checkpoint, or throws if it holds another experiment. The runner closes the checkpoint. */
  readonly open?: (() => Checkpoint | Promise<Checkpoint>) | undefined;
  /** The working folder. Absent in a browser. */
  readonly folder?: string;
  /** Gives the warnings about the inputs, at the end of the experiment. */
  warnings?(): readonly string[];
  readonly signal?: AbortSignal | undefined;
  /** Called at the start of each stage, with its number of runs and how many of them the checkpoint holds. */
  begin?(runs: number, saved: number): void;
  progress?(runs: number, fresh: boolean): void;
}

/** Puts the warnings into the JSON and at the head of the report, and says where the replay commands work. */
function completed<Json>(
  presentation: Presentation<Json>,
  more: readonly string[],
  sheets: Sheets | undefined,
  folder: string | undefined,
): Presentation<Json> & { json: Json } {
  const { json, report } = presentation;
  const warnings = [...presentation.warnings, ...more, ...(sheets?.warnings ?? [])];
  const place =
    folder === undefined
      ? []
      : [{ label: 'Replay commands work in this folder:', command: shellCommand(['cd', folder]) }];
  const blocks = [...warnings.map((warning) => ({ warning })), ...report.blocks, ...(sheets?.blocks ?? []), ...place];
  const warmUps = sheets?.warmUps.length ? { warmUps: sheets.warmUps } : {};
  return { ...presentation, warnings, json: { ...json, ...warmUps, warnings } as Json, report: { ...report, blocks } };
}

/** Runs an experiment, or what is left of it, and writes its outputs to its checkpoint. */
export async function conduct<Json>(experiment: Experiment<Json>, conditions: Conditions): Promise<Conducted<Json>> {
  const { plan } = experiment;
  checkSize(plan.tasks.length, plan.runs);
  const checkpoint = await conditions.open?.();
  const lab = new Lab(experiment, checkpoint, conditions);
  try {
    await (experiment.steer?.(lab) ?? lab.extend(plan.tasks.map((_, task) => [task, plan.runs])));
    const unrepeatable = await lab.repeat();
    await lab.close();

    const summaries = lab.summaries();
    const sheets =
      checkpoint && lab.stored
        ? (await import('./sheets/write-sheets.js')).writeSheets(checkpoint, lab, summaries)
        : undefined;
    const presentation = completed(
      experiment.present(summaries, unrepeatable),
      [...(experiment.warnings ?? []), ...(conditions.warnings?.() ?? []), ...(checkpoint?.warnings ?? [])],
      sheets,
      experiment.namesFiles ? conditions.folder : undefined,
    );
    // Imported only when needed, because the chart library is slow to load.
    if (checkpoint) (await import('./outputs.js')).writeOutputs(checkpoint, lab, presentation);
    const total = (name: 'runs' | 'failed'): number => summaries.reduce((sum, summary) => sum + summary[name], 0);
    return { ...presentation, sheets: sheets?.files ?? [], runs: total('runs'), failed: total('failed') };
  } finally {
    await lab.close();
    checkpoint?.close();
  }
}
