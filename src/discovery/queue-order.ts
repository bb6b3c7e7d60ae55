// Which of the waiting tasks a team takes first. That matters most where the same people do several steps of a case.
import { countBelow } from '../calendar/sorted.js';
import { addTo, groupBy } from '../stats/groups.js';
import type { Team } from './staff.js';
import { isFirstStep, sortedBy, type Task, thinned } from './task.js';

/** This many choices are looked at, and each is compared with at most this many of the tasks that came later. */
const [MOST_CHOICES, MOST_LATER] = [4000, 50];
const LEAST_CHOICES = 50;
/** An order explains a team's choices if it is broken in at most this share of them. */
const MOST_BROKEN = 0.1;
/** A role is busy from this load on. */
const BUSY = 0.5;

export interface QueueOrder {
  /** Oldest case first, shortest task first, or a priority for each activity. Lower goes first. */
  readonly rule: 'oldest' | 'shortest' | ReadonlyMap<string, number>;
  /** Whether somebody who ends a step can take the next step of that case before any work that is waiting. */
  readonly carriesOn: boolean;
}

/** A task that was begun, and one that the same role could have begun in its place. */
type Choice = readonly [taken: Task, left: Task];

/** Only a task without a delay is known to have been waiting. A first step is not, but it can be the one that was taken. */
function choicesOf({ roles, tasks }: Team, tick: number): Choice[] {
  const starts = sortedBy(tasks, ({ start }) => start);
  return roles.flatMap(({ tasks: own, activities }) =>
    thinned(own, Math.ceil((MOST_CHOICES * own.length) / tasks.length)).flatMap((taken) => {
      const next = countBelow(starts, taken.start);
      const waited = ({ activity, person, isAssigned, enabled, delay, claimed }: Task): boolean =>
        delay === 0 &&
        (!isAssigned || person === taken.person) &&
        enabled < taken.claimed - tick &&
        claimed > taken.claimed + tick &&
        activities.includes(activity);
      // A task with a delay tells something only if it went ahead of one that was waiting before that delay began.
      const tells = (other: Task): boolean => taken.delay === 0 || other.enabled < taken.enabled - tick;
      const left = tasks.slice(next, next + MOST_LATER).filter((other) => waited(other) && tells(other));
      return thinned(left, 5).map((other): Choice => [taken, other]);
    }),
  );
}

/** Ranks the activities by how often each was taken while another was left. One that is in no choice goes with those that the same roles do. */
function prioritiesOf(choices: readonly Choice[], { roles, hours }: Team): Map<string, number> {
  const [wins, activities] = [new Map<string, number>(), [...hours.keys()]];
  for (const [taken, left] of choices) addTo(wins, `${taken.activity}\n${left.activity}`);
  const count = (one: string, other: string): number => wins.get(`${one}\n${other}`) ?? 0;
  const rankOf = (name: string): number =>
    activities.filter((other) => count(other, name) > 3 * count(name, other)).length;
  const seen = new Set(choices.flatMap((pair) => pair.map(({ activity }) => activity)));
  const alike = (name: string): string[] =>
    [...seen].filter((other) => roles.every(({ activities: own }) => own.includes(name) === own.includes(other)));
  return new Map(
    activities.map((name) => [name, seen.has(name) ? rankOf(name) : Math.max(0, ...alike(name).map(rankOf))]),
  );
}

/** The share of some choices in which the task that was taken does not have the lower key. It is NaN if they are too few to tell. */
function shareAgainst(choices: readonly Choice[], keyOf: (task: Task) => number): number {
  const telling = choices.filter(([taken, left]) => keyOf(taken) !== keyOf(left));
  const against = telling.filter(([taken, left]) => keyOf(taken) > keyOf(left));
  return new Set(telling.map(([taken]) => taken)).size < LEAST_CHOICES ? Number.NaN : against.length / telling.length;
}

/** Whether first steps hardly ever go ahead of a later one. That shows an order, although the log does not say since when they waited. */
function firstStepsGoLast({ roles, tasks }: Team, choices: readonly Choice[], tick: number): boolean {
  const shareOfFirsts = (some: readonly Task[]): number => some.filter(isFirstStep).length / some.length;
  const areShared = roles.some((role) => role.tasks.some(isFirstStep) && role.activities.length > 1);
  // Each of these was begun while a later step was waiting.
  const waited = thinned(tasks, MOST_CHOICES).filter(
    ({ enabled, delay, claimed }) => delay === 0 && enabled < claimed - tick,
  );
  const taken = [...new Set([...choices.map(([task]) => task), ...waited])];
  return areShared && taken.length >= LEAST_CHOICES && shareOfFirsts(taken) < MOST_BROKEN * shareOfFirsts(tasks);
}

/** The activities with which a busy team carries straight on, whatever else is waiting. */
function carriedOnIn({ roles, tasks, hours }: Team, tick: number): string[] {
  const [from, to] = [tasks[0].start, tasks[tasks.length - 1].start];
  // A team that is seldom busy carries on simply because nothing else is waiting.
  if (roles.every((role) => role.load(from, to) < BUSY)) return [];
  const whileBusy = thinned(tasks, 5 * MOST_CHOICES).filter(
    ({ cause, lastFree, claimed }) => cause && hours.has(cause.activity) && lastFree < claimed,
  );
  return [...groupBy(whileBusy, ({ activity }) => activity)].flatMap(([name, own]) => {
    const waited = own.filter(
      ({ activity, enabled, claimed }) => Number(hours.get(activity)?.between(enabled, claimed)) > tick,
    );
    return own.length >= LEAST_CHOICES && waited.length < MOST_BROKEN * own.length ? [name] : [];
  });
}

function ruleOf(team: Team, tick: number): QueueOrder['rule'] | null {
  const isOutOfTurn = (choices: readonly Choice[]): boolean =>
    shareAgainst(choices, ({ enabled }) => enabled) > 2 * MOST_BROKEN;
  const seen = choicesOf(team, tick);
  // If some cases are urgent, their delayed steps go ahead too, which says nothing of those activities.
  const hasUrgent = isOutOfTurn(seen.filter(([taken, left]) => taken.delay === 0 && taken.activity === left.activity));
  const all = seen.filter(([taken, left]) => taken.delay === 0 || (!hasUrgent && taken.activity !== left.activity));
  if (isOutOfTurn(all) && shareAgainst(all, ({ work }) => work || Infinity) < MOST_BROKEN) return 'shortest';

  const [mixed, firstsLast] = [
    all.filter(([taken, left]) => taken.activity !== left.activity),
    firstStepsGoLast(team, all, tick),
  ];
  const priorities = prioritiesOf(mixed, team);
  const rankOf = ({ activity }: Task): number => priorities.get(activity) as number;
  // The versatile may put their own work first, while all else goes in turn.
  const ranked = mixed.filter(([taken, left]) => rankOf(taken) !== rankOf(left));
  if (!firstsLast && !isOutOfTurn(mixed) && !isOutOfTurn(ranked)) return null;
  const isBroken = ([taken, left]: Choice): boolean =>
    (rankOf(taken) - rankOf(left) || taken.enabled - left.enabled) > 0;
  const byActivity = mixed.filter(isBroken).length / mixed.length;
  const byAge = shareAgainst(all, ({ caseStart }) => caseStart);
  if (byAge < MOST_BROKEN && !(byActivity < byAge)) return 'oldest';
  if (!firstsLast) return byActivity < MOST_BROKEN ? priorities : null;
  for (const { activity } of team.tasks.filter(isFirstStep)) priorities.set(activity, priorities.size);
  return priorities;
}

/**
 * The order in which a team serves its queue. Null if that is first come, first served, or if no other rule explains it.
 * `tick` is the rounding of the log's times, and the tasks must have their delays.
 */
export function queueOrderOf(team: Team, tick: number): QueueOrder | null {
  const carriedOn = carriedOnIn(team, tick);
  if (carriedOn.length > 0)
    return {
      rule: new Map([...team.hours.keys()].map((name) => [name, Number(!carriedOn.includes(name))])),
      carriesOn: true,
    };
  const rule = ruleOf(team, tick);
  return rule && { rule, carriesOn: false };
}
