import { onlyKeys, refuse } from '../input/checks.js';
import { isWatched, showGame } from '../log/onlooker.js';
import { CLASSIC_BOARD, parseBoard } from './board.js';
import type { WarLog } from './events.js';
import { FieldView } from './field-view.js';
import { Game } from './game.js';
import { playOn, seatsFor } from './line-up.js';
import { sceneFor } from './lookout.js';
import { checkPosition, type Position, parsePosition, rulesFor } from './position.js';
import type { WarResult } from './result.js';
import { rulebookOf } from './rulebook.js';
import type { RuleChanges } from './rules.js';
import type { Scene } from './scene.js';
import type { Field, LineUp } from './strategy.js';

/** Where a game starts. */
export interface WarStart {
  /** A whole number. Without one, a seed is drawn and given in the result. */
  seed?: number | undefined;
  /** The text of a board file. The default is the classic 8×8 board. */
  board?: string | undefined;
  /** The living pieces and the time, as data or as the text of a position file. By default all are in their bases. */
  position?: Position | string | undefined;
  /** What differs from the classic rules. */
  rules?: RuleChanges | undefined;
}

export interface WarOptions extends LineUp, WarStart {
  /** False leaves out the log, which is faster. */
  record?: boolean | undefined;
}

const START = ['seed', 'board', 'position', 'rules'];

function gameOf(options: WarOptions, record: boolean): Game {
  const given = options.position;
  const book = rulesFor(given, options.rules === undefined ? undefined : rulebookOf(options.rules));
  const board = (options.board === undefined ? CLASSIC_BOARD : parseBoard(options.board)).under(book);
  const position =
    typeof given === 'string' ? parsePosition(board, given) : given === undefined ? given : checkPosition(board, given);
  return new Game({ seed: options.seed, board, seats: seatsFor(options), position, record });
}

function begin(options?: WarOptions & { record?: true | undefined }): WarResult & { readonly log: WarLog };
function begin(options: WarOptions): WarResult & { readonly log?: WarLog };
function begin(options: WarOptions = {}): WarResult & { readonly log?: WarLog } {
  onlyKeys('WarGame.begin', options, ['teamB', 'teamA', 'against', ...START, 'record']);
  const { record = true } = options;
  if (typeof record !== 'boolean') refuse('record', 'true or false', record);
  if (!isWatched()) return gameOf(options, record).play();
  const { log, ...result } = gameOf(options, true).play();
  showGame(() => log as WarLog);
  return record ? { ...result, log: log as WarLog } : result;
}

function field(start: WarStart = {}): Field {
  onlyKeys('WarGame.field', start, START);
  const scene: Scene = sceneFor(gameOf(start, false), 'B');
  scene.look?.();
  return new FieldView(scene, 'B', playOn);
}

/**
 * Plays the war game.
 * @example
 * ```ts
 * import { strategies, WarGame } from 'sandtable/wargame';
 *
 * const { winner } = WarGame.begin({ teamB: strategies.champion, seed: 7 });
 * console.log(winner); // B
 * ```
 */
export const WarGame: {
  /** Plays a whole game. A strategy's mistake is a forfeit in the result. A bad option throws an InputError. */
  begin(options?: WarOptions & { record?: true | undefined }): WarResult & { readonly log: WarLog };
  /** With `record: false`, the result has no log. */
  begin(options: WarOptions): WarResult & { readonly log?: WarLog };
  /** What Team B would be shown at the start, for a unit test of `decide`. Its pieces are in `friends`. */
  field(start?: WarStart): Field;
} = { begin, field };
