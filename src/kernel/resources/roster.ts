import TinyQueue from 'tinyqueue';
import type { StepFunction } from '../../calendar/step-function.js';
import type { Timetable } from '../../calendar/timetable.js';
import { wholeOrEndless } from '../../input/checks.js';
import type { BackgroundTask } from '../background.js';
import type { Facility } from './facility.js';
import type { Resource } from './resource.js';

/** A search through timetables gives up after this many of their changes. */
const MOST_FORESEEN = 5000;

/** Whether any change of these rosters brings a time at which `holds` is true. */
export function comesAt(rosters: readonly Roster[], holds: (time: number) => boolean): boolean {
  const changes = new TinyQueue(
    [...new Set(rosters)].map((roster) => ({ roster, ahead: 1, time: roster.changeAhead(1) })),
    (a, b) => a.time - b.time || 0,
  );
  for (let seen = 0; seen < MOST_FORESEEN && Number(changes.peek()?.time) < Infinity; seen++) {
    const [{ time }] = changes.data;
    if (holds(time)) return true;
    while (changes.data[0].time === time) {
      const { roster, ahead } = changes.pop() as (typeof changes.data)[number];
      changes.push({ roster, ahead: ahead + 1, time: roster.changeAhead(ahead + 1) });
    }
  }
  return false;
}

/** Whether the timetables will let a team start that waits at a facility. */
const awaitsTeam = ({ teamLines }: Facility): boolean =>
  [...(teamLines ?? [])].some(({ teams }) => teams.items[0].willBeReady());

/** Keeps a resource's capacity to a timetable. */
export class Roster implements BackgroundTask {
  readonly early = true;
  time: number;
  /** The span of the timetable that is in force. */
  private span: number;
  private readonly steps: StepFunction;

  constructor(
    private readonly resource: Resource,
    timetable: Timetable,
  ) {
    for (const [nth, value] of timetable.values.entries())
      wholeOrEndless(`Resource: the capacity of pair ${nth + 1}`, value, 0);
    this.steps = timetable.on(resource.runtime.calendar);
    this.span = this.steps.spanInForce(resource.runtime.agenda.now);
    this.time = this.steps.startOf(this.span + 1);
  }

  /** Its place among a pool's members. */
  get order(): number {
    return this.resource.member?.index ?? 0;
  }

  get capacity(): number {
    return this.steps.valueIn(this.span);
  }

  capacityAt(time: number): number {
    return this.steps.valueIn(this.steps.spanInForce(time));
  }

  /** When so much time on duty has passed. Infinity means never. */
  afterWorking(from: number, amount: number): number {
    return this.steps.afterWorking(from, amount);
  }

  /** The time of its next change (1), or of a later one. */
  changeAhead(nth: number): number {
    return this.steps.startOf(this.span + nth);
  }

  /** The least and the greatest capacity that is still to come. */
  ahead(): [least: number, most: number] {
    return this.steps.rangeAfter(this.span);
  }

  fire(): void {
    this.resource.crew?.changeShifts(this.time);
    this.time = this.steps.startOf(++this.span + 1);
    this.resource.setCapacity(this.capacity);
  }

  wanted(): boolean {
    const { resource } = this;
    return (resource.isNeeded() && resource.willMove()) || awaitsTeam(resource);
  }
}

/** The rosters of a pool's members. All that change at one instant do so before anybody is served. */
export class Rosters implements BackgroundTask {
  readonly early = true;
  time: number;
  private readonly rosters: TinyQueue<Roster>;

  constructor(
    private readonly pool: Facility,
    rosters: Roster[],
  ) {
    this.rosters = new TinyQueue(rosters, (a, b) => a.time - b.time || 0);
    this.time = rosters[0].time;
  }

  fire(): void {
    const { pool, rosters } = this;
    const { agenda } = pool.runtime;
    const latest = agenda.now + agenda.roundingAt(agenda.now);
    const due: Roster[] = [];
    while (rosters.length > 0 && rosters.data[0].time <= latest) due.push(rosters.pop() as Roster);
    pool.serving = true;
    for (const roster of due.sort((a, b) => a.order - b.order)) {
      roster.fire();
      rosters.push(roster);
    }
    pool.serving = false;
    this.time = rosters.data[0].time;
    pool.serve();
  }

  wanted(): boolean {
    return this.rosters.data.some((roster) => roster.wanted()) || awaitsTeam(this.pool);
  }
}
