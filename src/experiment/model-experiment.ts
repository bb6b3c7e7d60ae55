import { sum } from 'simple-statistics';
import type { Setting } from '../model/parameters.js';
import { Sample } from '../stats/sample.js';
import { type Correction, correctedEvidence, helps, LuckCorrector, withCorrections } from './decide/luck-correction.js';
import {
  Approach,
  checkMeasures,
  type Goal,
  PILOT_RUNS,
  type Precision,
  pooledEvidence,
  type Standing,
  savedBy,
} from './decide/precision.js';
import type { Experiment } from './experiment.js';
import type { Bench, Order } from './lab.js';
import { dataNote, type ModelSource, modelReplay, modelTask, modelView, unrepeatableWarnings } from './model-source.js';
import { type Size, valueIn } from './plan.js';
import type { Block } from './report/report.js';
import { INTERVALS_NOTE, seedsNote } from './report/sweep-view.js';
import type { WarmUp } from './sheets/series-file.js';
import { measureOf, publicSummary, type SettingSummary, type Summary } from './summary.js';

/** What `runExperiment` gives, and `sandtable run --json` prints. */
export interface ExperimentResult {
  readonly seed: number;
  readonly settings: readonly (SettingSummary & {
    /** The precision of each measure, if one was asked for. */
    readonly precision?: Readonly<Record<string, Precision>>;
  })[];
  /** The suggested warm-up for each tracked series and setting. Present only if there is an output folder. */
  readonly warmUps?: readonly WarmUp[];
  /** Problems that the figures alone do not show. */
  readonly warnings: readonly string[];
}

/** Gives each setting runs until its figures are precise enough. */
class Refinement {
  private readonly samples: Sample[][];
  private readonly approaches: Approach[][];
  private readonly correctors: LuckCorrector[];
  private bench: Bench | undefined;

  constructor(
    readonly goal: Goal,
    settings: readonly Setting[],
  ) {
    this.samples = settings.map(() => goal.targets.map(() => new Sample()));
    this.correctors = settings.map(() => new LuckCorrector(goal.measures));
    this.approaches = settings.map(() => goal.targets.map((target) => new Approach(target)));
  }

  readonly watch: Experiment<unknown>['watch'] = (task, run, row) => {
    this.correctors[task].add(run, row);
    for (const [nth, { measure }] of this.goal.targets.entries()) {
      const value = 'outcome' in row ? valueIn(row, measure) : null;
      if (value !== null && typeof value !== 'string') this.samples[task][nth].add(Number(value));
    }
  };

  /** For each measure of the goal: its correction for luck, if that helps. */
  corrections(task: number, summary: Summary): Map<string, Correction | null> {
    return new Map(
      this.goal.measures.map((name) => {
        const correction = this.correctors[task].correct(name, summary);
        return [name, correction && helps([correction]) ? correction : null];
      }),
    );
  }

  standings(task: number, summary: Summary, label = '', corrections = this.corrections(task, summary)): Standing[] {
    return this.goal.targets.map((target, nth) => {
      const { count = 0, mean = null, interval = null, kind } = measureOf(summary, target.measure) ?? {};
      const pooled = this.bench?.pools(task).of(target.measure);
      const correction = corrections.get(target.measure);
      const plain = pooled
        ? pooledEvidence(pooled.estimate)
        : { count, mean, interval, skewness: this.samples[task][nth].skewness, sure: kind === 'rate' };
      const evidence = correction ? correctedEvidence(correction) : plain;
      return this.approaches[task][nth].look(`${target.measure}${label && ` with ${label}`}`, evidence, summary.runs);
    });
  }

  async steer(bench: Bench): Promise<void> {
    this.bench = bench;
    const { goal } = this;
    const tasks = [...this.samples.keys()];
    await bench.extend(tasks.map((task) => [task, Math.min(PILOT_RUNS, goal.start)]));
    checkMeasures(
      goal.measures,
      tasks.map((task) => bench.summary(task)),
    );
    for (let orders = tasks.map((task): Order => [task, goal.start]); orders.length > 0; ) {
      await bench.extend(orders);
      orders = orders.flatMap(([task, runs]): Order[] => {
        const summary = bench.summary(task);
        const next = summary.failed === runs ? runs : goal.next(runs, this.standings(task, summary));
        return next > runs ? [[task, next]] : [];
      });
    }
  }
}

/** The experiment that runs every setting, for a fixed number of runs or until the precision `goal` is met. */
export function modelExperiment(
  file: ModelSource,
  settings: readonly Setting[],
  size: Size,
  goal: Goal | null = null,
): Experiment<ExperimentResult> {
  const { seed, timeout, common } = size;
  const replay = (task: number, runSeed: number): string => modelReplay(file, settings[task], runSeed, timeout);
  const refinement = goal && new Refinement(goal, settings);
  const runs = goal?.start ?? size.runs;
  const kind = goal ? { adaptive: true as const } : runs * settings.length === 1 && { single: true as const };
  return {
    plan: { tasks: settings.map(modelTask), ...size, runs, ...kind },
    replay,
    namesFiles: true,
    unit: file.outline.unit,
    ...(refinement && { watch: refinement.watch, steer: (bench) => refinement.steer(bench) }),
    present(plain, unrepeatable) {
      const corrections = plain.map((summary, task) => refinement?.corrections(task, summary));
      const summaries = plain.map((summary, task) => withCorrections(summary, corrections[task] ?? new Map()));
      const view = modelView(file, summaries, timeout);
      const standings = summaries.map(
        (summary, task) => refinement?.standings(task, plain[task], view.name(summary), corrections[task]) ?? [],
      );
      const verdict = goal?.verdict(standings.flat(), sum(standings.map(savedBy)));
      const answer = [...(verdict ? [verdict.text] : []), ...view.ranges()];
      const [figures, charts] = [[...view.figuresWithRanges(), ...view.notes()], view.charts()];
      const blocks: Block[] = [
        ...(answer.length > 0 ? [{ answer }] : []),
        {
          text: `${view.common()} Seed ${seed}. ${runs > 1 ? INTERVALS_NOTE : 'One run gives no interval for a mean.'}`,
        },
        ...(view.isLarge ? [...charts, ...figures] : [...figures, ...charts]),
        ...dataNote(file),
        ...seedsNote(
          summaries,
          common,
          'To tell settings apart with fewer runs, use "sandtable compare", which gives them the same luck.',
        ),
        { label: 'To replay the first run:', command: replay(0, summaries[0].firstSeed) },
        ...view.deadlock(),
        ...view.failures(),
      ];
      const results = summaries.map((summary, task) => ({
        ...publicSummary(summary),
        ...(goal && { precision: goal.json(standings[task]) }),
      }));
      return {
        json: { seed, settings: results },
        warnings: [...unrepeatableWarnings(unrepeatable), ...view.warnings(), ...(verdict?.warnings ?? [])],
        rows: view.csvRows(),
        report: { title: file.name, blocks },
      };
    },
  };
}
