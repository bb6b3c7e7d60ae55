import { InputError } from '../../input/input-error.js';
import { clip } from '../../input/show.js';
import { RESAMPLED, type Resampling, type SampleSize, samplesText } from '../../model/data/sample.js';
import { labelOf } from '../../model/labels.js';
import { type Setting, valueText } from '../../model/parameters.js';
import { RandomStream } from '../../random/random-stream.js';
import type { Experiment } from '../experiment.js';
import {
  dataNote,
  type ModelSource,
  modelReplay,
  modelSettings,
  modelTask,
  modelView,
  type SettingOptions,
  unrepeatableWarnings,
} from '../model-source.js';
import type { Size } from '../plan.js';
import type { WarmUp } from '../sheets/series-file.js';
import { measureOf, publicSummary, type SettingSummary } from '../summary.js';
import { Bootstrap, runsOfSample, SAMPLES, type Uncertainty } from './bootstrap.js';
import { type Effect, Effects } from './effects.js';
import { inputsOf, type Variation } from './inputs.js';
import { sensitivityBlocks, sensitivityRows } from './sensitivity-report.js';

/** The options that say which inputs to move, and from where. */
export interface VariationOptions extends Omit<SettingOptions, 'paired'> {
  /** The parameters to move, each with how far. By default it is every number, by 10%. */
  vary?: Readonly<Record<string, Variation>> | undefined;
}

/** What `runSensitivity` gives, and `sandtable sensitivity --json` prints. */
export interface SensitivityResult {
  readonly seed: number;
  readonly baseline: SettingSummary;
  /** The inputs' effects on each measure, the largest first. */
  readonly effects: Readonly<Record<string, readonly Effect[]>>;
  /** The uncertainty of each measure. Present only if data was resampled. */
  readonly uncertainty?: Readonly<Record<string, Uncertainty>>;
  readonly warmUps?: readonly WarmUp[];
  readonly warnings: readonly string[];
}

/** A data file to resample, with how many rows or groups it has. */
export type Resampled = Resampling & SampleSize;

/**
 * Moves each input down and up from a baseline, on common seeds, and runs the baseline on bootstrap samples of its
 * data.
 */
export function sensitivity(
  file: ModelSource,
  options: VariationOptions,
  size: Size,
  resampled: readonly Resampled[] = [],
): Experiment<SensitivityResult> {
  const { outline } = file;
  const [baseline, other] = modelSettings(outline, options);
  if (other) throw new InputError('there is one baseline, so --set takes one value for each name; use --vary for two');
  const inputs = inputsOf(outline, baseline, options.vary);
  if (inputs.length + resampled.length === 0)
    throw new InputError('the model has no parameter that is a number, so there is nothing to vary');
  const settings = [baseline];
  const names = ['baseline'];
  const tasks = inputs.map(({ name, low, high }) => {
    const [down, up] = [low, high].map((value) => {
      if (valueText(value) === valueText(baseline[name])) return 0;
      names.push(`${labelOf(outline, name)} ${valueText(value)}`);
      return settings.push({ ...baseline, [name]: value }) - 1;
    });
    return [down, up] as const;
  });
  const moved = settings.length;
  const seeds = new RandomStream(size.seed, 'samples of the data');
  const samples: Setting[] = Array.from({ length: resampled.length > 0 ? SAMPLES : 0 }, () => ({
    ...baseline,
    [RESAMPLED]: samplesText(seeds.int32() >>> 0, resampled),
  }));
  const all = [...settings, ...samples];
  const effects = new Effects(inputs, tasks);
  const bootstrap = new Bootstrap(resampled);
  const replay = (task: number, seed: number): string => modelReplay(file, all[task], seed, size.timeout);
  return {
    plan: {
      tasks: all.map(modelTask),
      ...size,
      common: true,
      // A worker draws a sample anew for each batch, which can cost as much as hundreds of runs. So a sample is one batch.
      ...(samples.length > 0 && { adaptive: true, leastBatch: runsOfSample(size.runs) }),
    },
    steer: (bench) => bench.extend(all.map((_, task) => [task, task < moved ? size.runs : runsOfSample(size.runs)])),
    watch: (task, run, row) => (task < moved ? effects.watch(task, run, row) : bootstrap.watch(task - moved, run, row)),
    label: (task) => (samples.length > 0 ? { ...all[task], [RESAMPLED]: all[task][RESAMPLED] ?? '' } : all[task]),
    title: (task) => (task === 0 ? names[0] : null),
    replay,
    namesFiles: true,
    unit: outline.unit,
    present(summaries, unrepeatable) {
      const viewOf = (from: number, to: number, own: readonly string[]): ReturnType<typeof modelView> =>
        modelView(file, summaries.slice(from, to), size.timeout, { names: own });
      const view = viewOf(0, moved, names);
      const troubled = summaries.some(({ failed, deadlocked }, task) => task >= moved && failed + deadlocked > 0);
      const whole = troubled
        ? viewOf(0, all.length, [...names, ...samples.map((_, nth) => `sample ${nth + 1} of the data`)])
        : view;
      const uncertainty = view.measures.map((name) => [name, bootstrap.of(name, measureOf(summaries[0], name))]);
      const json = {
        seed: size.seed,
        baseline: publicSummary(summaries[0]),
        effects: effects.of(view.measures),
        ...(samples.length > 0 && { uncertainty: Object.fromEntries(uncertainty) }),
      };
      const blocks = [
        ...sensitivityBlocks(json, outline, {
          inputs,
          resampled,
          failedSamples: summaries.slice(moved).filter(({ failed, runs }) => failed === runs).length,
        }),
        ...view.notes(),
        ...(samples.length > 0 ? [] : dataNote(file)),
        { label: "To replay the baseline's first run:", command: replay(0, summaries[0].firstSeed) },
        ...whole.deadlock(),
        ...whole.failures(),
      ];
      const impossible = names.filter((_, task) => task > 0 && summaries[task].failed > 2 * summaries[0].failed);
      const outOfRange =
        impossible.length > 0
          ? [
              `Runs failed with ${clip(impossible.join(', and with '), 200)}. To keep an input to values that the model can take, give it a range in the model, or use --vary.`,
            ]
          : [];
      return {
        json,
        warnings: [...unrepeatableWarnings(unrepeatable), ...whole.warnings(), ...outOfRange],
        rows: sensitivityRows(json),
        report: { title: file.name, blocks },
      };
    },
  };
}
