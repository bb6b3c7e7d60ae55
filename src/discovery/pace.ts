// A quick and a slow person make the same task look more variable than it is. A model that drew from all their times would
// queue too much, since it would sometimes have only slow people at work.
import { mean, sum } from 'simple-statistics';
import { groupBy } from '../stats/groups.js';
import type { Role } from './role.js';
import type { Task } from './task.js';

/** Paces count as different if their standard deviation is this share of the usual pace. */
const LEAST_SPREAD = 0.1;
/** The difference matters only if this share of the role's tasks had to queue. */
const LEAST_QUEUED = 0.2;

/** Gives the tasks of a role their `pace`, if its people clearly work at different speeds. */
export function findPaces({ tasks, people }: Role): void {
  const isTimed = ({ work }: Task): boolean => work > 0;
  const timed = tasks.filter((task) => isTimed(task) && task.person !== null);
  const queued = timed.filter(({ lastFree, claimed }) => lastFree < claimed);
  if (people.length < 2 || queued.length < Math.max(1, LEAST_QUEUED * tasks.length)) return;
  const usual = new Map(
    Array.from(
      groupBy(timed, ({ activity }) => activity),
      ([name, own]) => [name, mean(own.map(({ work }) => work))],
    ),
  );
  const groups = people
    .map((own) => own.filter(isTimed))
    .filter(({ length }) => length > 0)
    .map((own) => {
      const ratios = own.map(({ activity, work }) => work / (usual.get(activity) as number));
      const average = mean(ratios);
      return { own, average, squares: sum(ratios.map((ratio) => (ratio - average) ** 2)) };
    });
  // A one-way analysis of variance tells the spread between people from chance.
  const within = sum(groups.map(({ squares }) => squares)) / (timed.length - groups.length);
  const apart = sum(groups.map(({ own, average }) => own.length * (average - 1) ** 2));
  const between = (apart - (groups.length - 1) * within) / timed.length;
  if (!(between > LEAST_SPREAD ** 2)) return;
  for (const { own, average } of groups)
    for (const task of own) task.pace = 1 + ((average - 1) * between) / (between + within / own.length);
  // While work queues, the quick do more of it. The model's work is that much shorter, for the share of tasks that queue.
  const [ofAll, ofQueued] = [timed, queued].map((some) => mean(some.map(({ pace }) => pace)));
  const level = ofAll + ((ofQueued - ofAll) * queued.length) / timed.length;
  for (const task of timed) task.pace /= level;
}
