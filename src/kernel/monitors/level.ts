import { chance, finite, onlyKeys } from '../../input/checks.js';
import { Durations } from '../../stats/durations.js';
import { type Runtime, runtimeOf } from '../runtime.js';
import type { Simulation } from '../simulation.js';
import type { Wait } from '../wait.js';
import { Gauge, type LevelStatistics } from './gauge.js';
import { Until } from './until.js';

/**
 * A quantity that holds its value between changes, such as the number of people in a room. The viewer charts it.
 * @example
 * ```ts
 * import { Level, Simulation } from 'sandtable';
 *
 * const sim = new Simulation();
 * const inside = new Level(sim, { name: 'inside' });
 * sim.schedule(5, () => inside.add(4));
 * sim.run({ until: 10 });
 * console.log(inside.statistics().mean); // 2
 * ```
 */
export class Level {
  /** @internal */
  readonly name: string;
  /** @internal */
  watchers: Set<Until<number>> | null = null;
  private readonly runtime: Runtime;
  private readonly gauge: Gauge;
  private durations = new Durations();
  private epoch: number;

  constructor(sim: Simulation, options: { name?: string; initial?: number } = {}) {
    this.runtime = runtimeOf(sim, 'Level');
    onlyKeys('Level', options, ['name', 'initial']);
    const initial = finite('Level: initial', options.initial ?? 0);
    this.name = String(options.name ?? 'a level');
    const chart = this.runtime.chartName('level', options.name);
    this.gauge = new Gauge(this.runtime, initial, chart, 'value');
    this.epoch = this.runtime.epoch;
    const noFigures = { utilisation: null, meanQueue: null, meanWait: null, longestQueue: null };
    if (options.name !== undefined)
      this.runtime.trace?.place(() => ({ name: chart, kind: 'level', fullness: 'value', ...noFigures }));
  }

  /** Its value now. */
  get value(): number {
    return this.gauge.value;
  }

  /** Gives it a new value. */
  set(value: number): void {
    const { gauge, runtime } = this;
    finite('Level: a value', value);
    this.past().add(gauge.value, gauge.age());
    if (runtime.trace !== null && Math.abs(value - gauge.value) === 1)
      runtime.trace.credit(runtime.active, value > gauge.value ? 'enter' : 'leave');
    gauge.set(value);
    if (this.watchers !== null) for (const watcher of this.watchers) watcher.check();
  }

  /** Changes its value by an amount, which can be negative. */
  add(change: number): void {
    this.set(this.value + finite('Level: a change', change));
  }

  /** Waits until its value passes the test, which must depend on the value alone. Gives the value that passed. */
  until(test: (value: number) => boolean): Wait<number> {
    return new Until(this.runtime.caller('until'), this, test);
  }

  /** The figures since the start, or since `sim.resetStatistics()`. */
  statistics(): LevelStatistics {
    return this.gauge.statistics();
  }

  /** The least value that it was at or below for a share `p` of the time. Null until some time has passed. */
  quantile(p: number): number | null {
    return this.past().quantile(chance('quantile: p', p), this.value, this.gauge.age());
  }

  /** The share of the time in which it was `value` or more. Null until some time has passed. */
  shareAtLeast(value: number): number | null {
    return this.past().shareAtLeast(finite('shareAtLeast: the value', value), this.value, this.gauge.age());
  }

  private past(): Durations {
    if (this.epoch !== this.runtime.epoch) {
      this.epoch = this.runtime.epoch;
      this.durations = new Durations();
    }
    return this.durations;
  }
}
