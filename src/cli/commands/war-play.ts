import { readText } from '../../files/read-text.js';
import { checkDistinct, checkWritable } from '../../files/write-atomic.js';
import { MAX_BOARD_BYTES, parseBoard } from '../../wargame/board.js';
import { WarGame } from '../../wargame/war-game.js';
import { deliverLog, type LogFlags, wantsLog } from '../deliver-log.js';
import { seedFlag } from '../flag-values.js';
import { loadStrategy } from '../load-strategy.js';
import { print, printJson } from '../terminal.js';
import { warSummary } from '../war-summary.js';

export interface WarPlayFlags extends LogFlags {
  strategy: string;
  board?: string;
  seed?: string;
  json?: boolean;
}

export async function warPlay(flags: WarPlayFlags): Promise<void> {
  const seed = seedFlag(flags.seed);
  const text = flags.board === undefined ? undefined : readText(flags.board, 'a board file', MAX_BOARD_BYTES);
  const board = text === undefined ? undefined : parseBoard(text, flags.board).rows.join('\n');
  if (flags.log !== undefined) checkWritable(flags.log);
  checkDistinct(flags.log, flags.board, flags.strategy);
  const teamB = await loadStrategy(flags.strategy);
  const { log, ...result } = WarGame.begin({ teamB, seed, board, record: wantsLog(flags) });
  if (flags.json) printJson(result);
  else print(warSummary(result));
  if (result.forfeit) process.exitCode = 1;
  if (log) await deliverLog(log, flags);
}
