import type { Batches } from './batches.js';
import type { Row, Stored } from './plan.js';

/** Finished batches, by number. */
export interface Journal {
  /** How many runs it held when it was opened. */
  readonly saved: number;
  read(id: number): Row[] | undefined;
  append(id: number, rows: readonly Row[]): void;
  /** The tables and series of a run. */
  chunks(stored: Stored): Iterable<Uint8Array>;
}

export type Output = 'runs' | 'summary' | 'json' | 'report';

/** A file that is written bit by bit, and appears whole or not at all. */
export interface Draft {
  append(text: string): void;
  publish(): void;
}

/** A place where one experiment saves its work, and finds what an earlier attempt saved. */
export interface Checkpoint {
  /** An experiment keeps the size of batch that it began with. */
  readonly batchSize: number;
  /** Why the saved runs may differ from new ones, if they may. */
  readonly warnings: readonly string[];
  openJournal(batches: Batches): Journal;
  write(output: Output, content: string | Iterable<string>): void;
  /** Begins the file of a table or a series. */
  draft(name: string): Draft;
  close(): void;
}
