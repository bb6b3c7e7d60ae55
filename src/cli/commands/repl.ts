import { type REPLServer, start } from 'node:repl';
import { inspect } from 'node:util';
import { libraryModules } from '../../files/user-module.js';
import type { WarResult } from '../../wargame/result.js';
import { warSummary } from '../war-summary.js';

function isWarResult(value: unknown): value is WarResult {
  const keys = ['seed', 'winner', 'reason', 'time', 'timeSteps', 'teams', 'board', 'pieces'];
  return typeof value === 'object' && value !== null && keys.every((key) => Object.hasOwn(value, key));
}

/** A Node prompt with the library loaded, which prints a game as its summary. */
export async function repl(): Promise<void> {
  Object.assign(globalThis, ...Object.values(await libraryModules()));
  if (process.stdin.isTTY) console.log('Sandtable. Type WarGame.begin() to play a game, or .exit to leave.');
  const server: REPLServer = start({
    prompt: 'sandtable> ',
    // One realm, so that a class or an error made at the prompt is the same kind of thing as the library's.
    useGlobal: true,
    writer: (value: unknown): string =>
      isWarResult(value) ? warSummary(value) : inspect(value, { colors: server.useColors }),
  });
}
