import { Gauge, type LevelStatistics } from '../monitors/gauge.js';
import type { Simulation } from '../simulation.js';
import { Facility, type FacilityKind, type ResourceStatistics } from './facility.js';
import type { RequestQueue } from './request-queue.js';
import { type WaitStatistics, Waits } from './waits.js';

/** The figures of the gets alone, or of the puts. */
export interface SideStatistics extends WaitStatistics {
  readonly queue: LevelStatistics;
}

/** Gets that wait are starved, and puts that wait are blocked. */
export type ContainerStatistics = ResourceStatistics & { readonly gets: SideStatistics; readonly puts: SideStatistics };

class Side {
  readonly waits: Waits;
  readonly queue: Gauge;

  constructor(sim: Simulation, line: RequestQueue) {
    this.waits = new Waits(sim, line, [line]);
    this.queue = new Gauge(sim.runtime, 0);
  }

  statistics(): SideStatistics {
    return { queue: this.queue.statistics(), ...this.waits.statistics() };
  }
}

/** What Container and Store share: figures for each of their two lines. */
export abstract class Stock extends Facility {
  private readonly gets: Side;
  private readonly puts: Side;

  /** @internal */
  constructor(sim: Simulation, kind: FacilityKind, name: string | undefined, level: number) {
    super(sim, kind, name, level);
    this.gets = new Side(sim, this.takers);
    this.puts = new Side(sim, this.givers);
  }

  override statistics(): ContainerStatistics {
    return { ...super.statistics(), gets: this.gets.statistics(), puts: this.puts.statistics() };
  }

  /** @internal */
  protected override waitsOf(line: RequestQueue): Waits {
    return (line === this.takers ? this.gets : this.puts).waits;
  }

  /** @internal */
  override countQueue(): void {
    const { gets, puts, takers, givers } = this;
    const getting = takers.length - takers.uncounted;
    const putting = givers.length - givers.uncounted;
    if (gets.queue.value === getting && puts.queue.value === putting) return;
    super.countQueue();
    if (gets.queue.value !== getting) gets.queue.set(getting);
    if (puts.queue.value !== putting) puts.queue.set(putting);
  }
}
