import type { Grant } from './resources/lease.js';
import type { Resource } from './resources/resource.js';
import type { Runner } from './runner.js';
import type { Runtime } from './runtime.js';
import type { BaseWait, Demand, OpenDemand } from './wait.js';

/** A process that cannot go on, and what it waits for. */
export interface Waiting {
  readonly process: string;
  readonly waitingFor: string;
}

/** One resource, as far as stuck processes are concerned. */
interface Supply {
  /** The most units that it could have, less the units that stuck processes hold. */
  room: number;
  readonly queue: readonly BaseWait<unknown>[];
  /** How many requests at the front of the queue could be served or will leave. */
  passed: number;
  /** For a member of a pool: the lists of requests that one free unit of it would let go on. */
  readonly helps: BaseWait<unknown>[][];
}

/** A process, or what stands for several: a resource for its holders, and a list of resources for all of theirs. */
type Obstacle = Runner | Resource | OpenDemand['anyOf'];

/**
 * Finds the processes that can never go on. It assumes that whoever can go on does, and gives back all that it holds, and
 * that every timetable runs its course. If it is `hopeful`, it also assumes that a resource can regain any capacity that
 * it has had, and can be preempted or released by others if that has happened before.
 */
class Reduction {
  readonly stuck: Set<Runner>;
  private readonly supplies = new Map<Resource, Supply>();
  private readonly blocked = new Set<BaseWait<unknown>>();

  constructor(processes: readonly Runner[], hopeful: boolean, time: number) {
    const shedding = new Set([...new Set(processes.flatMap(leasesOf).map(resourceOf))].filter((one) => one.willEvict));
    const evictable = ({ resource, priority, isDown }: Grant): boolean =>
      (shedding.has(resource) && !isDown) ||
      (hopeful &&
        (priority > Math.min(resource.preemptingPriority, resource.lender.preemptingPriority) || resource.handedOn));
    this.stuck = new Set(processes.filter((process) => process.wait && !leasesOf(process).some(evictable)));
    const open = new Map<OpenDemand['anyOf'], BaseWait<unknown>[]>();
    for (const wait of [...this.stuck].flatMap(partsOf)) {
      const demand = wait.blocker();
      if (demand === null || 'end' in demand) continue;
      if ('anyOf' in demand) {
        if (demand.since <= time && !open.get(demand.anyOf)?.push(wait)) open.set(demand.anyOf, [wait]);
        continue;
      }
      const { resource, amount, since } = demand;
      // No lease has been taken from its room yet.
      const most = this.supplyOf(resource, hopeful).room;
      // A request for more than there is waits for capacity, and not for another process.
      if (amount <= most && since <= time) this.blocked.add(wait);
    }
    for (const [members, requests] of open) {
      const supplies = members.map((member) => this.supplyOf(member, hopeful));
      if (supplies.every(({ room }) => room === 0)) continue;
      for (const request of requests) this.blocked.add(request);
      for (const { helps } of supplies) helps.push(requests);
    }
    for (const { resource, amount } of [...this.stuck].flatMap(leasesOf)) this.giveBack(resource, -amount);
    const suspects = [...this.stuck];
    for (const supply of this.supplies.values()) this.advance(supply, suspects);
    for (const process of suspects) this.review(process, suspects);
  }

  /** What keeps a stuck process waiting. */
  obstacles(process: Runner): Obstacle[] {
    return partsOf(process).flatMap((wait): Obstacle[] => {
      const blocker = wait.blocker();
      if (blocker === null || !this.isBlocked(wait)) return [];
      if ('end' in blocker) return [blocker.end];
      if ('anyOf' in blocker) return [blocker.anyOf];
      const { room, queue, passed } = this.supplies.get(blocker.resource) as Supply;
      return [blocker.amount > room ? blocker.resource : queue[passed].process];
    });
  }

  private supplyOf(resource: Resource, hopeful: boolean): Supply {
    const supply = this.supplies.get(resource) ?? {
      room: hopeful ? resource.greatest : resource.promised,
      queue: resource.takers.all(),
      passed: 0,
      helps: [],
    };
    this.supplies.set(resource, supply);
    return supply;
  }

  private isBlocked(wait: BaseWait<unknown>): boolean {
    const blocker = wait.blocker();
    return blocker !== null && 'end' in blocker ? this.stuck.has(blocker.end) : this.blocked.has(wait);
  }

  /** Frees a process if it can go on, and adds every process that this may help to the `suspects`. */
  private review(process: Runner, suspects: Runner[]): void {
    if (!this.stuck.has(process) || !process.wait?.canEnd((wait) => !this.isBlocked(wait))) return;
    this.stuck.delete(process);
    const [leases, demands] = [leasesOf(process), partsOf(process).flatMap((wait) => demandOf(wait) ?? [])];
    for (const { resource, amount } of leases) this.giveBack(resource, amount);
    for (const { resource } of [...leases, ...demands]) this.advance(this.supplies.get(resource), suspects);
    for (const join of process.joiners ?? []) suspects.push(join.process);
  }

  private giveBack(resource: Resource, amount: number): void {
    const supply = this.supplies.get(resource);
    if (supply) supply.room += amount;
  }

  /** Only the head of a queue is served, so a blocked request blocks the requests behind it. */
  private advance(supply: Supply | undefined, suspects: Runner[]): void {
    for (const requests of supply !== undefined && supply.room > 0 ? supply.helps.splice(0) : []) {
      for (const request of requests.splice(0)) {
        this.blocked.delete(request);
        suspects.push(request.process);
      }
    }
    for (; supply !== undefined && supply.passed < supply.queue.length; supply.passed++) {
      const request = supply.queue[supply.passed];
      if (this.blocked.has(request) && this.stuck.has(request.process) && amountOf(request) > supply.room) return;
      this.blocked.delete(request);
      suspects.push(request.process);
    }
  }
}

function demandOf(wait: BaseWait<unknown>): Demand | null {
  const blocker = wait.blocker();
  return blocker !== null && 'resource' in blocker ? blocker : null;
}

const amountOf = (wait: BaseWait<unknown>): number => demandOf(wait)?.amount ?? 0;

function partsOf({ wait }: Runner): BaseWait<unknown>[] {
  return wait?.parts() ?? [];
}

const never = (): boolean => false;

const resourceOf = ({ resource }: Grant): Resource => resource;

function leasesOf(process: Runner): Grant[] {
  const leases: Grant[] = [];
  for (let lease = process.lease; lease !== null; lease = lease.holdersOlder) leases.push(lease);
  return leases;
}

/** Leaves out those who only queue behind a deadlock: nobody in it waits for them. */
function core(reduction: Reduction): Runner[] {
  const edges = new Map<Obstacle, Obstacle[]>();
  for (const process of reduction.stuck) {
    const obstacles = reduction.obstacles(process);
    edges.set(process, obstacles);
    for (const one of obstacles) if (Array.isArray(one)) edges.set(one, one);
    for (const { resource } of leasesOf(process)) {
      if (!edges.has(resource)) edges.set(resource, []);
      edges.get(resource)?.push(process);
    }
  }
  const awaited = new Map([...edges.keys()].map((node) => [node, 0]));
  const count = (node: Obstacle, change: number): number =>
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

/** For each resource, the first waiting process that asks for more units than the resource can have, and has no way out. */
function oversized(processes: readonly Runner[], eventsRemain: boolean, time: number): Stuck[] {
  const mostOf = (resource: Resource): number => (eventsRemain ? resource.greatest : resource.promised);
  const isOversized = (wait: BaseWait<unknown>): boolean => {
    const demand = demandOf(wait);
    return demand !== null && demand.since <= time && demand.amount > (mostOf(demand.resource) || Infinity);
  };
  const isHopeless = (wait: BaseWait<unknown>): boolean =>
    isOversized(wait) && !wait.process.wait?.canEnd((part) => !isOversized(part));
  const requests: BaseWait<unknown>[] = [];
  for (const process of processes) for (const part of partsOf(process)) if (isHopeless(part)) requests.push(part);
  return [...new Set(requests.flatMap((wait) => demandOf(wait)?.resource ?? []))].map((resource) => {
    const [queue, most] = [resource.takers.all(), mostOf(resource)];
    const position = queue.findIndex(isHopeless);
    const heldUp = queue.slice(position + 1).filter((other) => amountOf(other) <= most).length;
    return { ...stuckOf(queue[position].process), excess: { most, heldUp } };
  });
}

/**
 * The processes that have waited since `time` or before, and can never go on: those that wait for one another, oldest
 * first, and then those that block a queue by asking for more than there is.
 */
export function findDeadlock(runtime: Runtime, time: number, hopeful = !runtime.background.isOver()): Stuck[] {
  const processes = runtime.processes();
  const waiters = processes.filter(({ wait }) => wait && !wait.isTimed() && !wait.canEnd(never));
  const mayLock = waiters.some(({ lease, joiners }) => lease || joiners?.size);
  return [
    ...(mayLock ? core(new Reduction(processes, hopeful, time)).map(stuckOf) : []),
    ...oversized(waiters, !runtime.background.isOver(), time),
  ];
}
