import type { Setting } from '../model/parameters.js';
import { batchSizeFor, cut, type Span } from './batches.js';
import type { Checkpoint, Ledger } from './checkpoint.js';
import { coordinate, unlessAborted } from './coordinator.js';
import type { Conditions, Experiment } from './experiment.js';
import { type Batch, type Executor, firstSeed, isStop, type Row, START_DATE, type Task } from './plan.js';
import type { PooledFigures } from './pooled-figures.js';
import { RepeatCheck, type Unrepeatable } from './repeat-check.js';
import { reproduces, runsToRepeat, Superseded } from './resume-check.js';
import { Summariser, type Summary } from './summary.js';

/**
 * Batches take turns among this many tasks, before the next group of tasks starts. This bounds the observations that
 * are kept for pooling.
 */
const TASKS_AT_ONCE = 64;

/** A task, and how many runs it is to have in all. */
export type Order = readonly [task: number, runs: number];

/**
 * The bench is how an adaptive experiment adds tasks, asks for runs and reads the results so far. Results are
 * repeatable, so any decision that is based on them is too.
 */
export interface Bench {
  /** Adds a task, and returns its number. */
  add(task: Task): number;
  /** Makes the runs that the tasks still lack. */
  extend(orders: readonly Order[]): Promise<void>;
  runsOf(task: number): number;
  summary(task: number): Summary;
  pools(task: number): PooledFigures;
}

interface Progress {
  readonly seed: number;
  readonly summariser: Summariser;
  readonly spans: Span[];
  runs: number;
}

/**
 * The lab makes the runs of one experiment, in as many stages as it asks for, and reuses any runs in the checkpoint.
 */
export class Lab implements Bench {
  readonly tasks: Task[] = [];
  /** Whether any run has tables or series in the checkpoint. */
  stored = false;
  private readonly progress: Progress[] = [];
  private readonly ledgers: Ledger[] = [];
  private readonly check = new RepeatCheck();
  private executor: Executor | undefined;
  /** How many of the ledgers have had their saved runs checked. */
  private checked = 0;

  constructor(
    readonly experiment: Experiment<unknown>,
    private readonly checkpoint: (Pick<Checkpoint, 'enrol' | 'warnings'> & Partial<Checkpoint>) | undefined,
    private readonly conditions: Conditions,
  ) {
    for (const task of experiment.plan.tasks) this.add(task);
  }

  add(task: Task): number {
    const [seed, number] = [firstSeed(this.experiment.plan, task), this.tasks.push(task) - 1];
    this.progress.push({ seed, summariser: new Summariser(task.setting, seed), spans: [], runs: 0 });
    return number;
  }

  runsOf(task: number): number {
    return this.progress[task].runs;
  }

  summary(task: number, columns?: readonly string[]): Summary {
    return this.progress[task].summariser.summary(columns);
  }

  pools(task: number): PooledFigures {
    return this.progress[task].summariser.pools;
  }

  /** A summary of every task. Each lists the measures of all the tasks. */
  summaries(): Summary[] {
    const columns = this.columns();
    return this.tasks.map((_, task) => this.summary(task, columns));
  }

  /** The values that identify a task in the output files. */
  label(task: number): Setting {
    return this.experiment.label?.(task) ?? this.tasks[task].setting;
  }

  /** The names of all the values that any run returned, including texts. */
  columns(): string[] {
    return [...new Set(this.progress.flatMap(({ summariser }) => [...summariser.columns]))];
  }

  async extend(orders: readonly Order[]): Promise<void> {
    const { experiment, conditions, ledgers } = this;
    ledgers.push(...(this.checkpoint?.enrol(this.tasks.slice(ledgers.length)) ?? []));
    const round = ({ task }: Span): number => (experiment.stopRule ? task : Math.floor(task / TASKS_AT_ONCE));
    const spans = orders
      .flatMap(([task, runs]) => {
        const [run, count] = [this.runsOf(task), runs - this.runsOf(task)];
        return cut({ task, run, count }, batchSizeFor(count, experiment.plan.leastBatch), ledgers[task]?.saved ?? []);
      })
      .sort((a, b) => round(a) - round(b) || a.run - b.run || a.task - b.task);
    const runsIn = (some: readonly Span[]): number => some.reduce((sum, { count }) => sum + count, 0);
    conditions.begin?.(runsIn(spans), runsIn(spans.filter(({ saved }) => saved)));
    if (spans.some(({ saved }) => !saved)) this.executor ??= await conditions.connect(true);
    if (this.executor !== undefined) await this.checkSaved(this.executor);
    await coordinate({
      spans,
      signal: conditions.signal,
      capacity: () => this.executor?.capacity ?? 1,
      known: (span) => this.rowsOf(span),
      run: (span) => this.run(span),
      finished: (span, rows, fresh) => {
        if (fresh) this.save(span, rows);
        experiment.stopRule?.notice(span, rows);
        conditions.progress?.(rows.length, fresh);
      },
      take: (span, rows) => this.take(span, this.afterStop(span) ?? rows),
    });
  }

  /** Repeats a late run of each user's file, and returns the runs whose results changed. */
  async repeat(): Promise<Unrepeatable[]> {
    this.executor ??= await this.conditions.connect(false);
    return unlessAborted(this.check.run(this.executor), this.conditions.signal);
  }

  /** A task's batches from the checkpoint, in order, each with the number (from 1) and the seed of its first run. */
  *batchesOf(task: number): Generator<{ rows: readonly Row[]; first: number; seed: number }> {
    for (const span of this.progress[task].spans)
      yield { rows: this.rowsOf(span) as Row[], first: span.run + 1, seed: this.batchOf(span).seed };
  }

  async close(): Promise<void> {
    const { executor } = this;
    this.executor = undefined;
    await executor?.close();
  }

  /** Repeats saved runs, so that new ones are never mixed with runs that cannot be reproduced. */
  private async checkSaved(executor: Executor): Promise<void> {
    const { checkpoint, ledgers, checked } = this;
    if (checkpoint?.supersede === undefined) return;
    this.checked = ledgers.length;
    const repeats = ledgers.slice(checked).flatMap(({ saved }, nth) => {
      // The bundled games give the same run for a seed in every version, so only users' files can differ.
      const runs = this.tasks[checked + nth].files?.length ? runsToRepeat(saved, checkpoint.isOld === true) : [];
      return runs.map(({ run, row }) => ({ task: checked + nth, run, count: 1, row }));
    });
    const rows = new Map<Span, Row>(repeats.map((span) => [span, span.row]));
    await coordinate({
      spans: repeats,
      signal: this.conditions.signal,
      capacity: () => executor.capacity,
      known: () => undefined,
      run: (span) => executor.run(this.batchOf(span)),
      finished(span, [again]) {
        if (reproduces(rows.get(span) as Row, again)) return;
        checkpoint.supersede?.();
        throw new Superseded();
      },
      take() {},
    });
    if (!this.experiment.plan.search) checkpoint.confirm?.();
  }

  private batchOf({ task, run, count }: Span): Batch {
    const { timeout, startDate } = this.experiment.plan;
    const own = this.tasks[task];
    const dated = startDate === undefined ? own : { ...own, given: { ...own.given, [START_DATE]: startDate } };
    return { task: dated, seed: this.progress[task].seed + run, count, timeout };
  }

  /**
   * Runs a span. An executor ends a batch early at a run that it has to stop. The remaining runs are then requested
   * again, or get the same failure if the file would not load or there is a stop rule.
   */
  private async run({ task, run, count }: Span): Promise<Row[]> {
    const rows: Row[] = [];
    while (rows.length < count) {
      const rest = this.batchOf({ task, run: run + rows.length, count: count - rows.length });
      rows.push(...(await (this.executor as Executor).run(rest)));
      const last = rows[rows.length - 1];
      if (isStop(last) && (last.unloaded || this.experiment.stopRule)) while (rows.length < count) rows.push(last);
    }
    return rows;
  }

  /** The runs of a file that would not load stay in memory only, so that a resume tries the file again. */
  private save(span: Span, rows: readonly Row[]): void {
    const { task, run, count } = span;
    span.saved = 'unloaded' in rows[0] ? { run, count, read: () => [...rows] } : this.ledgers[task]?.append(run, rows);
  }

  private afterStop(span: Span): Row[] | undefined {
    const failure = this.experiment.stopRule?.failureOf(span);
    return failure && new Array<Row>(span.count).fill(failure);
  }

  private rowsOf(span: Span): Row[] | undefined {
    const { run, count, saved } = span;
    return this.afterStop(span) ?? saved?.read().slice(run - saved.run, run - saved.run + count);
  }

  private take(span: Span, rows: readonly Row[]): void {
    const { experiment } = this;
    const { task, run } = span;
    const progress = this.progress[task];
    if (this.checkpoint) progress.spans.push(span);
    progress.runs += rows.length;
    // A checkpoint with warnings may come from another version, whose runs can differ for good reason.
    if (!this.checkpoint?.warnings.length && !experiment.plan.single) this.check.notice(task, this.batchOf(span), rows);
    rows.forEach((row, nth) => {
      progress.summariser.add(row);
      this.stored ||= 'stored' in row;
      if ('error' in row) for (const name in experiment.failure?.(task, row)) progress.summariser.columns.add(name);
      experiment.watch?.(task, run + nth, row);
    });
    if (!experiment.plan.adaptive && progress.runs === experiment.plan.runs) progress.summariser.close();
  }
}
