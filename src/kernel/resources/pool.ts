import { sum } from 'simple-statistics';
import { onlyKeys, refuse } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { clip, show } from '../../input/show.js';
import type { LoggedPlace } from '../../log/simulation-log.js';
import { groupBy } from '../../stats/groups.js';
import { withShares } from '../../stats/shares.js';
import type { Simulation } from '../simulation.js';
import type { Acquire } from './acquire.js';
import { type AssignOptions, assigned } from './assignment.js';
import { Breaks } from './breaks.js';
import type { ResourceStatistics } from './facility.js';
import type { Grant, Lease } from './lease.js';
import { type AcquireOptions, Lender, optionsWith } from './lender.js';
import { checkedMember, type Member, type MemberOptions, type MemberStatistics, MemberUnits } from './member.js';
import type { Request } from './request.js';
import { isAhead, type RequestQueue } from './request-queue.js';
import { Rosters } from './roster.js';
import { type Choose, Skill, type SkillStatistics } from './skill.js';
import type { Waits } from './waits.js';

/** The options of a `Pool`. */
export interface PoolOptions {
  name?: string;
  members: readonly MemberOptions[];
  /** The default is `fewest skills`. */
  choose?: Choose;
  /** When a shift ends, work in hand is left to `finish` (the default), or `interrupt` evicts it. */
  overrun?: 'finish' | 'interrupt';
  /** With `interrupt`: a `use` that has at most this much time left is still finished. The default is 0. */
  overtime?: number | undefined;
}

/** Who can serve a request to a pool. With neither option, any member can. */
export interface Need {
  skill?: string;
  /** The name of one member, as for that member's break. */
  member?: string;
}

/** A lease on a member of a pool. */
export interface PoolLease extends Lease {
  readonly member: Member;
}

/** A pool's figures: for the whole, and by the name of each member and skill. */
export interface PoolStatistics extends ResourceStatistics {
  readonly members: Readonly<Record<string, MemberStatistics>>;
  readonly skills: Readonly<Record<string, SkillStatistics>>;
}

const OPTION_NAMES = optionsWith('skill', 'member');
const RULES = ['fewest skills', 'longest idle', 'in order'];

/**
 * Staff who share one queue, each with their own skills, shifts and speed. A request that nobody free can serve does
 * not hold up those behind it. A member who comes free takes the first request that they can serve.
 * @example
 * ```ts
 * import { Pool, Simulation } from 'sandtable';
 *
 * const sim = new Simulation();
 * const staff = new Pool(sim, {
 *   members: [
 *     { name: 'junior', skills: ['sales'], count: 3 },
 *     { name: 'senior', skills: ['sales', 'faults'], speed: 2 },
 *   ],
 * });
 * sim.spawn(function* caller() {
 *   yield* staff.use(10, { skill: 'faults' });
 * });
 * console.log(sim.run().time); // 5
 * ```
 */
export class Pool extends Lender<Need, PoolLease> {
  /** @internal Counts the times that a member has come free or begun to serve, which puts those in order. */
  changes = 0;
  private readonly members = new Map<string, MemberUnits>();
  private readonly skills = new Map<string, Skill>();
  /** The lines of requests for one member, or under undefined, for any. Each is made when it is first needed. */
  private readonly others = new Map<string | undefined, Skill>();
  /** The lines that have changed since the queue was last counted, or whose first request may yet be served. */
  private readonly awake: Skill[] = [];
  /** How many requests the other lines have. */
  private asleep = 0;
  private tickets = 0;
  private readonly rule: Choose;
  private readonly logged = { capacity: -1, down: 0 };

  constructor(
    private readonly sim: Simulation,
    options: PoolOptions,
  ) {
    onlyKeys('Pool', options, ['name', 'members', 'choose', 'overrun', 'overtime']);
    super(sim, { title: 'Pool', shownAs: 'resource', fullness: 'in use' }, options.name, 0);
    const { members, choose = 'fewest skills', overrun = 'finish', overtime } = options;
    if (!Array.isArray(members) || members.length === 0) refuse('Pool: members', 'a list of one or more', members);
    if (typeof choose !== 'function' && !RULES.includes(choose))
      refuse('Pool: choose', `${RULES.map(show).join(', ')} or a function`, choose);
    if (overrun !== 'finish' && overrun !== 'interrupt') refuse('Pool: overrun', '"finish" or "interrupt"', overrun);
    this.rule = choose;
    const able = new Map<string, MemberUnits[]>();
    const people = members.flatMap(checkedMember);
    for (const [index, given] of people.entries()) {
      const units = new MemberUnits(sim, this, given, index, { overrun, overtime });
      const { name, skills } = units.member;
      if (this.members.has(name)) throw new InputError(`Pool: two members are named ${show(name)}`);
      this.members.set(name, units);
      if (given.breaks && units.greatest > 0) this.runtime.background.add(new Breaks(sim, this, units, given.breaks));
      for (const skill of skills) if (!able.get(skill)?.push(units)) able.set(skill, [units]);
    }
    for (const [skill, some] of able) this.skills.set(skill, this.newLine(skill, skill, some));
    for (const { name, isIndividual } of people) if (isIndividual) this.otherLine('Pool', name);
    const rosters = [...this.members.values()].flatMap(({ roster }) => roster ?? []);
    if (rosters.length > 0) this.runtime.background.add(new Rosters(this, rosters));
    if (this.runtime.trace !== null) this.logStaffing();
  }

  /** How many are on shift now. */
  get capacity(): number {
    return this.total(({ capacity }) => capacity);
  }

  /** How many are serving someone. */
  get inUse(): number {
    return this.used.value;
  }

  /** How many are on shift and free. */
  get available(): number {
    return this.total(({ available }) => available);
  }

  /** How many are out of service, as on a break. */
  get down(): number {
    return this.total(({ down }) => down);
  }

  override get queueLength(): number {
    let length = this.asleep;
    for (const line of this.awake) length += line.length;
    return length - this.uncounted;
  }

  /**
   * Picks the member who is to do some work, whether or not they are free. To wait in their own queue, ask for that
   * `member` by name.
   */
  assign(skill: string, options: AssignOptions = {}): Member {
    const queueOf = ({ member }: MemberUnits): number => this.others.get(member.name)?.length ?? 0;
    const random = this.sim.random(`assignments of ${this.name}`);
    return assigned(this.skillNamed('assign', skill).members, options, queueOf, random);
  }

  /** The figures since the start, or since `sim.resetStatistics()`. */
  override statistics(): PoolStatistics {
    const all = [...this.members.values()];
    const totals = all.map((units) => units.totals());
    const [staffed, used, down] = [0, 1, 2].map((nth) => sum(totals.map((one) => one[nth])));
    const share = (total: number): number | null => (staffed > 0 && staffed < Infinity ? total / staffed : null);
    const leases = groupBy(this.leases(), ({ use }) => use?.line);
    const figuresOf = (line: Skill): SkillStatistics => {
      const inService = leases.get(line)?.flatMap(({ use }) => use?.waitInService() ?? []);
      return { queue: line.queue.statistics(), ...line.waits.statistics(inService), refused: line.waits.refused };
    };
    const members = all.map((units) => {
      const [{ name }, own] = [units.member, units.figures()];
      if (!units.isIndividual) return [name, own] as const;
      const { queue, wait } = figuresOf(this.others.get(name) as Skill);
      return [name, Object.assign(own, { queue, wait })] as const;
    });
    const skills = [...this.skills].map(([name, line]) => [name, figuresOf(line)]);
    const figures = {
      ...super.statistics(),
      utilisation: share(used),
      down: share(down),
      ongoing: sum(members.map(([, { ongoing }]) => ongoing)),
      preempted: sum(members.map(([, { preempted }]) => preempted)),
      members: Object.fromEntries(members),
      skills: Object.fromEntries(skills),
    };
    return withShares(figures, 'utilisation', 'down');
  }

  /** @internal */
  leases(): Grant[] {
    return [...this.members.values()].flatMap((units) => units.leases()).sort((a, b) => a.since - b.since);
  }

  /** @internal A line is about to get a request. Tickets are in order across all the lines. */
  ticketFor(line: Skill): number {
    this.wake(line);
    return this.tickets++;
  }

  /** @internal A line's requests are about to change, or one of its members has come free. */
  wake(line: Skill): void {
    if (line.isAwake === true) return;
    line.isAwake = true;
    this.awake.push(line);
    this.asleep -= line.length;
  }

  /** @internal */
  logStaffing(): void {
    for (const series of ['capacity', 'down'] as const) {
      const value = this[series];
      if (value !== this.logged[series]) this.runtime.trace?.level(this.chart, series, value);
      this.logged[series] = value;
    }
  }

  /** @internal The first request that can be served, from any line. */
  override nextReady(): Request<unknown> | null {
    let first: Request<unknown> | null = null;
    for (const line of this.awake) {
      if (this.preemptingPriority === Infinity && !line.hasRoom()) continue;
      const head = line.head();
      if (head !== null && (first === null || isAhead(head, first)) && head.ready()) first = head;
    }
    return first;
  }

  /** @internal */
  protected override waitsOf(line: RequestQueue): Waits {
    return (line as Skill).waits;
  }

  /** @internal */
  override countQueue(): void {
    const { awake } = this;
    for (let nth = awake.length - 1; nth >= 0; nth--) {
      const line = awake[nth];
      if (line.queue.value !== line.length - line.uncounted) line.queue.set(line.length - line.uncounted);
      if (line.length > 0 && (line.hasRoom() || (line.head() as Acquire | null)?.preempt === true)) continue;
      line.isAwake = false;
      this.asleep += line.length;
      awake[nth] = awake[awake.length - 1];
      awake.pop();
    }
    super.countQueue();
  }

  /** @internal */
  protected override asLogged(kind: string, fullness: string | undefined): LoggedPlace {
    return { ...super.asLogged(kind, fullness), members: [...this.members.keys()] };
  }

  /** @internal */
  protected optionNames(): typeof OPTION_NAMES {
    return OPTION_NAMES;
  }

  /** @internal */
  protected supplierFor(method: string, options: (AcquireOptions & Need) | undefined): Skill {
    const { skill, member, amount = 1 } = options ?? {};
    if (amount !== 1) this.lendNothing();
    if (skill === undefined) return this.others.get(member) ?? this.otherLine(method, member);
    if (member !== undefined) throw new InputError(`${method}: give a skill or a member, and not both`);
    return this.skillNamed(method, skill);
  }

  /** @internal */
  protected lendNothing(): never {
    throw new InputError(
      `${this.name} lends one member for each request; for several, put the requests in sim.all([…])`,
    );
  }

  private total(count: (units: MemberUnits) => number): number {
    let total = 0;
    for (const units of this.members.values()) total += count(units);
    return total;
  }

  /** @internal */
  protected newLine(what: string | undefined, skill: string | undefined, members: readonly MemberUnits[]): Skill {
    const line = new Skill(
      this.sim,
      this,
      what === undefined ? this.name : `${this.name} (${what})`,
      skill,
      members,
      this.rule,
    );
    this.waits.lines.push(line);
    return line;
  }

  private skillNamed(method: string, skill: string): Skill {
    return (
      this.skills.get(skill) ?? this.refuseName(method, `member with the skill ${show(skill)}`, 'skills', this.skills)
    );
  }

  private otherLine(method: string, member: string | undefined): Skill {
    const { members } = this;
    if (member !== undefined && typeof member !== 'string')
      refuse(`${method}: member`, "a member's name, as in assign(…).name", member);
    const some =
      member === undefined
        ? [...members.values()]
        : [members.get(member) ?? this.refuseName(method, `member ${show(member)}`, 'members', members)];
    const line = this.newLine(member, undefined, some);
    this.others.set(member, line);
    return line;
  }

  private refuseName(method: string, what: string, kinds: string, known: ReadonlyMap<string, unknown>): never {
    const names = clip([...known.keys()].join(', '), 200);
    throw new InputError(`${method}: ${this.name} has no ${what}${names && `; its ${kinds} are ${names}`}`);
  }
}
