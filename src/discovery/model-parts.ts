import { dayText } from '../calendar/time-text.js';
import { clip } from '../input/show.js';
import type { AssignOptions } from '../kernel/index.js';
import { groupBy } from '../stats/groups.js';
import { firstOf } from './days-off.js';
import type { Hours } from './hours.js';
import { Code, literal } from './literal.js';
import type { RoleName } from './names.js';
import type { Process } from './process.js';
import type { Role } from './role.js';
import type { Team } from './staff.js';
import { instantAt } from './task.js';

/** A pool serves its queue as soon as somebody is free. This wrap-up, in hours, lets the case ask for its next step before that. */
const MOMENT = 0.000001;

const rounded = (hours: number): number => Number(hours.toPrecision(3));
const hundredths = (share: number): number => Number(share.toFixed(2));

/** Writes the parts of a model that differ from one process to another. */
export class Parts {
  /** The name of each timetable, by its source. */
  private readonly timetables = new Map<string, string>();
  private readonly staff: readonly Role[];

  constructor(private readonly process: Process) {
    this.staff = [...process.roleNames.keys()].filter(({ count }) => count < Infinity);
  }

  /** Call this after the parts that use timetables. */
  hours(hasRows: boolean): string {
    const list = [...this.timetables].map(([source, name]) => `${name} = ${source}`);
    return list.length > 0 ? `// The working hours.\nconst ${list.join(hasRows ? ';\nconst ' : ', ')};\n\n` : '';
  }

  /** A field for each role's parameter. */
  byRole(fieldOf: (role: Role, name: RoleName) => unknown): object {
    return Object.fromEntries(
      this.staff.map((role) => [this.nameOf(role).parameter, fieldOf(role, this.nameOf(role))]),
    );
  }

  pools(width: number, hasRows: boolean): string[] {
    return this.process.teams.flatMap((team) => {
      const { roles, pauses, overtime, sparesVersatile } = team;
      const assignments = this.process.assignments.get(team);
      const members = roles.map((role) =>
        literal({
          name: this.nameOf(role).name,
          count: this.countOf(role),
          away: this.awayOf(role),
          breaks: role.breaks ? { every: rounded(role.breaks.every), length: rounded(role.breaks.length) } : undefined,
          skills: role.activities,
          individuals: assignments && true,
          caseloads: assignments?.caseloads.get(role)?.map(hundredths),
        }),
      );
      const sourceWith = (list: string): string => {
        const options = literal({
          name: clip([...new Set(roles.map((role) => this.nameOf(role).kind.name))].join(', '), 80),
          overrun: pauses || overtime !== null ? 'interrupt' : undefined,
          overtime: overtime === null ? undefined : rounded(overtime),
          choose: sparesVersatile ? undefined : 'longest idle',
          members: new Code(`[${list}]`),
        });
        return `const ${this.poolOf(team)} = new Pool(sim, ${options});`;
      };
      const brief = sourceWith(members.join(', '));
      if (!hasRows || (roles.length === 1 && brief.length < width - 4)) return brief;
      return sourceWith(`\n${members.map((member) => `  ${member},\n`).join('')}`).split('\n');
    });
  }

  activities(): string[] {
    return this.process.activities.map(({ name, team, work, delay, setUp, wrapUp, during, batches }) => {
      const { rule, carriesOn } = this.process.orders.get(team) ?? {};
      const row = {
        name,
        staff: new Code(this.poolOf(team)),
        work: rounded(work),
        delay: batches ? 0 : rounded(delay),
        batches: batches?.map((hour) => Number(hour.toFixed(3))),
        during: during ? new Code(this.timetableOf(during) as string) : undefined,
        setUp: setUp > 0 ? rounded(setUp) : undefined,
        wrapUp: wrapUp > 0 ? rounded(wrapUp) : carriesOn ? MOMENT : undefined,
        order: typeof rule === 'string' ? rule : rule?.get(name),
        assign: this.assignOf(name, team),
      };
      return `${literal(row)},`;
    });
  }

  loads(hasWrapUp: boolean): string {
    const { teams, assignments } = this.process;
    const staffed = teams.filter(({ roles }) => roles[0].count < Infinity);
    const [shared, personal] = [false, true].map((isPersonal) =>
      staffed.flatMap((team) => (assignments.has(team) === isPersonal ? this.poolOf(team) : [])).join(', '),
    );
    const goDown = hasWrapUp || this.staff.some(({ breaks }) => breaks);
    const loadOf = (figures: string): string =>
      `share(${goDown ? `(${figures}.utilisation ?? 0) + (${figures}.down ?? 0)` : `${figures}.utilisation ?? 0`})`;
    const lines = [
      '// The loads are read at the last arrival, before the process runs empty.',
      `if (number === cases)${shared && personal && ' {'}`,
      shared && `  for (const { members } of [${shared}].map((pool) => pool.statistics()))`,
      shared && `    for (const role in members) load[role] = ${loadOf('members[role]')};`,
      personal && `  for (const pool of [${personal}]) load[pool.name] = ${loadOf('pool.statistics()')};`,
      shared && personal && '}',
    ];
    return staffed.length === 0 ? '' : lines.map((line) => line && `      ${line}\n`).join('');
  }

  private assignOf(activity: string, team: Team): AssignOptions | undefined {
    const { assignments, leave } = this.process;
    const rule = assignments.get(team)?.rules.get(activity);
    if (rule === undefined) return undefined;
    const { continuity, balance, inTurn, skip } = rule;
    const skips = skip === 'off duty' || (skip === 'away' && team.roles.some((role) => leave.roles.has(role)));
    return {
      continuity: hundredths(continuity),
      ...(balance > 0 && { balance: hundredths(balance) }),
      ...(inTurn && { inTurn }),
      ...(skips && { skip }),
    };
  }

  private nameOf(role: Role): RoleName {
    return this.process.roleNames.get(role) as RoleName;
  }

  private poolOf({ roles }: Team): string {
    return this.nameOf(roles[0]).kind.parameter;
  }

  private countOf(role: Role): Code {
    const count = role.count < Infinity ? `people.${this.nameOf(role).parameter}` : 'Infinity';
    const timetable = this.timetableOf(role.hours);
    return new Code(timetable === null ? count : `${timetable}.scaled(${count})`);
  }

  private awayOf(role: Role): Code | undefined {
    return this.process.leave.roles.size > 0 && role.count < Infinity
      ? new Code(`leaveOf(${literal(this.nameOf(role).parameter)})`)
      : undefined;
  }

  private timetableOf({ shifts, daysOff }: Hours): string | null {
    if (shifts === null) return null;
    const closures = Array.from(
      groupBy(daysOff, ({ weeks }) => weeks),
      ([weeks, days]) => {
        const dates = days.map((off) => dayText(instantAt(24 * firstOf(off, this.process.whole.from))));
        return `.except(${literal(dates)}, { repeat: ${weeks} * 168 })`;
      },
    );
    const key = `Timetable.shifts(${literal(shifts)}, { repeat: 168 })${closures.join('')}`;
    if (!this.timetables.has(key)) this.timetables.set(key, `hours${this.timetables.size + 1}`);
    return this.timetables.get(key) as string;
  }
}
