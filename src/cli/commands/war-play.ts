import { bundledOrFile } from '../../node/experiments/arena.js';
import { playGuarded } from '../../node/experiments/play-guarded.js';
import { readBoard } from '../../node/files/read-board.js';
import { checkDistinct, checkWritable } from '../../node/files/write-atomic.js';
import { seedOrDraw } from '../../random/seed.js';
import { WarGame } from '../../wargame/war-game.js';
import { deliverLog, type LogFlags, wantsLog } from '../deliver-log.js';
import { seedFlag, timeoutFlag } from '../flag-values.js';
import { print, printJson } from '../terminal.js';
import { warSummary } from '../war-summary.js';

export interface WarPlayFlags extends LogFlags {
  strategy: string;
  timeout: string;
  board?: string;
  seed?: string;
  json?: boolean;
}

export async function warPlay(flags: WarPlayFlags): Promise<void> {
  const game = { seed: seedOrDraw(seedFlag(flags.seed)), board: readBoard(flags.board), record: wantsLog(flags) };
  const timeout = timeoutFlag(flags.timeout);
  if (flags.log !== undefined) checkWritable(flags.log);
  checkDistinct(flags.log, flags.board, flags.strategy);
  const teamB = bundledOrFile(flags.strategy);
  const { log, ...result } = teamB
    ? WarGame.begin({ ...game, teamB })
    : await playGuarded(flags.strategy, { ...game, timeout });
  if (flags.json) printJson(result);
  else print(warSummary(result));
  if (result.forfeit) process.exitCode = 1;
  if (log) await deliverLog(log, flags);
}
