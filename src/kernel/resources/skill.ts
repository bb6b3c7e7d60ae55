import { refuse } from '../../input/checks.js';
import { Gauge, type LevelStatistics } from '../monitors/gauge.js';
import type { Process } from '../process.js';
import type { Simulation } from '../simulation.js';
import type { Blocker } from '../wait.js';
import type { Acquire, Supplier } from './acquire.js';
import { Heap, type Placed } from './heap.js';
import type { Grant } from './lease.js';
import type { Member, MemberUnits } from './member.js';
import type { Pool } from './pool.js';
import type { Request } from './request.js';
import { RequestQueue } from './request-queue.js';
import { type WaitStatistics, Waits } from './waits.js';

/**
 * Who serves a request, among the free members that have its skill. `fewest skills` keeps the versatile ones free, and
 * takes the longest idle among equals. A function is given those members in the pool's order, and returns one.
 */
export type Choose =
  | 'fewest skills'
  | 'longest idle'
  | 'in order'
  | ((
      free: Member[],
      request: { readonly skill: string | undefined; readonly process: Process; readonly priority: number },
    ) => Member);

/** The figures of the requests for one skill. */
export interface SkillStatistics extends WaitStatistics {
  readonly queue: LevelStatistics;
  /** How many were turned away by `maxQueue`. */
  readonly refused: number;
}

/** @internal A member's entry among those that have one skill. */
export interface Seat extends Placed {
  readonly skill: Skill;
  readonly units: MemberUnits;
  /** The lowest rank is chosen first, and among equals the longest idle. */
  readonly rank: number;
}

const isPreferred = (a: Seat, b: Seat): boolean =>
  a.rank < b.rank || (a.rank === b.rank && a.units.idleSince < b.units.idleSince);

/** The more fitting victim comes first: one whose work is done, then the least urgent, then the newest. */
function byEviction([a]: readonly Grant[], [b]: readonly Grant[]): number {
  const lentAt = ({ resource }: Grant): number => (resource as MemberUnits).lentAt;
  return (
    Number(b.isDone()) - Number(a.isDone()) || b.priority - a.priority || b.since - a.since || lentAt(b) - lentAt(a)
  );
}

/** @internal Some members of a pool, and the line of the requests that any of them could serve. */
export class Skill extends RequestQueue implements Supplier {
  readonly takers = this;
  readonly waits: Waits;
  readonly queue: Gauge;
  /** Whether it is among its pool's lines that need a look. */
  isAwake = false;
  readonly free = new Heap(isPreferred);

  /** `skill` is undefined if its requests name none. */
  constructor(
    sim: Simulation,
    private readonly pool: Pool,
    readonly name: string,
    private readonly skill: string | undefined,
    readonly members: readonly MemberUnits[],
    private readonly rule: Choose,
  ) {
    super(pool);
    this.waits = new Waits(sim, this, [this]);
    this.queue = new Gauge(pool.runtime, 0);
    for (const units of members) {
      const { skills, index } = units.member;
      const rank = rule === 'fewest skills' ? skills.length : rule === 'longest idle' ? 0 : index;
      const seat = { skill: this, units, rank, place: -1 };
      units.seats.push(seat);
      this.review(seat);
    }
  }

  /** Follows a change in a member's idle units. */
  review(seat: Seat): void {
    if (seat.place < 0) {
      if (seat.units.isFree === false) return;
      this.free.add(seat);
      if (this.length > 0) this.wake();
    } else if (seat.units.isFree) this.free.reorder(seat);
    else this.free.remove(seat);
  }

  override add(request: Request<unknown>): void {
    this.tickets = this.pool.ticketFor(this);
    super.add(request);
  }

  override addFirst(request: Request<unknown>): void {
    this.tickets = this.pool.ticketFor(this);
    super.addFirst(request);
  }

  override remove(request: Request<unknown>): void {
    this.wake();
    super.remove(request);
  }

  override wake(): void {
    this.pool.wake(this);
  }

  hasRoom(): boolean {
    return this.free.items.length > 0;
  }

  victimsFor(request: Acquire): Grant[] {
    let best: Grant[] = [];
    for (const units of this.members) {
      const victims = units.inUse > 0 ? units.victimsFor(request) : [];
      if (victims.length > 0 && (best.length === 0 || byEviction(victims, best) < 0)) best = victims;
    }
    return best;
  }

  *freeMembers(): Iterable<MemberUnits> {
    for (const { units } of this.free.items) yield units;
  }

  choose(request: Acquire, isAllowed?: (units: MemberUnits) => boolean): MemberUnits {
    const { rule } = this;
    if (typeof rule === 'function') return this.ask(rule, request, isAllowed);
    const { units } = this.free.items[0];
    return isAllowed === undefined || isAllowed(units) ? units : (this.freeInOrder().find(isAllowed) as MemberUnits);
  }

  blockerOf({ since }: Acquire): Blocker {
    return { anyOf: this.members, amount: 1, since };
  }

  private freeInOrder(): MemberUnits[] {
    return this.free.items.toSorted((a, b) => (isPreferred(a, b) ? -1 : 1)).map(({ units }) => units);
  }

  private ask(
    rule: Extract<Choose, (...given: never) => Member>,
    { process, priority }: Acquire,
    isAllowed: (units: MemberUnits) => boolean = () => true,
  ): MemberUnits {
    const free = this.freeInOrder().filter(isAllowed);
    try {
      const chosen = rule(
        free.map(({ member }) => member),
        { skill: this.skill, process: process.root, priority },
      );
      return (
        free.find(({ member }) => member === chosen) ??
        refuse("What a pool's choose returns", 'one of the free members', chosen)
      );
    } catch (error) {
      // The code that is running now may be any process that released a member. The error ends the run instead.
      const { agenda } = this.pool.runtime;
      const fire = (): never => {
        throw error;
      };
      agenda.add({ fire }, agenda.now, -Infinity);
      return free[0];
    }
  }
}
