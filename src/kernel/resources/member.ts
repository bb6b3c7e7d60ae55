import { Attendance } from '../../calendar/attendance.js';
import { Timetable } from '../../calendar/timetable.js';
import { onlyKeys, positive, refuse, wholeOrEndless } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { withShares } from '../../stats/shares.js';
import { Tally } from '../monitors/tally.js';
import type { Runner } from '../runner.js';
import type { Simulation } from '../simulation.js';
import type { Acquire } from './acquire.js';
import type { BreakOptions } from './breaks.js';
import type { ResourceStatistics } from './facility.js';
import { type Person, peopleOf } from './individuals.js';
import type { Pool } from './pool.js';
import { Resource, type ResourceOptions } from './resource.js';
import type { Seat } from './skill.js';

/** One person of a pool, or several who are alike. */
export interface MemberOptions {
  /** The default is `member 1` and so on. */
  name?: string;
  /** Without any, it serves only requests that name no skill. */
  skills?: readonly string[];
  /** How many there are: a whole number, or a timetable of those. The default is 1. */
  count?: number | Timetable;
  /** How many of them are away, as on leave: a timetable of whole numbers. They are taken off those on duty. */
  away?: Timetable | undefined;
  /** Short breaks that each of them takes at random. The work in hand is finished first, and the break counts as `down`. */
  breaks?: BreakOptions | undefined;
  /** The time of a `use` is divided by this. The default is 1. */
  speed?: number;
  /** Makes each of its people a member with a queue of their own, named as in `sales 1`. They take turns to be `away`. */
  individuals?: boolean;
  /** With `individuals`: how much of the work each gets, when `assign` goes by chance. Any further people get the mean. */
  caseloads?: readonly number[] | undefined;
}

/** A member of a pool, as a lease and `choose` show it. */
export interface Member {
  readonly name: string;
  readonly skills: readonly string[];
  readonly speed: number;
  /** Its place in the pool's list of members, from 0. */
  readonly index: number;
}

/** The figures of one member of a pool. */
export interface MemberStatistics
  extends Pick<ResourceStatistics, 'utilisation' | 'down' | 'level' | 'ongoing' | 'preempted'> {
  /** How many times it began to serve someone. */
  readonly visits: number;
  /** Only for one of some `individuals`: the requests that name this person. */
  readonly queue?: ResourceStatistics['queue'];
  readonly wait?: ResourceStatistics['wait'];
}

const isName = (skill: unknown): boolean => typeof skill === 'string' && skill !== '';

/** @internal Checks a member's options, and gives the people that it stands for. `index` is its place in the pool's list. */
export function checkedMember(options: MemberOptions, index: number): Person[] {
  const place = `Pool: member ${index + 1}`;
  onlyKeys(place, options, ['name', 'skills', 'count', 'away', 'breaks', 'speed', 'individuals', 'caseloads']);
  const { name = `member ${index + 1}`, skills = [], count = 1, away, breaks, speed = 1 } = options;
  if (typeof name !== 'string') refuse(`${place}: name`, 'a string', name);
  if (!Array.isArray(skills) || !skills.every(isName)) refuse(`${place}: skills`, 'a list of names', skills);
  const counts = count instanceof Timetable ? count.values : [count];
  for (const value of counts) wholeOrEndless(`${place}: count`, value, 0);
  if (away !== undefined && !(away instanceof Timetable)) refuse(`${place}: away`, 'a Timetable', away);
  for (const value of away?.values ?? []) wholeOrEndless(`${place}: away`, value, 0);
  if (breaks !== undefined) {
    if (counts.includes(Infinity)) throw new InputError(`${place}: breaks needs a count that is not Infinity`);
    onlyKeys(`${place}: breaks`, breaks, ['every', 'length']);
    for (const key of ['every', 'length'] as const) positive(`${place}: breaks: ${key}`, breaks[key]);
  }
  return peopleOf({ ...options, name, skills, count, away, speed: positive(`${place}: speed`, speed) }, place);
}

/** @internal A member's units, shifts, leases and figures are those of a resource. Its pool does the serving. */
export class MemberUnits extends Resource {
  declare member: Member;
  readonly caseload: number;
  readonly isIndividual: boolean;
  /** Its entry in each list of free members. */
  readonly seats: Seat[] = [];
  /** The pool's count of changes when its longest idle unit came free, and when it last began to serve. */
  idleSince = 0;
  lentAt = 0;
  /** Of some members, the one that `assign` last picked in turn has the highest number. */
  lastTurn = 0;
  /** Its idle units, in runs that came free together. The longest idle are first. The last run stays when it is empty, to be used again. */
  private readonly idle = [{ since: 0, units: 0 }];
  private idleUnits = 0;
  private readonly visits: Tally;
  private readonly away: Timetable | undefined;

  constructor(
    sim: Simulation,
    private readonly pool: Pool,
    { name, skills, count, away, speed, caseload, isIndividual }: Person,
    index: number,
    rules: Pick<ResourceOptions, 'overrun' | 'overtime'>,
  ) {
    const due = (): Timetable => (count instanceof Timetable ? count : new Timetable([[sim.now, count]]));
    super(sim, { name: pool.name, capacity: away ? new Attendance(due(), away, sim.now) : count, ...rules }, pool);
    this.speed = speed;
    this.caseload = caseload;
    this.isIndividual = isIndividual;
    this.away = away;
    this.member = Object.freeze({ name, skills: Object.freeze([...new Set(skills)]), speed, index });
    this.visits = new Tally(sim);
    this.refresh();
  }

  get isFree(): boolean {
    return this.idleUnits > 0;
  }

  /** Whether all of them are away. */
  get isAway(): boolean {
    const steps = this.away?.on(this.runtime.calendar);
    return (
      steps !== undefined &&
      this.capacity === 0 &&
      steps.valueIn(steps.spanInForce(this.runtime.agenda.now)) >= this.greatest
    );
  }

  /** The integrals over time of its capacity, of its units in use, and of those that were down. */
  totals(): [staffed: number, used: number, down: number] {
    return [this.staffed.total(), this.used.total(), this.outOfService?.total() ?? 0];
  }

  figures(): MemberStatistics {
    const { utilisation, down, level, ongoing, preempted } = this.statistics();
    return withShares(
      { utilisation, down, level, ongoing, preempted, visits: this.visits.current().count },
      'utilisation',
      'down',
    );
  }

  override serve(): void {
    this.pool.serve();
  }

  override lend(holder: Runner, amount: number): void {
    this.lentAt = ++this.pool.changes;
    this.visits.addSparse(0);
    super.lend(holder, amount);
  }

  protected override heads(): (Acquire | null)[] {
    return this.seats.map(({ skill }) => skill.head() as Acquire | null);
  }

  protected override account(leases: number, units: number): void {
    this.pool.used.set(this.pool.used.value + units);
    super.account(leases, units);
    this.refresh();
  }

  protected override restaff(): void {
    super.restaff();
    this.refresh();
    if (this.runtime.trace !== null) this.pool.logStaffing();
  }

  /** Brings its idle units, and the lists of free members, up to date. */
  private refresh(): void {
    const { idle, available } = this;
    const change = available === this.idleUnits ? 0 : available - this.idleUnits;
    if (this.runtime.trace !== null) this.runtime.trace.member(this.chart, this.member.index, this);
    if (change === 0) return;
    if (this.idleUnits === 0) {
      idle[0].since = ++this.pool.changes;
      idle[0].units = change;
    } else if (change > 0) idle.push({ since: ++this.pool.changes, units: change });
    else if (change === -Infinity) idle.splice(0, idle.length, { ...idle[0], units: available });
    else {
      for (let left = -change; left > 0; ) {
        const taken = Math.min(left, idle[0].units);
        left -= taken;
        idle[0].units -= taken;
        if (idle[0].units === 0 && idle.length > 1) idle.shift();
      }
    }
    this.idleUnits = available;
    if (available > 0) this.idleSince = idle[0].since;
    for (const seat of this.seats) seat.skill.review(seat);
  }
}
