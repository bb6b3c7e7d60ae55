import { chance, finite } from '../../input/checks.js';
import { Observations, type TallyStatistics } from '../../stats/observations.js';
import { type Runtime, runtimeOf } from '../runtime.js';
import type { Simulation } from '../simulation.js';

export type { TallyStatistics };

/**
 * Sums up observations, such as waiting times, in memory that does not grow with their number.
 * @example
 * ```ts
 * import { Simulation, Tally } from 'sandtable';
 *
 * const sim = new Simulation();
 * const stays = new Tally(sim);
 * for (const stay of [2, 4, 9]) stays.add(stay);
 * console.log(stays.statistics().mean); // 5
 * ```
 */
export class Tally {
  private readonly runtime: Runtime;
  private epoch: number;
  private observations = new Observations();

  constructor(sim: Simulation) {
    this.runtime = runtimeOf(sim, 'Tally');
    this.epoch = this.runtime.epoch;
  }

  /** Adds one observation. */
  add(value: number): void {
    if (!Number.isFinite(value)) finite('Tally: a value', value);
    this.current().add(value);
  }

  /** @internal `add` for values that are mostly 0, which then cost next to nothing. */
  addSparse(value: number): void {
    if (value === 0) this.current().zeros++;
    else this.add(value);
  }

  /**
   * The value a share `p` of the way through the sorted observations, interpolated between the two nearest.
   * Those two are exact for up to 1,000 observations, and then within 0.4%.
   */
  quantile(p: number): number | null {
    return this.current().quantile(chance('quantile: p', p));
  }

  /** The figures so far. When a model returns them, or the tally itself, an experiment pools them over its runs. */
  statistics(): TallyStatistics {
    return this.current().with([]).statistics();
  }

  /** @internal The observations since the last reset of the statistics. */
  current(): Observations {
    if (this.epoch !== this.runtime.epoch) this.restart();
    return this.observations;
  }

  private restart(): void {
    this.epoch = this.runtime.epoch;
    this.observations = new Observations();
  }
}
