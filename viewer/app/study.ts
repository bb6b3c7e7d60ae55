import type { AnyLog } from '../../src/catalogue.js';
import { comparison } from '../../src/experiment/decide/comparison.js';
import { TIMEOUTS } from '../../src/experiment/defaults.js';
import { Lab } from '../../src/experiment/lab.js';
import { modelExperiment } from '../../src/experiment/model-experiment.js';
import { type ModelSource, modelSettings, modelWords } from '../../src/experiment/model-source.js';
import type { Recorded } from '../../src/experiment/model-trials.js';
import type { Executor } from '../../src/experiment/plan.js';
import type { Unrepeatable } from '../../src/experiment/repeat-check.js';
import { longerTimeout, shellCommand } from '../../src/experiment/replay-command.js';
import { InputError } from '../../src/input/input-error.js';
import { presented } from '../../src/log/simulation-log.js';
import type { Setting } from '../../src/model/parameters.js';
import { inMemory } from '../shared/workers/memory.js';
import { WorkerPool } from '../shared/workers/worker-pool.js';
import { type Findings, findingsOf, inFull } from './findings.js';
import { type Choice, changedFiles, type PageModel } from './model.js';
import { standInFor } from './names.js';
import type { Answers } from './question-view.js';
import type { RunStore } from './run-store.js';
import { filesOf, type StudySpec } from './study-spec.js';
import { workersFor } from './try-files.js';
import type { ModelSetup } from './worker.js';
import ModelWorker from './worker.js?worker&inline';

/** How long a round of runs should take. */
const ROUND_MS = 400;
/** The factor on the timeout for a run that records a log, which is slower. */
const RECORDING_COST = 3;

const swappedIn = ({ files }: Choice): Record<string, string> =>
  Object.fromEntries(
    Object.keys(files)
      .sort()
      .map((name) => [name, files[name].file]),
  );

/**
 * A study is the experiment that a page runs on its scenarios, the same one that the command would run. It works in
 * rounds, so that there are figures to show as it goes.
 */
export class Study {
  /** The answers to the questions that have been asked about its baseline. */
  answers: Answers = {};
  private readonly source: ModelSource;
  private readonly settings: readonly Setting[];
  private readonly isComparison: boolean;
  /** Each scenario's key in the `RunStore`. */
  private readonly keys: readonly string[];
  private readonly discarder = new AbortController();
  private stopper = new AbortController();

  /** Pass `findings` to restore a saved result. */
  constructor(
    private readonly model: PageModel,
    public spec: StudySpec,
    private readonly store: RunStore,
    public findings: Findings | null = null,
  ) {
    const { scenarios, seed, runs, timeout } = spec;
    this.isComparison = scenarios.length > 1;
    this.settings = scenarios.map(({ setting }) => modelSettings(model.outline, { set: setting })[0]);
    this.source = {
      name: model.title,
      path: model.content.file,
      outline: model.outline,
      swapped: swappedIn(scenarios[0]),
    };
    const seeds = [seed, !this.isComparison && runs === 1];
    this.keys = scenarios.map((one, nth) =>
      JSON.stringify([this.settings[nth], swappedIn(one), filesOf([one]).map(({ hash }) => hash), seeds, timeout]),
    );
    store.keepOnly(this.keys);
  }

  get names(): string[] {
    return this.spec.scenarios.map(({ name }) => name);
  }

  /** Runs the study until it finishes or is stopped. Rejects with an InputError if the model hangs or will not load. */
  async run(onProgress: (share: number) => void, onRound: () => void): Promise<void> {
    const standIns = this.names.map((_, nth) => standInFor(nth));
    const lab = this.newLab(onProgress, standIns);
    let unrepeatable: readonly Unrepeatable[] = [];
    try {
      // Start with one run: several endless runs at once could use up the page's memory before they are stopped.
      for (let [runs, step] = [0, 1]; runs < this.spec.runs; ) {
        const started = performance.now();
        runs = Math.min(this.spec.runs, runs + step);
        await lab.extend(lab.tasks.map((_, task) => [task, runs]));
        this.refuseIfStuck(lab);
        this.findings = findingsOf(lab, []);
        onRound();
        const fitting = Math.min(4 * step, (step * ROUND_MS) / (performance.now() - started));
        step = Math.max(navigator.hardwareConcurrency || 2, Math.ceil(fitting));
      }
      unrepeatable = await lab.repeat();
    } catch (error) {
      if (!this.stopper.signal.aborted) throw error;
    } finally {
      await lab.close();
    }
    if (this.findings === null || this.ended.aborted) return;
    // After a stop, some scenarios have more runs than the findings count, so rebuild the lab with just those.
    const ended = this.stopper.signal.aborted ? await this.lab(() => {}, standIns) : lab;
    this.findings = inFull(this.model, standIns, ended, findingsOf(ended, unrepeatable));
  }

  /** A signal that aborts when the study is discarded. */
  get ended(): AbortSignal {
    return this.discarder.signal;
  }

  /** What questions are asked about: the baseline's setting, with the files of the latest scenario. */
  baseline(): { source: ModelSource; choice: Choice; connect(): Executor } {
    const { scenarios, baseline } = this.spec;
    const choice = { setting: scenarios[baseline].setting, files: scenarios[scenarios.length - 1].files };
    return {
      source: { ...this.source, swapped: swappedIn(choice) },
      choice,
      connect: () => workersFor(this.model, choice),
    };
  }

  stop(): void {
    this.stopper.abort();
  }

  /** Stops the study, and leaves its findings unfinished. */
  discard(): void {
    this.discarder.abort();
    this.stop();
  }

  /** A lab with exactly the runs behind the findings. Runs that the page no longer has are made again. */
  async lab(onProgress: (share: number) => void, names = this.names): Promise<Lab> {
    const lab = this.newLab(onProgress, names);
    await lab.extend(lab.tasks.map((_, task) => [task, this.findings?.runs ?? 0])).finally(() => lab.close());
    return lab;
  }

  /** Makes a run of a scenario again, for its log. */
  async log(task: number, run: number): Promise<AnyLog> {
    const seed = (this.findings as Findings).columns[task].firstSeed + run - 1;
    const timeout = RECORDING_COST * this.spec.timeout;
    const { log, game } = await this.pool().record<Recorded>({
      task: this.experiment(this.names).plan.tasks[task],
      seed,
      timeout,
    });
    return (game as AnyLog | undefined) ?? presented(log, this.model.outline);
  }

  /** The command that gives the same figures, if there is one. */
  command({ runs, columns }: Findings): string | null {
    const { spec, settings, isComparison } = this;
    // No command matches if a file has its own reading options, or if the scenarios use different data. Nor does one
    // match a study stopped after one run, because `--runs 1` uses the seed directly.
    if (filesOf(spec.scenarios).some(({ hasOwnOptions }) => hasOwnOptions)) return null;
    if (
      isComparison
        ? spec.scenarios.some((one) => changedFiles(one, spec.scenarios[0]).length > 0)
        : runs === 1 && spec.runs > 1
    )
      return null;
    const words = modelWords(this.source, settings[spec.baseline], ...settings.toSpliced(spec.baseline, 1));
    // A run that was stopped here might finish within the command's usual timeout.
    const usual = columns.some(({ failed }) => failed > 0) ? 0 : TIMEOUTS.model;
    const size = ['--runs', `${runs}`, '--seed', `${spec.seed}`, ...longerTimeout(spec.timeout, usual)];
    return shellCommand([
      'sandtable',
      isComparison ? 'compare' : 'run',
      ...words,
      ...size,
      ...(isComparison || runs === 1 ? [] : ['--common-seeds']),
    ]);
  }

  private experiment(names: readonly string[]): Lab['experiment'] {
    const { source, settings } = this;
    const { scenarios, baseline, runs, seed, timeout } = this.spec;
    const named = scenarios.map((one, nth) => ({ name: names[nth], setting: settings[nth], swapped: swappedIn(one) }));
    // A lone scenario has the seeds of a comparison, so that its figures stay as they are when another is added.
    const size = { runs, seed, timeout };
    return this.isComparison
      ? comparison(source, named, baseline, size, null)
      : modelExperiment(source, settings, { ...size, common: true });
  }

  private newLab(onProgress: (share: number) => void, names: readonly string[]): Lab {
    const { store, keys } = this;
    const experiment = this.experiment(names);
    const connect = (): Executor => {
      const pool = this.pool();
      return {
        capacity: pool.capacity,
        run: async (batch) => store.admit(await pool.run(batch)),
        close: () => pool.close(),
      };
    };
    let made = 0;
    const progress = (runs: number): void => {
      made += runs;
      onProgress(made / (this.spec.runs * keys.length));
    };
    this.stopper = new AbortController();
    const journal = inMemory((task) => store.batchesOf(keys[experiment.plan.tasks.indexOf(task)]));
    return new Lab(experiment, journal, { connect, signal: this.stopper.signal, progress });
  }

  private pool(): WorkerPool<ModelSetup> {
    const { file, code, data } = this.model.content;
    const keyOf = (one: Choice): string | undefined => (this.isComparison ? JSON.stringify(swappedIn(one)) : undefined);
    const files = new Map(this.spec.scenarios.map((one) => [keyOf(one), { ...data, ...one.files }]));
    return new WorkerPool({ Worker: ModelWorker, setup: { file, code, data: files } });
  }

  /**
   * Throws if the model would not load, or its first run timed out. Each further run would only cost another timeout.
   */
  private refuseIfStuck(lab: Lab): void {
    for (const task of lab.tasks.keys()) {
      const [{ rows }] = lab.batchesOf(task);
      const [row] = rows;
      if (!('stopped' in row)) continue;
      const whose = this.isComparison ? ` of ${this.names[task]}` : '';
      throw new InputError(row.unloaded ? row.error : `The first run${whose} was ${row.error}.`);
    }
  }
}
