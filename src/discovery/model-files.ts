import { sum } from 'simple-statistics';
import { isoText } from '../calendar/time-text.js';
import { csv, forExcel } from '../experiment/csv.js';
import { DATA_FILES, modelSource } from './model-source.js';
import type { Process } from './process.js';
import { instantAt, type Task, type Trace, thinned, typicalWorkOf } from './task.js';

/** An activity keeps at most this many observations. */
const MOST_OBSERVATIONS = 2000;

export const MODEL_FILE = 'model.ts';

const stampOf = (hours: number): string => isoText(instantAt(hours));
const rounded = (hours: number): number => Number(hours.toPrecision(4));

/** A log with our standard columns. Its cases are numbered afresh, and it names nobody. */
export function eventsFile(traces: readonly Trace[]): string {
  // Only an activity can need quotes, so each is made into a cell once.
  const cells = new Map<string, string>();
  const cellOf = (name: string): string =>
    cells.get(name) ?? (cells.set(name, csv([[name]]).slice(0, -1)).get(name) as string);
  const lines = ['case,activity,start,end'];
  for (const [nth, trace] of traces.entries())
    for (const { activity, start, end } of trace)
      lines.push([nth + 1, cellOf(activity), stampOf(start), stampOf(end)].join());
  return forExcel(`${lines.join('\n')}\n`);
}

/**
 * One task from each group of tasks with similar work, and the group's mean work. Keeping that task's own work would give a
 * very long one far too much weight, or none. The work is NaN if the log does not show it.
 */
function observationsOf(tasks: readonly Task[]): [Task, number][] {
  const sorted = thinned(tasks, 15 * MOST_OBSERVATIONS).toSorted(
    (a, b) => (typicalWorkOf(a) || 0) - (typicalWorkOf(b) || 0),
  );
  return thinned(sorted, MOST_OBSERVATIONS).map((task, nth, { length }) => {
    const [from, to] = [nth, nth + 1].map((place) => Math.round((place * sorted.length) / length));
    const works = sorted
      .slice(from, to)
      .filter(({ isTimed }) => isTimed)
      .map(typicalWorkOf);
    return [task, task.isTimed ? sum(works) / works.length : Number.NaN];
  });
}

/** The model of a process and the data that it runs on, by the names of their files. */
export function modelFiles(process: Process): Record<string, string> {
  const observations = process.activities.flatMap(({ name, tasks }) => {
    const hasWork = tasks.some(({ work }) => work > 0);
    return observationsOf(tasks).map(([{ previous, next, hour, delay }, work]) => [
      name,
      `${previous} > ${next}`,
      ...(hour === null ? [] : [hour]),
      rounded(delay),
      Number.isNaN(work) && hasWork ? '' : rounded(work || 0),
    ]);
  });
  const absences = [...process.leave.roles].flatMap(([role, own]) =>
    own.absences.map(({ from, to, away }) => [
      process.roleNames.get(role)?.parameter ?? '',
      stampOf(from),
      stampOf(to),
      away,
    ]),
  );
  return {
    ...(absences.length > 0 && { [DATA_FILES.leave]: csv([['role', 'from', 'to', 'count'], ...absences]) }),
    [DATA_FILES.arrivals]: `arrived\n${Array.from(process.demand.times, stampOf).join('\n')}\n`,
    [DATA_FILES.observations]: forExcel(
      csv([['activity', 'between', ...(process.delaysByHour ? ['hour'] : []), 'delay', 'work'], ...observations]),
    ),
    [MODEL_FILE]: modelSource(process),
  };
}
