import type { Builtins } from './builtins.js';
import type { Assignment, ContestBoard, Entry } from './contest.js';

/** An assignment as a page carries it. Its paths name no folder outside the one in which the page was made. */
export interface SetWork extends Assignment {
  /** The boards on which Score plays. Without any, it plays on the one that is painted. */
  readonly boards: readonly ContestBoard[];
  /** An opponent from a file has its bundle. */
  readonly against?: (Entry & { readonly code?: string }) | undefined;
}

/** All that the command puts into the studio's page. */
export interface StudioContent {
  /** The name of the strategy's file, which also says whether it is TypeScript. */
  readonly file: string;
  readonly code: string;
  /** What the browser keeps the work under. */
  readonly key: string;
  /** Whether the page edits the file on disk. */
  readonly linked: boolean;
  /** The built-ins of the command's own Node, on which the strategy will be marked. A browser is often newer. */
  readonly builtins: Builtins;
  readonly assignment: SetWork;
}

/** The page asks for the file's text. If it still `was` what the page saw last, it first becomes `text`. Null is no file. */
export interface FileRequest {
  readonly was: string | null;
  readonly text?: string;
}
