import { InputError } from '../input/input-error.js';
import { show } from '../input/show.js';
import { dayText } from './time-text.js';
import { DAY, WEEK } from './time-unit.js';
import type { OffsetAt } from './timestamp.js';

/** A column of dates that a model has read. */
export interface DatedColumn {
  readonly file: string;
  readonly name: string;
  /** The midnights of its first day and of its last. */
  readonly first: number;
  readonly last: number;
  /** Whether the model uses only its pattern over a cycle, which holds for other dates as well. */
  readonly isPattern: boolean;
  /** The offsets from UTC that its timestamps have. */
  readonly offsets: readonly number[];
  /** The offsets of its file's `zone`, if that has one. */
  readonly offsetAt?: OffsetAt | undefined;
}

const nameOf = ({ file, name }: DatedColumn): string => `${show(name)} in ${file}`;
const datesOf = (column: DatedColumn): string =>
  `${nameOf(column)} goes from ${dayText(column.first)} to ${dayText(column.last)}`;

/** The columns of one file belong together, and so do files that overlap or whose rows follow one another within a week. */
function belongTogether(a: DatedColumn, b: DatedColumn): boolean {
  const slack = a.isPattern || b.isPattern ? 0 : WEEK;
  return a.file === b.file || (a.first <= b.last + slack && b.first <= a.last + slack);
}

/** The first day of a model's dated data. A pattern from another period has no say, and two other periods are refused. */
export function timeZeroOf(columns: readonly DatedColumn[]): number {
  const fixed = columns.filter(({ isPattern }) => !isPattern);
  const together = new Set(fixed.length > 0 ? [fixed[0]] : columns);
  for (const one of together) for (const other of columns) if (belongTogether(one, other)) together.add(other);
  const apart = fixed.find((column) => !together.has(column));
  if (apart === undefined) return Math.min(...Array.from(together, ({ first }) => first));
  throw new InputError(
    `${datesOf(fixed[0])}, but ${datesOf(apart)}; to put both on one calendar, give the model a startDate, or to begin each file at time 0, give it the option start`,
  );
}

/** Tells of each column whose rows are used on their own dates, although those are far from the start of the clock. */
export function distantColumns(columns: readonly DatedColumn[], zero: number): string[] {
  const isNear = (file: string): boolean =>
    columns.some((one) => one.file === file && !one.isPattern && one.first <= zero + 3 * DAY && one.last >= zero);
  return columns
    .filter(({ file, isPattern }) => !isPattern && !isNear(file))
    .map(
      (column) =>
        `The clock begins on ${dayText(zero)}, but ${datesOf(column)}, and gives nothing on other dates. To begin on its first day, give startDate: '${dayText(column.first)}'.`,
    );
}

/** Refuses two columns that cover the same days, and were written by the clocks of different time zones. */
export function checkOneZone(a: DatedColumn, b: DatedColumn): void {
  const overlap = a.first <= b.last && b.first <= a.last && a.offsets.length > 0 && b.offsets.length > 0;
  // One may end in the night when the clocks change, and the other begin.
  const isSeasonal = a.file === b.file && Math.abs(a.offsets[0] - b.offsets[0]) <= 3_600_000;
  if (!overlap || isSeasonal || a.offsets.some((offset) => b.offsets.includes(offset))) return;
  throw new InputError(
    `${nameOf(a)} and ${nameOf(b)} have different offsets from UTC; say by which clock to read them, with an option such as zone: 'Europe/Paris' for each file`,
  );
}
