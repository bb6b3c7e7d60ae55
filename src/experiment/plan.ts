import { sha256 } from '@noble/hashes/sha2.js';
import { whole } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { grouped } from '../input/show.js';
import type { Outcome } from '../model/measures.js';
import type { Setting } from '../model/parameters.js';
import type { RunLuck } from '../random/luck.js';
import type { FrequencyTable } from '../stats/frequencies.js';

export const MAX_SETTINGS = 10_000;
export const MAX_RUNS = 10_000_000;

export interface Failure {
  readonly error: string;
  /** Set if the run did not merely throw: it had to be stopped, or its file would not load. */
  readonly stopped?: true;
  /**
   * Set if the run's file would not load. Checkpoints do not save this failure, so the user can fix the file and
   * resume.
   */
  readonly unloaded?: true;
  /** If the task has several files, the label of the one that was running. */
  readonly file?: string;
}

/** Remarks are a run's notes besides its outcome, such as that it deadlocked. Each is keyed by a topic. */
export type Remarks = Readonly<Record<string, string>>;

export const DEADLOCK = 'deadlock';
/** The topic for the date at a run's time 0, which the charts of its series need. */
export const DATE = 'date';
/** The prefix of the topics for notices about a run's data. */
export const NOTICE = 'notice ';
/** The topic for a measure whose value was infinite. */
export const infiniteTopic = (measure: string): string => `infinite ${measure}`;

/**
 * The prefix of a topic that marks measures as the shares of time in each state. The rest of the topic is the prefix of
 * those measures' names.
 */
export const SHARES = 'shares ';

/**
 * Where a run's tables and series are stored: a byte range of a file, and its CRC-32. The range holds chunks, which are
 * binary blocks of table rows.
 */
export interface Stored {
  readonly file: string;
  readonly from: number;
  readonly to: number;
  readonly check: number;
}

/** What a summary needs from a run besides its outcome, mainly to pool figures over runs. */
export interface Poolable extends Partial<RunLuck> {
  /** The measures that are shares. */
  readonly shares?: readonly string[];
  /** Set if the run drew no random number, so that every run of its setting is the same. */
  readonly exact?: true;
  /** By measure: the two totals of a `ratio`, or the sum and the count behind a tally's mean. */
  readonly ratios?: Readonly<Record<string, readonly [top: number, bottom: number]>>;
  /** The observations of each tally, keyed by the prefix of its measures' names. */
  readonly tallies?: Readonly<Record<string, FrequencyTable>>;
}

export interface Success<Result = Outcome> extends Poolable {
  readonly outcome: Result;
  readonly remarks?: Remarks;
  readonly stored?: Stored;
}

/** A row is the result of one run: its outcome, or its failure. */
export type Row<Result = Outcome> = Success<Result> | Failure;

/** Whether `topic` marks `measure` as a share of time in a state. See `SHARES`. */
export function coversShare(topic: string, measure: string): boolean {
  return topic.startsWith(SHARES) && measure.startsWith(topic.slice(SHARES.length));
}

/** A run's value of a measure. A state that it never entered has a share of 0. */
export function valueIn({ outcome, remarks = {} }: Success, measure: string): Outcome[string] {
  if (Object.hasOwn(outcome, measure)) return outcome[measure];
  return Object.keys(remarks).some((topic) => coversShare(topic, measure)) ? 0 : null;
}

/**
 * A task is one setting of one model, to be run many times. It is plain data, so it refers to code only by the name of
 * a kind of model and the labels of files.
 */
export interface Task {
  readonly model: string;
  readonly setting: Setting;
  /** The labels of the users' files that it runs. */
  readonly files?: readonly string[] | undefined;
  /** Extra values for the trial's setting. They are not shown, and do not affect the seeds. */
  readonly given?: Setting | undefined;
  /** A heat is a set of seeds. With common seeds, tasks share their seeds only within a heat. The default is 0. */
  readonly heat?: number | undefined;
  /** Why the task cannot run at all, if that is known beforehand. */
  readonly unusable?: string;
}

/** Everything that determines an experiment's results. */
export interface Plan {
  readonly tasks: readonly Task[];
  /** The number of runs for each task. In an `adaptive` plan, the number to start with. */
  readonly runs: number;
  readonly seed: number;
  /** The longest that one run may take, in seconds. */
  readonly timeout: number;
  /** The start date that stands in for the model's own. */
  readonly startDate?: string;
  /** Every task uses the same seeds (common random numbers). */
  readonly common?: true;
  /** The results so far decide how many more runs are made. */
  readonly adaptive?: true;
  /** The results so far decide which tasks are added. */
  readonly search?: true;
  /** The smallest batch size, for a plan that has enough tasks to keep the workers busy without small batches. */
  readonly leastBatch?: number;
  /** The plan is one run, which uses `seed` directly. This is how a run of a larger experiment is replayed. */
  readonly single?: true;
}

/** The part of a plan that every kind of experiment has. */
export type Size = Pick<Plan, 'runs' | 'seed' | 'timeout' | 'common' | 'startDate'>;

/** A key in the setting of `columnsTrial`. It ends the trial at the point where the model starts its simulation. */
export const SET_UP_ONLY = 'set-up only';

/** The key in a setting that makes its runs imitate the model's observed logs. Its value is a `Job`, as JSON. */
export const CHECK = 'check against the log';

/** The same summary, with only the model's own parameters in its setting. */
export function withoutCheck<Some extends { readonly setting: Setting }>(summary: Some): Some {
  const { [CHECK]: _job, ...setting } = summary.setting;
  return { ...summary, setting };
}

/** The name under which a trial is given the start date of its plan. */
export const START_DATE = 'start date';

/** Consecutive runs of one task: the unit that workers take and checkpoints keep. */
export interface Batch {
  readonly task: Task;
  /** The seed of the first run. Each later run's seed is 1 higher. */
  readonly seed: number;
  readonly count: number;
  readonly timeout: number;
  /** Set for a repeatability check: the run is made where no user's code has run before, and its printing is hidden. */
  readonly afresh?: boolean | undefined;
}

/** Runs batches, for example on a pool of workers. */
export interface Executor {
  /** How many batches to keep under way. */
  readonly capacity: number;
  /**
   * Returns a row for each run, up to and including the first that had to be stopped. Rejects only when the whole
   * experiment cannot go on.
   */
  run(batch: Batch): Promise<Row[]>;
  close(): Promise<void>;
}

export function checkSize(settings: number, runs: number): void {
  whole('The number of runs', runs, 1, MAX_RUNS);
  if (settings > MAX_SETTINGS) {
    throw new InputError(`that makes ${grouped(settings)} settings, and the limit is ${grouped(MAX_SETTINGS)}`);
  }
  if (settings * runs > MAX_RUNS) {
    throw new InputError(`that makes ${grouped(settings * runs)} runs in all, and the limit is ${grouped(MAX_RUNS)}`);
  }
}

/**
 * The seed of a task's first run. It comes from the setting itself and not its place in the plan, so adding
 * settings or runs changes no earlier result. It has at most 15 digits, which spreadsheets keep exactly.
 */
export function firstSeed(plan: Omit<Plan, 'tasks'>, task: Task): number {
  if (plan.single) return plan.seed;
  const key = plan.common ? [] : Object.entries(task.setting).sort(([a], [b]) => (a < b ? -1 : 1));
  const hash = sha256(new TextEncoder().encode(JSON.stringify([plan.seed, key])));
  return hash.subarray(0, 6).reduce((seed, byte) => seed * 256 + byte, 0) + (task.heat ?? 0) * MAX_RUNS;
}

export function isStop(row: Row<unknown>): row is Failure {
  return 'stopped' in row;
}

/** A key that identifies a task within its experiment. */
export function taskKey({ model, setting, heat = 0 }: Task): string {
  return JSON.stringify([model, setting, heat]);
}
