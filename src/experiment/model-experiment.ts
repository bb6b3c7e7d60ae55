import type { Setting } from '../model/parameters.js';
import type { Experiment } from './experiment.js';
import type { ModelSource } from './model-source.js';
import { modelReplay } from './model-source.js';
import { MODEL_LABEL, USER_MODEL } from './model-trials.js';
import type { Size } from './plan.js';
import type { Block } from './report/report.js';
import { INTERVALS_NOTE, SweepView } from './report/sweep-view.js';
import type { SettingSummary } from './summary.js';

const MOST_CHARTS = 12;
const MOST_COLUMNS = 4;

export interface ExperimentResult {
  readonly seed: number;
  readonly settings: readonly SettingSummary[];
  /** What the figures do not show by themselves. */
  readonly warnings: readonly string[];
}

export function modelExperiment(
  file: ModelSource,
  settings: readonly Setting[],
  { runs, seed, timeout }: Size,
): Experiment<ExperimentResult> {
  const replay = (setting: Setting, runSeed: number): string => modelReplay(file, setting, runSeed, timeout);
  const tasks = settings.map((setting) => ({ model: USER_MODEL, setting, files: [MODEL_LABEL] }));
  return {
    plan: { tasks, runs, seed, timeout, ...(runs * tasks.length === 1 && { single: true }) },
    replay: (task, runSeed) => replay(settings[task], runSeed),
    namesFiles: true,
    unit: file.outline.unit,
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
