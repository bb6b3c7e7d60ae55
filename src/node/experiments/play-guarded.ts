import { basename, dirname } from 'node:path';
import { ARENA_GAME } from '../../experiment/kind-names.js';
import { InputError } from '../../input/input-error.js';
import { bundledStrategy, lineOfDecide } from '../../wargame/contest/entry.js';
import type { GuardedSetting, Played } from '../../wargame/contest/guarded-game.js';
import type { Match } from '../../wargame/contest/match.js';
import { WarGame } from '../../wargame/war-game.js';
import { bundle } from '../code/bundle.js';
import { isWithin } from '../code/paths.js';
import { realmLinker } from '../code/realm-linker.js';
import { readSource } from '../code/source.js';
import type { Code, Reply } from '../workers/job.js';
import { probe } from '../workers/probe.js';
import { SINGLE_RUN_OUTPUT } from '../workers/user-output.js';
import { bundledOrFile, respelt } from './arena.js';

function located(game: Played, file: string): Played {
  if (!game.forfeit || game.forfeit.location !== null) return game;
  const forfeit = { ...game.forfeit, location: `${basename(file)}:${lineOfDecide(readSource(file))}` };
  const log = game.log && {
    ...game.log,
    events: game.log.events.map((event) => (event.type === 'result' ? { ...event, forfeit } : event)),
  };
  return { ...game, forfeit, ...(log && { log }) };
}

export interface Play extends Match, Pick<GuardedSetting, 'position' | 'record'> {
  readonly seed: number;
  readonly timeout: number;
  /** A strategy in one of these may import from all of it, and not only from the folder of its own file. */
  readonly folders: readonly string[];
}

/**
 * Plays one game, in a worker if it has a user's strategy. If that has to be stopped, the game is lost with it; so it
 * is played again up to the same decision, and forfeited there, which gives a whole result and log.
 */
export async function playGuarded({ seed, timeout, folders, ...game }: Play): Promise<Played> {
  const { strategy, against } = game;
  const isFile = (name: string | undefined): name is string => name !== undefined && !bundledOrFile(name);
  if (![strategy, against].some(isFile)) {
    const { board, position, record, rules } = game;
    const teams = {
      teamB: bundledStrategy(strategy),
      against: against === undefined ? against : bundledStrategy(against),
    };
    return WarGame.begin({
      ...teams,
      seed,
      board,
      position: position || undefined,
      rules: rules && JSON.parse(rules),
      record,
    });
  }
  const sides = { B: strategy, A: against === strategy ? respelt(against) : against };
  const teams = (['B', 'A'] as const).filter((team) => isFile(sides[team]));
  const files: Code[] = [];
  for (const label of teams.map((team) => sides[team] as string)) {
    const folder = folders.find((one) => isWithin(one, label)) ?? dirname(label);
    files.push({ ...(await bundle(label, realmLinker(folder))), label });
  }
  const play = (stopAt: number, forfeiter: string, because: string, seconds: number): Promise<Reply<Played>> => {
    const setting: GuardedSetting = { ...game, ...(sides.A && { against: sides.A }), stopAt, forfeiter, because };
    const job = { kind: ARENA_GAME, probe: 'game', setting, files, seed, timeout: seconds };
    return probe(job, stopAt === 0 ? SINGLE_RUN_OUTPUT : 0);
  };

  let reply = await play(0, '', '', timeout);
  if ('halt' in reply) {
    const { halt, mark, file } = reply;
    reply = await play(Math.max(1, mark), teams[file], halt, 2 * timeout);
    // A strategy that is not repeatable may get stuck earlier this time, or not get that far.
    const forfeited = 'rows' in reply && 'outcome' in reply.rows[0] && reply.rows[0].outcome.forfeit;
    if (!forfeited) reply = await play(1, teams[file], halt, timeout);
  }
  if (!('rows' in reply)) {
    const { label: file } = files[reply.file];
    const message = 'halt' in reply ? `cannot load it: ${reply.halt}` : reply.loadError;
    throw new InputError(message, message.startsWith(file) ? {} : { file });
  }
  const [row] = reply.rows;
  if ('error' in row) throw new InputError(row.error);
  const loser = teams.indexOf(row.outcome.winner === 'A' ? 'B' : 'A');
  return loser < 0 ? row.outcome : located(row.outcome, files[loser].label);
}
