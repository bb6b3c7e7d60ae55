import type { Catalogue } from '../experiment/local-executor.js';

const trial = (name: string): string => new URL(`./trials/${name}.js`, import.meta.url).href;

/** All the code that a worker will run: the bundled models, and the given users' files. */
export function catalogue(files: ReadonlyMap<string, string>, megabytes: number): Catalogue {
  return { models: new Map([['zombies', trial('zombies')]]), files, megabytes };
}
