import type { Catalogue } from '../experiment/local-executor.js';
import { USER_MODEL } from '../experiment/models/model-file.js';
import { STRATEGY_MEGABYTES } from './load-strategy.js';

const trial = (name: string): string => new URL(`./trials/${name}.js`, import.meta.url).href;

/** All the code that a worker will run: the bundled models, and the given users' files. */
export function catalogue(files: Catalogue['files'] = new Map()): Catalogue {
  const models: Catalogue['models'] = new Map([
    ['zombies', { module: trial('zombies') }],
    ['arena-game', { module: trial('arena-game'), megabytes: STRATEGY_MEGABYTES }],
    USER_MODEL,
  ]);
  return { models, files };
}
