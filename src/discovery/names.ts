import { clip } from '../input/show.js';
import { addTo, groupBy } from '../stats/groups.js';
import { hourText } from './hours.js';
import type { Role } from './role.js';
import type { Team } from './staff.js';

/** What something is called: in words, and in the model's source. */
export interface Name {
  readonly name: string;
  readonly parameter: string;
}

/** `kind` is the name without the shift, which the roles that do the same activities share. */
export interface RoleName extends Name {
  readonly kind: Name;
}

/** The first words of a text, in camel case. Only ASCII is sure to be allowed in a name by every compiler. */
function wordsOf(text: string): string {
  const words = text
    .normalize('NFKD')
    .replace(/\p{M}|['’]/gu, '')
    .toLowerCase()
    .match(/(?<!\d)[a-z][a-z\d]{1,19}(?:[ _-]\d{1,3}\b)?/g) ?? ['role'];
  return words
    .slice(0, 3)
    .map((word, nth) => (nth === 0 ? word : word[0].toUpperCase() + word.slice(1)))
    .join('')
    .replace(/[ _-]/g, '');
}

/** The activity that takes most of the time of some roles. */
function mainActivityOf(roles: readonly Role[]): string {
  const timeAt = new Map<string, number>();
  for (const { tasks } of roles) for (const { activity, work } of tasks) addTo(timeAt, activity, work || 0);
  return roles[0].activities.toSorted((a, b) => (timeAt.get(b) ?? 0) - (timeAt.get(a) ?? 0))[0];
}

/** Words that tell apart some roles with the same activities: the hour at which each begins, or its first weekday. */
function shiftNamesOf(roles: readonly Role[]): Name[] {
  const firsts = roles.flatMap(({ hours }) => hours.shifts?.[0] ?? []);
  const byDay = firsts.map(({ day }) => ({ name: ` on ${day}`, parameter: `On${day.replace(/\W/g, '')}` }));
  const byHour = firsts.map(({ from }) => ({
    name: ` from ${hourText(from)}`,
    parameter: `From${hourText(from).replace(/:(00)?/, '')}`,
  }));
  const areDistinct = (names: readonly Name[]): boolean =>
    roles.length > 1 && new Set(names.map(({ name }) => name)).size === roles.length;
  return [byDay, byHour].find(areDistinct) ?? roles.map(() => ({ name: '', parameter: '' }));
}

/** Gives a function that adds a number to any name that it has been given before. */
function numbering(): (wanted: Name) => Name {
  const [names, parameters] = [new Set<string>(), new Set<string>()];
  const unused = (taken: Set<string>, text: string, gap: string): string => {
    let name = text;
    for (let number = 2; taken.has(name); number++) name = text + gap + number;
    taken.add(name);
    return name;
  };
  return ({ name, parameter }) => ({
    name: unused(names, name, ' '),
    parameter: unused(parameters, parameter, /\d$/.test(parameter) ? '_' : ''),
  });
}

/** Names each role after the activity that takes most of its time, since the names in a log may be those of people. */
export function roleNamesOf(teams: readonly Team[]): Map<Role, RoleName> {
  const [newKind, newName] = [numbering(), numbering()];
  const all = teams.flatMap(({ roles }) => roles);
  const names = new Map<Role, RoleName>();
  for (const roles of groupBy(all, ({ activities }) => JSON.stringify(activities)).values()) {
    const [main, isStaff] = [mainActivityOf(roles), roles[0].count < Infinity];
    const kind = newKind({
      name: clip(main, 60) + (isStaff ? ' staff' : ''),
      parameter: wordsOf(main) + (isStaff ? 'Staff' : 'Step'),
    });
    for (const [nth, { name, parameter }] of shiftNamesOf(roles).entries())
      names.set(roles[nth], { kind, ...newName({ name: kind.name + name, parameter: kind.parameter + parameter }) });
  }
  return new Map(all.map((role) => [role, names.get(role) as RoleName]));
}
