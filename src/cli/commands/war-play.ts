import { playGuarded } from '../../node/experiments/play-guarded.js';
import { readBoard } from '../../node/files/read-board.js';
import { readRules } from '../../node/files/read-rules.js';
import { readText } from '../../node/files/read-text.js';
import { seedOrDraw } from '../../random/seed.js';
import { parseBoard } from '../../wargame/board.js';
import { narrate } from '../../wargame/narrate.js';
import { MAX_POSITION_BYTES, parsePosition, rulesFor } from '../../wargame/position.js';
import { deliverLog, type LogFlags, logFile, wantsLog } from '../deliver-log.js';
import { seedFlag, timeoutFlag } from '../flag-values.js';
import { print, printJson, printTrace } from '../terminal.js';
import { warSummary } from '../war-summary.js';

export interface WarPlayFlags extends LogFlags {
  strategy: string;
  against?: string;
  folder?: string[];
  timeout: string;
  board?: string;
  position?: string;
  rules?: string;
  bundled: boolean;
  seed?: string;
  trace?: boolean;
  json?: boolean;
}

/** The board, the rules and the position, each as its checked text. */
function readStart(flags: WarPlayFlags): { board: string; rules?: string; position: string } {
  const board = readBoard(flags.board);
  const position = flags.position === undefined ? '' : readText(flags.position, 'a position file', MAX_POSITION_BYTES);
  const book = rulesFor(position, flags.rules === undefined ? undefined : readRules(flags.rules), flags.position);
  if (flags.position !== undefined) parsePosition(parseBoard(board).under(book), position, flags.position);
  return { board, position, ...(book.text && { rules: book.text }) };
}

export async function warPlay(flags: WarPlayFlags): Promise<void> {
  const { strategy, against } = flags;
  const [seed, timeout] = [seedOrDraw(seedFlag(flags.seed)), timeoutFlag(flags.timeout)];
  const start = {
    ...readStart(flags),
    ...(!flags.bundled && { withheld: 'B' as const }),
    record: wantsLog(flags) || flags.trace === true,
  };
  const output = logFile(flags, [flags.board, strategy, against, flags.position, flags.rules]);
  const { log, ...result } = await playGuarded({
    strategy,
    ...(against !== undefined && { against }),
    ...start,
    seed,
    timeout,
    folders: flags.folder ?? [],
  });
  if (log && flags.trace)
    printTrace(
      log.events.map((event) => [event.t.toFixed(2), narrate(event, log.header.settings)]),
      flags.json,
    );
  if (flags.json) printJson(result);
  else print(warSummary(result));
  if (result.forfeit) process.exitCode = 1;
  if (log && wantsLog(flags)) await deliverLog(log, output, flags);
}
