import { dayText } from '../calendar/time-text.js';
import { weekdaysText } from '../calendar/weekdays.js';
import { percent, rateText } from '../experiment/report/figures.js';
import type { Block } from '../experiment/report/report.js';
import { clip, counted, grouped, show } from '../input/show.js';
import { groupBy } from '../stats/groups.js';
import { shareOnBreak } from './breaks.js';
import { staffFinding } from './finding.js';
import { Hours, hourText } from './hours.js';
import { DATA_FILES } from './model-source.js';
import type { Process } from './process.js';
import { hoursText, processMap } from './process-map.js';
import type { Role } from './role.js';
import { instantAt } from './task.js';

/** People who do the same activities in the same hours. */
export interface DiscoveredRole {
  readonly name: string;
  /** The model's parameter for its number of people. */
  readonly parameter: string;
  /** How many are at work at a time. */
  readonly count: number;
  /** How many different names the log has for it. */
  readonly people: number;
  readonly activities: readonly string[];
  /** Such as `Mon-Fri 09:00-17:00`. */
  readonly hours: string;
  /** The share of its time on duty for which it was busy, or on a break, in the log. */
  readonly load: number;
  /** The share of its working hours for which its people are away in the model, as on leave. */
  readonly away: number;
}

const CAUSES = { work: 'Work', queue: 'Waiting for staff', closed: 'Closed hours', delay: 'Other delay' };

function openText({ shifts, daysOff }: Hours): string {
  const open = shifts?.map(({ day, from, to }) => `${day} ${hourText(from)}-${hourText(to)}`) ?? ['always'];
  const closed = Array.from(
    groupBy(daysOff, ({ day, weeks }) => `${weekdaysText([day % 7])} in ${weeks}`),
    ([days, { length }]) => `closed ${length} ${days}`,
  );
  return [...open, ...closed].join('; ');
}
const dayAt = (time: number): string => dayText(instantAt(time));

export function rolesIn(process: Process): DiscoveredRole[] {
  const { from, until } = process.whole;
  return [...process.roleNames]
    .filter(([{ count }]) => count < Infinity)
    .map(([role, names]) => {
      const { count, people, activities, hours } = role;
      return {
        ...names,
        count,
        people: people.length,
        activities,
        hours: openText(hours),
        load: role.load(from, until),
        away: process.leave.roles.get(role)?.share ?? 0,
      };
    });
}

/** Tells of the roles whose number of people changed for good within the log. */
function staffChanges(process: Process): Block[] {
  const changed = [...process.roleNames].filter(([{ shortages }]) =>
    shortages.some(({ missing, away }) => missing > away),
  );
  if (changed.length === 0) return [];
  const names = changed.map(([, { parameter }]) => parameter).join(', ');
  return [{ text: `People joined or left within the log, in ${names}. The model has the staff of the log's end.` }];
}

/** Tells how the staff work, where that is not the plain way. */
function habits(process: Process): Block[] {
  const listOf = (roles: readonly Role[]): string =>
    roles.map((role) => process.roleNames.get(role)?.parameter).join(', ');
  const sentences = process.teams.flatMap((team) => {
    const assigned = [...(process.assignments.get(team)?.rules.values() ?? [])];
    const hasOwners = assigned.some(({ continuity }) => continuity >= 0.5);
    return [
      assigned.length > 0 &&
        `In ${listOf(team.roles)}, work waits for ${hasOwners ? 'the person who owns its case' : 'one person'}, even while a colleague is free.`,
      process.orders.get(team) && `In ${listOf(team.roles)}, the queue is not served first come, first served.`,
      ...team.roles.map(
        (role) =>
          role.breaks &&
          `In ${listOf([role])}, breaks or other duties take about ${percent(shareOnBreak(role.breaks), 0)} of the time, which the load includes.`,
      ),
    ].filter(Boolean);
  });
  const batched = process.activities.flatMap(({ name, batches }) =>
    batches ? `The work for ${show(name)} comes in batches, at ${batches.map(hourText).join(', ')}.` : [],
  );
  const text = [...sentences, ...batched].join(' ');
  return text === '' ? [] : [{ text }];
}

function roleBlocks(roles: readonly DiscoveredRole[]): Block[] {
  if (roles.length === 0) return [];
  const hasLeave = roles.some(({ away }) => away > 0);
  const figures = ['People', ...(hasLeave ? ['Away'] : []), 'Load'];
  const columns = ['Role', 'Parameter', ...figures, 'Hours', 'Activities'];
  const rows = roles.map(({ name, parameter, count, people, away, load, hours, activities }) => [
    name,
    parameter,
    count === people ? grouped(count) : `${grouped(count)}*`,
    ...(hasLeave ? [percent(away, 0)] : []),
    percent(load, 0),
    hours,
    activities.join('; '),
  ]);
  const ofHours = columns.indexOf('Hours');
  const brief = {
    columns: columns.slice(1, -1),
    rows: rows.map((row) => [...row.slice(1, ofHours), clip(row[ofHours], hasLeave ? 44 : 50)]),
    words: [0, ofHours - 1],
  };
  const leave = `Away is the share of the working hours that people missed, as on leave. The model repeats those absences, which are in ${DATA_FILES.leave}.`;
  const note =
    '* This is how many are at work at a time. The log has another number of names for the role, since they take turns or come and go, or one name stands for several.';
  return [
    { heading: 'Roles' },
    { table: { columns, rows, words: [0, 1, ofHours, ofHours + 1] }, inTerminal: () => brief },
    ...(roles.some(({ count, people }) => count !== people) ? [{ text: note }] : []),
    ...(hasLeave ? [{ text: leave }] : []),
  ];
}

/** What a log shows of its process. */
export function processBlocks(process: Process, roles: readonly DiscoveredRole[]): Block[] {
  const { log, whole, demand, activities, cycleTime, timeSpent } = process;
  const aside = log.traces.length - whole.traces.length;
  const [{ times }, { slots, closures, daysOff }] = [demand, activities[0].hours];
  const basis = [
    `The log has ${counted(log.traces.length, 'case')} and ${counted(activities.length, 'activity', 'activities')}, from ${dayAt(whole.from)} to ${dayAt(whole.to)}.`,
    whole.hasChanged &&
      `Its routes changed near ${dayAt(whole.traces[0][0].start)}, so earlier cases are set aside, like any that its end may have cut off.`,
    aside > 0 &&
      `${whole.hasChanged ? 'Times' : `Its ends may have cut off ${grouped(aside)} of the cases, so times`} and routes come from the other ${grouped(whole.traces.length)}.`,
    closures.length > 0 &&
      `The work stopped ${closures.length > 1 ? `${grouped(closures.length)} times, first` : 'once,'} on ${dayAt(new Hours(slots, [], daysOff).nextOpen(closures[0][0]))}, in hours that are usually worked. The model takes such a stop for a holiday, and shows the process as it is in other weeks.`,
    `Arrivals are like those from ${dayAt(times[0])} to ${dayAt(times[times.length - 1])}${demand.hasChanged ? ', since earlier weeks had another rate' : ''}.`,
  ];
  const rows = Object.entries(CAUSES).map(([key, label]) => {
    const { value, interval } = timeSpent[key as keyof typeof CAUSES];
    return [label, hoursText(value * cycleTime), rateText(value, interval)];
  });
  return [
    {
      answer: [
        `A case takes ${cycleTime > 0 ? hoursText(cycleTime) : 'no time'} on average, from the start of its first step.`,
        staffFinding(process).join(' '),
      ],
    },
    { text: basis.filter(Boolean).join(' ') },
    { heading: "Where a case's time goes" },
    { table: { columns: ['Cause', 'Mean time', 'Share, with its 95% interval'], rows, words: [0] } },
    ...roleBlocks(roles),
    ...habits(process),
    ...staffChanges(process),
    { heading: 'The process', pageOnly: true },
    { chart: processMap(process) },
  ];
}
