import { Combined } from './combined.js';
import { HelperRunner, helpersOf } from './helper.js';
import { Hold } from './hold.js';
import { Acquire } from './resources/acquire.js';
import type { Grant } from './resources/lease.js';
import type { Request } from './resources/request.js';
import { isAhead, type Turn } from './resources/request-queue.js';
import type { Resource } from './resources/resource.js';
import type { Runner } from './runner.js';
import type { Runtime } from './runtime.js';
import { BaseWait, type Demand, type OpenDemand } from './wait.js';

/** A process that cannot go on, and what it waits for. */
export interface Waiting {
  readonly process: string;
  readonly waitingFor: string;
}

/** One resource, as far as stuck processes are concerned. */
interface Supply {
  /** The most units that it could have, less the units that stuck processes hold. */
  room: number;
  readonly queue: readonly Request<unknown>[];
  /** How many requests at the front of the queue could be served or will leave. */
  passed: number;
  /** The open demands that its free units could help to meet. */
  readonly helps: Need[];
}

/** Open demands that are alike. */
interface Need {
  readonly requests: BaseWait<unknown>[];
  readonly supplies: readonly Supply[];
  readonly amount: number;
}

const isMet = ({ supplies, amount }: Need): boolean => {
  let left = amount;
  return supplies.some(({ room }) => {
    left -= Math.max(0, room);
    return left <= 0;
  });
};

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
  /** The parts of teams that stand behind a request which cannot be served. */
  private readonly heldUp = new Set<BaseWait<unknown>>();

  constructor(processes: readonly Runner[], hopeful: boolean, time: number) {
    const shedding = new Set([...new Set(processes.flatMap(leasesOf).map(resourceOf))].filter((one) => one.willEvict));
    const evictable = ({ resource, priority, isDown }: Grant): boolean =>
      (shedding.has(resource) && !isDown) ||
      (hopeful &&
        (priority > Math.min(resource.preemptingPriority, resource.lender.preemptingPriority) || resource.handedOn));
    this.stuck = new Set(processes.filter((process) => process.wait && !leasesOf(process).some(evictable)));
    const open = new Map<OpenDemand['anyOf'], Map<number, BaseWait<unknown>[]>>();
    for (const wait of [...this.stuck].flatMap(partsOf)) {
      const demand = wait.blocker();
      if (demand === null || 'end' in demand) continue;
      if ('turnSince' in demand) {
        if (!hopeful && demand.turnSince <= time) this.blocked.add(wait);
        continue;
      }
      if ('anyOf' in demand) {
        const alike = open.get(demand.anyOf) ?? new Map<number, BaseWait<unknown>[]>();
        open.set(demand.anyOf, alike);
        if (demand.since <= time && !alike.get(demand.amount)?.push(wait)) alike.set(demand.amount, [wait]);
        continue;
      }
      const { resource, amount, since } = demand;
      // No lease has been taken from its room yet.
      const most = this.supplyOf(resource, hopeful).room;
      // A request for more than there is waits for capacity, and not for another process.
      if (amount <= most && since <= time) this.blocked.add(wait);
    }
    for (const [members, alike] of open) {
      const supplies = members.map((member) => this.supplyOf(member, hopeful));
      for (const need of Array.from(alike, ([amount, requests]) => ({ requests, supplies, amount })).filter(isMet)) {
        for (const request of need.requests) this.blocked.add(request);
        for (const { helps } of supplies) helps.push(need);
      }
    }
    for (const { resource, amount } of [...this.stuck].flatMap(leasesOf)) this.giveBack(resource, -amount);
    for (const { queue } of this.supplies.values())
      for (const request of queue) if (request.team) this.heldUp.add(request);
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
      if ('anyOf' in blocker) {
        const supply = this.supplies.get(blocker.anyOf[0]) as Supply;
        return [this.blocked.has(wait) ? blocker.anyOf : supply.queue[supply.passed].process];
      }
      // Nobody knows who should have served it. It is at the heart of a jam if it holds what others wait for.
      if ('turnSince' in blocker)
        return leasesOf(process).some(({ resource }) => this.isAwaited(resource)) ? [process] : [];
      const { room, queue, passed } = this.supplies.get(blocker.resource) as Supply;
      return [blocker.amount > room ? blocker.resource : queue[passed].process];
    });
  }

  private isAwaited(resource: Resource): boolean {
    const supply = this.supplies.get(resource);
    return (
      supply !== undefined &&
      (supply.passed < supply.queue.length || supply.helps.some(({ requests }) => requests.length > 0))
    );
  }

  private supplyOf(resource: Resource, hopeful: boolean): Supply {
    const most = hopeful ? resource.greatest : resource.promised;
    const supply = this.supplies.get(resource) ?? {
      // Those who work late take no room from the next shift.
      room: Math.max(most, resource.crew?.rota.people ?? 0),
      queue: queueOf(resource),
      passed: 0,
      helps: [],
    };
    this.supplies.set(resource, supply);
    return supply;
  }

  private isBlocked(wait: BaseWait<unknown>): boolean {
    const blocker = wait.blocker();
    return blocker !== null && 'end' in blocker
      ? this.stuck.has(blocker.end)
      : this.blocked.has(wait) || this.heldUp.has(wait);
  }

  /** Frees a process if it can go on, and adds every process that this may help to the `suspects`. */
  private review(process: Runner, suspects: Runner[]): void {
    const isFreed =
      this.stuck.has(process) && waitsAround(process).some((wait) => wait.canEnd((part) => !this.isBlocked(part)));
    for (const helper of helpersOf(process)) if (this.stuck.has(helper)) suspects.push(helper);
    if (!isFreed) return;
    this.stuck.delete(process);
    if (process.caller !== null) suspects.push(process.caller);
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
    for (const need of supply !== undefined && supply.room > 0 ? supply.helps.splice(0) : []) {
      if (!isMet(need)) supply?.helps.push(need);
      for (const request of isMet(need) ? need.requests.splice(0) : []) {
        this.blocked.delete(request);
        suspects.push(request.process);
      }
    }
    for (; supply !== undefined && supply.passed < supply.queue.length; supply.passed++) {
      const request = supply.queue[supply.passed];
      if (this.blocked.has(request) && this.stuck.has(request.process) && amountOf(request) > Math.max(0, supply.room))
        return;
      (request.team ? this.heldUp : this.blocked).delete(request);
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

/** Its requests in the order of their turns. A part of a team has that team's priority. */
function queueOf({ takers }: Resource): Request<unknown>[] {
  const turnOf = ({ team, priority, ticket }: Request<unknown>): Turn => ({
    priority: team?.priority ?? priority,
    ticket,
  });
  return takers.all().sort((a, b) => (isAhead(turnOf(a), turnOf(b)) ? -1 : 1));
}

/** The waits whose end would let a runner go on: its own, and for a helper each race or `all` that it is a part of. */
function waitsAround(process: Runner): BaseWait<unknown>[] {
  const waits = process.wait ? [process.wait] : [];
  for (let runner = process; runner instanceof HelperRunner && runner.caller !== null; runner = runner.caller)
    for (let wait = runner.branch.waiter; wait instanceof BaseWait; wait = wait.waiter) waits.push(wait);
  return waits;
}

const withHelpers = (process: Runner): Runner[] => [process, ...helpersOf(process).flatMap(withHelpers)];

const never = (): boolean => false;

const resourceOf = ({ resource }: Grant): Resource => resource;

const leasesOf = (process: Runner): Grant[] => process.leases();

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
  /** Whether it waits for a team for which there are too few units or members. */
  readonly isImpossible?: boolean;
}

function stuckOf({ root: process }: Runner): Stuck {
  const holding = [
    ...new Set(
      withHelpers(process)
        .flatMap(leasesOf)
        .map(({ resource }) => resource.name),
    ),
  ];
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
    isOversized(wait) && !waitsAround(wait.process).some((one) => one.canEnd((part) => !isOversized(part)));
  const requests: BaseWait<unknown>[] = [];
  for (const process of processes) for (const part of partsOf(process)) if (isHopeless(part)) requests.push(part);
  return [...new Set(requests.flatMap((wait) => demandOf(wait)?.resource ?? []))].map((resource) => {
    const [queue, most] = [queueOf(resource), mostOf(resource)];
    const position = queue.findIndex(isHopeless);
    const heldUp = queue.slice(position + 1).filter((other) => amountOf(other) <= most).length;
    return { ...stuckOf(queue[position].process), excess: { most, heldUp } };
  });
}

/** Of each kind of team that asks for more than there can ever be, the first, unless it has a way out. */
function impossibleTeams({ dispatcher, background }: Runtime, time: number): Stuck[] {
  const firsts = Array.from(dispatcher?.lines.values() ?? [], ({ teams }) => teams.items[0]);
  const eventsRemain = firsts.length > 0 && !background.isOver();
  // A resource that has never had a unit may not have been opened yet.
  const mostOf = (resource: Resource): number =>
    (eventsRemain ? resource.greatest : resource.promised) || (resource.member ? 0 : Infinity);
  return firsts.flatMap((team) => {
    const [{ process, since }] = team.parts;
    const hasWayOut = waitsAround(process).some((wait) =>
      wait.canEnd((part) => !team.parts.some((one) => one === part)),
    );
    return since > time || hasWayOut || team.isPossible(mostOf) ? [] : [{ ...stuckOf(process), isImpossible: true }];
  });
}

/** Whether it is sure to cause no deadlock, as nearly all are: it needs nobody, or it has nothing and asks for little. */
function isHarmless({ wait, lease, joiners }: Runner): boolean {
  if (wait instanceof Acquire) return !wait.queued || (wait.amount === 1 && lease === null && joiners === null);
  return wait === null || wait instanceof Hold;
}

/**
 * The processes that have waited since `time` or before, and can never go on: those that wait for one another, oldest
 * first, and then those that block a queue by asking for more than there is.
 */
export function findDeadlock(runtime: Runtime, time: number, hopeful = !runtime.background.isOver()): Stuck[] {
  const roots = runtime.processes();
  if (runtime.dispatcher === null && roots.every(isHarmless)) return [];
  const processes = roots.flatMap((process) => (process.wait instanceof Combined ? withHelpers(process) : process));
  const waiters = processes.filter(({ wait }) => wait && !wait.isTimed() && !wait.canEnd(never));
  const mayLock = waiters.some(({ lease, joiners }) => lease || joiners?.size);
  const locked = mayLock ? core(new Reduction(processes, hopeful, time)).map(({ root }) => root) : [];
  return [
    ...[...new Set(locked)].map(stuckOf),
    ...impossibleTeams(runtime, time),
    ...oversized(waiters, !runtime.background.isOver(), time),
  ];
}
