import { show } from '../../input/show.js';
import { type Board, sharedBoard } from '../board.js';
import { FieldView, type PlayOn } from '../field-view.js';
import { Figure } from '../figure.js';
import { DIRECTIONS } from '../geometry.js';
import { aimOf } from '../legality.js';
import { hold, moveOrder } from '../orders.js';
import type { Scene } from '../scene.js';
import type { StrategyClass, Team } from '../strategy.js';
import { nameOf, StrategySeat } from '../strategy-seat.js';
import type { Services } from './link.js';
import {
  ALIVE,
  FIRE_AT_CELL,
  FIRE_AT_PIECE,
  HEADING_SHIFT,
  HIDDEN,
  HOLD,
  Link,
  MOVE,
  RELOADING,
  SAME,
  STANDING,
} from './link.js';

/** The copy of one game: all that can be seen of it, and no more. */
class Copy implements Scene {
  now = 0;
  readonly pieces: readonly Figure[];
  /** Whether each piece is alive and in sight. */
  private readonly present: boolean[];
  private alive!: Record<Team, readonly Figure[]>;

  constructor(
    readonly board: Board,
    private readonly services: Services,
    private readonly recording: boolean,
  ) {
    const { roster, rules } = board.book;
    this.pieces = roster.map((identity) => new Figure(this, identity));
    this.present = roster.map(({ team }) => team === 'B' || rules.sight === null);
    this.muster();
  }

  living(team: Team): readonly Figure[] {
    return team === 'A' ? this.alive.A : this.alive.B;
  }

  setPresent(index: number, present: boolean): void {
    if (this.present[index] === present) return;
    this.present[index] = present;
    this.muster();
  }

  private muster(): void {
    const of = (team: Team): Figure[] =>
      this.pieces.filter((piece, index) => piece.team === team && this.present[index]);
    this.alive = { A: of('A'), B: of('B') };
  }

  source(_team: Team, name: string): () => number {
    return () => this.services.draw(name);
  }

  note(text: string): void {
    if (this.recording) this.services.note(typeof text === 'string' ? text : show(text));
  }
}

/** The strategy's end of a link. It is Team B in a copy of the game, whichever side it really plays. */
export class Guest extends Link {
  private copy!: Copy;
  private seat!: StrategySeat;

  constructor(
    private readonly Class: StrategyClass,
    private readonly playOn: PlayOn,
  ) {
    super();
  }

  get name(): string {
    return nameOf(this.Class);
  }

  begin(board: string, services: Services, recording: boolean): void {
    this.copy = new Copy(sharedBoard(board), services, recording);
    this.seat = new StrategySeat(this.copy, new FieldView(this.copy, 'B', this.playOn), this.Class);
  }

  update(
    index: number,
    x: number,
    y: number,
    state: number,
    shots: number,
    hits: number,
    crossedBefore: number,
    movingSince: number,
    readyAt: number,
  ): void {
    const piece = this.copy.pieces[index];
    const heading = state >> HEADING_SHIFT === 0 ? null : DIRECTIONS[(state >> HEADING_SHIFT) - 1];
    this.copy.setPresent(index, (state & (ALIVE | HIDDEN)) === ALIVE);
    piece.alive = (state & ALIVE) !== 0;
    piece.x = x;
    piece.y = y;
    piece.reloading = (state & RELOADING) !== 0;
    piece.heading = heading;
    piece.standing = (state & STANDING) === 0 ? null : heading === null ? hold() : moveOrder(heading);
    piece.shots = shots;
    piece.hits = hits;
    piece.crossedBefore = crossedBefore;
    piece.movingSince = movingSince;
    piece.readyAt = readyAt;
  }

  ask(index: number, time: number): number | string {
    const { copy, seat } = this;
    const piece = copy.pieces[index];
    copy.now = time;
    const order = seat.ask(piece);
    if (order === null) return `${seat.forfeit?.location ?? ''}\n${seat.forfeit?.message}`;
    if (order === piece.standing) return SAME;
    if (order.type === 'move') return MOVE + DIRECTIONS.indexOf(order.direction);
    if (order.type === 'hold') return order.until === undefined ? HOLD : -order.until;
    const target = aimOf(copy, piece, order);
    if ('id' in target) return FIRE_AT_PIECE + copy.pieces.findIndex(({ id }) => id === target.id);
    return FIRE_AT_CELL + copy.board.index(target.x, target.y);
  }
}
