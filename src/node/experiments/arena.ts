import { existsSync } from 'node:fs';
import { ARENA_GAMES, TIMEOUTS } from '../../experiment/defaults.js';
import type { Conducted } from '../../experiment/experiment.js';
import { checkSize } from '../../experiment/plan.js';
import { refuse, whole } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { messageOf, show } from '../../input/show.js';
import type { ArenaResult, Entry } from '../../wargame/contest/arena.js';
import { arenaExperiment } from '../../wargame/contest/arena.js';
import { bundledStrategy } from '../../wargame/contest/entry.js';
import { strategies } from '../../wargame/strategies/index.js';
import type { StrategyClass } from '../../wargame/strategy.js';
import type { Bundle } from '../code/bundle.js';
import { bundle } from '../code/bundle.js';
import { Inputs } from '../code/inputs.js';
import { NODE_LINKER } from '../code/node-linker.js';
import { isSourceFile } from '../code/source.js';
import { readBoard } from '../files/read-board.js';
import type { Observer, RunnerOptions } from './perform.js';
import { checkOptions, pathOf, perform, QUIET, sizeOf } from './perform.js';

const MAX_STRATEGIES = 500;

export interface ArenaOptions extends RunnerOptions {
  /** Names of bundled strategies, and strategy files. */
  strategies: readonly (string | URL)[];
  /** For each strategy. The default is 1,000. */
  games?: number | undefined;
  /** A board file. The default is the classic board. */
  board?: string | URL | undefined;
}

/** The bundled strategy of that name, or undefined for a file. Refuses what is neither. */
export function bundledOrFile(nameOrFile: string): StrategyClass | undefined {
  const found = bundledStrategy(nameOrFile);
  if (found || isSourceFile(nameOrFile) || existsSync(nameOrFile)) return found;
  const names = Object.keys(strategies).join(', ');
  throw new InputError(`unknown strategy ${show(nameOrFile)}; give a .ts or .js file, or one of: ${names}`);
}

/** Adds the code of a file to `bundles`. */
async function entryOf(name: string, bundles: Map<string, Bundle>): Promise<Entry> {
  if (bundledOrFile(name)) return { name };
  try {
    bundles.set(name, await bundle(name, NODE_LINKER));
    return { name, file: name };
  } catch (error) {
    return { name, unusable: messageOf(error) };
  }
}

export async function holdArena(options: ArenaOptions, observer: Observer): Promise<Conducted<ArenaResult>> {
  checkOptions('runArena', options, ['strategies', 'games', 'board']);
  const { strategies: given, games = ARENA_GAMES } = options;
  if (!Array.isArray(given) || given.length === 0) refuse('strategies', 'a list of names and files', given);
  const names = [...new Set(given.map((one) => pathOf('A strategy', 'a name, or the path or URL of a file', one)))];
  if (names.length > MAX_STRATEGIES) throw new InputError(`an arena takes at most ${MAX_STRATEGIES} strategies`);
  checkSize(names.length, whole('games', games, 1));
  const path = options.board === undefined ? undefined : pathOf('board', 'the path or URL of a file', options.board);
  const [board, size] = [{ path, text: readBoard(path) }, sizeOf(games, TIMEOUTS.war, options)];
  const [entries, bundles] = [[] as Entry[], new Map<string, Bundle>()];
  for (const name of names) entries.push(await entryOf(name, bundles));
  return perform(
    arenaExperiment(entries, board, size),
    new Inputs(bundles, options.queue !== undefined),
    options,
    observer,
  );
}

export async function runArena(options: ArenaOptions): Promise<ArenaResult> {
  return (await holdArena(options, QUIET)).json;
}
