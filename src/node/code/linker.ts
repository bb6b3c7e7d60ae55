import type { BuildOptions, OnLoadResult, Plugin } from 'esbuild';
import type { Mistake } from './dropped-generator.js';

/** How a bundle reaches what is not in it. That depends on where it is to run: in Node, in a realm, or in a page. */
export interface Linker {
  /** Part of a bundle's identity, which checkpoints store. */
  readonly name: string;
  readonly options: BuildOptions;
  /** The code that stands for one of the package's entry points. */
  library(name: string): Promise<string>;
  /** Why a file may not go into the bundle, if it may not. `file` is its real path. */
  objection?(file: string): string | undefined;
  /** What to bundle for a file, if that is not its text as it is; or what it has that cannot work there. */
  adapt?(file: string, text: string): Promise<OnLoadResult | undefined>;
  /** Finds mistakes that only show in the whole bundle. `hasPackages` means that it imports more than the library. */
  review?(code: string, hasPackages: boolean): Promise<Mistake[]>;
  /** The message for one of Node's modules, if there is no Node where the bundle runs. */
  lacks?(what: string): string;
  /** Settles some imports. `depend` adds to the bundle's identity, and `load` reads a file into it. */
  plugin?(tools: { depend(name: string, text: string): void; load(file: string): Promise<OnLoadResult> }): Plugin;
}
