import type { ColumnUse } from '../model/data/columns.js';
import type { DataFiles } from '../model/data/data-file.js';
import type { Outline } from '../model/model.js';
import type { Size } from './plan.js';

/** All that the command puts into a model's page. It is JSON, and names no folder. */
export interface AppContent {
  /** The name of the model's file. */
  readonly file: string;
  /** Its bundle, for `__deliver` and `__library`, with its source map. */
  readonly code: string;
  /** Its values are as `storable` gives them, and its picture is a data: URL. */
  readonly outline: Outline;
  /** The parameters whose defaults are numbers, or lists of them. The outline cannot show that for Infinity, which it stores as text. */
  readonly numeric: readonly string[];
  /** Its tables have only the `columns` below. */
  readonly data: DataFiles;
  /** By the name of each table: the columns to keep of it, and of any file that a reader puts in its place. */
  readonly columns: Readonly<Record<string, ColumnUse>>;
  /** What the page starts with. */
  readonly size: Size;
}

/** What the server says of a model that may have been saved: its new content, or why it has none. */
export interface AppNews {
  readonly version: number;
  readonly content?: AppContent;
  readonly problem?: string;
}
