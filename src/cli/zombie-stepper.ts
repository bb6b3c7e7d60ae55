import { existsSync } from 'node:fs';
import { emitKeypressEvents, type Key } from 'node:readline';
import { messageOf, plain } from '../input/show.js';
import { OutputFile } from '../node/files/output-file.js';
import type { ZombieGame } from '../zombies/zombie-game.js';
import { print, tell } from './terminal.js';
import { SCENARIO_FILE } from './zombie-flags.js';
import { counters, drawMap } from './zombie-screen.js';

/** The alternate screen, with no cursor and no wrapping; leaving it brings back what the terminal showed. */
const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?7l';
const LEAVE = '\x1b[?7h\x1b[?25h\x1b[?1049l';
const HELP = 'Any key: next turn   s: save   q: quit';
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

function unusedName(): string {
  for (let nth = 1; ; nth++) if (!existsSync(`zombies-${nth}.txt`)) return `zombies-${nth}.txt`;
}

/** One screenful, cut to the window. */
function frame(game: ZombieGame, notice: string): string {
  const result = game.result();
  const rows = Math.max(1, (process.stdout.rows || 24) - 6);
  const columns = Math.max(4, (process.stdout.columns || 80) - 2);
  const shown = result.map.slice(0, rows).map((line) => line.slice(0, columns));
  const cut = result.map.length > rows || result.map[0].length > columns;
  const lines = [
    drawMap(shown),
    counters(result),
    HELP,
    notice || (cut ? 'The window shows only a part of the map.' : ''),
  ];
  return `\x1b[H${lines.join('\n').replaceAll('\n', '\x1b[K\r\n')}\x1b[J`;
}

export interface Stepping {
  readonly lastTurn: number;
  /** Where `s` saves. The default is a new file in this folder. */
  readonly file: OutputFile | undefined;
  /** Draw nothing, because stdout is for JSON. */
  readonly quiet: boolean;
}

/** Plays a turn a key, until the game ends or the user quits. Resolves to whether `s` saved the game. */
export function stepThrough(game: ZombieGame, { lastTurn, file, quiet }: Stepping): Promise<boolean> {
  const { stdin, stdout } = process;
  const inPlace = stdout.isTTY && process.env.TERM !== 'dumb' && !quiet;
  const over = (): boolean => game.winner !== null || game.turn >= lastTurn;
  let savedTo: OutputFile | undefined;
  let lastSave = '';

  const draw = (notice = ''): void => {
    if (inPlace) stdout.write(frame(game, plain(notice)));
    else if (notice) tell(notice);
    else if (!quiet) print(`${drawMap(game.result().map)}\n${counters(game.result())}\n`);
  };
  const save = (): string => {
    try {
      const target = file ?? savedTo ?? new OutputFile(unusedName(), SCENARIO_FILE);
      target.write(game.save());
      savedTo = target;
    } catch (error) {
      return `Not saved. ${messageOf(error)}`;
    }
    lastSave = `Saved turn ${game.turn} to ${savedTo.path}`;
    return lastSave;
  };

  if (over()) return Promise.resolve(false);
  return new Promise((resolve, reject) => {
    const redraw = (): void => draw();
    const quit = (error?: unknown): void => {
      stdin.off('keypress', onKey).off('end', leave);
      stdout.off('resize', redraw);
      for (const signal of SIGNALS) process.off(signal, leave);
      if (stdin.isTTY) stdin.setRawMode(false).pause();
      else stdin.destroy();
      if (inPlace) stdout.write(LEAVE);
      if (inPlace && lastSave) tell(lastSave);
      if (error) reject(error);
      else resolve(savedTo !== undefined);
    };
    const leave = (): void => quit();
    const onKey = (_text: string | undefined, key: Key): void => {
      try {
        if (key.name === 'q' || (key.ctrl && (key.name === 'c' || key.name === 'd'))) quit();
        else if (key.name === 's') draw(save());
        else if (game.step() && !over()) draw();
        else quit();
      } catch (error) {
        quit(error);
      }
    };
    emitKeypressEvents(stdin);
    if (stdin.isTTY) stdin.setRawMode(true);
    stdin.on('keypress', onKey).on('end', leave);
    stdout.on('resize', redraw);
    for (const signal of SIGNALS) process.on(signal, leave);
    if (inPlace) stdout.write(ENTER);
    draw();
  });
}
