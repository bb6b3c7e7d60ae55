import { Gauge, type LevelStatistics } from '../monitors/gauge.js';
import { Tally, type TallyStatistics } from '../monitors/tally.js';
import type { Simulation } from '../simulation.js';
import { Facility, type FacilityKind, type ResourceStatistics } from './facility.js';
import type { Line } from './line.js';

/** The figures of the gets alone, or of the puts. */
export interface SideStatistics {
  readonly wait: TallyStatistics;
  readonly queue: LevelStatistics;
  readonly abandoned: TallyStatistics;
}

/** Gets that wait are starved, and puts that wait are blocked. */
export type ContainerStatistics = ResourceStatistics & { readonly gets: SideStatistics; readonly puts: SideStatistics };

class Side {
  readonly waits: Tally;
  readonly abandoned: Tally;
  readonly queue: Gauge;

  constructor(sim: Simulation) {
    this.waits = new Tally(sim);
    this.abandoned = new Tally(sim);
    this.queue = new Gauge(sim.runtime, 0);
  }

  statistics(): SideStatistics {
    return { wait: this.waits.statistics(), queue: this.queue.statistics(), abandoned: this.abandoned.statistics() };
  }
}

/** What Container and Store share: figures for each of their two lines. */
export abstract class Stock extends Facility {
  private readonly gets: Side;
  private readonly puts: Side;

  /** @internal */
  constructor(sim: Simulation, kind: FacilityKind, name: string | undefined, series: string, level: number) {
    super(sim, kind, name, series, level);
    this.gets = new Side(sim);
    this.puts = new Side(sim);
  }

  override statistics(): ContainerStatistics {
    return { ...super.statistics(), gets: this.gets.statistics(), puts: this.puts.statistics() };
  }

  /** @internal */
  override countWait(line: Line, wait: number): void {
    this.waits.add(wait);
    (line === this.takers ? this.gets : this.puts).waits.addSparse(wait);
  }

  /** @internal */
  override countAbandoned(line: Line, wait: number): void {
    super.countAbandoned(line, wait);
    (line === this.takers ? this.gets : this.puts).abandoned.add(wait);
  }

  /** @internal */
  protected override countQueue(): void {
    const { gets, puts, takers, givers } = this;
    if (gets.queue.value === takers.length && puts.queue.value === givers.length) return;
    super.countQueue();
    if (gets.queue.value !== takers.length) gets.queue.set(takers.length);
    if (puts.queue.value !== givers.length) puts.queue.set(givers.length);
  }
}
