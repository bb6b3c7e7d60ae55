// Work can go to whoever has the fewest open cases, or to one of several small teams. A pool's `balance` stands for
// both. It is found by running the log's own cases through a pool, until they wait as long as with the log's choices.
import { type AssignOptions, type Member, Pool, Simulation, type Steps } from '../kernel/index.js';
import { shareOnBreak } from './breaks.js';
import { Hours } from './hours.js';
import type { PersonalQueues } from './personal-queues.js';
import type { Desk } from './role.js';
import type { Task } from './task.js';

const MOST_CASES = 5000;
const STEPS = 6;

/** `ruleOf` gives the rule of an activity with some balance, or null if the activity has a shared queue. */
export function balanceThatFits(
  { desks, cases }: PersonalQueues,
  ruleOf: (activity: string, balance: number) => AssignOptions | null,
): number {
  const hours = Hours.union([...new Set(desks.map(({ role }) => role.hours))]);
  const some = cases.slice(-MOST_CASES).sort(([a], [b]) => a.ready - b.ready);
  const names = new Map(desks.map((desk, nth) => [desk, `desk ${nth}`]));
  const deskAt = (task: Task): Desk => task.desk as Desk;
  /** The mean wait with some balance, or with the log's own choices. The clock counts only working hours. */
  const waitWith = (balance: number | null): number => {
    const sim = new Simulation({ seed: 1 });
    const members = desks.map((desk) => ({
      name: names.get(desk) as string,
      skills: desk.role.activities,
      individuals: true,
      caseloads: [desk.tasks.length],
    }));
    const staff = new Pool(sim, { members });
    function* replay(tasks: readonly Task[]): Steps {
      let [owner, since]: [Member | undefined, number] = [undefined, some[0][0].ready];
      for (const task of tasks) {
        yield* sim.holdFor(hours.between(since, task.ready));
        const rule = ruleOf(task.activity, balance ?? 0);
        const chosen: string | null =
          balance === null
            ? `${names.get(deskAt(task))} 1`
            : rule && staff.assign(task.activity, { ...rule, owner }).name;
        const time = (task.work || 0) / (1 - shareOnBreak(deskAt(task).role.breaks));
        ({ member: owner } = yield* staff.timedUse(
          time,
          rule && chosen ? { member: chosen } : { skill: task.activity },
        ));
        since = task.end;
      }
    }
    for (const tasks of some) sim.spawn(replay(tasks));
    sim.run();
    return staff.statistics().wait.mean ?? 0;
  };
  const wanted = waitWith(null);
  let [low, high] = [0, 1];
  for (let step = 0; step < STEPS; step++) {
    const middle = (low + high) / 2;
    if (waitWith(middle) > wanted) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}
