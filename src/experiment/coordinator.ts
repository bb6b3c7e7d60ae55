import type { Batches } from './batches.js';
import type { Journal } from './checkpoint.js';
import type { Executor, Row } from './plan.js';
import { counts } from './plan.js';

/** How far work may run ahead of a slow batch. It bounds the results that wait in memory. */
const WINDOW = 2000;

export interface Coordination {
  readonly batches: Batches;
  readonly executor: Executor;
  readonly journal: Journal | undefined;
  readonly signal: AbortSignal | undefined;
  /** Gets each batch once, in the order of their numbers, so that sums do not depend on who finished first. */
  take(id: number, rows: readonly Row[]): void;
  /** Hears of each batch as it is finished; `fresh` is false if it did not have to be run. */
  progress(runs: number, fresh: boolean): void;
}

export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}

/** Gets every batch done: from the journal if it is there, and otherwise by the executor. */
export function coordinate({ batches, executor, journal, signal, take, progress }: Coordination): Promise<void> {
  const finished = new Map<number, readonly Row[]>();
  let started = 0;
  let taken = 0;
  let running = 0;

  const finish = (id: number, rows: readonly Row[], fresh: boolean): void => {
    batches.notice(id, rows);
    finished.set(id, rows);
    progress(rows.length, fresh);
    for (let next = finished.get(taken); next; next = finished.get(taken)) {
      take(taken, batches.forfeited(taken) ?? next);
      finished.delete(taken++);
    }
  };

  signal?.throwIfAborted();
  const done = new Promise<void>((resolve, reject) => {
    let failed = false;
    const fail = (error: unknown): void => {
      failed = true;
      reject(error);
    };
    const advance = (): void => {
      while (started < batches.count && started < taken + WINDOW && running < executor.capacity) {
        const id = started++;
        const known = batches.forfeited(id) ?? journal?.read(id);
        if (known) finish(id, known, false);
        else launch(id).catch(fail);
      }
      if (taken === batches.count) resolve();
    };
    const launch = async (id: number): Promise<void> => {
      running++;
      const batch = batches.at(id);
      const rows = await executor.run(batch);
      if (failed || signal?.aborted) return;
      running--;
      if (counts(batch, rows)) journal?.append(id, rows);
      finish(id, rows, true);
      advance();
    };
    advance();
  });
  return unlessAborted(done, signal);
}
