import type { Row, Stored, Task } from './plan.js';

/** A finished batch in the journal, which is a checkpoint's record of runs. */
export interface Saved {
  /** The number of the batch's first run, from 0. */
  readonly run: number;
  readonly count: number;
  read(): Row[];
}

/** A ledger is one task's part of the journal: the batches that the task has finished. */
export interface Ledger {
  /** The batches that were saved when the checkpoint was opened, in the order of their first runs. */
  readonly saved: readonly Saved[];
  append(run: number, rows: readonly Row[]): Saved;
}

export type Output = 'runs' | 'summary' | 'json' | 'report';

/** A draft is an output file that is written piece by piece, and appears only when it is published. */
export interface Draft {
  append(text: string): void;
  publish(): void;
}

/** A place where one experiment saves its work, and finds what an earlier attempt saved. */
export interface Checkpoint {
  /** Warnings that the saved runs may differ from new ones. Usually empty. */
  readonly warnings: readonly string[];
  /** Whether the runs were saved in an older format, in which any run's figures may mean something else. */
  readonly isOld: boolean;
  /** Records that the saved runs have been reproduced. */
  confirm(): void;
  /** Sets all the saved runs aside, so that the checkpoint opens empty from now on. */
  supersede(): void;
  /** Registers any of the tasks that are new to the checkpoint, and returns a ledger for each task. */
  enrol(tasks: readonly Task[]): Ledger[];
  /** Reads a run's tables and series, as chunks: binary blocks of their rows. */
  chunks(stored: Stored): Iterable<Uint8Array>;
  write(output: Output, content: string | Iterable<string>): void;
  /** Begins the file of a table or a series. */
  draft(name: string): Draft;
  close(): void;
}
