import type { ColumnUse } from '../model/data/columns.js';
import type { DataFiles } from '../model/data/data-file.js';
import type { Outline } from '../model/model.js';
import type { Size } from './plan.js';

/** Everything that the command puts into a model's page. It is plain JSON, and contains no folder paths. */
export interface AppContent {
  /** The name of the model's file. */
  readonly file: string;
  /** The model's bundled code with its source map. It expects `__deliver` and `__library` to be defined. */
  readonly code: string;
  /** The model's outline, with infinite numbers as text (see `storable`) and the picture as a data: URL. */
  readonly outline: Outline;
  /**
   * The parameters whose defaults are numbers or lists of numbers. The outline stores Infinity as text, so its values
   * alone cannot show this.
   */
  readonly numeric: readonly string[];
  /** The model's data files. Each table is cut down to its entry in `columns`. */
  readonly data: DataFiles;
  /** The columns to keep, by table name. They also apply to any file that a reader swaps in. */
  readonly columns: Readonly<Record<string, ColumnUse>>;
  /** The number of runs, the seed and the timeout that the page starts with. */
  readonly size: Size;
}

/** The server's update on the model's file: the new content after a save, or the problem with loading it. */
export interface AppNews {
  readonly version: number;
  readonly content?: AppContent;
  readonly problem?: string;
}
