import type { Span } from './batches.js';
import type { Row } from './plan.js';

/** How many batches may start ahead of the oldest unfinished one. This bounds the results that wait in memory. */
const WINDOW = 2000;

export interface Coordination {
  readonly spans: readonly Span[];
  readonly signal: AbortSignal | undefined;
  /** How many batches to keep under way. */
  capacity(): number;
  /** The rows of a batch whose results are already known. Undefined if the batch has to be run. */
  known(span: Span): readonly Row[] | undefined;
  run(span: Span): Promise<readonly Row[]>;
  /** Called as each batch finishes, in any order. `fresh` is false if the batch did not have to be run. */
  finished(span: Span, rows: readonly Row[], fresh: boolean): void;
  /** Called once for each batch, in the order of `spans`, so that sums do not depend on which worker finished first. */
  take(span: Span, rows: readonly Row[]): void;
}

export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}

/** Completes every batch, and runs only those whose results are not already known. */
export function coordinate(work: Coordination): Promise<void> {
  const { spans, signal } = work;
  const finished = new Map<number, readonly Row[]>();
  let started = 0;
  let taken = 0;
  let running = 0;

  const finish = (id: number, rows: readonly Row[], fresh: boolean): void => {
    work.finished(spans[id], rows, fresh);
    finished.set(id, rows);
    for (let next = finished.get(taken); next; next = finished.get(taken)) {
      work.take(spans[taken], next);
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
      while (started < spans.length && started < taken + WINDOW && running < work.capacity()) {
        const id = started++;
        const known = work.known(spans[id]);
        if (known) finish(id, known, false);
        else launch(id).catch(fail);
      }
      if (taken === spans.length) resolve();
    };
    const launch = async (id: number): Promise<void> => {
      running++;
      const rows = await work.run(spans[id]);
      if (failed || signal?.aborted) return;
      running--;
      finish(id, rows, true);
      advance();
    };
    advance();
  });
  return unlessAborted(done, signal);
}
