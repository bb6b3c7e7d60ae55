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

/** What is made of the summaries, for each kind of output. */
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
  /** Takes note of a batch's rows, which may end early at a stop. Batches come in any order. */
  notice(span: Span, rows: readonly Row[]): void;
  /** The failure that stands for all of a batch, if it comes after a stop. Batches are ordered by task, and then by run. */
  failureOf(span: Span): Failure | undefined;
}

/** A plan, and what its results mean. The runner itself knows of no model. */
export interface Experiment<Json> {
  readonly plan: Plan;
  /** What the runs file shows of a task. The default is its whole setting. */
  label?(task: number): Setting;
  /** What a chart of a series calls a task; null leaves it out. The default is the values that set it apart. */
  title?(task: number): string | null;
  /** What 1 on its clock stands for. */
  readonly unit?: TimeUnit | undefined;
  /** What the runs file shows for a run that failed, if that counts as a result. */
  failure?(task: number, failure: Failure): Outcome;
  replay(task: number, seed: number): string;
  readonly stopRule?: StopRule;
  /** Words a task that a checkpoint has and this plan lacks, to follow "a different experiment, with". */
  omitted?(task: Task): string;
  /** Asks for the runs, if the plan is adaptive. */
  steer?(bench: Bench): Promise<void>;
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
  /** How many runs it has in all. */
  readonly runs: number;
  /** How many runs failed. */
  readonly failed: number;
  /** The names of the files of its tables and series. */
  readonly sheets: readonly string[];
}

export interface Conditions {
  /** Gives the executor, once. `needed` is false if the checkpoint held every run. The runner closes it. */
  connect(needed: boolean): Executor | Promise<Executor>;
  /** Opens the place to save, or refuses if that holds another experiment. The runner closes it. */
  readonly open?: (() => Checkpoint | Promise<Checkpoint>) | undefined;
  /** The working folder, if there is such a thing. */
  readonly folder?: string;
  /** Gives the warnings about the inputs, at the end of the experiment. */
  warnings?(): readonly string[];
  readonly signal?: AbortSignal | undefined;
  /** Hears of each stage: how many runs it has, and how many of them the checkpoint holds. */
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
    // Its charts take a while to load.
    if (checkpoint) (await import('./outputs.js')).writeOutputs(checkpoint, lab, presentation);
    const total = (name: 'runs' | 'failed'): number => summaries.reduce((sum, summary) => sum + summary[name], 0);
    return { ...presentation, sheets: sheets?.files ?? [], runs: total('runs'), failed: total('failed') };
  } finally {
    await lab.close();
    checkpoint?.close();
  }
}
