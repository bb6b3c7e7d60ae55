import { onlyKeys, positive, refuse } from '../../input/checks.js';
import { show } from '../../input/show.js';
import type { BackgroundTask } from '../background.js';
import type { Runtime } from '../runtime.js';
import type { Sheet } from './records.js';

/** A time series, as `sim.track` returns it. An experiment with `--out` charts its mean across the runs. */
export interface Series {
  readonly name: string;
  /** A copy of the samples so far. A reset of the statistics leaves them. */
  points(): { time: number; value: number | null }[];
}

export class Track implements Series, BackgroundTask {
  readonly early = false;
  time: number;
  private readonly origin: number;
  private readonly every: number;
  private readonly sheet: Sheet;
  private readonly chart: string;
  private taken = 0;

  constructor(
    private readonly runtime: Runtime,
    readonly name: string,
    private readonly read: () => unknown,
    options: { every: number },
  ) {
    if (typeof name !== 'string') refuse('track: the name', 'a string', name);
    if (typeof read !== 'function') refuse('track: what to read', 'a function, such as () => desk.queueLength', read);
    onlyKeys('track', options, ['every']);
    this.every = positive('track: every', options.every);
    this.sheet = runtime.records.open('series', name);
    this.chart = runtime.chartName('series', name);
    this.origin = runtime.agenda.now;
    this.time = this.origin;
    runtime.background.add(this);
  }

  points(): ReturnType<Series['points']> {
    return this.sheet.rows() as ReturnType<Series['points']>;
  }

  fire(): void {
    const { time, read } = this;
    this.time = this.origin + ++this.taken * this.every;
    const value = read();
    if (value === null || Number.isNaN(value)) this.sheet.add({ time, value: null });
    else if (typeof value === 'boolean' || Number.isFinite(value)) this.sheet.add({ time, value: Number(value) });
    else refuse(`What the series ${show(this.name)} reads`, 'a finite number, a boolean or null', value);
    if (value !== null) this.runtime.trace?.level(this.chart, 'sampled', Number(value));
  }

  wanted(): boolean {
    return false;
  }
}
