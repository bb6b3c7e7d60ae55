import type { Row, Setting } from '../plan.js';

/** What a model's module is given, besides a setting. */
export interface TrialContext {
  /** The path of the user's file, if the task has one. */
  readonly file: string | undefined;
  /** Leaves a number that can still be read if the run has to be stopped. */
  mark(value: number): void;
}

/** A model's module exports this as `prepare`: from a setting to a function that makes one run. */
export type Prepare<Result> = (setting: Setting, context: TrialContext) => Promise<(seed: number) => Result>;

/** Runs for one lane to make. */
export interface Job {
  /** The URL of the model's module. */
  readonly module: string;
  readonly setting: Setting;
  readonly file: string | undefined;
  readonly seed: number;
  readonly count: number;
  readonly timeout: number;
}

/** A job that was ended from outside. */
export interface Halt {
  readonly halt: string;
  /** Which run, from 0, was under way; null if that is not known for sure. */
  readonly run: number | null;
  readonly mark: number;
}

export type Reply<Result> = { readonly rows: Row<Result>[] } | { readonly loadError: string } | Halt;

/** Makes one job at a time, and survives whatever the job does. */
export interface Lane {
  run<Result>(job: Job): Promise<Reply<Result>>;
  close(): Promise<void>;
}

/** The slots of the memory that a worker shares with its watchdog. */
export const RUN = 0;
export const MARK = 1;
/** What RUN holds before the first run. */
export const STARTING = -2;
export const LOADING = -1;
