import { sum } from 'simple-statistics';
import { modulo } from '../calendar/weekdays.js';
import { groupBy } from '../stats/groups.js';
import { dutiesOf } from './rotas.js';
import type { Task } from './task.js';

/** Somebody clearly does not do a thing if they would otherwise have been seen at it this often, and ten times as often as they were. */
const LEAST_EXPECTED = 7;
/** People differ if this share of what one does is what the other clearly does not. */
const [OTHER_WORK, OTHER_HOURS] = [0.03, 0.1];
const [MOST_CANDIDATES, MOST_SHIFTS] = [60, 4];
/** Each shift of a group is a role, up to this many roles in all. */
const MOST_ROLES = 32;

/** Some people, each as their tasks, and how often they were seen at each activity or time. */
interface Group {
  readonly people: Task[][];
  readonly counts: number[];
  total: number;
}

/** The share of one group's counts that lies where the other clearly has none. */
function shareAvoided(one: Group, other: Group): number {
  let share = 0;
  for (let nth = 0; nth < one.counts.length; nth++) {
    const expected = (one.counts[nth] / one.total) * other.total;
    if (expected >= LEAST_EXPECTED && other.counts[nth] < expected / 10) share += one.counts[nth] / one.total;
  }
  return share;
}

/** The difference in proportions only breaks ties. */
const distance = (a: Group, b: Group): number =>
  Math.max(shareAvoided(a, b), shareAvoided(b, a)) +
  sum(a.counts.map((count, nth) => Math.abs(count / a.total - b.counts[nth] / b.total))) / 1000;

function absorb(group: Group, other: Group): void {
  for (const person of other.people) group.people.push(person);
  for (const [nth, count] of other.counts.entries()) group.counts[nth] += count;
  group.total += other.total;
}

function nearest(group: Group, others: readonly Group[]): [Group | undefined, number] {
  const distances = others.map((other) => (other === group ? Infinity : distance(group, other)));
  const least = Math.min(...distances);
  return [others[distances.indexOf(least)], least];
}

/** Takes the busiest people first, and puts each with the nearest group that is within `reach`. */
function clustered(
  people: readonly Task[][],
  countsOf: (tasks: Task[]) => number[],
  reach: number,
  most: number,
): Group[] {
  const groups: Group[] = [];
  for (const tasks of people.toSorted((a, b) => b.length - a.length)) {
    const counts = countsOf(tasks);
    const own = { people: [tasks], counts, total: sum(counts) };
    const [group, away] = nearest(own, groups);
    if (group && (away < reach || groups.length >= most)) absorb(group, own);
    else groups.push(own);
  }
  return groups;
}

/** Gives a function that counts, for each part of a cycle of this many parts, the times that somebody began work in it. */
const partsWorked =
  (hours: number, parts: number) =>
  (tasks: readonly Task[]): number[] => {
    const counts = new Array<number>(parts).fill(0);
    for (const part of new Set(tasks.map(({ start }) => Math.floor(start / hours)))) counts[modulo(part, parts)]++;
    return counts;
  };

/** Groups the people of some tasks by what they do, and then by when they do it. Each group is given as its people's tasks. */
export function rolesAmong(tasks: readonly Task[], activities: readonly string[]): Task[][][] {
  const indexes = new Map(activities.map((name, nth) => [name, nth]));
  const workOf = (own: readonly Task[]): number[] => {
    const counts = activities.map(() => 0);
    for (const { activity } of own) counts[indexes.get(activity) as number]++;
    return counts;
  };
  const most = Math.max(8, activities.length);
  const people = [...groupBy(tasks, ({ person }) => person).values()];
  const groups = clustered(people, workOf, OTHER_WORK, Math.max(most, MOST_CANDIDATES));
  const all = workOf(tasks);
  const isMinor = ({ counts }: Group): boolean => counts.every((count, nth) => count <= OTHER_WORK * all[nth]);
  while (groups.length > 1 && (groups.length > most || groups.some(isMinor))) {
    const candidates = groups.some(isMinor) ? groups.filter(isMinor) : groups;
    const [{ group, other }] = candidates
      .map((one) => ({ group: one, other: nearest(one, groups) }))
      .sort((a, b) => a.other[1] * a.group.total - b.other[1] * b.group.total);
    absorb(other[0] as Group, group);
    groups.splice(groups.indexOf(group), 1);
  }
  let room = Math.max(most, MOST_ROLES) - groups.length;
  return groups.flatMap((group) => {
    // A few tasks do not show a person's hours, and sorting such people by their hours would invent shifts.
    if (2 * sum(group.people.map(({ length }) => (length < LEAST_EXPECTED ? length : 0))) > group.total)
      return [group.people];
    const shifts = clustered(group.people, partsWorked(1, 24), OTHER_HOURS, MOST_SHIFTS + 1).flatMap(
      ({ people: alike }) => clustered(alike, partsWorked(24, 7), OTHER_HOURS, MOST_SHIFTS + 1),
    );
    const fixed = shifts.length > MOST_SHIFTS ? [group.people] : shifts.map((shift) => shift.people);
    const roles = [fixed.flatMap(dutiesOf), fixed].find(({ length }) => length <= room + 1) ?? [group.people];
    room -= roles.length - 1;
    return roles;
  });
}
