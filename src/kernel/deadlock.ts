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
  /** The most units that it could have. */
  readonly most: number;
  /** `most`, less the units that stuck processes hold. */
  room: number;
  readonly line: readonly Request<unknown>[];
  /** How many of the line could be served or will leave. */
  passed: number;
}

/**
 * Finds the processes that can never go on. It assumes that whoever can go on does, and gives back all that it holds, and
 * that every timetable runs its course. If it is `hopeful`, it also assumes that a resource can regain any capacity that
 * it has had, and can be preempted or released by others if that has happened before.
 */
class Reduction {
  readonly stuck: Set<Runner>;
  private readonly claims = new Map<Resource, Claim>();
  private readonly blocked = new Set<BaseWait<unknown>>();

  constructor(processes: readonly Runner[], hopeful: boolean, time: number) {
    const shedding = new Set([...new Set(processes.flatMap(leasesOf).map(resourceOf))].filter((one) => one.willEvict));
    const evictable = ({ resource, priority, isDown }: Grant): boolean =>
      (shedding.has(resource) && !isDown) || (hopeful && (priority > resource.boldest || resource.handedOn));
    this.stuck = new Set(processes.filter((process) => process.wait && !leasesOf(process).some(evictable)));
    for (const wait of [...this.stuck].flatMap(partsOf)) {
      if (!(wait instanceof Acquire)) continue;
      const { resource } = wait;
      if (!this.claims.has(resource)) {
        const most = hopeful ? resource.greatest : resource.promised;
        this.claims.set(resource, { most, room: most, line: resource.takers.all(), passed: 0 });
      }
      // Asking for more than there is waits for capacity, and not for anybody.
      if (wait.amount <= (this.claims.get(resource) as Claim).most && wait.since <= time) this.blocked.add(wait);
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

const resourceOf = ({ resource }: Grant): Resource => resource;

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

/** A process that can never go on. */
export interface Stuck extends Waiting {
  /** The names of the resources that it holds. */
  readonly holding: string[];
  /** If it asks for more units than there can be: the most there can be, and how many smaller requests wait behind it. */
  readonly excess?: { readonly most: number; readonly heldUp: number };
}

function stuckOf(process: Runner): Stuck {
  const holding = [...new Set(leasesOf(process).map(({ resource }) => resource.name))];
  return { process: process.name, waitingFor: process.waitingFor ?? '', holding };
}

/** The requests that stand at the head of a queue, and ask for more units than their resource can have. */
function oversized(processes: readonly Runner[], hopeful: boolean, time: number): Stuck[] {
  return processes.flatMap(partsOf).flatMap((request) => {
    if (!(request instanceof Acquire) || request.amount === 1 || request.since > time) return [];
    const { resource, process } = request;
    if (resource.takers.head() !== request) return [];
    const most = hopeful ? resource.greatest : resource.promised;
    if (most === 0 || request.amount <= most || process.wait?.canEnd((part) => part !== request)) return [];
    const heldUp = resource.takers.all().filter((other) => (other as Acquire).amount <= most).length;
    return [{ ...stuckOf(process), excess: { most, heldUp } }];
  });
}

/**
 * The processes that have waited since `time` or before, and can never go on: those that wait for one another, oldest
 * first, and then those that block a queue by asking for more than there is.
 */
export function findDeadlock(runtime: Runtime, time: number, hopeful = !runtime.background.isOver()): Stuck[] {
  const processes = runtime.processes();
  const waiters = processes.filter(({ wait }) => wait && !(wait instanceof Hold));
  const mayLock = waiters.some(({ lease, joiners }) => lease || joiners?.size);
  return [
    ...(mayLock ? core(new Reduction(processes, hopeful, time)).map(stuckOf) : []),
    ...oversized(waiters, hopeful, time),
  ];
}
