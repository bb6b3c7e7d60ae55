import type { LoggedPlace } from '../log/simulation-log.js';
import { Gauge } from './monitors/gauge.js';
import type { Facility } from './resources/facility.js';
import { queuedIn } from './resources/request.js';
import type { Runner } from './runner.js';

/**
 * Measures blocked time: the time in which a resource's units do no work, because their holder stands in another queue.
 * A saw that keeps its part until the paint booth is free is in use, but it is blocked by the booth.
 */
export class Blocking {
  /** For each resource, its blocked units, by the name of the place that their holders wait for. */
  private readonly gauges = new Map<Facility, Map<string, Gauge>>();
  /** What each blocked process adds to those gauges. */
  private readonly blocked = new Map<Runner, [Gauge, units: number][]>();

  /** Takes note of what a process now holds and waits for. */
  review(process: Runner): void {
    for (const [gauge, units] of this.blocked.get(process) ?? []) gauge.set(gauge.value - units);
    this.blocked.delete(process);
    const { wait } = process;
    if (process.lease === null || wait === null) return;
    const [queue] = wait.service() === null ? queuedIn(wait) : [];
    const added: [Gauge, number][] = [];
    for (let lease: Runner['lease'] = process.lease; lease !== null; lease = lease.holdersOlder) {
      const place = queue?.line.owner.chart ?? lease.keptFor(wait);
      if (lease.isDown || place === null) continue;
      const gauge = this.gaugeOf(lease.resource.lender, place);
      gauge.set(gauge.value + lease.amount);
      added.push([gauge, lease.amount]);
    }
    this.blocked.set(process, added);
  }

  /**
   * A facility's blocked share of its capacity, and the place that caused most of it. Nothing if it was never blocked.
   * The gauge `leases` counts what is held of it, and those leases tie up `share` of its capacity.
   */
  figuresOf(facility: Facility, share: number | null, leases: Gauge): Pick<LoggedPlace, 'blocked' | 'blockedBy'> {
    const times = [...(this.gauges.get(facility) ?? [])].map(([place, gauge]) => ({ place, time: gauge.total() }));
    const total = times.reduce((sum, { time }) => sum + time, 0);
    if (total === 0 || !share) return {};
    const worst = times.reduce((a, b) => (b.time > a.time ? b : a));
    return { blocked: (share * total) / leases.total(), blockedBy: worst.place };
  }

  private gaugeOf(resource: Facility, place: string): Gauge {
    const gauges = this.gauges.get(resource) ?? new Map<string, Gauge>();
    const gauge = gauges.get(place) ?? new Gauge(resource.runtime, 0);
    this.gauges.set(resource, gauges.set(place, gauge));
    return gauge;
  }
}
