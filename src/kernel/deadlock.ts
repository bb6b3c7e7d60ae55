import { Hold } from './hold.js';
import { Join } from './join.js';
import { Acquire } from './resources/acquire.js';
import type { Request } from './resources/facility.js';
import type { Grant } from './resources/lease.js';
import type { Resource } from './resources/resource.js';
import type { Runner } from './runner.js';
import type { Runtime } from './runtime.js';
import type { BaseWait } from './wait.js';

/** A process that cannot go on, and what it waits for. */
export interface Waiting {
  readonly process: string;
  readonly waitingFor: string;
}

/** One resource, as far as stuck processes are concerned. */
interface Claim {
  /** The most units that it could have, less those that stuck processes hold. */
  room: number;
  readonly line: readonly Request<unknown>[];
  /** How many of the line could be served or will leave. */
  passed: number;
}

/**
 * Finds the processes that can never go on, by supposing the best: whoever can go on does, and gives back all that it
 * holds. While events remain, a resource may also regain any capacity that it has had, and be preempted or released by
 * others as it has been.
 */
class Reduction {
  readonly stuck: Set<Runner>;
  private readonly claims = new Map<Resource, Claim>();
  private readonly blocked = new Set<BaseWait<unknown>>();

  constructor(processes: readonly Runner[], eventsRemain: boolean, time: number) {
    const evictable = (lease: Grant): boolean =>
      eventsRemain && (lease.priority > lease.resource.boldest || lease.resource.handedOn);
    this.stuck = new Set(processes.filter((process) => process.wait && !leasesOf(process).some(evictable)));
    for (const wait of [...this.stuck].flatMap(partsOf)) {
      if (!(wait instanceof Acquire)) continue;
      const { resource } = wait;
      const room = eventsRemain ? resource.greatest : resource.capacity;
      if (!this.claims.has(resource)) this.claims.set(resource, { room, line: resource.takers.all(), passed: 0 });
      // Asking for more than there is waits for capacity, and not for anybody.
      if (wait.amount <= room && wait.since <= time) this.blocked.add(wait);
    }
    for (const { resource, amount } of [...this.stuck].flatMap(leasesOf)) this.giveBack(resource, -amount);
    const suspects = [...this.stuck];
    for (const claim of this.claims.values()) this.advance(claim, suspects);
    for (const process of suspects) this.review(process, suspects);
  }

  /** What keeps a stuck process waiting: processes, and resources, which stand for their holders. */
  obstacles(process: Runner): (Runner | Resource)[] {
    return partsOf(process).flatMap((wait): (Runner | Resource)[] => {
      if (!this.isBlocked(wait)) return [];
      if (!(wait instanceof Acquire)) return [(wait as Join<unknown>).other];
      const { room, line, passed } = this.claims.get(wait.resource) as Claim;
      return [wait.amount > room ? wait.resource : line[passed].process];
    });
  }

  private isBlocked(wait: BaseWait<unknown>): boolean {
    return wait instanceof Join ? this.stuck.has(wait.other) : this.blocked.has(wait);
  }

  /** Frees a process if it can go on, and adds all whom that may help to the `suspects`. */
  private review(process: Runner, suspects: Runner[]): void {
    if (!this.stuck.has(process) || !process.wait?.canEnd((wait) => !this.isBlocked(wait))) return;
    this.stuck.delete(process);
    const [leases, requests] = [leasesOf(process), partsOf(process).filter((wait) => wait instanceof Acquire)];
    for (const { resource, amount } of leases) this.giveBack(resource, amount);
    for (const { resource } of [...leases, ...requests]) this.advance(this.claims.get(resource), suspects);
    for (const join of process.joiners ?? []) suspects.push(join.process);
  }

  private giveBack(resource: Resource, amount: number): void {
    const claim = this.claims.get(resource);
    if (claim) claim.room += amount;
  }

  /** Only the head of a line is served, so one that is blocked blocks those behind it. */
  private advance(claim: Claim | undefined, suspects: Runner[]): void {
    for (; claim !== undefined && claim.passed < claim.line.length; claim.passed++) {
      const request = claim.line[claim.passed] as Acquire;
      if (this.blocked.has(request) && this.stuck.has(request.process) && request.amount > claim.room) return;
      this.blocked.delete(request);
      suspects.push(request.process);
    }
  }
}

function partsOf({ wait }: Runner): BaseWait<unknown>[] {
  return wait?.parts() ?? [];
}

function leasesOf(process: Runner): Grant[] {
  const leases: Grant[] = [];
  for (let lease = process.lease; lease !== null; lease = lease.holdersOlder) leases.push(lease);
  return leases;
}

/** Leaves out those who only queue behind a deadlock: nobody in it waits for them. */
function core(reduction: Reduction): Runner[] {
  const edges = new Map<Runner | Resource, (Runner | Resource)[]>();
  for (const process of reduction.stuck) {
    edges.set(process, reduction.obstacles(process));
    for (const { resource } of leasesOf(process)) {
      if (!edges.has(resource)) edges.set(resource, []);
      edges.get(resource)?.push(process);
    }
  }
  const awaited = new Map([...edges.keys()].map((node) => [node, 0]));
  const count = (node: Runner | Resource, change: number): number =>
    awaited.set(node, (awaited.get(node) ?? 0) + change).get(node) as number;
  for (const node of [...edges.values()].flat()) count(node, 1);
  const loose = [...edges.keys()].filter((node) => awaited.get(node) === 0);
  for (const node of loose) for (const next of edges.get(node) ?? []) if (count(next, -1) === 0) loose.push(next);
  return [...reduction.stuck].filter((process) => awaited.get(process) !== 0);
}

/** The processes that have waited for one another since `time` or before, and can never go on. Oldest first. */
export function findDeadlock(
  runtime: Runtime,
  time: number,
  hopeful = !runtime.background.isOver(),
): (Waiting & { readonly holding: string[] })[] {
  const processes = runtime.processes();
  if (!processes.some(({ wait, lease, joiners }) => wait && !(wait instanceof Hold) && (lease || joiners?.size)))
    return [];
  return core(new Reduction(processes, hopeful, time)).map((process) => ({
    process: process.name,
    waitingFor: process.waitingFor ?? '',
    holding: [...new Set(leasesOf(process).map(({ resource }) => resource.name))],
  }));
}
