import { dayText } from '../calendar/time-text.js';
import { percent, rateText } from '../experiment/report/figures.js';
import type { Block } from '../experiment/report/report.js';
import { clip, counted, grouped } from '../input/show.js';
import { staffFinding } from './finding.js';
import { Hours } from './hours.js';
import { roleNames } from './names.js';
import type { Process } from './process.js';
import { hoursText, processMap } from './process-map.js';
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
  /** The share of its time on duty for which it was busy in the log. */
  readonly load: number;
}

const CAUSES = { work: 'Work', queue: 'Waiting for staff', closed: 'Closed hours', delay: 'Other delay' };

const clockText = (hours: number): string =>
  [Math.floor(hours), 60 * (hours % 1)].map((part) => String(part).padStart(2, '0')).join(':');
const openText = ({ shifts }: Hours): string =>
  shifts?.map(({ day, from, to }) => `${day} ${clockText(from)}-${clockText(to)}`).join('; ') ?? 'always';
const dayAt = (time: number): string => dayText(instantAt(time));

export function rolesIn(process: Process): DiscoveredRole[] {
  const { from, until } = process.whole;
  return [...roleNames(process)]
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
      };
    });
}

function roleBlocks(roles: readonly DiscoveredRole[]): Block[] {
  if (roles.length === 0) return [];
  const columns = ['Role', 'Parameter', 'People', 'Load', 'Hours', 'Activities'];
  const rows = roles.map(({ name, parameter, count, people, load, hours, activities }) => [
    name,
    parameter,
    count === people ? grouped(count) : `${grouped(count)}*`,
    percent(load, 0),
    hours,
    activities.join('; '),
  ]);
  const brief = {
    columns: columns.slice(1, 5),
    rows: rows.map((row) => [...row.slice(1, 4), clip(row[4], 50)]),
    words: [0, 3],
  };
  const note =
    '* This is how many are at work at a time. The log has another number of names for the role, since they take turns, or one name stands for several.';
  return [
    { heading: 'Roles' },
    { table: { columns, rows, words: [0, 1, 4, 5] }, inTerminal: () => brief },
    ...(roles.some(({ count, people }) => count !== people) ? [{ text: note }] : []),
  ];
}

/** What a log shows of its process. */
export function processBlocks(process: Process, roles: readonly DiscoveredRole[]): Block[] {
  const { log, whole, demand, activities, cycleTime, timeSpent } = process;
  const aside = log.traces.length - whole.traces.length;
  const [{ times }, { slots, closures }] = [demand, activities[0].hours];
  const basis = [
    `The log has ${counted(log.traces.length, 'case')} and ${counted(activities.length, 'activity', 'activities')}, from ${dayAt(whole.from)} to ${dayAt(whole.to)}.`,
    whole.hasChanged &&
      `Its routes changed near ${dayAt(whole.traces[0][0].start)}, so earlier cases are set aside, like any that its end may have cut off.`,
    aside > 0 &&
      `${whole.hasChanged ? 'Times' : `Its ends may have cut off ${grouped(aside)} of the cases, so times`} and routes come from the other ${grouped(whole.traces.length)}.`,
    closures.length > 0 &&
      `No work was done in ${counted(closures.length, 'spell')} of usual working hours, the first on ${dayAt(new Hours(slots).nextOpen(closures[0][0]))}. The model takes them for holidays, and shows the process as it is in other weeks.`,
    `Arrivals are like those from ${dayAt(times[0])} to ${dayAt(times[times.length - 1])}${demand.hasChanged ? ', since earlier weeks had another rate' : ''}.`,
  ];
  const rows = Object.entries(CAUSES).map(([key, label]) => {
    const { value, interval } = timeSpent[key as keyof typeof CAUSES];
    return [label, hoursText(value * cycleTime), rateText(value, interval)];
  });
  return [
    {
      answer: [
        `A case takes ${hoursText(cycleTime)} on average, from the start of its first step.`,
        staffFinding(process).join(' '),
      ],
    },
    { text: basis.filter(Boolean).join(' ') },
    { heading: "Where a case's time goes" },
    { table: { columns: ['Cause', 'Mean time', 'Share, with its 95% interval'], rows, words: [0] } },
    ...roleBlocks(roles),
    { heading: 'The process', pageOnly: true },
    { chart: processMap(process) },
  ];
}
