import { type REPLEval, type REPLServer, start } from 'node:repl';
import { inspect } from 'node:util';
import { messageOf } from '../../input/show.js';
import { bundle } from '../../node/code/bundle.js';
import { ENTRY_POINTS } from '../../node/code/library.js';
import { loadBundle } from '../../node/code/load.js';
import { NODE_LINKER } from '../../node/code/node-linker.js';
import { serveViewer } from '../../node/viewer/server.js';
import { strategyIn } from '../../wargame/contest/entry.js';
import type { Played } from '../../wargame/contest/guarded-game.js';
import type { StrategyClass } from '../../wargame/strategy.js';
import { WarGame, type WarOptions } from '../../wargame/war-game.js';
import { print, tell } from '../terminal.js';
import { warSummary } from '../war-summary.js';

/** The strategy class in a file, as it is now. It runs in this process, where a debugger can stop it. */
async function load(file: string): Promise<StrategyClass> {
  const { code, folder } = await bundle(file, {
    ...NODE_LINKER,
    options: { ...NODE_LINKER.options, sourcesContent: true },
  });
  return strategyIn(await loadBundle(code, folder, file));
}

/** A Node prompt with the library loaded. A line that ends in a new game prints its summary, and shows it. */
export async function repl(): Promise<void> {
  const games = new WeakSet<object>();
  let latest: Played | null = null;
  const begin = (options: WarOptions = {}): Played => {
    latest = WarGame.begin(options);
    games.add(latest);
    return latest;
  };
  const modules = await Promise.all(Object.values(ENTRY_POINTS).map((url) => import(url)));
  Object.assign(globalThis, ...modules, { WarGame: { ...WarGame, begin }, load });

  const interactive = process.stdin.isTTY && process.stdout.isTTY;
  if (interactive)
    print(
      'Sandtable. Type WarGame.begin() to play a game, await load("my-team.ts") to get your strategy, or .exit to leave.',
    );
  let summarised = false;
  const server: REPLServer = start({
    prompt: 'sandtable> ',
    // One realm, so that a class or an error made at the prompt is the same kind of thing as the library's.
    useGlobal: true,
    preview: false,
    writer(value: unknown): string {
      if (summarised) return 'The viewer has ended.';
      return games.has(value as object) ? warSummary(value as Played) : inspect(value, { colors: server.useColors });
    },
  });
  if (!interactive) return;

  const evaluate = server.eval.bind(server);
  // Lines that were pasted behind one whose game is in the viewer wait their turn.
  const [enter] = server.listeners('line');
  const pasted: string[] = [];
  let [viewing, closed] = [false, false];
  /** The end of a paste may stand on the line, and is shown again with the next prompt. */
  const overwrite = (text: string): boolean => process.stdout.write(`\r\x1b[2K${text}`);
  const feed = (): void => {
    while (!viewing && !closed && pasted.length > 0) {
      overwrite(`${server.getPrompt()}${pasted[0]}\n`);
      enter.call(server, pasted.shift());
    }
  };
  server
    .removeAllListeners('line')
    .on('line', (line: string) => (viewing ? pasted.push(line) : enter.call(server, line)));
  server.on('exit', () => {
    closed = true;
  });
  const evaluateAndView: REPLEval = (code, context, file, done) => {
    latest = null;
    evaluate(code, context, file, async (error, value) => {
      if (error || latest === null || value !== latest || latest.log === undefined) return done(error, value);
      viewing = true;
      print(warSummary(latest));
      // In its normal mode the terminal turns Ctrl-C into a signal, and keeps typed lines for later.
      server.pause();
      process.stdin.setRawMode(false);
      await serveViewer(latest.log, (notice) => {
        overwrite('');
        tell(notice);
      }).catch((thrown) => tell(messageOf(thrown)));
      if (closed) return;
      process.stdin.setRawMode(true);
      server.resume();
      summarised = true;
      done(null, value);
      summarised = false;
      viewing = false;
      feed();
    });
  };
  Object.assign(server, { eval: evaluateAndView });
}
