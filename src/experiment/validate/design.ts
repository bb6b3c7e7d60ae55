import type { TimeColumn } from '../../model/data/time-column.js';

/** A stretch of a log, and the part of one run that stands for it. Its times are the log's, in milliseconds from 1970. */
export interface Piece {
  /** The whole weeks that are added to the run's times. */
  readonly shift: number;
  /** Cases that arrived from this time on count as present. */
  readonly since: number;
  /** The figures are of the cases that arrive from `from` to `until`, which are whole hours. */
  readonly from: number;
  readonly until: number;
  /** What is unfinished at this time is left out. */
  readonly cut: number;
}

/** What is compared for one observed table. The log and every run are measured by the same design. */
export interface Design {
  readonly table: string;
  /** What the names of its figures begin with. Empty if the model has only one observed table. */
  readonly prefix: string;
  /** The table's columns of times. */
  readonly steps: readonly string[];
  /** The milliseconds in the model's unit, and in the step to which the log's times were rounded. */
  readonly unit: number;
  readonly resolution: number;
  /** The commonest activities and paths of the log, each as a key and a name. Null for a log with one row to a case. */
  readonly activities: readonly (readonly [key: string, name: string])[] | null;
  readonly paths: readonly (readonly [key: string, name: string])[];
  readonly pieces: readonly Piece[];
}

/** What a run of a check is to do. It is in the run's setting, as JSON. */
export interface Job {
  /** Without pieces, a run only reports how much time it covers. */
  readonly designs: readonly Design[];
  /** The data files of which the model sees only the rows before a date. */
  readonly hidden: readonly { readonly data: string; readonly column: TimeColumn; readonly from: string }[];
}

/** How much time one run covers, in milliseconds from 1970. */
export interface Reach {
  readonly start: number;
  /** The last reset of the statistics, or null. */
  readonly reset: number | null;
  /** The first and last arrival in its table, or null if that is empty. */
  readonly first: number | null;
  readonly last: number | null;
  /** Null if it ran until nothing was left to do. */
  readonly end: number | null;
}
