import { plain } from '../../input/show.js';
import { playGuarded } from '../../node/experiments/play-guarded.js';
import { readBoard } from '../../node/files/read-board.js';
import { readText } from '../../node/files/read-text.js';
import { seedOrDraw } from '../../random/seed.js';
import { parseBoard } from '../../wargame/board.js';
import { narrate } from '../../wargame/narrate.js';
import { MAX_POSITION_BYTES, parsePosition } from '../../wargame/position.js';
import { deliverLog, type LogFlags, logFile, wantsLog } from '../deliver-log.js';
import { seedFlag, timeoutFlag } from '../flag-values.js';
import { print, printJson } from '../terminal.js';
import { warSummary } from '../war-summary.js';

export interface WarPlayFlags extends LogFlags {
  strategy: string;
  against?: string;
  folder?: string[];
  timeout: string;
  board?: string;
  position?: string;
  seed?: string;
  trace?: boolean;
  json?: boolean;
}

function readPosition(file: string | undefined, board: string): string {
  if (file === undefined) return '';
  const text = readText(file, 'a position file', MAX_POSITION_BYTES);
  parsePosition(parseBoard(board), text, file);
  return text;
}

export async function warPlay(flags: WarPlayFlags): Promise<void> {
  const { strategy, against } = flags;
  const [seed, timeout, board] = [seedOrDraw(seedFlag(flags.seed)), timeoutFlag(flags.timeout), readBoard(flags.board)];
  const start = {
    board,
    position: readPosition(flags.position, board),
    record: wantsLog(flags) || flags.trace === true,
  };
  const output = logFile(flags, [flags.board, strategy, against, flags.position]);
  const { log, ...result } = await playGuarded({
    strategy,
    ...(against !== undefined && { against }),
    ...start,
    seed,
    timeout,
    folders: flags.folder ?? [],
  });
  if (log && flags.trace) {
    const lines = log.events.map(
      (event) => `${event.t.toFixed(2).padStart(8)}  ${plain(narrate(event, log.header.settings))}\n`,
    );
    // With --json, stdout holds that alone.
    (flags.json ? process.stderr : process.stdout).write(`${lines.join('')}\n`);
  }
  if (flags.json) printJson(result);
  else print(warSummary(result));
  if (result.forfeit) process.exitCode = 1;
  if (log && wantsLog(flags)) await deliverLog(log, output, flags);
}
