import type { Saved } from './checkpoint.js';

/** Consecutive runs of a task. Both are counted from 0. */
export interface Span {
  readonly task: number;
  readonly run: number;
  readonly count: number;
  /** The batch of the journal that holds them, once one does. */
  saved?: Saved | undefined;
}

/** Small enough to share out and to lose little on a crash; large enough that passing it around costs nothing. */
export function batchSizeFor(runs: number, leastBatch = 1): number {
  return Math.min(200, Math.max(leastBatch, Math.ceil(runs / 20)));
}

/** Cuts a task's runs into those that are `saved`, which must be in order, and batches of `size` for the rest. */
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
