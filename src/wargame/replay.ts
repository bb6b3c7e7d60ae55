import { show } from '../input/show.js';
import { type Reducer, replay } from '../log/replay.js';
import { type Board, parseBoard } from './board.js';
import type { WarEvent, WarLog } from './events.js';
import { cellName, neighbour } from './geometry.js';
import { checkPosition } from './position.js';
import { figuresOf, type Outcome, type TeamFigures } from './result.js';
import { rulebookOf } from './rulebook.js';
import type { Direction, PieceKind, Team } from './strategy.js';

/** A crossing under way or paused. */
export interface Crossing {
  readonly direction: Direction;
  /** The share of the crossing that was done at the time `since`. */
  readonly done: number;
  readonly since: number;
  /** When it will end; null while it is paused. */
  readonly due: number | null;
}

/** A piece at some moment of a replay. */
export interface ReplayedPiece {
  readonly id: string;
  readonly team: Team;
  readonly kind: PieceKind;
  readonly number: number;
  x: number;
  y: number;
  alive: boolean;
  shots: number;
  hits: number;
  /** When it fired the shot that it is reloading after. */
  reloadingSince: number | null;
  crossing: Crossing | null;
}

/** A war game at some moment, as `replayWar` gives it. */
export interface WarState {
  /** @internal */
  readonly board: Board;
  readonly pieces: ReplayedPiece[];
  teams: Readonly<Record<Team, TeamFigures>>;
  /** Null until the game has ended. */
  result: Outcome | null;
}

/** The share of a crossing that is done at a time. */
export function progressAt({ done, since, due }: Crossing, time: number): number {
  if (due === null) return done;
  return time >= due ? 1 : done + ((1 - done) * (time - since)) / (due - since);
}

function living(state: WarState, id: string): ReplayedPiece {
  const piece = state.pieces.find((candidate) => candidate.id === id);
  if (piece === undefined) throw new Error(`there is no piece ${show(id)}`);
  if (!piece.alive) throw new Error(`${id} is dead by now`);
  return piece;
}

function pause(piece: ReplayedPiece, time: number): void {
  const { crossing } = piece;
  if (crossing) piece.crossing = { ...crossing, done: progressAt(crossing, time), since: time, due: null };
}

function figures(pieces: readonly ReplayedPiece[]): WarState['teams'] {
  return { A: figuresOf(pieces, 'A'), B: figuresOf(pieces, 'B') };
}

function apply(state: WarState, event: WarEvent): void {
  if (event.type === 'result') {
    const { t: _time, type: _type, ...outcome } = event;
    const totals = ({ A, B }: WarState['teams']): string => [A, B].map((f) => [f.shots, f.hits, f.survivors]).join();
    if (totals(outcome.teams) !== totals(state.teams))
      throw new Error('the result does not add up; events are missing');
    state.result = outcome;
    return;
  }
  const piece = living(state, event.piece);
  switch (event.type) {
    case 'move': {
      const { direction, due, t } = event;
      const to = neighbour(piece, direction);
      if (!state.board.admits(piece.kind, to.x, to.y)) throw new Error(`${piece.id} cannot move to ${cellName(to)}`);
      piece.crossing = { direction, done: piece.crossing ? progressAt(piece.crossing, t) : 0, since: t, due };
      break;
    }
    case 'hold':
      pause(piece, event.t);
      break;
    case 'arrive':
      if (!piece.crossing || cellName(neighbour(piece, piece.crossing.direction)) !== cellName(event)) {
        throw new Error(`${piece.id} arrives in ${cellName(event)} without having set off for it`);
      }
      piece.x = event.x;
      piece.y = event.y;
      piece.crossing = null;
      break;
    case 'shot':
      if (!state.board.has(event.x, event.y)) throw new Error(`the cell ${cellName(event)} is off the board`);
      pause(piece, event.t);
      piece.shots++;
      piece.reloadingSince = event.t;
      if (event.target !== null || event.hit) {
        const target = living(state, String(event.target));
        if (event.hit) {
          pause(target, event.t);
          target.alive = false;
          target.reloadingSince = null;
          piece.hits++;
        }
      }
      state.teams = figures(state.pieces);
      break;
    case 'reloaded':
      piece.reloadingSince = null;
      break;
  }
}

export const warReducer: Reducer<WarLog, WarState> = {
  start(header: WarLog['header']): WarState {
    const board = parseBoard(header.start.board.join('\n'), "the header's board").under(rulebookOf(header.start.rules));
    const position = header.start.position && checkPosition(board, header.start.position);
    const pieces = board.book.roster.map((identity) => {
      const posted = position?.pieces.find(({ id }) => id === identity.id);
      const { x, y } = posted ?? board.bases[identity.team];
      const left = posted?.reloadingFor;
      const reloadingSince =
        left === undefined ? null : (position?.time ?? 0) + left - board.book.rules.reloading[identity.kind];
      const alive = position === undefined || posted !== undefined;
      return { ...identity, x, y, alive, shots: 0, hits: 0, reloadingSince, crossing: null };
    });
    return { board, pieces, teams: figures(pieces), result: null };
  },
  apply,
  copy: (state: WarState): WarState => ({ ...state, pieces: state.pieces.map((piece) => ({ ...piece })) }),
};

/** The state of a logged game after everything up to and at `time`. The default is its end. */
export function replayWar(log: WarLog, time = Infinity): WarState {
  return replay(warReducer, log, time);
}
