import { createRequire } from 'node:module';
import { Command } from 'commander';
import { plain } from './terminal.js';

const { version } = createRequire(import.meta.url)('../../package.json') as { version: string };

const SEED = ['--seed <number>', 'makes the run repeatable (default: drawn, and printed)'] as const;
const JSON_OUTPUT = ['--json', 'print one JSON object'] as const;
const LOG = ['--log <file>', 'write the event log'] as const;
const BOARD = ['--board <file>', 'a board file (default: the classic 8x8 board)'] as const;

function addWar(war: Command): void {
  war
    .command('play')
    .description('play one game against Team A')
    .option('--strategy <name|file>', 'Team B: a bundled name, or a .ts or .js file', 'champion')
    .option(...BOARD)
    .option(...SEED)
    .option(...LOG)
    .option(...JSON_OUTPUT)
    .action(async (flags) => (await import('./commands/war-play.js')).warPlay(flags));
}

/** The commands and their flags. Each command's code is loaded only when it runs, to start quickly. */
export function program(): Command {
  const root = new Command('sandtable')
    .description('Discrete-event simulation: a war game, zombies, and models of your own')
    .version(version)
    .configureOutput({ outputError: (text, write) => write(text.split('\n').map(plain).join('\n')) })
    .exitOverride();
  root
    .command('repl')
    .description('a Node prompt with the library loaded: try WarGame.begin()')
    .action(async () => (await import('./commands/repl.js')).repl());
  addWar(root.command('war').description('the war game'));
  return root;
}
