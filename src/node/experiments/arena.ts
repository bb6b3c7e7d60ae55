import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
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
import { sourceHash } from '../code/source-hash.js';
import { isSourceFile } from '../code/user-module.js';
import { readBoard } from '../files/read-board.js';
import { ARENA_GAMES, TIMEOUTS } from './defaults.js';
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

function entryOf(name: string): Entry {
  if (bundledOrFile(name)) return { name };
  try {
    return { name, file: sourceHash(name) };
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
  const entries = names.map(entryOf);
  const files = new Map(entries.flatMap(({ name, file }) => (file === undefined ? [] : [[file, resolve(name)]])));
  return perform(arenaExperiment(entries, board, size), files, options, observer);
}

export async function runArena(options: ArenaOptions): Promise<ArenaResult> {
  return (await holdArena(options, QUIET)).json;
}
