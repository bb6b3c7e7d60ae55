// Work can wait for one person, such as the owner of its case, while colleagues are free. That is a queue, and no delay.
import { sum } from 'simple-statistics';
import { groupBy } from '../stats/groups.js';
import { queuedAmong } from './absences.js';
import type { Desk } from './role.js';
import type { Team } from './staff.js';
import { type Task, type Trace, wasOvertaken } from './task.js';

/** An activity may have personal queues if this many of its tasks, and this share, queued while a colleague was free. */
const [LEAST_QUEUED, QUEUED_SHARE] = [30, 0.12];
/** Its cases have owners if this share of its tasks stay with them, beyond chance. Without a queue, it takes the second share. */
const [OWNED, SURELY_OWNED] = [0.5, 0.9];
/** Otherwise each person must begin this share of their tasks as soon as they can, and this share must be overtaken. */
const [PROMPT, OVERTAKEN] = [0.6, 0.08];
const MOST_DESKS = 1000;

/** The people of a team, if its work waits for one of them. */
export interface PersonalQueues {
  readonly desks: readonly Desk[];
  /** For each task: its desk, and the desk that last had its case, if that can do the task. */
  readonly deskOf: ReadonlyMap<Task, Desk>;
  readonly ownerOf: ReadonlyMap<Task, Desk>;
  /** The tasks that the team did for each case, in order. */
  readonly cases: readonly Trace[];
  /** The tasks of each activity that is assigned to one person, in order. */
  readonly assigned: ReadonlyMap<string, readonly Task[]>;
}

function ownersIn(cases: readonly Trace[], deskOf: ReadonlyMap<Task, Desk>, tick: number): Map<Task, Desk> {
  const owners = new Map<Task, Desk>();
  for (const trace of cases) {
    let before: Task | undefined;
    for (const task of trace) {
      const owner = before && before.end <= task.start + tick ? deskOf.get(before) : undefined;
      if (owner?.role.activities.includes(task.activity)) owners.set(task, owner);
      before = task;
    }
  }
  return owners;
}

/** The share of some tasks that stay with their owner, beyond what chance would give. It is 0 if too few have an owner. */
export function continuityOf(tasks: readonly Task[], { deskOf, ownerOf }: Omit<PersonalQueues, 'assigned'>): number {
  const owned = tasks.filter((task) => ownerOf.has(task));
  const byDesk = groupBy(owned, (task) => deskOf.get(task));
  const byChance = sum(owned.map((task) => (byDesk.get(ownerOf.get(task))?.length ?? 0) / owned.length));
  const stayed = owned.filter((task) => ownerOf.get(task) === deskOf.get(task)).length;
  return owned.length < LEAST_QUEUED ? 0 : Math.max(0, (stayed - byChance) / (owned.length - byChance) || 0);
}

/** Whether each person takes their tasks in order, and as soon as they can, while colleagues often overtake them. */
function keepOwnOrder(tasks: readonly Task[], deskOf: ReadonlyMap<Task, Desk>, tick: number): boolean {
  const overtaken = (some: readonly Task[]): number => some.filter((_, nth) => wasOvertaken(some, nth, tick)).length;
  const [byOthers, byOwn] = [
    overtaken(tasks),
    sum([...groupBy(tasks, ({ person }) => person).values()].map(overtaken)),
  ];
  const prompt = tasks.filter(
    (task) => task.claimed - task.enabled <= tick || Number(deskOf.get(task)?.free.last(task.claimed)) < task.claimed,
  );
  return prompt.length >= PROMPT * tasks.length && byOthers >= Math.max(OVERTAKEN * tasks.length, 4 * byOwn);
}

/** The activities whose tasks often begin just as their person comes free, although a colleague looks free already. */
export function waitingWhileFree({ roles, tasks }: Team, tick: number): Set<string> {
  const people = roles.flatMap((role) => role.people);
  const whileFree = ({ lastFree, claimed }: Task): boolean => lastFree >= claimed;
  const queued = queuedAmong(people, tick).filter((task) => whileFree(task) && !(task.claimed - task.enabled <= tick));
  const all = groupBy(queued.length < LEAST_QUEUED ? [] : tasks.filter(whileFree), ({ activity }) => activity);
  return new Set(
    [...groupBy(queued, ({ activity }) => activity)].flatMap(([name, { length }]) =>
      length >= Math.max(LEAST_QUEUED, QUEUED_SHARE * (all.get(name)?.length ?? 0)) ? name : [],
    ),
  );
}

/** Null if a team shares its queue. Otherwise it marks the assigned tasks, and sets their `lastFree` to that of their own person. */
export function personalQueuesOf(team: Team, traces: readonly Trace[], tick: number): PersonalQueues | null {
  const { roles, tasks } = team;
  const waiting = roles.every(({ hasDesks }) => hasDesks) ? waitingWhileFree(team, tick) : new Set();
  if (waiting.size === 0 || sum(roles.map(({ people }) => people.length)) > MOST_DESKS) return null;
  const desks = roles.flatMap((role) => role.desks());
  const deskOf = new Map(desks.flatMap((desk) => desk.tasks.map((task) => [task, desk] as const)));
  const cases = traces
    .map((trace) => trace.filter((task) => deskOf.get(task)?.role.activities.includes(task.activity)))
    .filter(({ length }) => length > 0);
  const found = { desks, deskOf, cases, ownerOf: ownersIn(cases, deskOf, tick) };
  const named = tasks.filter((task) => deskOf.has(task));
  const activities = [...groupBy(named, ({ activity }) => activity)];
  const isPersonal = activities.some(
    ([name, own]) => waiting.has(name) && (continuityOf(own, found) >= OWNED || keepOwnOrder(own, deskOf, tick)),
  );
  if (!isPersonal) return null;
  for (const [role, own] of groupBy(desks, (desk) => desk.role)) role.adopt(own);
  const assigned = new Map(
    activities.filter(([name, own]) => waiting.has(name) || continuityOf(own, found) >= SURELY_OWNED),
  );
  for (const task of [...assigned.values()].flat()) {
    task.isAssigned = true;
    task.lastFree = (deskOf.get(task) as Desk).free.last(task.claimed);
  }
  return { ...found, assigned };
}
