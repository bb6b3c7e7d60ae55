import type { Saved } from './checkpoint.js';

/** A span is a range of consecutive runs of one task. `task` and `run` count from 0. */
export interface Span {
  readonly task: number;
  readonly run: number;
  readonly count: number;
  /** The saved batch that holds these runs, once there is one. */
  saved?: Saved | undefined;
}

/**
 * The number of runs in a batch: few enough to share among workers and to lose little in a crash, but enough to make
 * the cost of sending a batch negligible.
 */
export function batchSizeFor(runs: number, leastBatch = 1): number {
  return Math.min(200, Math.max(leastBatch, Math.ceil(runs / 20)));
}

/** Splits a span into the parts that are already `saved` (given in order) and new batches of up to `size` runs. */
export function cut({ task, run, count }: Span, size: number, saved: readonly Saved[]): Span[] {
  const spans: Span[] = [];
  for (let at = run, end = run + count, next = 0; at < end; at += spans[spans.length - 1].count) {
    while (next < saved.length && saved[next].run + saved[next].count <= at) next++;
    const coming: Saved | undefined = saved[next];
    if (coming?.run <= at)
      spans.push({ task, run: at, count: Math.min(end, coming.run + coming.count) - at, saved: coming });
    else spans.push({ task, run: at, count: Math.min(end, at + size, coming?.run ?? end) - at });
  }
  return spans;
}
