import { sha256 } from '@noble/hashes/sha2.js';
import { whole } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { grouped } from '../input/show.js';
import type { Outcome } from '../model/measures.js';
import type { Setting } from '../model/parameters.js';
import type { FrequencyTable } from '../stats/frequencies.js';

export const MAX_SETTINGS = 10_000;
export const MAX_RUNS = 10_000_000;

export interface Failure {
  readonly error: string;
  /** It did not merely throw: it had to be stopped, or its file would not load. */
  readonly stopped?: true;
  /** Its file would not load. No checkpoint saves that, so the file can be mended. */
  readonly unloaded?: true;
  /** If the task has several files, the label of the one that was running. */
  readonly file?: string;
}

/** What a run has to say besides its outcome, by topic. */
export type Remarks = Readonly<Record<string, string>>;

export const DEADLOCK = 'deadlock';
/** The topic for the date at a run's time 0, which the charts of its series need. */
export const DATE = 'date';
/** Begins the topics of what a run noticed in its data. */
export const NOTICE = 'notice ';
/** The topic for a measure whose value was infinite. */
export const infiniteTopic = (measure: string): string => `infinite ${measure}`;

/** Begins the topic that marks the shares of a state. The rest of it is how their names begin. */
export const SHARES = 'shares ';

/** Where the tables and series of a run are stored, as chunks: a stretch of a file, and its CRC-32. */
export interface Stored {
  readonly file: string;
  readonly from: number;
  readonly to: number;
  readonly check: number;
}

/** What summing up needs of a run, besides its outcome. */
export interface Poolable {
  /** The measures that are shares. */
  readonly shares?: readonly string[];
  /** It drew no random number, so every run of its setting is the same. */
  readonly exact?: true;
  /** By measure: the two totals of a `ratio`, or the sum and the count behind a tally's mean. */
  readonly ratios?: Readonly<Record<string, readonly [top: number, bottom: number]>>;
  /** The observations of each tally, by how the names of its measures begin. */
  readonly tallies?: Readonly<Record<string, FrequencyTable>>;
}

export interface Success<Result = Outcome> extends Poolable {
  readonly outcome: Result;
  readonly remarks?: Remarks;
  readonly stored?: Stored;
}

export type Row<Result = Outcome> = Success<Result> | Failure;

/** Whether a topic marks the shares of a state, and a measure is one of those. */
export function coversShare(topic: string, measure: string): boolean {
  return topic.startsWith(SHARES) && measure.startsWith(topic.slice(SHARES.length));
}

/** A run's value of a measure. A state that it never entered has a share of 0. */
export function valueIn({ outcome, remarks = {} }: Success, measure: string): Outcome[string] {
  if (Object.hasOwn(outcome, measure)) return outcome[measure];
  return Object.keys(remarks).some((topic) => coversShare(topic, measure)) ? 0 : null;
}

/** One setting of one model. It is plain data, and names code only by a kind's name and a file's label. */
export interface Task {
  readonly model: string;
  readonly setting: Setting;
  /** The labels of the users' files that it runs. */
  readonly files?: readonly string[] | undefined;
  /** More for the trial's setting, which is not shown and has no part in the seeds. */
  readonly given?: Setting | undefined;
  /** On common seeds: tasks of one heat meet the same seeds, and those of another heat meet others. The default is 0. */
  readonly heat?: number | undefined;
  /** Why it cannot run at all, if that is known beforehand. */
  readonly unusable?: string;
}

/** All that decides an experiment's results. */
export interface Plan {
  readonly tasks: readonly Task[];
  /** For each task; in an `adaptive` plan, at first. */
  readonly runs: number;
  readonly seed: number;
  /** The longest that one run may take, in seconds. */
  readonly timeout: number;
  /** The start date that stands in for the model's own. */
  readonly startDate?: string;
  /** Every task meets the same seeds. */
  readonly common?: true;
  /** Its results decide how many runs it makes. */
  readonly adaptive?: true;
  /** Its results decide which tasks it has. */
  readonly search?: true;
  /** The fewest runs in a batch, for a plan whose many tasks already share the work out. */
  readonly leastBatch?: number;
  /** One run, which takes the seed as it is. That is how a run of a larger experiment is repeated. */
  readonly single?: true;
}

/** The part of a plan that every kind of experiment has. */
export type Size = Pick<Plan, 'runs' | 'seed' | 'timeout' | 'common' | 'startDate'>;

/** Given to the trial that watches which columns a model reads, this has it stop where the model first runs its simulation. */
export const SET_UP_ONLY = 'set-up only';

/** The name under which a trial is given the start date of its plan. */
export const START_DATE = 'start date';

/** Consecutive runs of one task: the unit that workers take and checkpoints keep. */
export interface Batch {
  readonly task: Task;
  /** The seed of its first run. The others follow on. */
  readonly seed: number;
  readonly count: number;
  readonly timeout: number;
  /** It repeats a run as a check: where no user's code has run before, and without showing what that prints. */
  readonly afresh?: boolean | undefined;
}

/** Where batches run. */
export interface Executor {
  /** How many batches to keep under way. */
  readonly capacity: number;
  /** One row for each run, up to and with the first that had to be stopped. Rejects only when the whole experiment cannot go on. */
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

/** What tells a task from the others of its experiment. */
export function taskKey({ model, setting, heat = 0 }: Task): string {
  return JSON.stringify([model, setting, heat]);
}
