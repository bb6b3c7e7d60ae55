import type { TimeUnit } from '../../input/time-unit.js';
import type { Interval } from '../../stats/intervals.js';

/** An estimate at a place on the x axis, or in a named row. */
export interface ChartPoint {
  readonly x: number | string;
  readonly series: string;
  readonly y: number;
  readonly interval: Interval | null;
  /** Some runs gave no value, or were deadlocked. */
  readonly doubtful?: boolean;
}

export interface Axis {
  readonly label: string;
  readonly percent?: boolean;
  /** It is a model's time, in this unit. */
  readonly unit?: TimeUnit | undefined;
}

export type Chart = { readonly title: string; readonly x: Axis; readonly y: Axis } & (
  | { readonly type: 'intervals'; readonly points: readonly ChartPoint[] }
  /** Lines over time. A point whose `y` is NaN is a gap. */
  | { readonly type: 'series'; readonly points: readonly ChartPoint[] }
  /** A histogram, and the densities that were fitted to it. */
  | {
      readonly type: 'densities';
      readonly bars: readonly { from: number; to: number; height: number }[];
      readonly points: readonly ChartPoint[];
    }
  /** Dots, and the line on which they should lie. */
  | { readonly type: 'diagonal'; readonly points: readonly ChartPoint[] }
  | { readonly type: 'grid'; readonly cells: readonly { x: string; y: string; rate: number; note: string }[] }
  | {
      readonly type: 'histograms';
      readonly bars: readonly { series: string; from: number; to: number; share: number }[];
    }
);

export interface Table {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly string[])[];
  /** The columns that hold words, not figures. */
  readonly words: readonly number[];
  /** For each row, a command that replays one of its runs. The terminal leaves these out. */
  readonly commands?: readonly string[];
}

export type Block =
  | { readonly heading: string; readonly pageOnly?: true }
  | { readonly text: string; readonly pageOnly?: true }
  /** The terminal shows these apart, on stderr. */
  | { readonly warning: string }
  | { readonly command: string; readonly label: string }
  | { readonly chart: Chart }
  /** A table of `details` is only named in the terminal, and folded in the page. */
  | { readonly table: Table; readonly details?: string };

/** Results as a document. All its strings are plain text; the terminal and the HTML page each escape them. */
export interface Report {
  readonly title: string;
  readonly blocks: readonly Block[];
}
