import type { Catalogue } from '../experiment/local-executor.js';

const MODELS = new Map(
  ['zombies', 'arena-game'].map((name) => [name, new URL(`./trials/${name}.js`, import.meta.url).href]),
);

/** All the code that a worker will run: the bundled models, and the given users' files. */
export function catalogue(files: ReadonlyMap<string, string>, megabytes: number): Catalogue {
  return { models: MODELS, files, megabytes };
}
