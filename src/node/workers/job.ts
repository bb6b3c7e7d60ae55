import type { Row } from '../../experiment/plan.js';
import { InputError } from '../../input/input-error.js';
import type { Setting } from '../../model/parameters.js';
import type { Bundle } from '../code/bundle.js';
import type { Reads } from '../code/reads.js';

/** A bundle on its way to a worker. `code` and `data` are left out for a worker that has it already. */
export interface Code extends Pick<Bundle, 'path' | 'folder' | 'hash' | 'nickname' | 'data'> {
  readonly label: string;
  readonly code?: string | undefined;
}

/** Two files with one text are still two files: a model may read the data beside it, and each prints under its own name. */
export function codeKey({ folder, path, hash }: Code): string {
  return JSON.stringify([folder, path, hash]);
}

/** Runs for one lane to make. */
export interface Job {
  /** The name of a kind, and of one of its probes if that is to run in place of its trial. */
  readonly kind: string;
  readonly probe?: string;
  readonly setting: Setting;
  readonly files: readonly Code[];
  /** See `Batch.afresh`. */
  readonly afresh?: boolean | undefined;
  /** How many characters each file may print in one worker. Past that, its printing is skipped. */
  readonly printable: number;
  /** The folder in which to keep its runs' tables and series, if they are wanted. */
  readonly keep?: string | undefined;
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
  /** The index of the file that was running. */
  readonly file: number;
}

/** `reads` is all that each of the job's files has read in that worker. */
export type Reply<Result> =
  | { readonly rows: Row<Result>[]; readonly reads: readonly Reads[] }
  | { readonly loadError: string; readonly file: number; readonly reads: readonly Reads[] }
  | Halt;

/** No run has caused this, and none may be recorded as failed: the whole experiment stops. */
export function startError(cause: string): InputError {
  return new InputError(`a worker could not start: ${cause}`);
}

/** Makes one job at a time, and survives whatever the job does. It rejects only if its worker cannot start. */
export interface Lane {
  run<Result>(job: Job): Promise<Reply<Result>>;
  close(): Promise<void>;
}

/** The slots of the memory that a worker shares with its watchdog. */
export const RUN = 0;
export const MARK = 1;
export const FILE = 2;
/** What RUN holds before the first run. */
