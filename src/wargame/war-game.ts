import { onlyKeys, refuse } from '../input/checks.js';
import { CLASSIC_BOARD, parseBoard } from './board.js';
import type { WarLog } from './events.js';
import { Game } from './game.js';
import type { WarResult } from './result.js';
import { Champion } from './strategies/champion.js';
import type { StrategyClass } from './strategy.js';
import { TeamA } from './team-a.js';

export interface WarOptions {
  /** The default is the bundled champion. */
  teamB?: StrategyClass | undefined;
  /** The default is Team A's fixed plan. */
  teamA?: StrategyClass | undefined;
  /** A whole number. Without one, a seed is drawn and given in the result. */
  seed?: number | undefined;
  /** The text of a board file. The default is the classic 8×8 board. */
  board?: string | undefined;
  /** False leaves out the log, which is faster. */
  record?: boolean | undefined;
}

function strategyClass(name: string, value: StrategyClass): StrategyClass {
  if (typeof value === 'function' && value.prototype !== undefined) return value;
  return refuse(name, 'a class with a decide method (the class itself, not an instance)', value);
}

/** Plays a whole game. A strategy's mistake is a forfeit in the result; a bad option is an InputError. */
function begin(options?: WarOptions & { record?: true | undefined }): WarResult & { readonly log: WarLog };
function begin(options: WarOptions): WarResult & { readonly log?: WarLog };
function begin(options: WarOptions = {}): WarResult & { readonly log?: WarLog } {
  onlyKeys('WarGame.begin', options, ['teamB', 'teamA', 'seed', 'board', 'record']);
  const { teamA = TeamA, teamB = Champion, seed, board, record = true } = options;
  if (typeof record !== 'boolean') refuse('record', 'true or false', record);
  return new Game({
    seed,
    board: board === undefined ? CLASSIC_BOARD : parseBoard(board),
    teamA: strategyClass('teamA', teamA),
    teamB: strategyClass('teamB', teamB),
    record,
  }).play();
}

export const WarGame: { readonly begin: typeof begin } = { begin };
