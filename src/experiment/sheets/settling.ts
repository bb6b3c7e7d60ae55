import { type ChunkHead, readRows } from '../../log/chunk.js';
import { excludesZero, tInterval } from '../../stats/intervals.js';
import { Moments } from '../../stats/moments.js';
import { allowedDrift, driftWithin, LEAST_FOR_WARM_UP, staysLevel, warmUpLength } from '../../stats/warm-up.js';
import type { MeanSeries } from './mean-series.js';

export interface Settled {
  /**
   * `unsettled`: it is still changing after half of the run. `short`: the runs are too short, too few or have too few
   * samples to show whether it settles.
   */
  readonly verdict: 'settles' | 'unsettled' | 'short';
  /** When to reset the statistics, if it settles. */
  readonly time: number | null;
}

/**
 * Judges whether a series settles. MSER-5 proposes a warm-up from the mean across the runs, but a slow rise can look
 * level there by chance. So the runs are then read again, and each shows how far it drifts after that warm-up.
 */
export class Settling {
  private readonly series: ReturnType<MeanSeries['means']>;
  /** How many samples the warm-up has. Null if there is no point in reading the runs again. */
  private readonly dropped: number | null;
  /** For each run: the statistics of its values in the first and the second half of the time after the warm-up. */
  private readonly halves = new Map<number, readonly [Moments, Moments]>();

  /** Only the times at which most of the `runs` had a value count. */
  constructor(series: MeanSeries, runs: number) {
    this.series = series.means(runs / 2);
    const { means, noise } = this.series;
    const dropped = means.length < LEAST_FOR_WARM_UP ? null : warmUpLength(means);
    this.dropped = dropped !== null && staysLevel(means, dropped, noise) ? dropped : null;
  }

  add(run: number, chunk: Uint8Array, head: ChunkHead): void {
    const {
      dropped,
      series: { times },
    } = this;
    if (dropped === null) return;
    const [from, middle, to] = [dropped, (dropped + times.length) >> 1, times.length - 1].map((nth) => times[nth]);
    const halves = this.halves.get(run) ?? [new Moments(), new Moments()];
    this.halves.set(run, halves);
    readRows(chunk, head, (cells) => {
      const [time, value] = [cells[0] as number, cells[1] as number | null];
      if (value !== null && time >= from && time <= to) halves[Number(time >= middle)].add(value);
    });
  }

  result(): Settled {
    const {
      dropped,
      series: { times, means, spread },
    } = this;
    if (dropped === null) return { verdict: means.length < LEAST_FOR_WARM_UP ? 'short' : 'unsettled', time: null };
    const drifts = new Moments();
    for (const [early, late] of this.halves.values())
      if (early.mean !== null && late.mean !== null) drifts.add(late.mean - early.mean);
    const drift = tInterval(drifts.mean ?? 0, drifts.sd ?? 0, drifts.count) ?? driftWithin(means.slice(dropped));
    const allowed = allowedDrift(means, dropped, spread);
    if (drift.every((end) => Math.abs(end) <= allowed)) return { verdict: 'settles', time: times[dropped] };
    return { verdict: excludesZero(drift) ? 'unsettled' : 'short', time: null };
  }
}
