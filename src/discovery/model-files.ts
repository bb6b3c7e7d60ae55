import { isoText } from '../calendar/time-text.js';
import { csv, forExcel } from '../experiment/csv.js';
import { DATA_FILES, modelSource } from './model-source.js';
import { roleNames } from './names.js';
import type { Process } from './process.js';
import { instantAt, type Trace, thinned } from './task.js';

/** An activity keeps this many of its tasks, spread evenly from the shortest to the longest. */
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

/** The model of a process and the data that it runs on, by the names of their files. */
export function modelFiles(process: Process): Record<string, string> {
  const observations = process.activities.flatMap(({ name, tasks }) =>
    thinned(
      thinned(tasks, 15 * MOST_OBSERVATIONS).toSorted((a, b) => (a.work || 0) - (b.work || 0)),
      MOST_OBSERVATIONS,
    ).map(({ previous, next, hour, delay, work, isTimed }, _, all) => [
      name,
      `${previous} > ${next}`,
      ...(hour === null ? [] : [hour]),
      rounded(delay),
      isTimed ? rounded(work) : all.at(-1)?.work ? '' : 0,
    ]),
  );
  const names = roleNames(process);
  const absences = [...process.leave.roles].flatMap(([role, own]) =>
    own.absences.map(({ from, to, away }) => [names.get(role)?.parameter ?? '', stampOf(from), stampOf(to), away]),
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
