import { finite, onlyKeys } from '../../input/checks.js';
import { runtimeOf } from '../runtime.js';
import type { Simulation } from '../simulation.js';
import { Gauge, type LevelStatistics } from './gauge.js';

/** A quantity that holds its value between changes, such as the number of people in a room. The viewer charts it. */
export class Level {
  private readonly gauge: Gauge;

  constructor(sim: Simulation, options: { name?: string; initial?: number } = {}) {
    const runtime = runtimeOf(sim, 'Level');
    onlyKeys('Level', options, ['name', 'initial']);
    this.gauge = new Gauge(
      runtime,
      finite('Level: initial', options.initial ?? 0),
      runtime.chartName('level', options.name),
      'value',
    );
  }

  get value(): number {
    return this.gauge.value;
  }

  set(value: number): void {
    this.gauge.set(finite('Level: a value', value));
  }

  add(change: number): void {
    this.set(this.value + finite('Level: a change', change));
  }

  statistics(): LevelStatistics {
    return this.gauge.statistics();
  }
}
