import { sum } from 'simple-statistics';
import { countBelow } from '../calendar/sorted.js';
import { percent } from '../experiment/report/figures.js';
import { show } from '../input/show.js';
import type { Role } from './role.js';
import { sortedBy } from './task.js';

/** Somebody was away if they missed this many turns at the role's tasks, over at least this many hours. */
const [LEAST_TURNS, LEAST_HOURS] = [10, 48];
/** Leave matters if it is this share of a role's time, and the role is at least this busy. */
const [LEAST_AWAY, LEAST_LOAD] = [0.03, 0.5];

/** The share of a role's people who were away when a task began, on average. */
function awayShareOf({ tasks, people }: Role): number {
  const starts = sortedBy(tasks, ({ start }) => start);
  const missed = people.flatMap((own) =>
    own.slice(1).map(({ start }, nth) => {
      const others = countBelow(starts, start) - countBelow(starts, own[nth].end);
      return start - own[nth].end >= LEAST_HOURS && others >= LEAST_TURNS * people.length ? others : 0;
    }),
  );
  return sum(missed) / (people.length * tasks.length);
}

/** The model keeps everybody on duty, which understates the queue of a busy role whose people take leave. */
export function leaveWarnings(roles: readonly Role[]): string[] {
  return roles.flatMap((role) => {
    const { count, people, tasks, activities } = role;
    const away = count === people.length ? awayShareOf(role) : 0;
    if (away < LEAST_AWAY || role.load(tasks[0].start, tasks[tasks.length - 1].start) < LEAST_LOAD) return [];
    return `Those who do ${show(activities[0])} were away for about ${percent(away, 0)} of the time, as on leave, but the model keeps them all on duty. More staff or more demand will matter more there than the model shows.`;
  });
}
