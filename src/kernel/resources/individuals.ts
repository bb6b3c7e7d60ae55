import { max, mean } from 'simple-statistics';
import { Timetable } from '../../calendar/timetable.js';
import { positive, refuse, whole } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import type { MemberOptions } from './member.js';

const MOST_INDIVIDUALS = 1000;

type Checked = MemberOptions & Required<Pick<MemberOptions, 'name' | 'skills' | 'count' | 'speed'>>;

/** @internal A member, or one of its individuals, with its weight when work is assigned by chance. */
export type Person = Omit<Checked, 'individuals' | 'caseloads'> & { caseload: number; isIndividual: boolean };

/** For each value of a timetable of absences, the people who are away. They take turns, and the first to go is the first back. */
function absenteesOf(counts: readonly number[], people: number): Set<number>[] {
  let [gone, back] = [0, 0];
  return counts.map((count) => {
    const away = Math.min(count, people);
    gone = Math.max(gone, back + away);
    back = gone - away;
    return new Set(Array.from({ length: away }, (_, nth) => (back + nth) % people));
  });
}

/** @internal A member as it is, or with `individuals`, a member for each of its people. */
export function peopleOf({ individuals = false, caseloads, ...member }: Checked, place: string): Person[] {
  if (typeof individuals !== 'boolean') refuse(`${place}: individuals`, 'true or false', individuals);
  if (!individuals && caseloads !== undefined) throw new InputError(`${place}: caseloads needs individuals: true`);
  if (!individuals) return [{ ...member, caseload: 1, isIndividual: false }];
  const { name, count, away } = member;
  const most = count instanceof Timetable ? max([...count.values]) : count;
  const people = Math.max(1, whole(`${place}: the count of its individuals`, most, 0, MOST_INDIVIDUALS));
  if (caseloads !== undefined && !Array.isArray(caseloads)) refuse(`${place}: caseloads`, 'a list', caseloads);
  const given = (caseloads ?? []).map((caseload) => positive(`${place}: each of caseloads`, caseload));
  const usual = given.length > 0 ? mean(given) : 1;
  const absentees = absenteesOf(away?.values ?? [], people);
  return Array.from({ length: people }, (_, person) => ({
    ...member,
    name: `${name} ${person + 1}`,
    count: count instanceof Timetable ? count.mapped((due) => Number(due > person)) : Number(count > person),
    away: away?.mapped((_count, nth) => Number(absentees[nth].has(person))),
    caseload: given[person] ?? usual,
    isIndividual: true,
  }));
}
