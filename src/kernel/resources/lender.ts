import { duration, finite, nonNegative, onlyKeys, refuse, whole, wholeOrEndless } from '../../input/checks.js';
import { Hold } from '../hold.js';
import type { Process } from '../process.js';
import { Runner } from '../runner.js';
import type { BaseWait, Wait } from '../wait.js';
import { Acquire, type Supplier } from './acquire.js';
import { TryAcquire, TryUse } from './attempt.js';
import { Facility } from './facility.js';
import type { Grant, Lease } from './lease.js';
import { Outage } from './outage.js';
import { inOrder } from './request-queue.js';
import { type Service, TimedUse } from './timed-use.js';
import { Use } from './use.js';

/** How many units a request wants, and how urgent it is. */
export interface AcquireOptions {
  /** A whole number of units. The default is 1, and 0 is served at once. */
  amount?: number;
  /** Lower is served first. The default is 0. */
  priority?: number;
  /** At the head of the queue, evict holders with a higher priority number, if that makes enough room. */
  preempt?: boolean;
}

/** The options of `takeDown`. */
export interface TakeDownOptions {
  /** A whole number of units. The default is 1. */
  amount?: number;
  /** Evict the work in hand, as a breakdown does. By default it is left to finish, as for a break. */
  preempt?: boolean;
}

/** A lease on a resource, or a request for one. */
export interface Claim {
  readonly process: Process;
  readonly amount: number;
  /** -Infinity for units that are taken down. */
  readonly priority: number;
  /** When the lease was granted, or the request was made. */
  readonly since: number;
  /** Whether it is from `takeDown`. */
  readonly down: boolean;
}

/** The options of `use`. */
export interface UseOptions extends AcquireOptions {
  /** After an eviction, it does the work that is left (`resume`, the default), or all of it again (`restart`). */
  evicted?: 'resume' | 'restart';
}

/** The options of `timedUse`. */
export interface TimedUseOptions extends UseOptions {
  /** After the work, its units stay out of service for this long, as while an agent writes notes. The process goes on at once. */
  wrapUp?: number;
}

/** When a request goes without. */
export interface QueueLimits {
  /** It is turned away if it would have to wait, and this many or more wait already. By default there is no limit. */
  maxQueue?: number;
  /** It gives up after waiting this long. By default it never does. */
  patience?: number;
}

/** All the options of a request, checked. */
export type Terms = Required<UseOptions & QueueLimits>;

/** @internal */
export const USUAL: Terms = {
  amount: 1,
  priority: 0,
  preempt: false,
  evicted: 'resume',
  maxQueue: Infinity,
  patience: Infinity,
};

type Method = 'acquire' | 'use' | 'timedUse' | 'tryAcquire' | 'tryUse' | 'takeDown';

/** @internal The options of each method. */
export function optionsWith(...more: string[]): Record<Method, readonly string[]> {
  const [acquire, limits] = [
    [...more, 'amount', 'priority', 'preempt'],
    ['maxQueue', 'patience'],
  ];
  return {
    acquire,
    use: [...acquire, 'evicted'],
    timedUse: [...acquire, 'evicted', 'wrapUp'],
    tryAcquire: [...acquire, ...limits],
    tryUse: [...acquire, 'evicted', ...limits],
    takeDown: [...more, 'amount', 'preempt'],
  };
}

/** What a resource and a pool share: the ways to ask for a lease. `Need` is what else a request can say. */
export abstract class Lender<Need extends object, Held extends Lease> extends Facility {
  /** @internal The most urgent priority with which anybody has asked to preempt. */
  preemptingPriority = Infinity;

  /** Waits for a lease. It is released, at the latest, when the process ends or throws. */
  acquire(options?: AcquireOptions & Need): Wait<Held> {
    const wait =
      options === undefined
        ? new Acquire(this.runtime.caller('acquire'), this.supplierFor('acquire', undefined), 1, 0, false)
        : this.acquireWith(options);
    return wait as Wait<Held>;
  }

  /**
   * Acquires, holds for `time`, and releases. If it is evicted, it queues again ahead of its equals. An interrupt, or
   * losing a race, ends it and releases its units. A pool's member takes `time` divided by its speed.
   */
  use(time: number, options?: UseOptions & Need): Wait<void> {
    duration('use: the time', time);
    const terms = options === undefined ? USUAL : this.termsOf('use', options);
    const supplier = this.supplierFor('use', options);
    const process = this.runtime.caller('use');
    if (terms.amount > 0) return new Use(process, supplier, time, terms) as Wait<unknown> as Wait<void>;
    return new Hold(process, this.runtime.agenda.now + time);
  }

  /** `use` that tells when the work began, and for a pool, who began it. */
  timedUse(time: number, options: TimedUseOptions & Need = {} as Need): Wait<Service> {
    duration('timedUse: the time', time);
    const terms = this.termsOf('timedUse', options);
    whole('timedUse: amount', terms.amount, 1);
    const supplier = this.supplierFor('timedUse', options);
    const wrapUp = nonNegative('timedUse: wrapUp', options.wrapUp ?? 0);
    const use = new TimedUse(this.runtime.caller('timedUse'), supplier, time, terms);
    use.wrapUp = wrapUp;
    return use as Wait<unknown> as Wait<Service>;
  }

  /** `acquire` for one who may go without. It gives null if the queue is too long, or its patience runs out. */
  tryAcquire(options: AcquireOptions & QueueLimits & Need = {} as Need): Wait<Held | null> {
    const terms = this.termsOf('tryAcquire', options);
    const supplier = this.supplierFor('tryAcquire', options);
    const process = this.runtime.caller('tryAcquire');
    return (
      terms.amount > 0 ? new TryAcquire(process, supplier, terms) : this.lendNothing(process, false)
    ) as Wait<Held>;
  }

  /** `use` for one who may go without. It tells whether it was served. Its limits hold only until it first is. */
  tryUse(time: number, options: UseOptions & QueueLimits & Need = {} as Need): Wait<boolean> {
    duration('tryUse: the time', time);
    const terms = this.termsOf('tryUse', options);
    if (terms.amount === 0) whole('tryUse: amount', 0, 1);
    const supplier = this.supplierFor('tryUse', options);
    return new TryUse(this.runtime.caller('tryUse'), supplier, time, terms) as Wait<unknown> as Wait<boolean>;
  }

  /** Waits for a lease on units that are then out of service. It goes ahead of all work, and counts as `down`. */
  takeDown(options: TakeDownOptions & Need = {} as Need): Wait<Held> {
    const { amount, preempt } = this.termsOf('takeDown', options);
    const supplier = this.supplierFor('takeDown', options);
    const process = this.runtime.caller('takeDown');
    if (amount > 0 && preempt) this.preemptingPriority = -Infinity;
    return (
      amount > 0 ? new Outage(process, supplier, amount, preempt) : this.lendNothing(process, true)
    ) as Wait<Held>;
  }

  /**
   * Gives a waiting process another priority. It keeps its time of asking, and its wait counts as one.
   * False means that the process is not in the queue, and then nothing changes.
   */
  setPriority(process: Process, priority: number): boolean {
    if (!(process instanceof Runner))
      refuse('setPriority: the process', 'one that spawn or sim.current gives', process);
    finite('setPriority: the priority', priority);
    const { wait } = process;
    const isOwn = (part: BaseWait<unknown>): part is Acquire =>
      part instanceof Acquire && !(part instanceof Outage) && part.queued && part.line.owner === this;
    const requests = wait?.leaves().filter(isOwn) ?? [];
    if (wait === null || requests.length === 0) return false;
    for (const request of requests) {
      request.line.setPriority(request, priority);
      request.team?.reconsider();
      if (request.preempt) this.preemptingPriority = Math.min(this.preemptingPriority, priority);
    }
    this.runtime.trace?.wait(process, wait);
    this.serve();
    return true;
  }

  /** Its leases, oldest first. */
  holders(): Claim[] {
    return this.leases().map((lease) => claimOf(lease.holder, lease, lease.isDown));
  }

  /** Its requests, by priority and then in the order of asking. */
  waiters(): Claim[] {
    const requests = inOrder(this.waits.lines.flatMap((line) => line.all())) as Acquire[];
    return requests.map((request) => claimOf(request.process, request, request instanceof Outage));
  }

  /** @internal Oldest first. */
  abstract leases(): Grant[];

  /** @internal */
  protected abstract optionNames(): Record<Method, readonly string[]>;

  /** @internal */
  protected abstract supplierFor(method: string, options: (AcquireOptions & Need) | undefined): Supplier;

  /** @internal A request for no units. */
  protected abstract lendNothing(process: Runner, down: boolean): Wait<Lease>;

  /** @internal */
  protected override waitsInService(): number[] {
    const waits = this.leases().map(({ use }) => use?.waitInService());
    return waits.filter((wait) => typeof wait === 'number');
  }

  private acquireWith(options: AcquireOptions & Need): Wait<Lease> {
    const { amount, priority, preempt } = this.termsOf('acquire', options);
    const supplier = this.supplierFor('acquire', options);
    const process = this.runtime.caller('acquire');
    return amount === 0 ? this.lendNothing(process, false) : new Acquire(process, supplier, amount, priority, preempt);
  }

  private termsOf(method: Method, options: UseOptions & QueueLimits): Terms {
    onlyKeys(method, options, this.optionNames()[method]);
    const {
      amount = 1,
      priority = 0,
      preempt = false,
      evicted = 'resume',
      maxQueue = Infinity,
      patience = Infinity,
    } = options;
    if (!Number.isSafeInteger(amount) || amount < 0) whole(`${method}: amount`, amount, 0);
    if (!Number.isFinite(priority)) finite(`${method}: priority`, priority);
    if (typeof preempt !== 'boolean') refuse(`${method}: preempt`, 'true or false', preempt);
    if (evicted !== 'resume' && evicted !== 'restart') refuse(`${method}: evicted`, '"resume" or "restart"', evicted);
    if (maxQueue !== Infinity) wholeOrEndless(`${method}: maxQueue`, maxQueue, 0);
    if (typeof patience !== 'number' || !(patience >= 0)) duration(`${method}: patience`, patience);
    if (amount > 0 && preempt) this.preemptingPriority = Math.min(this.preemptingPriority, priority);
    return { amount, priority, preempt, evicted, maxQueue, patience };
  }
}

function claimOf(process: Runner, { amount, priority, since }: Grant | Acquire, down: boolean): Claim {
  return { process: process.root, amount, priority: down ? -Infinity : priority, since, down };
}
