import type { Batches } from './batches.js';
import type { Row } from './plan.js';

/** Finished batches, by number. */
export interface Journal {
  /** How many runs it held when it was opened. */
  readonly saved: number;
  read(id: number): Row[] | undefined;
  append(id: number, rows: readonly Row[]): void;
}

export type Output = 'runs' | 'summary' | 'json' | 'report';

/** A place where one experiment saves its work, and finds what an earlier attempt saved. */
export interface Checkpoint {
  /** An experiment keeps the size of batch that it began with. */
  readonly batchSize: number;
  /** Why the saved runs may differ from new ones, if they may. */
  readonly warnings: readonly string[];
  openJournal(batches: Batches): Journal;
  write(output: Output, content: string | Iterable<string>): void;
  close(): void;
}
