import { refuse, whole } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { parseNumber } from '../../input/parse-chance.js';
import { counted } from '../../input/show.js';
import type { DataFiles } from '../../model/data/data-file.js';
import { RandomStream } from '../../random/random-stream.js';
import { TOLERANCE } from '../defaults.js';
import type { Experiment } from '../experiment.js';
import {
  type ModelSource,
  modelReplay,
  modelSettings,
  modelTask,
  modelView,
  type SettingOptions,
  unrepeatableWarnings,
} from '../model-source.js';
import { MAX_SETTINGS, type Size, withoutCheck } from '../plan.js';
import { LogCheck } from './log-check.js';
import { validationBlocks } from './validation-report.js';
import { type CheckedFigure, type Evidence, judgeAll, overall, type Verdict } from './verdicts.js';

const LEAST_RUNS = 10;
const BOOTSTRAP_SAMPLES = 30;

/** The options that say how to check a model against its log. */
export interface CheckOptions extends Omit<SettingOptions, 'paired'> {
  /** A date, or a share of the log such as `'80%'`. The model sees only the earlier rows, and is judged on the later. */
  split?: string | number | undefined;
  /** The gap that does not matter, as a share of the log's figure, such as `0.05` or `'5%'`. The default is 10%. */
  tolerance?: string | number | undefined;
}

/** What `runValidation` gives, and `sandtable validate --json` prints. */
export interface ValidationResult {
  readonly seed: number;
  /** `differs` if any figure does, and `agrees` if all do. */
  readonly verdict: Verdict;
  readonly tolerance: number;
  /** Those that differ come first, the worst leading. */
  readonly figures: readonly CheckedFigure[];
  /** How many times the model imitated the log, and how many of those failed. */
  readonly runs: number;
  readonly failed: number;
  readonly warnings: readonly string[];
}

export function toleranceOf(given: CheckOptions['tolerance'] = TOLERANCE): number {
  const share = typeof given === 'string' ? parseNumber(given) : given;
  const isPercentage = typeof given === 'string' && given.includes('%');
  return share > 0 && share < (isPercentage ? Infinity : 1)
    ? share
    : refuse('The tolerance', 'a share above 0, such as 10%', given);
}

/** The experiment that compares a model's tables with the logs in its `observed`. Each run imitates the whole log. */
export function validation(
  file: ModelSource,
  data: DataFiles,
  options: CheckOptions,
  { runs, ...size }: Size,
): Experiment<ValidationResult> {
  const { seed, timeout } = size;
  const [setting, ...others] = modelSettings(file.outline, options);
  if (others.length > 0)
    throw new InputError('a model is validated at one setting; to search for values that match the log, use calibrate');
  whole('The number of runs', runs, LEAST_RUNS, MAX_SETTINGS);
  const [tolerance, check] = [toleranceOf(options.tolerance), new LogCheck(file.outline, data, options.split)];
  let evidence: Evidence[] = [];
  return {
    plan: { ...size, tasks: [], runs, common: true, adaptive: true, search: true },
    async steer(bench) {
      await check.survey(bench, setting);
      evidence = check.figures().map((figure) => ({ figure, simulated: [], resampled: [] }));
      await bench.extend([[bench.add(modelTask({ ...setting, ...check.job })), runs]]);
    },
    watch(task, _run, row) {
      if (check.watch(task, row) || !('outcome' in row)) return;
      for (const { figure, simulated } of evidence) {
        const value = row.outcome[figure.name];
        if (typeof value === 'number') simulated.push(value);
      }
    },
    label: (task) => ({ ...setting, pilot: task === 0 }),
    replay: (_task, runSeed) => modelReplay(file, setting, runSeed, timeout),
    namesFiles: true,
    unit: file.outline.unit,
    present([, summary], unrepeatable) {
      const random = new RandomStream(seed, 'days of the log');
      for (let sample = 0; sample < BOOTSTRAP_SAMPLES; sample++)
        for (const [nth, { value }] of check.figures(random).entries())
          if (!Number.isNaN(value)) evidence[nth].resampled.push(value);
      const judged = judgeAll(evidence, tolerance, check.inflation);
      const figures = judged.map(({ family, x, ...figure }) => figure);
      const view = modelView(file, [withoutCheck(summary)], timeout, { warnings: [] });
      const notes = [
        ...check.notes(),
        `The model imitated the log ${counted(runs, 'time')}${view.fixed()}. Times are in ${file.outline.unit}. Seed ${seed}.`,
      ];
      return {
        json: { seed, verdict: overall(figures), tolerance, figures, runs, failed: summary.failed },
        warnings: [...unrepeatableWarnings(unrepeatable), ...view.warnings()],
        rows: [
          ['figure', 'observed', 'simulated', 'differenceLow', 'differenceHigh', 'allowed', 'verdict'],
          ...figures.map(({ name, observed, simulated, interval, allowed, verdict }) => [
            name,
            observed,
            simulated,
            ...interval,
            allowed,
            verdict,
          ]),
        ],
        report: {
          title: file.name,
          blocks: [
            ...validationBlocks(judged, tolerance, Object.keys(file.outline.observed ?? {}), notes),
            ...view.deadlock(),
            ...view.failures(),
          ],
        },
      };
    },
  };
}
