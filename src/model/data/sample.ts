import { refuse } from '../../input/checks.js';

/** The name under which a setting says that its runs use bootstrap samples of the data. */
export const RESAMPLED = 'resampled data';

/** A data file to resample, by rows or by the groups of a column. */
export interface Resampling {
  readonly data: string;
  readonly column: string | undefined;
}

/** How much a table has to draw from. */
export interface SampleSize {
  /** Its rows, groups or days, and how many of them are not empty. */
  readonly groups: number;
  readonly filled: number;
  readonly isByDay: boolean;
  /** 7 if each day is drawn from those of its weekday, and otherwise 1. */
  readonly strata: number;
}

/** One bootstrap sample of a table. */
export interface Sample extends Pick<Resampling, 'column'> {
  readonly seed: number;
}

/** Reads `calls` or `calls:day`. */
export function resamplingIn(text: unknown): Resampling {
  const [, data, column] = (typeof text === 'string' && /^\s*([^:]*[^:\s])\s*(?::\s*(.*\S)\s*)?$/s.exec(text)) || [];
  return data === undefined ? refuse('resample', 'the name of a data file, or name:column', text) : { data, column };
}

/** The value of RESAMPLED: the seed of the draw, and then each resampling. */
export const samplesText = (seed: number, all: readonly Resampling[]): string =>
  [seed, ...all.map(({ data, column }) => (column === undefined ? data : `${data}:${column}`))].join(' | ');

/** Reads that value, and gives the sample of each data file by its name. */
export function samplesIn(text: string): Map<string, Sample> {
  const [seed, ...all] = text.split(' | ');
  if (!/^\d{1,15}$/.test(seed) || all.length === 0)
    refuse('--resampled', 'as a replay command gives it, such as "7 | calls"', text);
  return new Map(all.map(resamplingIn).map(({ data, column }, nth) => [data, { column, seed: Number(seed) + nth }]));
}
