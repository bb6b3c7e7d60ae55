import { basename } from 'node:path';
import { InputError } from '../../input/input-error.js';
import { ARENA_GAME } from '../../wargame/contest/arena-game.js';
import type { GuardedSetting } from '../../wargame/contest/guarded-game.js';
import type { WarLog } from '../../wargame/events.js';
import type { WarResult } from '../../wargame/result.js';
import { bundle } from '../code/bundle.js';
import { NODE_LINKER } from '../code/node-linker.js';
import { readSource } from '../code/source.js';
import type { Reply } from '../workers/job.js';
import { probe } from '../workers/probe.js';
import { userOutput } from '../workers/user-output.js';

type Played = WarResult & { readonly log?: WarLog };

/** Where no one line is to blame for a forfeit, it is laid at the door of `decide`. */
function located(game: Played, file: string, source: string): Played {
  if (!game.forfeit || game.forfeit.location !== null) return game;
  const line = source.split('\n').findIndex((text) => /^(?!\s*(\/\/|\/?\*)).*\bdecide\s*[(=]/.test(text));
  const forfeit = { ...game.forfeit, location: `${basename(file)}:${Math.max(0, line) + 1}` };
  const log = game.log && {
    ...game.log,
    events: game.log.events.map((event) => (event.type === 'result' ? { ...event, forfeit } : event)),
  };
  return { ...game, forfeit, ...(log && { log }) };
}

/**
 * Plays a user's strategy in a worker. If that has to be stopped, the game is lost with it; so it is played
 * again up to the same decision, and forfeited there, which gives a whole result and log.
 */
export async function playGuarded(
  file: string,
  game: { seed: number; board: string; record: boolean; timeout: number },
): Promise<Played> {
  const source = readSource(file);
  const code = await bundle(file, NODE_LINKER);
  const { seed, board, record, timeout } = game;
  const play = (stopAt: number, because: string, seconds: number): Promise<Reply<Played>> => {
    const setting: GuardedSetting = { name: file, board, record, stopAt, because };
    const job = { kind: ARENA_GAME, probe: 'game', setting, file: code, seed, timeout: seconds };
    return probe(job, stopAt === 0 ? userOutput(2 ** 20) : undefined);
  };

  let reply = await play(0, '', timeout);
  if ('halt' in reply) {
    const { halt, mark } = reply;
    reply = await play(Math.max(1, mark), halt, 2 * timeout);
    // A strategy that is not repeatable may get stuck earlier this time, or not get that far.
    const forfeited = 'rows' in reply && 'outcome' in reply.rows[0] && reply.rows[0].outcome.forfeit;
    if (!forfeited) reply = await play(1, halt, timeout);
  }
  if ('halt' in reply) throw new InputError(`cannot load it: ${reply.halt}`, { file });
  if ('loadError' in reply)
    throw new InputError(reply.loadError.startsWith(file) ? reply.loadError : `${file}: ${reply.loadError}`);
  const [row] = reply.rows;
  if ('error' in row) throw new InputError(row.error, { file });
  return located(row.outcome, file, source);
}
