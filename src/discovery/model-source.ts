import { dayText } from '../calendar/time-text.js';
import { counted } from '../input/show.js';
import { staffFinding } from './finding.js';
import { WEEK_HOURS } from './hours.js';
import { literal, wrapped } from './literal.js';
import { Parts } from './model-parts.js';
import type { Process } from './process.js';
import { instantAt } from './task.js';

export const DATA_FILES = {
  arrivals: 'arrivals.csv',
  leave: 'leave.csv',
  observations: 'observations.csv',
  log: 'events.csv',
};

/** Routes that depend on the last two steps are written while the model stays under this many lines for 20 activities. */
const MOST_LINES = 148;
/** The source takes the first of these layouts that keeps it so: a width, and whether each role has a line of its own. */
const LAYOUTS = [
  ...[120, 160, 200].map((width) => ({ width, hasRows: true })),
  ...[200, 300].map((width) => ({ width, hasRows: false })),
];
/** The width if none of those will do, as with ten teams and long names. */
const LAST_RESORT = 450;

const indented = (depth: number, lines: readonly string[]): string =>
  lines.map((line) => '  '.repeat(depth) + line).join('\n');

/** Each of the lines that are wanted, after a line break. */
const linesAt = (depth: number, lines: readonly (string | false)[]): string =>
  lines.map((line) => (line ? `\n${indented(depth, [line])}` : '')).join('');

/** The source of `model.ts`. Texts from the log appear only in its string literals. */
export function modelSource(process: Process): string {
  const { log, whole, demand, activities, routing, leave, delaysByHour } = process;
  const parts = new Parts(process);
  const layouts = LAYOUTS.map(({ width, hasRows }) => ({ width, hasRows, pools: parts.pools(width, hasRows) }));
  const [first, last] = [whole.from, whole.to].map((time) => dayText(instantAt(time)));
  const origin = `Discovered from a log of ${counted(log.traces.length, 'case')}, from ${first} to ${last}.`;
  const hasSetUp = activities.some(({ setUp }) => setUp > 0);
  const hasWrapUp = activities.some(({ wrapUp, team }) => wrapUp > 0 || process.orders.get(team)?.carriesOn);
  const hasOrder = [...process.orders.values()].some(Boolean);
  const [rows, loads, finding] = [parts.activities(), parts.loads(hasWrapUp), staffFinding(process)];
  const hasBatches = activities.some(({ batches }) => batches);
  const hasAssign = process.assignments.size > 0;
  const terms = `${hasAssign ? '...who' : 'skill: name'}${hasOrder ? ', priority' : ''}${hasWrapUp ? ', wrapUp' : ''}`;
  const hasLeave = leave.roles.size > 0;
  const leaveSource = `    // The log's absences come round every ${counted(leave.repeat / WEEK_HOURS, 'week')}.
    const leaveOf = (role: string) => leave.where((row) => row.role === role).absences({ repeat: ${leave.repeat / WEEK_HOURS} * 168 });
`;
  const optionalFields = [
    hasBatches && 'batches?: number[]; // After that delay, it waits for the next of these hours of the day.',
    hasSetUp && 'setUp?: number; // How long the staff need before the work starts.',
    hasWrapUp &&
      'wrapUp?: number; // How long they need after it. Meanwhile the case goes on, and can queue for its next step.',
    hasOrder &&
      "order?: number | 'oldest' | 'shortest'; // Who goes first: the lowest number, the oldest case, or the shortest work.",
    hasAssign &&
      'assign?: AssignOptions; // If it waits for one person: whoever had its case last (with the chance `continuity`), or else a new one.',
  ];
  const beforeWork = [
    hasBatches &&
      'if (batches) yield* sim.holdFor(Math.min(...batches.map((hour) => (hour + 24 - (sim.now % 24)) % 24)));',
    hasOrder && "const priority = order === 'oldest' ? number : order === 'shortest' ? work : order;",
    hasAssign && 'const person = assign && staff.assign(name, { ...assign, owner: owners.get(staff) });',
    hasAssign && 'const who = person ? { member: person.name } : { skill: name };',
  ];
  const afterWork = [
    hasSetUp && 'const start = Math.min(claimed + setUp, sim.now);',
    hasAssign && 'owners.set(staff, member);',
  ];
  const imports = [
    ...(hasAssign ? ['type AssignOptions'] : []),
    'defineModel',
    ...(hasAssign ? ['type Member'] : []),
    'Pool',
    'Routes',
    ...(loads ? ['type Share'] : []),
    'share',
    'Table',
    'Tally',
    parts.hours(true) ? 'Timetable' : 'type Timetable',
  ];
  const labels = {
    demand: 'Relative demand',
    cases: 'Cases in a run',
    leadTime: 'Hours from arrival to end',
    cycleTime: 'Hours from first step to end',
    finished: 'Cases that finish',
    load: loads ? 'Load' : undefined,
  };
  const sourceWith = (
    { pools, hasRows }: (typeof layouts)[number],
    routes: readonly object[],
  ): string => `// ${origin} Times are in hours.
${finding.map((sentence) => `// ${sentence}`).join('\n')}
import { ${imports.join(', ')} } from 'sandtable';

interface Activity {
  name: string;
  staff: Pool;
  work: number; // The mean length of the work. It varies as the activity's rows in ${DATA_FILES.observations} do.
  delay: number; // The mean delay before it, such as waiting for a customer.
  during?: Timetable; // The hours in which that delay passes, if not in all.${linesAt(1, optionalFields)}
  like?: string; // For an activity that you add: one in the log that varies as it does.
}

${parts.hours(hasRows)}export default defineModel({
  title: 'A discovered process',
  description: ${literal([origin, ...finding].join(' '))},
  unit: 'hours',
  startDate: ${literal(first)},
  parameters: ${literal({ demand: 1, cases: log.traces.length, ...parts.byRole(({ count }) => count) })},
  labels: ${literal({ ...labels, ...parts.byRole((_, { name }) => name) })},
  ranges: { demand: { min: 0, max: 3, step: 0.01 } },
  data: ${literal({ arrivals: `./${DATA_FILES.arrivals}`, leave: hasLeave ? `./${DATA_FILES.leave}` : undefined, observations: { file: `./${DATA_FILES.observations}`, decimal: '.', totals: false }, log: `./${DATA_FILES.log}` })},
  observed: { events: { data: 'log', case: 'case', activity: 'activity', times: { start: 'start', end: 'end' } } },
  run(sim, { demand, cases${loads && ', ...people'} }, { arrivals, ${hasLeave ? 'leave, ' : ''}observations }) {
${hasLeave ? leaveSource : ''}${indented(2, pools)}

    const activities: Activity[] = [
${indented(3, rows)}
    ];
    const routes = new Routes(sim, {
      activities: activities.map((activity) => {
        const { name, work, delay, like = name } = activity;
        const [rows, random] = [observations.where({ activity: like }), sim.random(\`activity \${name}\`)];
        const works = random.empirical({ values: rows.numbers('work', { missing: 'skip' }), mean: work });
        const delays = random.empiricalBy({ values: rows.numbers('delay'), groups: rows.texts('between'), ${delaysByHour ? "subgroups: rows.numbers('hour'), " : ''}mean: delay });
        return { ...activity, works, delays };
      }),
      // The chance of each next step. The first row begins a case, and the branches of a split run side by side.
      routes: [
${indented(
  4,
  routes.map((route) => `${literal(route)},`),
)}
      ],
    });

    const [events, leadTime, cycleTime] = [new Table(sim, { name: 'events' }), new Tally(sim), new Tally(sim)];
${loads && '    const load: Record<string, Share> = {};\n'}    let finished = 0;
    function* handle(number: number) {
${loads}      // As in the log, the cycle time leaves out the wait for the first step. The lead time has it.
      let [arrived, began] = [sim.now, Infinity];${hasAssign ? '\n      const owners = new Map<Pool, Member | undefined>();' : ''}
      yield* routes.follow(function* ({ name, staff, works, delays, during${hasBatches ? ', batches' : ''}${hasSetUp ? ', setUp = 0' : ''}${hasWrapUp ? ', wrapUp = 0' : ''}${hasOrder ? ', order = 0' : ''}${hasAssign ? ', assign' : ''} }, previous, next) {
        const [delay, work] = [delays.sample(\`\${previous} > \${next}\`${delaysByHour ? ', Math.floor(sim.now % 24)' : ''}), works.sample()];
        if (delay > 0) yield* sim.holdFor(during ? during.addWorkingTime(sim.now, delay) - sim.now : delay);${linesAt(4, beforeWork)}
        const { ${hasSetUp ? 'start: claimed' : 'start'}, member } = yield* staff.timedUse(${hasSetUp ? 'setUp + ' : ''}work, ${terms === '...who' ? 'who' : `{ ${terms} }`});${linesAt(4, afterWork)}
        events.add({ case: number, activity: name, resource: member?.name, start, end: sim.now });
        began = Math.min(began, start);
      });
      finished++;
      if (began === Infinity) return;
      leadTime.add(sim.now - arrived);
      cycleTime.add(sim.now - began);
    }
    const gaps = sim.random('arrivals').arrivalsLike(arrivals, 'arrived', { every: ${demand.every < 1 ? `1 / ${Math.round(1 / demand.every)}` : demand.every}, repeat: ${demand.repeat}, scale: demand });
    sim.arrivals(gaps, handle, { name: 'case', limit: cases });
    sim.run();
    return { leadTime, cycleTime, finished: share(finished, cases)${loads && ', load'} };
  },
});
`;
  const most = MOST_LINES * Math.max(1, activities.length / 20);
  const linesOf = (layout: (typeof layouts)[number], pairs: number): string[] =>
    sourceWith(layout, routing.routes(pairs))
      .split('\n')
      .flatMap((line) => wrapped(line, layout.width));
  // The routes matter more than the layout, so they may take all the room that the tightest one leaves.
  const tightest = layouts[layouts.length - 1];
  const pairs = most - linesOf(tightest, 0).length;
  const fitting = layouts.map((layout) => linesOf(layout, pairs)).find(({ length }) => length <= most);
  return (fitting ?? linesOf({ ...tightest, width: LAST_RESORT }, pairs)).join('\n');
}
