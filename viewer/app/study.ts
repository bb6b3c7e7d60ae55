import type { AnyLog } from '../../src/catalogue.js';
import { csv, forExcel } from '../../src/experiment/csv.js';
import { type Compared, comparison } from '../../src/experiment/decide/comparison.js';
import { TIMEOUTS } from '../../src/experiment/defaults.js';
import type { Experiment } from '../../src/experiment/experiment.js';
import { Lab } from '../../src/experiment/lab.js';
import { modelExperiment } from '../../src/experiment/model-experiment.js';
import { type ModelSource, modelSettings, modelWords } from '../../src/experiment/model-source.js';
import type { Recorded } from '../../src/experiment/model-trials.js';
import { valueIn } from '../../src/experiment/plan.js';
import type { Unrepeatable } from '../../src/experiment/repeat-check.js';
import { longerTimeout, shellCommand } from '../../src/experiment/replay-command.js';
import { runsCsv } from '../../src/experiment/runs-csv.js';
import type { SettingSummary, Summary } from '../../src/experiment/summary.js';
import { InputError } from '../../src/input/input-error.js';
import { presented } from '../../src/log/simulation-log.js';
import type { Setting } from '../../src/model/parameters.js';
import { inMemory } from '../shared/workers/memory.js';
import { Pool } from '../shared/workers/pool.js';
import { type Choice, changed, changedFiles, own, type PageModel } from './model.js';
import type { StudySpec } from './study-spec.js';
import type { ModelSetup } from './worker.js';
import ModelWorker from './worker.js?worker&inline';

/** How long a round of runs should take. */
const ROUND_MS = 400;

/** A run takes longer when it keeps a log. */
const RECORDING_COST = 3;
/** A name stands in every sentence of a comparison. */
const LONGEST_NAME = 48;
export const BASELINE = 'the baseline';

/** What is known after a round. It is what the command gives for that many runs. */
export interface Findings {
  readonly runs: number;
  /** One for each task. Choices that are alike share a task. */
  readonly summaries: readonly Summary[];
  /** The baseline and the choice, if they are compared. */
  readonly compared: readonly Compared[] | null;
  readonly warnings: readonly string[];
  readonly summaryCsv: string;
}

/** One run, counted from 1, and what it gave. */
export interface Extreme {
  readonly run: number;
  readonly value: number | boolean;
}

/** The baseline's file gets another name where the choice has another file of the same name. */
function apart(baseline: Choice, choice: Choice): Choice {
  const files = Object.entries(baseline.files).map(([name, one]) => {
    const other = own(choice.files, name);
    if (other?.hash === one.hash) return [name, other];
    return [name, other?.file === one.file ? { ...one, file: `earlier ${one.file}` } : one];
  });
  return { ...baseline, files: Object.fromEntries(files) };
}

const swappedIn = ({ files }: Choice): Record<string, string> =>
  Object.fromEntries(
    Object.keys(files)
      .sort()
      .map((name) => [name, files[name].file]),
  );

/** One press of Run: the command's own experiment, made in rounds so that there are figures to show as it goes. */
export class Study {
  /** The name of each choice, the baseline first. */
  readonly names: readonly string[];
  findings: Findings | null = null;
  readonly choices: readonly Choice[];
  private readonly source: ModelSource;
  private readonly experiment: Experiment<{ settings: readonly SettingSummary[] }>;
  private readonly stopper = new AbortController();
  private readonly lab: Lab;
  private readonly setup: ModelSetup;

  constructor(
    private readonly model: PageModel,
    readonly request: StudySpec,
    /** Hears what share of the runs is made. */
    onProgress: (share: number) => void,
  ) {
    const { choice, baseline, ...size } = request;
    const { file, code, data } = model.content;
    const choices = baseline ? [apart(baseline, choice), choice] : [choice];
    this.choices = choices;
    const names = choices.map((one, nth) => model.describe(one, choices[1 - nth]) || 'the defaults');
    const fit = names[0] !== names[1] && names.every((name) => name.length <= LONGEST_NAME);
    this.names = fit ? names : baseline ? [BASELINE, 'the change'] : ['these settings'];
    this.source = { name: model.title, path: file, outline: model.outline, swapped: swappedIn(choice) };
    const scenarios = choices.map((one, nth) => ({
      name: this.names[nth],
      setting: this.stored(one),
      swapped: swappedIn(one),
    }));
    this.experiment = baseline
      ? comparison(this.source, scenarios, 0, size, null)
      : modelExperiment(this.source, [scenarios[0].setting], size);
    const keyOf = (one: Choice): string | undefined => (baseline ? JSON.stringify(swappedIn(one)) : undefined);
    this.setup = { file, code, data: new Map(choices.map((one) => [keyOf(one), { ...data, ...one.files }])) };
    let made = 0;
    this.lab = new Lab(this.experiment, inMemory(), {
      connect: () => this.pool(),
      signal: this.stopper.signal,
      progress: (runs) => {
        made += runs;
        onProgress(made / (size.runs * this.lab.tasks.length));
      },
    });
  }

  /** Resolves when it is finished or stopped. Rejects with an InputError if there is no point in going on. */
  async run(onRound: () => void): Promise<void> {
    const { lab, request } = this;
    try {
      // It begins with one run: several that never end could use up the page's memory before they are stopped.
      for (let [runs, step] = [0, 1]; runs < request.runs; ) {
        const started = performance.now();
        runs = Math.min(request.runs, runs + step);
        await lab.extend(lab.tasks.map((_, task) => [task, runs]));
        this.checkHope();
        this.take(runs, []);
        onRound();
        const fitting = Math.min(4 * step, (step * ROUND_MS) / (performance.now() - started));
        step = Math.max(navigator.hardwareConcurrency || 2, Math.ceil(fitting));
      }
      this.take(request.runs, await lab.repeat());
    } catch (error) {
      if (!this.stopper.signal.aborted) throw error;
    } finally {
      await lab.close();
    }
  }

  stop(): void {
    this.stopper.abort();
  }

  /** Makes a run of a task again, for its log. */
  async log(task: number, run: number): Promise<AnyLog> {
    const seed = this.lab.summary(task).firstSeed + run - 1;
    const timeout = RECORDING_COST * this.request.timeout;
    const { log, game } = await this.pool().record<Recorded>({ task: this.lab.tasks[task], seed, timeout });
    return (game as AnyLog | undefined) ?? presented(log, this.model.outline);
  }

  /** The runs of a task with the lowest and the highest value of a measure. */
  extremes(task: number, measure: string): Extreme[] {
    const ends: Extreme[] = [];
    for (const { rows, first } of this.lab.batchesOf(task)) {
      for (const [nth, row] of rows.entries()) {
        const value = 'outcome' in row && first <= this.runs ? valueIn(row, measure) : null;
        if (value === null || typeof value === 'string') continue;
        if (!(value >= ends[0]?.value)) ends[0] = { run: first + nth, value };
        if (!(value <= ends[1]?.value)) ends[1] = { run: first + nth, value };
      }
    }
    return ends;
  }

  runsCsv(): string {
    return forExcel([...runsCsv(this.lab, this.runs)].join(''));
  }

  /** The command that gives the same figures, if there is one. */
  command(): string | null {
    const { choices, request, runs } = this;
    const [first, second] = choices;
    // A lone run takes the seed as it is, and a comparison needs two settings on the same data.
    const alike =
      second && (changed(first.setting, second.setting).length === 0 || changedFiles(first, second).length > 0);
    if (second ? alike : runs === 1 && request.runs > 1) return null;
    const words = modelWords(this.source, ...choices.map((one) => this.stored(one)));
    // A run that was stopped here might finish within the command's usual timeout.
    const usual = this.findings?.summaries.some(({ failed }) => failed > 0) ? 0 : TIMEOUTS.model;
    const size = ['--runs', `${runs}`, '--seed', `${request.seed}`, ...longerTimeout(request.timeout, usual)];
    return shellCommand(['sandtable', second ? 'compare' : 'run', ...words, ...size]);
  }

  private get runs(): number {
    return this.findings?.runs ?? 0;
  }

  private stored({ setting }: Choice): Setting {
    return modelSettings(this.model.outline, { set: setting })[0];
  }

  private pool(): Pool<ModelSetup> {
    return new Pool({ Worker: ModelWorker, setup: this.setup });
  }

  /** Each further run of a model that does not load, or that hangs from the first, would only cost another timeout. */
  private checkHope(): void {
    for (const task of this.lab.tasks.keys()) {
      const [{ rows }] = this.lab.batchesOf(task);
      const [row] = rows;
      if (!('stopped' in row)) continue;
      const whose = this.request.baseline ? ` of ${this.names[task]}` : '';
      throw new InputError(row.unloaded ? row.error : `The first run${whose} was ${row.error}.`);
    }
  }

  private take(runs: number, unrepeatable: readonly Unrepeatable[]): void {
    // A summary shares its lists with the runs that are still to come.
    const summaries = structuredClone(this.lab.summaries());
    const { json, warnings, rows } = this.experiment.present(summaries, unrepeatable);
    const compared = this.request.baseline && (json.settings as Compared[]);
    this.findings = { runs, summaries, compared, warnings, summaryCsv: forExcel(csv(rows)) };
  }
}
