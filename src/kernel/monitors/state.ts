import { onlyKeys, refuse } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { grouped, show } from '../../input/show.js';
import { markWhole } from '../../stats/shares.js';
import { type Runtime, runtimeOf } from '../runtime.js';
import type { Simulation } from '../simulation.js';
import type { Wait } from '../wait.js';
import { Gauge } from './gauge.js';
import { Until } from './until.js';

const MAX_VALUES = 1000;

/** The options of a `State`. */
export interface StateOptions<T> {
  name?: string;
  initial: T;
  /** All that it can be. Then each has a share, even if that is 0, and any other is refused. */
  values?: readonly T[];
}

/**
 * Which of a few things something is doing, such as working, blocked or broken: a text, a number or a boolean.
 * @example
 * ```ts
 * import { Simulation, State } from 'sandtable';
 *
 * const sim = new Simulation();
 * const press = new State(sim, { name: 'press', initial: 'working' });
 * sim.schedule(6, () => press.set('broken'));
 * sim.run({ until: 8 });
 * console.log(press.shares().broken); // 0.25
 * ```
 */
export class State<T = string> {
  readonly name: string;
  /** @internal */
  watchers: Set<Until<T>> | null = null;
  private readonly runtime: Runtime;
  private readonly chart: string;
  /** Each is 1 while the state has that value. */
  private readonly gauges = new Map<T, Gauge>();
  private readonly closed: boolean = false;
  private current: T;
  private gauge: Gauge;

  constructor(sim: Simulation, options: StateOptions<T>) {
    this.runtime = runtimeOf(sim, 'State');
    onlyKeys('State', options, ['name', 'initial', 'values']);
    const { name, initial, values } = options;
    this.name = String(name ?? 'a state');
    this.chart = this.runtime.chartName('state', name);
    if (values !== undefined && !Array.isArray(values)) refuse('State: values', 'a list', values);
    for (const value of values ?? []) this.gaugeOf('State: each of the values', value);
    this.closed = values !== undefined;
    this.gauge = this.gaugeOf('State: initial', initial);
    this.gauge.set(1);
    this.current = initial;
  }

  /** Its value now. */
  get value(): T {
    return this.current;
  }

  /** Gives it a new value. A state can have up to 1,000 different values. */
  set(value: T): void {
    if (value === this.current) return;
    const gauge = this.gauges.get(value) ?? this.gaugeOf(`The value of ${this.name}`, value);
    this.gauge.set(0);
    gauge.set(1);
    this.gauge = gauge;
    this.current = value;
    if (this.watchers !== null) for (const watcher of this.watchers) watcher.check();
  }

  /** Waits until its value passes the test, which must depend on the value alone. Gives the value that passed. */
  until(test: (value: T) => boolean): Wait<T> {
    return new Until(this.runtime.caller('until'), this, test);
  }

  /** The share of the time spent at each value that it has had, or was given in `values`. Null until some has passed. */
  shares(): Record<`${T & (string | number | boolean)}`, number | null> {
    const times = [...this.gauges].map(([value, gauge]) => [String(value), gauge.total()] as const);
    const total = times.reduce((sum, [, time]) => sum + time, 0);
    const shares = Object.fromEntries(times.map(([value, time]) => [value, total > 0 ? time / total : null]));
    if (total > 0) markWhole(shares);
    return shares as Record<`${T & (string | number | boolean)}`, number | null>;
  }

  private gaugeOf(place: string, value: T): Gauge {
    const { gauges } = this;
    const known = gauges.get(value);
    if (known !== undefined) return known;
    if (this.closed) refuse(place, `one of ${[...gauges.keys()].map(show).join(', ')}`, value);
    if (typeof value !== 'string' && typeof value !== 'boolean' && !Number.isFinite(value))
      refuse(place, 'a text, a number or a boolean', value);
    if ([...gauges.keys()].some((other) => String(other) === String(value)))
      throw new InputError(`${this.name} has ${value} both as a text and as another type`);
    if (gauges.size >= MAX_VALUES)
      throw new InputError(`${this.name} can have at most ${grouped(MAX_VALUES)} values; for a quantity, use a Level`);
    const gauge = new Gauge(this.runtime, 0, this.chart, String(value));
    gauges.set(value, gauge);
    return gauge;
  }
}
