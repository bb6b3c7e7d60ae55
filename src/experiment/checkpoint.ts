import type { Row, Stored, Task } from './plan.js';

/** A batch that a journal holds. */
export interface Saved {
  /** Its first run, from 0. */
  readonly run: number;
  readonly count: number;
  read(): Row[];
}

/** The finished batches of one task. */
export interface Ledger {
  /** The batches that were saved when the checkpoint was opened, in the order of their first runs. */
  readonly saved: readonly Saved[];
  append(run: number, rows: readonly Row[]): Saved;
}

export type Output = 'runs' | 'summary' | 'json' | 'report';

/** A file that is written bit by bit, and appears whole or not at all. */
export interface Draft {
  append(text: string): void;
  publish(): void;
}

/** A place where one experiment saves its work, and finds what an earlier attempt saved. */
export interface Checkpoint {
  /** Why the saved runs may differ from new ones, if they may. */
  readonly warnings: readonly string[];
  /** Whether an earlier format saved its runs. Their figures may then mean something else in any one of them. */
  readonly isOld: boolean;
  /** Takes note that its saved runs have been reproduced. */
  confirm(): void;
  /** Sets all its saved runs aside, so that it opens as a new checkpoint from now on. */
  supersede(): void;
  /** Makes the tasks a part of the experiment, if they are not yet. */
  enrol(tasks: readonly Task[]): Ledger[];
  /** The tables and series of a run. */
  chunks(stored: Stored): Iterable<Uint8Array>;
  write(output: Output, content: string | Iterable<string>): void;
  /** Begins the file of a table or a series. */
  draft(name: string): Draft;
  close(): void;
}
