import { loose } from '../../input/loose.js';

/** One row of a log or of a model's table. Its times are in milliseconds from 1970, and NaN where they are missing. */
export interface Entry {
  readonly times: readonly number[];
  readonly case?: string | undefined;
  readonly activity?: string | undefined;
}

/** One activity of a case. Its `end` is its start if the row has only one time. */
export interface Work {
  readonly activity: string;
  readonly start: number;
  readonly end: number;
  /** NaN if a time is missing. */
  readonly duration: number;
}

/** One customer, patient or order. */
export interface Case {
  readonly start: number;
  readonly end: number;
  /** The time of each step, in a log with one row to a case. */
  readonly times: readonly number[];
  /** Its activities in order, in a log with several rows to a case. */
  readonly work: readonly Work[];
}

const NO_WORK: readonly Work[] = [];

const latest = (times: readonly number[]): number =>
  times.reduce((most, time) => (Number.isNaN(time) ? most : Math.max(most, time)), -Infinity);

/** A case from its activities, which are in order. */
export const caseOfWork = (work: readonly Work[]): Case => ({
  start: work[0].start,
  end: latest(work.map(({ end }) => end)),
  times: [],
  work,
});

function casesOfEvents(entries: readonly Entry[]): Case[] {
  const cases = new Map<string | undefined, Work[]>();
  const keys = new Map<string, string>();
  for (const { times, case: id, activity: name = '' } of entries) {
    const start = times.find((time) => !Number.isNaN(time));
    if (start === undefined) continue;
    if (!keys.has(name)) keys.set(name, loose(name));
    const work = {
      activity: keys.get(name) as string,
      start,
      end: latest(times),
      duration: times[times.length - 1] - times[0],
    };
    if (!cases.get(id)?.push(work)) cases.set(id, [work]);
  }
  const inOrder = (a: Work, b: Work): number =>
    a.start - b.start || a.end - b.end || (a.activity < b.activity ? -1 : 1);
  return Array.from(cases.values(), (work) => caseOfWork(work.sort(inOrder)));
}

/** The cases of some rows, in the order of their arrival. A row without its first time is no arrival. */
export function casesOf(entries: readonly Entry[], hasActivities: boolean): Case[] {
  const cases = hasActivities
    ? casesOfEvents(entries)
    : entries
        .filter(({ times }) => !Number.isNaN(times[0]))
        .map(({ times }) => ({ start: times[0], end: latest(times), times, work: NO_WORK }));
  return cases.sort((a, b) => a.start - b.start);
}

export function shifted({ start, end, times, work }: Case, by: number): Case {
  return {
    start: start + by,
    end: end + by,
    times: times.map((time) => time + by),
    work: work.map((one) => ({ ...one, start: one.start + by, end: one.end + by })),
  };
}

/** The activities of a case, as one text. */
export const pathOf = ({ work }: Case): string => JSON.stringify(work.map(({ activity }) => activity));
