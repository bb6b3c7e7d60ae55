import type { Row } from '../../experiment/plan.js';
import type { Setting } from '../../model/parameters.js';

/** Runs for one lane to make. */
export interface Job {
  /** The name of a kind in the catalogue, and of one of its probes if that is to run in place of its trial. */
  readonly kind: string;
  readonly probe?: string;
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
