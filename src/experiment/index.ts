import type { ExperimentResult } from './models/model-experiment.js';
import type { Value } from './plan.js';

export { defineModel, type Model } from './models/model.js';
export type { Measure, SettingSummary } from './summary.js';
export type { ExperimentResult };

export interface ExperimentOptions {
  /** The model's file. */
  model: string | URL;
  /** A value or a list of values for each parameter that is not to have its default. Every combination is run. */
  set?: Readonly<Record<string, Value | readonly Value[]>>;
  /** Parameters whose lists advance together. */
  paired?: readonly string[];
  /** For each setting. The default is 10. */
  runs?: number;
  seed?: number;
  /** The default is one for each core. */
  workers?: number;
  /** The longest that one run may take, in seconds. The default is 60. */
  timeout?: number;
  /** A folder for the checkpoint, the CSV files and the report. */
  out?: string;
  signal?: AbortSignal;
}

/** What `sandtable run` does. A run that fails is counted in the result; bad options reject with an InputError. */
export async function runExperiment(options: ExperimentOptions): Promise<ExperimentResult> {
  // Loaded on demand, because every model file imports this module, in every worker.
  return (await import('./models/run-experiment.js')).run(options);
}
