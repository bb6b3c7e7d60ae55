import { mean, sum } from 'simple-statistics';
import { modulo } from '../calendar/weekdays.js';
import { RandomStream } from '../random/random-stream.js';
import { addTo, groupBy } from '../stats/groups.js';
import { findArrivals } from './arrival-times.js';
import { type Assignments, assignmentsOf } from './assignment.js';
import { findBatches } from './batches.js';
import { structureOf } from './concurrency.js';
import { WALL_CLOCK } from './delay-fit.js';
import { findDelays, meanDelayOf } from './delays.js';
import { APPOINTMENT, type Demand, demandOf } from './demand.js';
import { Hours } from './hours.js';
import { type Leave, leaveOf } from './leave.js';
import { type RoleName, roleNamesOf } from './names.js';
import { findPaces } from './pace.js';
import { personalQueuesOf, waitingWhileFree } from './personal-queues.js';
import { type QueueOrder, queueOrderOf } from './queue-order.js';
import type { ProcessLog } from './read-log.js';
import type { Role } from './role.js';
import { Routing } from './routing.js';
import { type Team, teamsOf, tickOf } from './staff.js';
import { cycleTimeOf, type Task, type Trace, typicalWorkOf } from './task.js';
import { type TimeSpent, timeSpentIn } from './time-spent.js';
import { type WholeCases, wholeCases } from './whole-cases.js';

/** A mean delay below this share of the work comes from a stray task or two. */
const NEGLIGIBLE = 0.002;

export interface Activity {
  readonly name: string;
  /** Its tasks in the whole cases. */
  readonly tasks: readonly Task[];
  readonly team: Team;
  readonly hours: Hours;
  readonly isStaffed: boolean;
  /** The means, in hours. */
  readonly work: number;
  readonly delay: number;
  readonly setUp: number;
  readonly wrapUp: number;
  /** The hours in which its delay passes. Null if it passes in all. */
  readonly during: Hours | null;
  /** If its delay is the wait for the next batch: the hours of the day at which those come. */
  readonly batches: readonly number[] | null;
}

/** All that a log shows of its process. */
export interface Process {
  readonly log: ProcessLog;
  readonly whole: WholeCases;
  /** In the order in which cases usually reach them. */
  readonly activities: readonly Activity[];
  readonly routing: Routing;
  readonly teams: readonly Team[];
  readonly roleNames: ReadonlyMap<Role, RoleName>;
  /** Null for a team that serves its queue first come, first served. */
  readonly orders: ReadonlyMap<Team, QueueOrder | null>;
  /** For each team with personal queues. */
  readonly assignments: ReadonlyMap<Team, Assignments>;
  /** Whether delayed work often queued for somebody while a colleague looked free, for no reason that the model has. */
  readonly delaysHideQueues: boolean;
  /** Whether a delay depends on the hour of the day at which it begins. */
  readonly delaysByHour: boolean;
  readonly demand: Demand;
  readonly leave: Leave;
  readonly cycleTime: number;
  readonly timeSpent: TimeSpent;
  readonly warnings: readonly string[];
}

/** The activities, by the mean place at which a case first has each. */
function activitiesIn(traces: readonly Trace[]): string[] {
  const [places, counts] = [new Map<string, number>(), new Map<string, number>()];
  for (const trace of traces)
    for (const [place, name] of [...new Set(trace.map(({ activity }) => activity))].entries()) {
      addTo(places, name, place);
      addTo(counts, name);
    }
  const placeOf = (name: string): number => (places.get(name) as number) / (counts.get(name) as number);
  return [...places.keys()].sort((a, b) => placeOf(a) - placeOf(b) || (a < b ? -1 : 1));
}

/** Discovers the process of a log. The same log always gives the same process. */
export function processOf(log: ProcessLog): Process {
  const { traces, resolution } = log;
  const whole = wholeCases(traces);
  const names = activitiesIn(whole.traces);
  const [known, isWhole, random] = [new Set(names), new Set(whole.traces), new RandomStream(1, 'discovery')];
  const routing = new Routing(structureOf(whole.traces, names), names);
  for (const trace of traces) routing.follow(trace, isWhole.has(trace));
  // The cases that were cut off kept the staff busy like any others.
  const tasks = traces
    .flat()
    .filter(({ activity }) => known.has(activity))
    .sort((a, b) => a.start - b.start);
  const [teams, tick] = [teamsOf(tasks, names, resolution), tickOf(resolution)];
  const personal = teams.map((team) => personalQueuesOf(team, traces, tick));
  for (const role of teams.flatMap(({ roles }) => roles)) findPaces(role);
  // Without staff, the delays hold all the queues and the overtime, and those depend on the time of day.
  const delaysByHour = resolution < 24 && teams.every(({ roles }) => roles[0].count === Infinity);
  if (delaysByHour) for (const task of tasks) task.hour = Math.floor(modulo(task.enabled || task.start, 24));
  const [byActivity, others] = [whole.traces, traces.filter((trace) => !isWhole.has(trace))].map((some) =>
    groupBy(some.flat(), ({ activity }) => activity),
  );
  const activities = names.map((name): Activity => {
    const [own, team] = [byActivity.get(name) as Task[], teams.find(({ hours }) => hours.has(name)) as Team];
    const [hours, roles] = [team.hours.get(name) as Hours, team.roles.filter((role) => role.activities.includes(name))];
    findDelays(others.get(name) ?? [], hours, resolution, random);
    const batches = resolution <= APPOINTMENT ? findBatches(own, hours, tick) : null;
    const passesIn = batches ? null : findDelays(own, hours, resolution, random);
    const timed = own.filter(({ isTimed }) => isTimed);
    const work = sum(timed.map(typicalWorkOf)) / timed.length || 0;
    const meanDelay = batches ? mean(own.map((task) => task.delay)) : meanDelayOf(own, hours, passesIn ?? WALL_CLOCK);
    const [delay, during] = meanDelay < NEGLIGIBLE * work ? [0, null] : [meanDelay, passesIn];
    const [setUp, wrapUp] = (['setUp', 'wrapUp'] as const).map((key) =>
      mean(roles.map(({ turnaround }) => turnaround[key])),
    );
    return {
      name,
      tasks: own,
      team,
      hours,
      isStaffed: roles[0].count < Infinity,
      work,
      delay,
      setUp,
      wrapUp,
      during,
      batches,
    };
  });
  const orders = new Map(teams.map((team) => [team, queueOrderOf(team, tick)]));
  for (const [nth, team] of teams.entries())
    findArrivals(team, personal[nth], orders.get(team) === null, resolution, random);
  const byName = new Map(activities.map((activity) => [activity.name, activity]));
  const firsts = new Set(whole.traces.map(([{ activity }]) => activity));
  const opening = Hours.union(activities.flatMap(({ name, hours }) => (firsts.has(name) ? [hours] : [])));
  const demand = demandOf(whole, resolution, opening);
  return {
    log,
    whole,
    activities,
    routing,
    teams,
    roleNames: roleNamesOf(teams),
    orders,
    assignments: new Map(personal.flatMap((queues, nth) => (queues ? [[teams[nth], assignmentsOf(queues)]] : []))),
    delaysHideQueues: teams.some((team) => [...waitingWhileFree(team, tick)].some((name) => byName.get(name)?.delay)),
    delaysByHour,
    demand,
    leave: leaveOf(teams, demand),
    cycleTime: mean(whole.traces.map(cycleTimeOf)),
    timeSpent: timeSpentIn(whole.traces, (name) => byName.get(name) as Activity),
    warnings: [...log.warnings, ...whole.warnings],
  };
}
