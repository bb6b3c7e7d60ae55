import { addTo, groupBy } from '../stats/groups.js';
import { components } from './concurrency.js';
import { headcountOf } from './headcount.js';
import { Hours, hoursFinder, INSTANT, LONGEST_BREAK } from './hours.js';
import { keepsItsWork, type Overruns, overrunsOf } from './overruns.js';
import { rolesAmong } from './people.js';
import { Role } from './role.js';
import type { Task } from './task.js';

/** A role has a skill if it did this share of that activity. */
const LEAST_SHARE = 0.02;
/** Times that are rounded more coarsely than this, in hours, are taken as they are. */
const LONGEST_TICK = 0.1;

/** Roles that share work, directly or through others. The model has a pool for each team. */
export interface Team extends Overruns {
  readonly roles: readonly Role[];
  readonly tasks: readonly Task[];
  /** Whether the versatile are kept free while others can do the work. */
  readonly sparesVersatile: boolean;
  /** When anybody who can do an activity is on duty. */
  readonly hours: ReadonlyMap<string, Hours>;
}

/** A gap of this length may come from the rounding of a log's times. */
export const tickOf = (resolution: number): number => INSTANT + (resolution <= LONGEST_TICK ? resolution : 0);

const byStart = (a: Task, b: Task): number => a.start - b.start;

/** For each group of people, the tasks that name nobody and are put down to it. That is the group that last did their activity. */
function unnamedTasksOf(groups: readonly Task[][][], work: readonly Task[]): Task[][] {
  const unnamed = groups.map((): Task[] => []);
  if (work.every(({ person }) => person !== null)) return unnamed;
  const groupOf = new Map(groups.flatMap((people, nth) => people.flat().map((task) => [task, nth] as const)));
  const latest = new Map<string, number>();
  for (const task of work) if (task.person !== null) latest.set(task.activity, groupOf.get(task) as number);
  for (const task of work) {
    const nth = groupOf.get(task) ?? (latest.get(task.activity) as number);
    if (task.person === null) unnamed[nth].push(task);
    latest.set(task.activity, nth);
  }
  return unnamed;
}

function rolesOf(all: readonly Task[], activities: readonly string[], resolution: number): Role[] {
  const [hoursOf, byActivity] = [hoursFinder(all, resolution), groupBy(all, ({ activity }) => activity)];
  const tasksOf = (activity: string): Task[] => byActivity.get(activity) ?? [];
  const hasWork = all.some(({ start, end }) => end > start);
  const isStaffed = (name: string): boolean =>
    hasWork && 2 * tasksOf(name).filter(({ person }) => person !== null).length >= tasksOf(name).length;
  const staffed = new Set(activities.filter(isStaffed));
  const work = all.filter(({ activity }) => staffed.has(activity));
  const groups = rolesAmong(
    work.filter(({ person }) => person !== null),
    [...staffed],
  );
  const unnamed = unnamedTasksOf(groups, work);
  const tick = tickOf(resolution);
  const roles = groups.map((people, nth) => {
    const tasks = [...people.flat(), ...unnamed[nth]].sort(byStart);
    const done = new Map<string, number>();
    for (const { activity } of tasks) addTo(done, activity);
    const shares = activities.map((name) => (done.get(name) ?? 0) / tasksOf(name).length);
    const least = Math.min(LEAST_SHARE, 1 / groups.length, Math.max(...shares));
    const skills = activities.filter((_, index) => shares[index] >= least);
    return new Role(skills, headcountOf(people, unnamed[nth], tick), hoursOf(tasks), tasks, people, tick);
  });
  const unstaffed = activities.filter((name) => !staffed.has(name));
  return [
    ...roles,
    ...unstaffed.map((name) => new Role([name], Infinity, hoursOf(tasksOf(name)), tasksOf(name), [], tick)),
  ];
}

function teamOf(roles: readonly Role[]): Team {
  const activities = [...new Set(roles.flatMap((role) => role.activities))];
  const able = new Map(activities.map((name) => [name, roles.filter((role) => role.activities.includes(name))]));
  const hours = new Map([...able].map(([name, some]) => [name, Hours.union(some.map((role) => role.hours))]));
  let [spared, shared] = [0, 0];
  for (const role of roles)
    for (const task of role.tasks) {
      const simpler =
        able.get(task.activity)?.filter((other) => other.activities.length < role.activities.length) ?? [];
      shared += Number(simpler.length > 0);
      spared += Number(simpler.length > 0 && simpler.every((other) => other.free.last(task.claimed) < task.claimed));
    }
  const tasks = roles.flatMap((role) => role.tasks).sort(byStart);
  return { roles, tasks, hours, ...overrunsOf(roles, hours), sparesVersatile: spared >= 0.9 * shared };
}

/** Finds who does the tasks, which are in the order of their starts. It gives each its `work`, `claimed`, `released` and `lastFree`. */
export function teamsOf(tasks: readonly Task[], activities: readonly string[], resolution: number): Team[] {
  const firstOf = (role: Role): number => activities.indexOf(role.activities[0]);
  const roles = rolesOf(tasks, activities, resolution).sort((a, b) => firstOf(a) - firstOf(b));
  const teams = components(roles, (a, b) => a.activities.some((name) => b.activities.includes(name))).map(teamOf);
  for (const [activity, own] of groupBy(tasks, (task) => task.activity)) {
    const team = teams.find(({ hours }) => hours.has(activity)) as Team;
    const [hours, able] = [
      team.hours.get(activity) as Hours,
      team.roles.filter((role) => role.activities.includes(activity)),
    ];
    for (const task of own) {
      const [passed, open] = [task.end - task.start, hours.between(task.start, task.end)];
      const wasPaused = hours.overrunOf(task) === 'paused' && (team.pauses || passed - open > LONGEST_BREAK);
      // A model that pauses at night pauses at lunch too. Work that ran on into lunch would then take its time twice.
      const ranIntoBreak =
        open > 0 && passed - open > INSTANT && hours.nextOpen(task.end) - hours.lastOpen(task.end) <= LONGEST_BREAK;
      if (task.isTimed)
        task.work = wasPaused || (ranIntoBreak && team.pauses && team.overtime === null) ? open : passed;
      task.lastFree = able.reduce((last, role) => Math.max(last, role.free.last(task.claimed)), -Infinity);
    }
  }
  for (const role of roles.filter(keepsItsWork))
    for (const task of role.tasks)
      if (role.hours.overrunOf(task) === 'paused')
        task.work = Math.min(task.work, role.hours.between(task.start, task.end));
  for (const role of roles)
    for (const task of role.tasks)
      if (task.pause)
        task.work = role.hours.between(task.start, task.pause[0]) + role.hours.between(task.pause[1], task.end);
  return teams;
}
