// In a log that is kept in UTC, the working day moves by an hour when the local clocks change. That would make the hours
// too long, and work that pauses overnight longer still.
import { sum } from 'simple-statistics';
import { HOUR } from '../calendar/time-unit.js';
import { modulo } from '../calendar/weekdays.js';
import { offsetsOf } from '../calendar/zones.js';
import { log } from '../random/portable-math.js';
import { addTo, groupBy } from '../stats/groups.js';
import { instantAt, lastOf, Task, type Trace, thinned } from './task.js';

/** A zone for each of the common sets of dates on which clocks change. */
const ZONES = ['Europe/Paris', 'America/Chicago', 'Australia/Sydney', 'Pacific/Auckland'];
/** The test looks at this many tasks, from the last two years. */
const [MOST_TASKS, RECENT] = [20_000, 2 * 365 * 24];
/** A zone must raise the log-likelihood of the starts by this many standard errors, and by this much for each start. */
const [SURE, LEAST_GAIN] = [4, 0.004];

/** For each group of tasks and each hour of the day, how many of its tasks start then. */
function hourlyCounts(groups: readonly Task[][], clock: (time: number) => number): number[] {
  return groups.flatMap((tasks) => {
    const counts = new Map<number, number>();
    for (const { start } of tasks) addTo(counts, Math.floor(modulo(clock(start), 24)));
    return [...counts.values()];
  });
}

/**
 * The cases of a log, with all their times moved to the clock of its last day. Null unless that clearly makes the
 * working day more regular. The cases are in the order of their first starts.
 */
export function withoutSummerTime(traces: readonly Trace[]): Trace[] | null {
  const latest = traces[traces.length - 1][0].start;
  const tasks = thinned(traces.filter(([{ start }]) => start >= latest - RECENT).flat(), MOST_TASKS);
  const groups = [...groupBy(tasks, ({ person, activity }) => person ?? activity).values()];
  const end = traces.reduce((latest, trace) => Math.max(latest, lastOf(trace).end), -Infinity);
  const scoreOf = (counts: readonly number[]): number => sum(counts.map((count) => count * log(count)));
  const plain = hourlyCounts(groups, (time) => time);
  const [{ clock, gain }] = ZONES.map((zone) => {
    const offsetAt = offsetsOf(zone);
    const last = offsetAt(instantAt(end));
    const moved = (time: number): number => time + (offsetAt(instantAt(time)) - last) / HOUR;
    return { clock: moved, gain: scoreOf(hourlyCounts(groups, moved)) - scoreOf(plain) };
  }).sort((a, b) => b.gain - a.gain);
  if (gain < Math.max(SURE * Math.sqrt(plain.length), LEAST_GAIN * tasks.length)) return null;
  const moved = ({ activity, person, start, end, isTimed }: Task): Task =>
    new Task(activity, person, clock(start), Math.max(clock(start), clock(end)), isTimed);
  return traces
    .map((trace) => trace.map(moved).sort((a, b) => a.start - b.start || a.end - b.end))
    .sort((a, b) => a[0].start - b[0].start);
}
