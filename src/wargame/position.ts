import { nonNegative, onlyKeys, refuse } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { byteSize, messageOf, show } from '../input/show.js';
import { linesOf } from '../input/text.js';
import type { Board } from './board.js';
import { cellName, isDirection, neighbour, otherTeam } from './geometry.js';
import { parseRules, type Rulebook, rulebookOf } from './rulebook.js';
import type { RuleChanges } from './rules.js';
import type { Scene } from './scene.js';
import type { Cell, Direction } from './strategy.js';

export const TIME_LIMIT = 10_000;
export const MAX_POSITION_BYTES = 64 * 1024;

const RULES_LINE = /^\s*rules\s*(\{[^#]*)/i;

/** A living piece in a position. */
export interface Posted extends Cell {
  /** Such as `B-tank-2`. */
  readonly id: string;
  /** How long it has spent crossing its cell. The rest is drawn anew. */
  readonly crossedFor?: number;
  readonly heading?: Direction | null;
  /** How much longer it reloads. */
  readonly reloadingFor?: number;
}

/** A moment from which a game can start. A piece that is not listed is dead. */
export interface Position {
  /** The default is 0. */
  readonly time?: number;
  readonly pieces: readonly Posted[];
  /** The rules of its game, unless those are the classic ones. */
  readonly rules?: RuleChanges;
}

export function positionOf(scene: Scene): Position {
  const { now } = scene;
  const { rules, text } = scene.board.book;
  const pieces = [...scene.living('A'), ...scene.living('B')].map((figure): Posted => {
    const { id, x, y, crossedFor, heading, reloading, readyAt } = figure;
    return {
      id,
      x,
      y,
      crossedFor,
      heading,
      ...(reloading && { reloadingFor: Math.min(rules.reloading[figure.kind], readyAt - now) }),
    };
  });
  return { time: now, pieces, ...(text && { rules }) };
}

function checkTime(time: unknown): number {
  return nonNegative('The time', time) <= TIME_LIMIT ? (time as number) : refuse('The time', 'at most 10,000', time);
}

function checkPiece(board: Board, piece: Posted, earlier: readonly Posted[]): Posted {
  onlyKeys('A piece', piece, ['id', 'x', 'y', 'crossedFor', 'heading', 'reloadingFor']);
  const { id, x, y, crossedFor = 0, heading = null, reloadingFor } = piece;
  const { roster, rules } = board.book;
  const ids = Object.entries({ tank: rules.army.tanks, soldier: rules.army.soldiers }).flatMap(([name, count]) =>
    count > 0 ? [`A-${name}-1 to B-${name}-${count}`] : [],
  );
  const { kind, team } = roster.find((one) => one.id === id) ?? refuse('A piece', `one of ${ids.join(' and ')}`, id);
  const fail = (fault: string): never => {
    throw new InputError(`${id} ${fault}`);
  };
  if (earlier.some((other) => other.id === id)) fail('is listed twice');
  if (!board.has(x, y)) fail(`is at ${show(x)}@${show(y)}, which is off the ${board.width}x${board.height} board`);
  if (!board.admits(kind, x, y)) fail(`is in the water at ${cellName(piece)}`);
  if (cellName(piece) === cellName(board.bases[otherTeam(team)]))
    fail('is in the enemy base, so the game would be over');
  nonNegative(`${id}: crossedFor`, crossedFor);
  if (
    reloadingFor !== undefined &&
    !(typeof reloadingFor === 'number' && reloadingFor >= 0 && reloadingFor <= rules.reloading[kind])
  )
    refuse(`${id}: reloadingFor`, `from 0 to ${rules.reloading[kind]}`, reloadingFor);
  if (heading !== null) {
    const to = isDirection(heading) ? neighbour(piece, heading) : refuse(`${id}: heading`, 'a direction', heading);
    if (!board.admits(kind, to.x, to.y) || reloadingFor !== undefined) fail(`cannot be heading ${heading}`);
  }
  return { ...piece };
}

/** A checked copy of a position that is given as data. */
export function checkPosition(board: Board, position: Position): Position {
  onlyKeys('A position', position, ['time', 'pieces', 'rules']);
  if (!Array.isArray(position.pieces)) refuse("A position's pieces", 'a list', position.pieces);
  const pieces: Posted[] = [];
  for (const piece of position.pieces) pieces.push(checkPiece(board, piece, pieces));
  return { time: checkTime(position.time ?? 0), pieces };
}

/** Reads the text of a position file: a line such as `time 20`, and one such as `B-tank-2 3@4` for each living piece. */
export function parsePosition(board: Board, text: string, file = 'position'): Position {
  if (text.length > MAX_POSITION_BYTES)
    throw new InputError(`a position file is at most ${byteSize(MAX_POSITION_BYTES)}`, { file });
  const pieces: Posted[] = [];
  let time: number | undefined;
  linesOf(text).forEach((typed, nth) => {
    const line = typed.replace(/#.*/, '').trim();
    const [, clock] = /^time\s+(\S+)$/i.exec(line) ?? [];
    const [, team, rest, x, y] = /^(\w)(-\S+)\s+(\d+)\s*@\s*(\d+)$/.exec(line) ?? [];
    try {
      if (clock !== undefined && time !== undefined) throw new InputError('the time is given twice');
      if (clock !== undefined) time = checkTime(Number.isNaN(Number(clock)) ? clock : Number(clock));
      else if (team)
        pieces.push(checkPiece(board, { id: team.toUpperCase() + rest.toLowerCase(), x: +x, y: +y }, pieces));
      else if (line !== '' && !RULES_LINE.test(line)) refuse('A line', 'like "time 20" or "B-tank-2 3@4"', line);
    } catch (error) {
      throw new InputError(messageOf(error), { file, line: nth + 1 });
    }
  });
  if (pieces.length === 0) throw new InputError('it lists no piece', { file });
  return { time: time ?? 0, pieces };
}

/** The rules of a game that starts from a position: those that it carries, or else those that are `given`. If it has both, they must agree. */
export function rulesFor(
  position: Position | string | undefined,
  given: Rulebook | undefined,
  file = 'position',
): Rulebook {
  const written =
    typeof position === 'string' ? linesOf(position).flatMap((line) => RULES_LINE.exec(line)?.[1] ?? []) : [];
  if (written.length > 1) throw new InputError('the rules are given twice', { file });
  const changes = typeof position === 'object' ? position?.rules : undefined;
  const own = written.length > 0 ? parseRules(written[0], file) : changes && rulebookOf(changes);
  if (own && given && own.text !== given.text)
    throw new InputError('it carries other rules than those that were given', { file });
  return own ?? given ?? rulebookOf(undefined);
}
