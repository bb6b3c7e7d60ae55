// How a team with personal queues hands out its work, in the terms of a pool's `assign`.
import { mean, sum, variance } from 'simple-statistics';
import { countBelow } from '../calendar/sorted.js';
import type { AssignOptions } from '../kernel/index.js';
import { addTo } from '../stats/groups.js';
import { balanceThatFits } from './balance.js';
import { INSTANT } from './hours.js';
import { continuityOf, type PersonalQueues } from './personal-queues.js';
import type { Desk, Role } from './role.js';
import { sortedBy, type Task } from './task.js';

/** Of each activity, at most this many of the last tasks are looked at, and this many pairs of a task and a desk. */
const [MOST_TASKS, MOST_PAIRS] = [10_000, 200_000];
/** A difference counts if it is this many standard errors. */
const SURE = 3;
/** People are passed over if they get under half of the work that chance would give them, and that is this many tasks. */
const LEAST_EXPECTED = 5;
/** Work goes round in turn if this share of it does, of at least this many tasks. */
const [IN_TURN, LEAST_TURNS] = [0.85, 30];
/** A continuity this near to 0 or to 1 is taken for that. */
const SLIGHT = 0.05;

type Rule = AssignOptions & { continuity: number; balance: number };

export interface Assignments {
  /** For each activity that is assigned to one person. */
  readonly rules: ReadonlyMap<string, Rule>;
  /** For each role, if people clearly get different amounts of work. */
  readonly caseloads: ReadonlyMap<Role, number[]>;
}

/** A task that did not stay with an owner: the desk that it went to, and all that it could have gone to. */
interface Handout {
  readonly task: Task;
  readonly desk: Desk;
  readonly among: readonly Desk[];
}

type Skip = AssignOptions['skip'];

const absenceAt = ({ absences }: Desk, time: number): readonly number[] | undefined =>
  absences.find(([from, to]) => from <= time && time < to);
const isSkipped = (desk: Desk, time: number, skip: Skip): boolean =>
  (skip !== undefined && absenceAt(desk, time) !== undefined) || (skip === 'off duty' && !desk.role.hours.isOpen(time));

/** The desks that could have been given a task. Somebody who had not joined, or had left, never could. */
function candidatesFor(task: Task, desks: readonly Desk[], skip: Skip): readonly Desk[] {
  const { activity, ready } = task;
  const able = desks.filter(
    (desk) => desk.role.activities.includes(activity) && (absenceAt(desk, ready)?.every(Number.isFinite) ?? true),
  );
  const there = able.filter((desk) => !isSkipped(desk, ready, skip));
  return there.length > 0 || skip === undefined
    ? there
    : candidatesFor(task, desks, skip === 'away' ? undefined : 'away');
}

function skipOf(tasks: readonly Task[], desks: readonly Desk[]): Skip {
  const isAvoided = (skip: Skip, milder: Skip): boolean => {
    let [seen, expected] = [0, 0];
    for (const task of tasks) {
      const [some, all] = [skip, milder].map((one) => candidatesFor(task, desks, one));
      const desk = task.desk as Desk;
      expected += 1 - some.length / all.length || 0;
      seen += Number(all.includes(desk) && !some.includes(desk));
    }
    return expected >= LEAST_EXPECTED && seen < expected / 2;
  };
  return isAvoided('off duty', 'away') ? 'off duty' : isAvoided('away', undefined) ? 'away' : undefined;
}

/** Gives a function that counts the tasks which a desk had, in hand or waiting, just before a time. */
function backlogFinder(desks: readonly Desk[]): (desk: Desk, time: number) => number {
  const edges = new Map(
    desks.map((desk) => [
      desk,
      [
        sortedBy(desk.tasks, ({ isAssigned, ready, claimed }) => (isAssigned ? ready : claimed)),
        sortedBy(desk.tasks, ({ end }) => end),
      ],
    ]),
  );
  return (desk, time) => {
    const [came, went] = edges.get(desk) as Float64Array[];
    return countBelow(came, time - INSTANT) - countBelow(went, time + INSTANT);
  };
}

/** Whether the handouts met clearly shorter backlogs than chance would give. */
function areBalanced(handouts: readonly Handout[], backlogOf: ReturnType<typeof backlogFinder>): boolean {
  let [saved, noise] = [0, 0];
  for (const { task, desk, among } of handouts) {
    const backlogs = among.map((one) => backlogOf(one, task.ready));
    saved += mean(backlogs) - backlogs[among.indexOf(desk)];
    noise += variance(backlogs);
  }
  return saved > SURE * Math.sqrt(noise);
}

/** Whether nearly all of some handouts, which follow one another, went to whoever had gone longest without one. */
function goInTurn(handouts: readonly Handout[]): boolean {
  const turns = new Map<Desk, number>();
  const inTurn = handouts.filter(({ desk, among }, nth) => {
    const isNext = among.every((one) => (turns.get(one) ?? -1) >= (turns.get(desk) ?? -1));
    turns.set(desk, nth);
    return isNext;
  });
  return handouts.length >= LEAST_TURNS && inTurn.length >= IN_TURN * handouts.length;
}

/** Each desk's work, over its even share. The differences are shrunk by what chance explains of them. */
function caseloadsOf(handouts: readonly Handout[], desks: readonly Desk[]): Map<Role, number[]> {
  const [given, even, variances] = [0, 1, 2].map(() => new Map<Desk, number>());
  for (const { task, desk, among } of handouts) {
    const work = task.work || 0;
    addTo(given, desk, work);
    for (const one of among) {
      addTo(even, one, work / among.length);
      addTo(variances, one, (work ** 2 / among.length) * (1 - 1 / among.length));
    }
  }
  const seen = desks.flatMap((desk) => {
    const share = even.get(desk) ?? 0;
    const noise = Number(variances.get(desk)) / share ** 2;
    return noise > 0 ? { desk, excess: (given.get(desk) ?? 0) / share - 1, noise } : [];
  });
  const chiSquare = sum(seen.map(({ excess, noise }) => excess ** 2 / noise));
  if (!(chiSquare > seen.length + SURE * Math.sqrt(2 * seen.length))) return new Map();
  const spread = Math.max(0, mean(seen.map(({ excess, noise }) => excess ** 2 - noise)));
  const caseloadOf = (desk: Desk): number => {
    const { excess = 0, noise = 1 } = seen.find((one) => one.desk === desk) ?? {};
    return Math.max(0.01, 1 + (excess * spread) / (spread + noise));
  };
  const stayed = desks.filter(({ absences }) => absences.at(-1)?.[1] !== Infinity);
  return new Map(
    [...new Set(stayed.map(({ role }) => role))].map((role) => [
      role,
      stayed.flatMap((desk) => (desk.role === role ? caseloadOf(desk) : [])).sort((a, b) => b - a),
    ]),
  );
}

/** The tasks must have their `ready` times. */
export function assignmentsOf(queues: PersonalQueues): Assignments {
  const { desks } = queues;
  const backlogOf = backlogFinder(desks);
  const found = [...queues.assigned].map(([name, all]) => {
    const tasks = all
      .slice(-Math.min(MOST_TASKS, Math.ceil(MOST_PAIRS / desks.length)))
      .sort((a, b) => a.ready - b.ready);
    const skip = skipOf(tasks, desks);
    const candidates = new Map(tasks.map((task) => [task, candidatesFor(task, desks, skip)]));
    const hasOwner = (task: Task): boolean => candidates.get(task)?.includes(task.owner as Desk) === true;
    const stays = continuityOf(tasks.filter(hasOwner));
    const continuity = stays < SLIGHT ? 0 : stays > 1 - SLIGHT ? 1 : stays;
    const handouts = tasks.flatMap((task): Handout[] => {
      const [desk, among] = [task.desk as Desk, candidates.get(task) as Desk[]];
      return (continuity > 0 && hasOwner(task)) || !among.includes(desk) ? [] : [{ task, desk, among }];
    });
    const inTurn = goInTurn(handouts);
    return { name, handouts, continuity, skip, inTurn, isBalanced: !inTurn && areBalanced(handouts, backlogOf) };
  });
  const byName = new Map(found.map((one) => [one.name, one]));
  const ruleOf = (activity: string, balance: number): Rule | null => {
    const { continuity, skip, inTurn, isBalanced } = byName.get(activity) ?? {};
    return continuity === undefined
      ? null
      : { continuity, balance: isBalanced ? balance : 0, ...(inTurn && { inTurn }), ...(skip && { skip }) };
  };
  const balance = found.some(({ isBalanced }) => isBalanced) ? balanceThatFits(queues, ruleOf) : 0;
  return {
    rules: new Map(found.map(({ name }) => [name, ruleOf(name, balance) as Rule])),
    caseloads: caseloadsOf(
      found.flatMap(({ handouts }) => handouts),
      desks,
    ),
  };
}
