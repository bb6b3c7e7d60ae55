// Work can wait for one person, such as the owner of its case, while colleagues are free. That is a queue, and no delay.
import { sum } from 'simple-statistics';
import { groupBy } from '../stats/groups.js';
import type { Desk } from './role.js';
import type { Team } from './staff.js';
import { type Task, type Trace, thinned, wasOvertaken } from './task.js';

/** An activity may have personal queues if this many of its tasks, and this share, queued while a colleague was free. */
const [LEAST_QUEUED, QUEUED_SHARE] = [30, 0.12];
/** Its cases have owners if this share of its tasks stay with them, beyond chance. Without a queue, it takes the second share. */
const [OWNED, SURELY_OWNED] = [0.5, 0.9];
/** Otherwise each person must begin this share of their tasks as soon as they can, and this share must be overtaken. */
const [PROMPT, OVERTAKEN] = [0.6, 0.08];
const [MOST_DESKS, MOST_SEEN] = [1000, 10_000];

/** The people of a team, if its work waits for one of them. */
export interface PersonalQueues {
  readonly desks: readonly Desk[];
  /** The tasks that the team did for each case, in order. */
  readonly cases: readonly Trace[];
  /** The tasks of each activity that is assigned to one person, in order. */
  readonly assigned: ReadonlyMap<string, readonly Task[]>;
}

function findOwners(cases: readonly Trace[], tick: number): void {
  for (const trace of cases)
    for (let nth = 1; nth < trace.length; nth++) {
      const [{ desk, end }, task] = [trace[nth - 1], trace[nth]];
      if (end <= task.start + tick && desk?.role.activities.includes(task.activity)) task.owner = desk;
    }
}

/** The share of some tasks that stay with their owner, beyond what chance would give. It is 0 if too few have an owner. */
export function continuityOf(tasks: readonly Task[]): number {
  const owned = thinned(tasks, MOST_SEEN).filter(({ owner }) => owner !== null);
  const byDesk = groupBy(owned, ({ desk }) => desk);
  const byChance = sum(owned.map(({ owner }) => (byDesk.get(owner)?.length ?? 0) / owned.length));
  const stayed = owned.filter(({ owner, desk }) => owner === desk).length;
  return owned.length < LEAST_QUEUED ? 0 : Math.max(0, (stayed - byChance) / (owned.length - byChance) || 0);
}

/** Whether each person takes their tasks in order, and as soon as they can, while colleagues often overtake them. */
function keepOwnOrder(all: readonly Task[], tick: number): boolean {
  const tasks = all.slice(-MOST_SEEN);
  const overtaken = (some: readonly Task[]): number => some.filter((_, nth) => wasOvertaken(some, nth, tick)).length;
  const [byOthers, byOwn] = [
    overtaken(tasks),
    sum([...groupBy(tasks, ({ person }) => person).values()].map(overtaken)),
  ];
  const prompt = tasks.filter(
    (task) => task.claimed - task.enabled <= tick || Number(task.desk?.free.last(task.claimed)) < task.claimed,
  );
  return prompt.length >= PROMPT * tasks.length && byOthers >= Math.max(OVERTAKEN * tasks.length, 4 * byOwn);
}

/** The activities whose tasks often begin just as their person comes free, although a colleague looks free already. */
export function waitingWhileFree({ roles, tasks }: Team, tick: number): Set<string> {
  const whileFree = ({ lastFree, claimed }: Task): boolean => lastFree >= claimed;
  const queued = roles
    .flatMap((role) => role.queued)
    .filter((task) => whileFree(task) && !(task.claimed - task.enabled <= tick));
  const all = groupBy(queued.length < LEAST_QUEUED ? [] : tasks.filter(whileFree), ({ activity }) => activity);
  // With rounded times, some tasks seem to follow straight on by chance.
  const least = Math.max(QUEUED_SHARE, (3 * tick) / Math.max(...roles.map(({ taskLength }) => taskLength)));
  return new Set(
    [...groupBy(queued, ({ activity }) => activity)].flatMap(([name, { length }]) =>
      length >= Math.max(LEAST_QUEUED, least * (all.get(name)?.length ?? 0)) ? name : [],
    ),
  );
}

/** Null if a team shares its queue. Otherwise it marks the assigned tasks, and sets their `lastFree` to that of their own person. */
export function personalQueuesOf(team: Team, traces: readonly Trace[], tick: number): PersonalQueues | null {
  const { roles, tasks } = team;
  const waiting = roles.every(({ hasDesks }) => hasDesks) ? waitingWhileFree(team, tick) : new Set();
  if (waiting.size === 0 || sum(roles.map(({ people }) => people.length)) > MOST_DESKS) return null;
  const desks = roles.flatMap((role) => role.desks());
  for (const desk of desks)
    for (const task of desk.tasks) if (desk.role.activities.includes(task.activity)) task.desk = desk;
  const isOwn = ({ desk, activity }: Task): boolean => desk !== null && team.hours.has(activity);
  const cases = traces.map((trace) => trace.filter(isOwn)).filter(({ length }) => length > 0);
  findOwners(cases, tick);
  const activities = [...groupBy(tasks.filter(isOwn), ({ activity }) => activity)];
  const isPersonal = activities.some(
    ([name, own]) => waiting.has(name) && (continuityOf(own) >= OWNED || keepOwnOrder(own, tick)),
  );
  if (!isPersonal) return null;
  for (const [role, own] of groupBy(desks, (desk) => desk.role)) role.adopt(own);
  const assigned = new Map(activities.filter(([name, own]) => waiting.has(name) || continuityOf(own) >= SURELY_OWNED));
  for (const own of assigned.values())
    for (const task of own) {
      task.isAssigned = true;
      task.lastFree = (task.desk as Desk).free.last(task.claimed);
    }
  return { desks, cases, assigned };
}
