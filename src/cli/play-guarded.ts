import { basename, resolve } from 'node:path';
import type { Reply } from '../experiment/workers/job.js';
import { ProcessLane } from '../experiment/workers/process-lane.js';
import { userOutput } from '../experiment/workers/user-output.js';
import { readSource } from '../files/user-module.js';
import { InputError } from '../input/input-error.js';
import type { WarLog } from '../wargame/events.js';
import type { WarResult } from '../wargame/result.js';
import { STRATEGY_MEGABYTES } from './load-strategy.js';
import type { GuardedSetting } from './trials/guarded-game.js';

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
  const { seed, board, record, timeout } = game;
  const module = new URL('./trials/guarded-game.js', import.meta.url).href;
  const play = async (stopAt: number, because: string, seconds: number): Promise<Reply<Played>> => {
    const lane = new ProcessLane(STRATEGY_MEGABYTES, stopAt === 0 ? userOutput(2 ** 20) : (): void => {});
    const setting: GuardedSetting = { name: file, board, record, stopAt, because };
    try {
      return await lane.run<Played>({ module, setting, file: resolve(file), seed, count: 1, timeout: seconds });
    } finally {
      await lane.close();
    }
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
