import { isoText } from '../calendar/time-text.js';
import { type CsvRow, csv, forExcel } from '../experiment/csv.js';
import { DATA_FILES, modelSource } from './model-source.js';
import type { Process } from './process.js';
import { instantAt, type Trace, thinned } from './task.js';

/** An activity keeps this many of its tasks, spread evenly from the shortest to the longest. */
const MOST_OBSERVATIONS = 2000;

export const MODEL_FILE = 'model.ts';

const tableOf = (rows: readonly CsvRow[]): string => forExcel(csv(rows));
const rounded = (hours: number): number => Number(hours.toPrecision(4));

/** A log with our standard columns. Its cases are numbered afresh, and it names nobody. */
export function eventsFile(traces: readonly Trace[]): string {
  const rows = traces.flatMap((trace, nth) =>
    trace.map(({ activity, start, end }) => [nth + 1, activity, isoText(instantAt(start)), isoText(instantAt(end))]),
  );
  return tableOf([['case', 'activity', 'start', 'end'], ...rows]);
}

/** The model of a process and the data that it runs on, by the names of their files. */
export function modelFiles(process: Process): Record<string, string> {
  const observations = process.activities.flatMap(({ name, tasks }) =>
    thinned(
      tasks.toSorted((a, b) => (a.work || 0) - (b.work || 0)),
      MOST_OBSERVATIONS,
    ).map(({ previous, next, delay, work, isTimed }, _, all) => [
      name,
      `${previous} > ${next}`,
      rounded(delay),
      isTimed ? rounded(work) : all.at(-1)?.work ? '' : 0,
    ]),
  );
  return {
    [DATA_FILES.arrivals]: tableOf([
      ['arrived'],
      ...Array.from(process.demand.times, (time) => [isoText(instantAt(time))]),
    ]),
    [DATA_FILES.observations]: tableOf([['activity', 'between', 'delay', 'work'], ...observations]),
    [MODEL_FILE]: modelSource(process),
  };
}
