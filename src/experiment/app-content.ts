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
  /** The parameters whose defaults are numbers, or lists of them. An infinite one no longer shows that. */
  readonly numeric: readonly string[];
  readonly data: DataFiles;
  /** What the page starts with. */
  readonly size: Size;
}

/** What the server says of a model that may have been saved: its new content, or why it has none. */
export interface AppNews {
  readonly version: number;
  readonly content?: AppContent;
  readonly problem?: string;
}
