import type { Row, Task } from '../../../src/experiment/plan.js';

/** Consecutive runs for one worker to make. */
export interface Job {
  readonly task: Task;
  readonly seed: number;
  readonly count: number;
  /** They give their logs, in place of their outcomes. */
  readonly record?: true;
}

/** A worker is set up once, with the user's code and its data, and then takes jobs. */
export type WorkerMessage<Setup> = { readonly setup: Setup } | { readonly job: Job };

/** A page on disk has no shared memory, so each run is sent as it ends. That is also how a worker shows that it lives. */
export type WorkerReply<Result> =
  | { readonly state: 'loading' | 'running' }
  | { readonly loadError: string }
  | { readonly row: Row<Result> }
  | { readonly printed: string };
