import type { TimeUnit } from '../calendar/time-unit.js';
import { clip, messageOf } from '../input/show.js';
import { userLocation } from '../input/user-location.js';
import type { UserModule } from '../input/user-module.js';
import type { Archive } from '../log/chunk.js';
import type { DataReader } from '../model/data/data-file.js';
import type { Outcome } from '../model/measures.js';
import type { Setting } from '../model/parameters.js';
import type { Poolable, Row } from './plan.js';

/** The reader of each data file, with the file's name in the model. */
export type DataReaders = readonly (readonly [name: string, reader: DataReader])[];

/** What a trial gets from its host, such as a worker thread or a page's Web Worker. */
export interface TrialContext {
  /** The labels of the task's files. */
  readonly files: readonly string[];
  load(label: string): Promise<UserModule>;
  /** The data files of the task's model, with their times in its unit. */
  data?(unit: TimeUnit | undefined): Promise<DataReaders>;
  /**
   * Where tables and series are stored; without a spool they stay in memory. `keeps` says whether they outlast their
   * run, and `discard` drops what the current run has stored so far.
   */
  readonly spool?: { readonly archive: Archive; readonly keeps: boolean; discard(): void };
  /** Records a number that the host can still read if the run has to be stopped. */
  mark(value: number): void;
}

/** Records a note about a run that its outcome does not show, such as a deadlock. */
export type Remark = (topic: string, text: string) => void;

/** Makes one run. If it measured a tally or a ratio, it passes the data for pooling to `pool`. */
export type Run<Result> = (seed: number, remark: Remark, pool: (parts: Poolable) => void) => Result;

/** A trial prepares a model for one setting, and returns a function that makes one run of it. */
export type Trial<Result = Outcome> = (setting: Setting, context: TrialContext) => Promise<Run<Result>>;

/** Makes one run, and returns its row. An error becomes a failure, with its location in the user's code. */
export function attempt<Result>(run: Run<Result>, seed: number): Row<Result> {
  try {
    const remarks: [string, string][] = [];
    const parts: Poolable = {};
    const outcome = run(
      seed,
      (topic, text) => remarks.push([topic, clip(text, 500)]),
      (given) => Object.assign(parts, given),
    );
    return remarks.length === 0 ? { outcome, ...parts } : { outcome, ...parts, remarks: Object.fromEntries(remarks) };
  } catch (thrown) {
    const location = userLocation(thrown);
    return { error: `${clip(messageOf(thrown), 500)}${location ? ` (${location})` : ''}` };
  }
}
