import { mean, sum } from 'simple-statistics';
import type { Span } from '../calendar/step-function.js';
import { absencesOf, queuedAmong, type Shortage, shortagesOf } from './absences.js';
import { type Breaks, breaksOf, shareOnBreak } from './breaks.js';
import { FreeSpells } from './free-spells.js';
import type { Hours } from './hours.js';
import { findPauses } from './pauses.js';
import { type Task, thinned } from './task.js';
import { findTurnaround, NO_TURNAROUND, type Turnaround } from './turnaround.js';

/** Absences show only if the log names who did this share of a role's tasks. */
const LEAST_NAMED = 0.95;
const MOST_SEEN = 20_000;

/** One person of a role, with their tasks and their absences in order. */
export interface Desk {
  readonly role: Role;
  readonly tasks: readonly Task[];
  readonly absences: readonly Span[];
  free: FreeSpells;
}

/** People who do the same activities in the same hours. Work that needs nobody has a role whose count is Infinity. */
export class Role {
  /** The mean length of a task, in working hours. */
  readonly taskLength: number;
  /** When they were surely on duty. */
  readonly surely: Hours;
  readonly turnaround: Turnaround;
  readonly queued: readonly Task[];
  /** The absences of each of its people. */
  absences: readonly (readonly Span[])[] = [];
  shortages: readonly Shortage[] = [];
  readonly free: FreeSpells;
  /** Whether each name stands for one of its headcount. That is not so if people take turns, or share a name. */
  readonly hasDesks: boolean;
  breaks: Breaks | null;

  constructor(
    readonly activities: readonly string[],
    /** How many are at work at a time when the role is at its full size. */
    readonly headcount: number,
    readonly hours: Hours,
    /** In the order of their starts. */
    readonly tasks: readonly Task[],
    /** The tasks of each of its people. */
    readonly people: readonly (readonly Task[])[],
    /** A gap of this length may come from the rounding of the log's times. */
    private readonly tick: number,
  ) {
    this.surely = hours.surely(tasks, tick);
    this.taskLength = mean(thinned(tasks, MOST_SEEN).map(({ start, end }) => hours.between(start, end)));
    this.turnaround = headcount < Infinity ? findTurnaround(this, headcount, tick) : NO_TURNAROUND;
    this.queued = queuedAmong(people, tick);
    const named = sum(people.map(({ length }) => length));
    const isNamed = headcount <= people.length && named >= LEAST_NAMED * tasks.length;
    if (isNamed) {
      findPauses(this);
      this.setAbsences(absencesOf(this, tick, 'shared'));
    }
    this.hasDesks = isNamed && this.absences.filter((own) => own.flat().every(Number.isFinite)).length <= headcount;
    this.free = this.freeSpellsOf(tasks, headcount, [], this.shortages);
    this.breaks = this.hasDesks ? breaksOf(this, [this], headcount, tick) : null;
    if (this.breaks) this.free = this.freeSpellsOf(tasks, headcount, this.breaks.spells[0], this.shortages);
  }

  /** How many are at work at a time at the end of the log, if nobody is away. */
  get count(): number {
    const last = this.shortages.at(-1);
    return this.headcount - (last?.to === Infinity ? last.missing : 0);
  }

  private setAbsences(absences: readonly (readonly Span[])[]): void {
    this.absences = absences;
    this.shortages = shortagesOf(absences, this.headcount);
  }

  /** Its people as they look if each has a queue of their own. */
  desks(): Desk[] {
    return absencesOf(this, this.tick, 'personal').map((absences, nth) => {
      const tasks = this.people[nth];
      return { role: this, tasks, absences, free: this.freeSpellsOf(tasks, 1, absences) };
    });
  }

  /** Takes each person to have a queue of their own, and finds their absences and breaks again. */
  adopt(desks: readonly Desk[]): void {
    const { surely, headcount, tick } = this;
    this.setAbsences(desks.map(({ absences }) => absences));
    const queues = desks.map(({ tasks, absences, free }) => ({
      tasks,
      people: [tasks],
      absences: [absences],
      free,
      surely,
    }));
    this.breaks = breaksOf(this, queues, headcount, tick);
    for (const [nth, spells] of this.breaks?.spells.entries() ?? [])
      desks[nth].free = this.freeSpellsOf(desks[nth].tasks, 1, [...desks[nth].absences, ...spells]);
  }

  /** None of these `count` people was free in the spans `missed`. */
  private freeSpellsOf(
    tasks: readonly Task[],
    count: number,
    missed: readonly Span[],
    shortages: readonly Shortage[] = [],
  ): FreeSpells {
    const missing = [...shortages, ...missed.map(([from, to]) => ({ from, to, missing: count }))];
    return new FreeSpells(tasks, missing, count, this.surely, this.tick);
  }

  /** The share of their time on duty for which they were busy or on a break, between two times. As in a pool, overtime counts as time on duty. */
  load(from: number, to: number): number {
    const own = this.tasks.filter(({ start }) => start >= from && start <= to);
    const busy = sum(
      own.map(({ claimed, start, end, work }) => start - claimed + (work || this.hours.between(start, end))),
    );
    const missed = this.shortages.map(
      (one) => one.missing * this.hours.between(Math.max(from, one.from), Math.min(to, one.to)),
    );
    const overtime = sum(own.map(({ start, end, work }) => Math.max(0, work - this.hours.between(start, end)) || 0));
    return (
      shareOnBreak(this.breaks) +
      ((busy + own.length * this.turnaround.wrapUp) /
        (this.headcount * this.hours.between(from, to) - sum(missed) + overtime) || 0)
    );
  }
}
