import { chance, finite, onlyKeys, refuse } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { Observations, type TallyStatistics } from '../../stats/observations.js';
import { type Runtime, runtimeOf } from '../runtime.js';
import type { Simulation } from '../simulation.js';
import { type PeriodStatistics, Periods } from './periods.js';

export type { TallyStatistics };

/** The options of a `Tally` that also keeps its figures by period. An experiment pools, charts and writes those like a series. */
export interface TallyOptions {
  name?: string;
  /** The length of a period, such as an hour. Periods count from time 0. */
  every?: number;
  /** The length of a cycle, such as a day. The same period of every cycle then counts as one. */
  repeat?: number;
}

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
  private byPeriod: Periods | null = null;

  constructor(sim: Simulation, options?: TallyOptions) {
    this.runtime = runtimeOf(sim, 'Tally');
    this.epoch = this.runtime.epoch;
    if (options !== undefined) this.keepPeriods(options);
  }

  /** Adds one observation. It counts in the period of `time`, which is now by default. True counts as 1, and the mean of booleans is a share. */
  add(observation: number | boolean, time?: number): void {
    const value = Number.isFinite(observation) ? (observation as number) : this.fromBoolean(observation);
    this.current().add(value);
    if (this.byPeriod !== null) this.byPeriod.add(value, finite('Tally: the time', time ?? this.runtime.agenda.now));
  }

  private fromBoolean(observation: unknown): number {
    if (typeof observation !== 'boolean') refuse('Tally: a value', 'a finite number or a boolean', observation);
    this.current().booleans++;
    return Number(observation);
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

  /** The figures of each period of the cycle. Without `repeat`, of each period that has observations. Throws without `every`. */
  periods(): PeriodStatistics[] {
    this.current();
    if (this.byPeriod === null) throw new InputError('This tally has no periods; make it with { name, every }');
    return this.byPeriod
      .all()
      .map(({ from, to, observations }) => ({ from, to, ...observations.with([]).statistics() }));
  }

  private keepPeriods(options: TallyOptions): void {
    onlyKeys('Tally', options, ['name', 'every', 'repeat']);
    const { name = 'tally', every, repeat } = options;
    if (typeof name !== 'string') refuse('Tally: name', 'a string', name);
    if (every === undefined && repeat === undefined) return;
    const periods = new Periods(every as number, repeat);
    this.byPeriod = periods;
    this.runtime.records.open('series', name, (sheet) => {
      const { booleans, count } = this.current();
      const kind = count > 0 && booleans === count && { share: true };
      for (const { from, observations } of periods.all())
        sheet.add({ time: from, sum: observations.sum, count: observations.count, ...kind });
    });
  }

  /** @internal The observations since the last reset of the statistics. */
  current(): Observations {
    if (this.epoch !== this.runtime.epoch) this.restart();
    return this.observations;
  }

  private restart(): void {
    this.epoch = this.runtime.epoch;
    this.observations = new Observations();
    this.byPeriod?.clear();
  }
}
