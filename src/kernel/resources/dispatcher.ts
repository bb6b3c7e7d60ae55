import type { Task } from '../event-list.js';
import type { Runtime } from '../runtime.js';
import type { Supplier } from './acquire.js';
import type { Facility } from './facility.js';
import { Heap } from './heap.js';
import { isAhead } from './request-queue.js';
import type { Team, TeamLine } from './team.js';

/** After the usual events of an instant, and before anybody runs out of patience. */
const PRIORITY = 0.5;

/**
 * Serves the places at which teams wait. One job can release a doctor and then a nurse, and a team that wants both must not
 * lose the doctor in between. So what comes free at such a place is given out at the end of the instant, all at once.
 */
export class Dispatcher implements Task {
  tickets = 0;
  readonly lines = new Map<string, TeamLine>();
  private readonly deferred = new Set<Facility>();
  private readonly numbers = new Map<Supplier, number>();

  constructor(private readonly runtime: Runtime) {}

  add(team: Team): void {
    const needs = team.parts.map(({ supplier, amount, preempt, priority }) => {
      if (!this.numbers.has(supplier)) this.numbers.set(supplier, this.numbers.size);
      return `${this.numbers.get(supplier)} ${amount} ${preempt ? priority : ''}`;
    });
    const key = needs.sort().join();
    const line = this.lines.get(key) ?? { key, teams: new Heap<Team>(isAhead) };
    this.lines.set(key, line);
    line.teams.add(team);
    team.line = line;
    for (const facility of team.facilities) {
      facility.teamLines ??= new Set();
      facility.teamLines.add(line);
    }
  }

  remove(team: Team): void {
    const { line } = team;
    if (line === null) return;
    team.line = null;
    line.teams.remove(team);
    if (line.teams.items.length > 0) return;
    this.lines.delete(line.key);
    for (const facility of team.facilities) facility.teamLines?.delete(line);
  }

  defer(facility: Facility): void {
    const { agenda } = this.runtime;
    if (this.deferred.size === 0) agenda.add(this, agenda.now, PRIORITY);
    this.deferred.add(facility);
    facility.isDeferred = true;
  }

  fire(): void {
    while (this.serveNext());
    const facilities = [...this.deferred];
    this.deferred.clear();
    for (const facility of facilities) facility.isDeferred = false;
    for (const facility of facilities) facility.countQueue();
  }

  /** Serves whoever has the next turn: a team, or a request by itself. False if nobody can be served. */
  private serveNext(): boolean {
    let first: Team | null = null;
    for (const { teamLines } of this.deferred) {
      for (const { teams } of teamLines ?? []) {
        const [team] = teams.items;
        if ((first === null || isAhead(team, first)) && team.isReady()) first = team;
      }
    }
    let request = first?.requestAhead() ?? null;
    if (first === null) for (const facility of this.deferred) request ??= facility.nextReady();
    if (request !== null) {
      this.defer(request.line.owner);
      request.line.owner.admit(request);
    } else if (first !== null) first.serve();
    return request !== null || first !== null;
  }
}
