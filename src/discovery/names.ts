import { sum } from 'simple-statistics';
import { clip } from '../input/show.js';
import type { Process } from './process.js';
import type { Role } from './role.js';

/** What a role is called: in words, and as a parameter. */
export interface RoleName {
  readonly name: string;
  readonly parameter: string;
}

/** The first words of a text, in camel case. Only ASCII is sure to be allowed in a name by every compiler. */
function wordsOf(text: string): string {
  const words = text
    .normalize('NFKD')
    .replace(/\p{M}|['’]/gu, '')
    .toLowerCase()
    .match(/[a-z][a-z\d]{1,19}/g) ?? ['role'];
  return words
    .slice(0, 3)
    .map((word, nth) => (nth === 0 ? word : word[0].toUpperCase() + word.slice(1)))
    .join('');
}

/** Names each role after the activity that takes most of its time, since the names in a log may be those of people. */
export function roleNames({ teams }: Process): Map<Role, RoleName> {
  const [names, parameters] = [new Set<string>(), new Set<string>()];
  const unused = (taken: Set<string>, text: string, gap: string): string => {
    let name = text;
    for (let number = 2; taken.has(name); number++) name = text + gap + number;
    taken.add(name);
    return name;
  };
  const nameOf = (role: Role): RoleName => {
    const timeAt = new Map(
      role.activities.map((name) => [
        name,
        sum(role.tasks.filter(({ activity }) => activity === name).map(({ work }) => work || 0)),
      ]),
    );
    const [[main]] = [...timeAt].sort((a, b) => b[1] - a[1]);
    const isStaff = role.count < Infinity;
    return {
      name: unused(names, clip(main, 60) + (isStaff ? ' staff' : ''), ' '),
      parameter: unused(parameters, wordsOf(main) + (isStaff ? 'Staff' : 'Step'), ''),
    };
  };
  return new Map(teams.flatMap(({ roles }) => roles.map((role) => [role, nameOf(role)])));
}
