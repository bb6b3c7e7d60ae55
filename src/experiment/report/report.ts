import type { Clock } from '../../calendar/time-text.js';
import type { Interval } from '../../stats/intervals.js';

/** An estimate at a place on the x axis, or in a named row. */
export interface ChartPoint {
  readonly x: number | string;
  readonly series: string;
  /** NaN if it has no figure, which breaks its line. */
  readonly y: number;
  readonly interval: Interval | null;
  /** Where 9 runs in 10 lie. */
  readonly range?: Interval | undefined;
  /** Some runs gave no value, or were deadlocked. */
  readonly doubtful?: boolean;
  /** It is the winner of an optimisation. */
  readonly best?: boolean;
}

export interface GridCell {
  readonly x: string;
  readonly y: string;
  /** Its shade, from 0 to 1, or NaN if it has no figure. */
  readonly rate: number;
  readonly note: string;
  readonly best?: boolean | undefined;
  /** Whether the cell's setting misses a requirement. */
  readonly barred?: boolean | undefined;
}

export interface Axis {
  readonly label: string;
  readonly percent?: boolean;
  /** No value is below this, so no interval is drawn below it. */
  readonly least?: number;
  /** The least range that the axis covers, so that charts can share a scale. */
  readonly span?: Interval;
  /** A value to draw a line at. */
  readonly mark?: number;
  /** The requirements to mark on the axis. `sign` is 1 for an upper limit, and -1 for a lower one. */
  readonly limits?: readonly { value: number; sign: 1 | -1; text: string }[] | undefined;
  /** Set if the axis shows model time: the clock for formatting it. */
  readonly clock?: Clock;
  /** Its times lie within one day, so that the day need not be named. */
  readonly isDaily?: boolean;
}

export type Chart = {
  readonly title: string;
  readonly note?: string | undefined;
  readonly x: Axis;
  readonly y: Axis;
} & (
  | { readonly type: 'intervals'; readonly points: readonly ChartPoint[] }
  /** Bars from 0. Each name has two points, one after the other. */
  | { readonly type: 'tornado'; readonly points: readonly ChartPoint[] }
  /** Lines over time, with a moment marked on some. */
  | {
      readonly type: 'series';
      readonly points: readonly ChartPoint[];
      readonly marks: readonly { series: string; x: number }[];
    }
  /** A histogram, and the densities that were fitted to it. */
  | {
      readonly type: 'densities';
      readonly bars: readonly { from: number; to: number; height: number }[];
      readonly points: readonly ChartPoint[];
    }
  /** Dots, and the line on which they should lie. */
  | { readonly type: 'diagonal'; readonly points: readonly ChartPoint[] }
  /** Boxes by their centres, and arrows with the places of their labels, in pixels. The axes' spans give the size. */
  | {
      readonly type: 'map';
      readonly boxes: readonly { x: number; y: number; width: number; height: number; text: string; isStep: boolean }[];
      readonly arrows: readonly {
        x: number;
        y: number;
        corners: readonly { x: number; y: number }[];
        text: string;
        share: number;
      }[];
    }
  /** `order` gives the ticks, if the cells do not. */
  | {
      readonly type: 'grid';
      readonly cells: readonly GridCell[];
      readonly order?: Readonly<Record<'x' | 'y', readonly string[]>>;
    }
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
  readonly commands?: readonly (string | null)[];
  /** Whether the page lets its rows be sorted. */
  readonly sortable?: boolean;
  /** Whether the page shows a cell in bold. */
  strong?(row: number, column: number): boolean;
}

export type Block =
  /** The report's main conclusion, in one sentence or several. */
  | { readonly answer: string | readonly string[] }
  /** The page folds these under a title. The terminal leaves them out. */
  | { readonly fold: string; readonly blocks: readonly Block[] }
  | { readonly heading: string; readonly pageOnly?: true }
  | { readonly text: string; readonly pageOnly?: true }
  /** The terminal shows these apart, on stderr. */
  | { readonly warning: string }
  | { readonly command: string; readonly label: string }
  | { readonly chart: Chart }
  /** With `details` as its title, a table is collapsed in the page, and the terminal shows only the title. */
  | { readonly table: Table; readonly details?: string; readonly inTerminal?: () => Table };

/** Results as a document. All its strings are plain text; the terminal and the HTML page each escape them. */
export interface Report {
  readonly title: string;
  readonly blocks: readonly Block[];
}
