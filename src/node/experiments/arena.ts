import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { ARENA_GAMES, TIMEOUTS, TOURNAMENT_GAMES } from '../../experiment/defaults.js';
import type { Conducted } from '../../experiment/experiment.js';
import { checkSize } from '../../experiment/plan.js';
import { chance, refuse, whole } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { grouped, show } from '../../input/show.js';
import { Simulation } from '../../kernel/index.js';
import { type ArenaResult, arenaExperiment } from '../../wargame/contest/arena.js';
import type { Contest, ContestBoard, Entry } from '../../wargame/contest/contest.js';
import { bundledStrategy } from '../../wargame/contest/entry.js';
import { type TournamentResult, tournamentExperiment } from '../../wargame/contest/tournament.js';
import { strategies } from '../../wargame/strategies/index.js';
import type { StrategyClass } from '../../wargame/strategy.js';
import { type Bundle, bundle } from '../code/bundle.js';
import { Inputs } from '../code/inputs.js';
import { isInPackage, isWithin } from '../code/paths.js';
import { isFolder } from '../code/reads.js';
import { realmLinker } from '../code/realm-linker.js';
import { isSourceFile } from '../code/source.js';
import { generatedName, readBoard } from '../files/read-board.js';
import { readRules } from '../files/read-rules.js';
import { checkOptions, type Observer, pathOf, perform, type RunnerOptions, sizeOf } from './perform.js';
import { crowded, type Submission, shortNames, submissionAt, submissionsIn } from './submissions.js';

const MAX_STRATEGIES = 500;
const MAX_RIVALS = 100;
export const MAX_BOARDS = 1000;

export interface ContestOptions extends RunnerOptions {
  /** Names of bundled strategies, strategy files, and folders of submissions. */
  strategies: readonly (string | URL)[];
  /** On each board: for each strategy of an arena (1,000), or each pair of a tournament from each side (100). */
  games?: number | undefined;
  /** One or more board files. With neither this nor `boards`, it is the classic board. */
  board?: string | URL | readonly (string | URL)[] | undefined;
  /** How many random boards to make from the seed. */
  boards?: number | undefined;
  /** A rules file. */
  rules?: string | URL | undefined;
  /** False makes an entry forfeit if it uses a bundled strategy. */
  bundled?: boolean | undefined;
}

export interface ArenaOptions extends ContestOptions {
  /** A bundled strategy or a file, to play Team A in place of its plan. */
  against?: string | URL | undefined;
  /** The default is `wins`. */
  rankBy?: 'wins' | 'steps' | undefined;
  /** The win rate that qualifies, from 0 to 1. The default is 0.5 when ranking by steps, and otherwise 0. */
  minWins?: number | undefined;
}

const CONTEST = ['strategies', 'games', 'board', 'boards', 'rules', 'bundled'];

/** The bundled strategy of that name, or undefined for a file. Refuses what is neither. */
export function bundledOrFile(nameOrFile: string): StrategyClass | undefined {
  const found = bundledStrategy(nameOrFile);
  if (found || isSourceFile(nameOrFile) || existsSync(nameOrFile)) return found;
  const names = Object.keys(strategies).join(', ');
  throw new InputError(`unknown strategy ${show(nameOrFile)}; give a .ts or .js file, or one of: ${names}`);
}

async function entriesOf(
  given: ContestOptions['strategies'],
  most: number,
): Promise<{ entries: Entry[]; bundles: Map<string, Bundle>; warnings: string[] }> {
  if (!Array.isArray(given) || given.length === 0) refuse('strategies', 'a list of names and files', given);
  const paths = [...new Set(given.map((one) => pathOf('A strategy', 'a name, or the path or URL of a file', one)))];
  const checkCount = (count: number): void => {
    if (count > most) throw new InputError(`that makes ${grouped(count)} strategies, and the limit is ${most}`);
  };
  checkCount(paths.length);
  const folders = paths.filter((path) => !bundledOrFile(path) && isFolder(path));
  const named = paths.filter((path) => !folders.includes(path));
  const contents = await submissionsIn(folders);
  const known = new Set(named.map((path) => resolve(path)));
  const found: Submission[] = [];
  for (const submission of contents.flatMap((content) => content.found)) {
    if (!known.has(resolve(submission.path))) found.push(submission);
    known.add(resolve(submission.path));
  }
  if (found.length + named.length === 0) throw new InputError('it holds no strategy file', { file: folders[0] });
  checkCount(found.length + named.length);

  const bundles = new Map<string, Bundle>();
  const entryOf = ({ path, folder, code }: Submission, name: string): Entry => {
    if (typeof code === 'string') return { name, path, unusable: code };
    bundles.set(path, { ...code, nickname: name });
    const reachesUp = code.files.some((file) => !isWithin(code.folder, file) && !isInPackage(file));
    return { name, path, hash: code.hash, ...(reachesUp && { folder }) };
  };
  const entries: Entry[] = [];
  for (const path of named)
    entries.push(bundledStrategy(path) ? { name: path, path } : entryOf(await submissionAt(path), path));
  const names = shortNames(
    found.map(({ path }) => path),
    new Set(named),
  );
  entries.push(...found.map((submission, nth) => entryOf(submission, names[nth])));
  const passedOver = contents.flatMap((content, nth) =>
    content.found.length > 0 ? content.passedOver : [folders[nth]],
  );
  const notes: [string, string[]][] = [
    ['These gave no entry', passedOver],
    ['These gave more than one entry', crowded(found, folders)],
  ];
  return {
    entries,
    bundles,
    warnings: notes.flatMap(([what, list]) => (list.length > 0 ? [`${what}: ${list.join(', ')}.`] : [])),
  };
}

function boardsOf({ board = [], boards: count }: ContestOptions, seed: number): ContestBoard[] {
  const random = new Simulation({ seed }).random('boards');
  const paths = [
    ...[board].flat().map((one) => pathOf('board', 'the path or URL of a file', one)),
    ...Array.from({ length: count === undefined ? 0 : whole('boards', count, 1, MAX_BOARDS) }, () =>
      generatedName(random.int32() >>> 0),
    ),
  ];
  const boards = (paths.length > 0 ? paths : [undefined]).map((path) => ({ path, text: readBoard(path) }));
  for (const one of boards) {
    const first = boards.find(({ text }) => text === one.text);
    if (first !== one) throw new InputError(`it is the same board as ${first?.path}`, { file: one.path });
  }
  return boards;
}

/** Another spelling of a path. One file on both sides of a game needs two labels, and so two realms. */
export const respelt = (path: string): string => `./${path}`.replace(/^\.\/\//, '/./');

async function opponentOf(given: string, entries: readonly Entry[], bundles: Map<string, Bundle>): Promise<Entry> {
  if (bundledOrFile(given)) return { name: given, path: given };
  const path = entries.some((entry) => entry.path === given) ? respelt(given) : given;
  const code = await bundle(path, realmLinker(dirname(path)));
  bundles.set(path, code);
  return { name: given, path, hash: code.hash };
}

/** `fixtures` is how many tasks that many entries make on one board. */
async function prepare(
  options: ArenaOptions,
  games: number,
  most: number,
  fixtures: (entries: number) => number,
): Promise<[Contest, Inputs]> {
  const size = sizeOf(whole('games', options.games ?? games, 1), TIMEOUTS.war, options);
  const boards = boardsOf(options, size.seed);
  const path = options.rules === undefined ? undefined : pathOf('rules', 'the path or URL of a file', options.rules);
  const rules = path === undefined ? undefined : { path, text: readRules(path).text };
  const { bundled = true } = options;
  if (typeof bundled !== 'boolean') refuse('bundled', 'true or false', bundled);
  const { entries, bundles, warnings } = await entriesOf(options.strategies, most);
  checkSize(fixtures(entries.length) * boards.length, size.runs);
  const against =
    options.against === undefined
      ? undefined
      : await opponentOf(pathOf('against', 'a name, or the path or URL of a file', options.against), entries, bundles);
  return [
    { ...size, entries, boards, warnings, rules, against, noBundled: !bundled },
    new Inputs(bundles, options.queue !== undefined),
  ];
}

export async function holdArena(options: ArenaOptions, observer?: Observer): Promise<Conducted<ArenaResult>> {
  checkOptions('runArena', options, [...CONTEST, 'against', 'rankBy', 'minWins']);
  const { rankBy = 'wins' } = options;
  if (rankBy !== 'wins' && rankBy !== 'steps') refuse('rankBy', '"wins" or "steps"', rankBy);
  const minWins = chance('minWins', options.minWins ?? (rankBy === 'steps' ? 0.5 : 0));
  const [contest, inputs] = await prepare(options, ARENA_GAMES, MAX_STRATEGIES, (entries) => entries);
  return perform(() => arenaExperiment(contest, { rankBy, minWins }), inputs, options, observer);
}

export async function holdTournament(
  options: ContestOptions,
  observer?: Observer,
): Promise<Conducted<TournamentResult>> {
  checkOptions('runTournament', options, CONTEST);
  const [contest, inputs] = await prepare(options, TOURNAMENT_GAMES, MAX_RIVALS, (entries) => entries * (entries - 1));
  if (contest.entries.length < 2) throw new InputError('a tournament needs at least two strategies');
  return perform(() => tournamentExperiment(contest), inputs, options, observer);
}
