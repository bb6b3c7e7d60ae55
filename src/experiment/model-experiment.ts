import { refuse } from '../input/checks.js';
import type { Setting, Value } from '../model/parameters.js';
import { checkParameter, isValue, storable } from '../model/parameters.js';
import { TIMEOUTS } from './defaults.js';
import type { Experiment } from './experiment.js';
import { MODEL_LABEL, USER_MODEL } from './model-trials.js';
import type { Size } from './plan.js';
import { longerTimeout, pathWord, replayCommand } from './replay-command.js';
import type { Block } from './report/report.js';
import { INTERVALS_NOTE, SweepView } from './report/sweep-view.js';
import type { SettingSummary } from './summary.js';
import { combine } from './sweep-values.js';
import { quoteText } from './text-values.js';

const MOST_CHARTS = 12;
const MOST_COLUMNS = 4;

/** Where a model comes from. */
export interface ModelSource {
  /** For the report's title. */
  readonly name: string;
  /** For replay commands. */
  readonly path: string;
}

export interface ExperimentResult {
  readonly seed: number;
  readonly settings: readonly SettingSummary[];
  /** What the figures do not show by themselves. */
  readonly warnings: readonly string[];
}

/** Every setting to run: the given values, over the model's defaults. */
export function modelSettings(
  defaults: Setting,
  given: Readonly<Record<string, unknown>>,
  paired?: readonly string[],
): Setting[] {
  for (const name of Object.keys(given)) checkParameter(defaults, name);
  const values = Object.entries(defaults).map(([name, usual]): [string, Value[]] => {
    const list = [(Object.hasOwn(given, name) ? given[name] : undefined) ?? usual].flat();
    return [
      name,
      list.map((value) =>
        isValue(value) && typeof value === typeof usual ? storable(value) : refuse(name, `a ${typeof usual}`, value),
      ),
    ];
  });
  return combine(Object.fromEntries(values), paired);
}

export function modelExperiment(
  file: ModelSource,
  defaults: Setting,
  settings: readonly Setting[],
  { runs, seed, timeout }: Size,
): Experiment<ExperimentResult> {
  const replay = (setting: Setting, runSeed: number): string => {
    const changed = Object.entries(setting).filter(([name, value]) => value !== storable(defaults[name]));
    return replayCommand(
      [
        'run',
        pathWord(file.path),
        ...changed.flatMap(([name, value]) => [
          '--set',
          `${name}=${typeof value === 'string' ? quoteText(value) : value}`,
        ]),
        '--runs',
        '1',
        ...longerTimeout(timeout, TIMEOUTS.model),
      ],
      runSeed,
    );
  };
  const tasks = settings.map((setting) => ({ model: USER_MODEL, setting, files: [MODEL_LABEL] }));
  return {
    plan: { tasks, runs, seed, timeout, ...(runs * tasks.length === 1 && { single: true }) },
    replay: (task, runSeed) => replay(settings[task], runSeed),
    namesFiles: true,
    present(summaries, unrepeatable) {
      const names = [...new Set(summaries.flatMap(({ measures }) => Object.keys(measures)))];
      const measures = new Map(names.map((name) => [name, name]));
      const view = new SweepView(summaries, {
        measures,
        chances: [],
        replay: ({ setting }, runSeed) => replay(setting, runSeed),
      });
      const table = summaries.length > 1 && names.length <= MOST_COLUMNS ? view.table() : view.tallTable();
      const blocks: Block[] = [
        {
          text: `${view.common()} Seed ${seed}. ${runs > 1 ? INTERVALS_NOTE : 'One run gives no interval for a mean.'}`,
        },
        ...(names.length > 0 ? [{ table }] : []),
        ...names.slice(0, MOST_CHARTS).flatMap((name) => view.chart(name)),
        { label: 'To replay the first run:', command: replay(settings[0], summaries[0].firstSeed) },
        ...view.deadlock(),
        ...view.failures(),
      ];
      return {
        json: { seed, settings: summaries.map(({ remarks, mixed, ...summary }) => summary) },
        warnings: [
          ...unrepeatable.map(
            ({ seed: runSeed }) =>
              `The run with seed ${runSeed} gave another result when it was repeated, so these figures depend on the workers and cannot be replayed. Keep all state inside run(), and draw from sim.random(), not Math.random().`,
          ),
          ...view.warnings(),
        ],
        rows: view.csvRows(),
        report: { title: file.name, blocks },
      };
    },
  };
}
