import { onlyKeys, refuse } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { show } from '../../input/show.js';
import type { BackgroundTask } from '../background.js';
import type { Runtime } from '../runtime.js';
import type { Simulation } from '../simulation.js';
import { type PeriodStatistics, periodsInCycle } from './periods.js';
import type { Sheet } from './records.js';
import { Tally } from './tally.js';

/** The options of `sim.track`. */
export interface TrackOptions {
  /** The time between two samples. */
  every: number;
  /** The length of a cycle, such as a week. The samples are then also summed up by period of the cycle. */
  repeat?: number | undefined;
}

/** A time series, as `sim.track` returns it. An experiment with `--out` charts its mean across the runs. */
export interface Series {
  readonly name: string;
  /** A copy of the samples so far. A reset of the statistics leaves them. */
  points(): { time: number; value: number | null }[];
  /** The figures of each period of the cycle, since the last reset of the statistics. Throws without `repeat`. */
  periods(): PeriodStatistics[];
}

export class Track implements Series, BackgroundTask {
  readonly early = false;
  time: number;
  private readonly origin: number;
  private readonly every: number;
  private readonly sheet: Sheet;
  private readonly chart: string;
  private readonly runtime: Runtime;
  private readonly byPeriod: Tally | null;
  private taken = 0;

  constructor(
    sim: Simulation,
    readonly name: string,
    private readonly read: () => unknown,
    options: TrackOptions,
  ) {
    if (typeof name !== 'string') refuse('track: the name', 'a string', name);
    if (typeof read !== 'function') refuse('track: what to read', 'a function, such as () => desk.queueLength', read);
    onlyKeys('track', options, ['every', 'repeat']);
    const [{ runtime }, { every, repeat }] = [sim, options];
    periodsInCycle('track', every, repeat);
    this.runtime = runtime;
    this.every = every;
    this.sheet = runtime.records.open('series', name);
    this.byPeriod = repeat === undefined ? null : new Tally(sim, { name: `${name} by period`, every, repeat });
    this.chart = runtime.chartName('series', name);
    this.origin = runtime.agenda.now;
    this.time = this.origin;
    runtime.background.add(this);
  }

  points(): ReturnType<Series['points']> {
    return this.sheet.rows() as ReturnType<Series['points']>;
  }

  periods(): PeriodStatistics[] {
    if (this.byPeriod === null) throw new InputError('This series has no periods; track it with { every, repeat }');
    return this.byPeriod.periods();
  }

  fire(): void {
    const { time, read } = this;
    this.time = this.origin + ++this.taken * this.every;
    const value = read();
    if (value === null || Number.isNaN(value)) this.sheet.add({ time, value: null });
    else if (typeof value === 'boolean' || Number.isFinite(value)) this.sheet.add({ time, value: Number(value) });
    else refuse(`What the series ${show(this.name)} reads`, 'a finite number, a boolean or null', value);
    if (value !== null && !Number.isNaN(value)) this.byPeriod?.add(value as number | boolean, time);
    if (value !== null) this.runtime.trace?.level(this.chart, 'sampled', Number(value));
  }

  wanted(): boolean {
    return false;
  }
}
