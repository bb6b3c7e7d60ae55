import { clip } from '../../input/show.js';
import type { Board } from '../board.js';
import type { Game } from '../game.js';
import { DIRECTIONS } from '../geometry.js';
import { objection } from '../legality.js';
import { hold, moveOrder } from '../orders.js';
import type { Forfeit } from '../result.js';
import type { Seat } from '../scene.js';
import type { Order, Team } from '../strategy.js';
import type { Unit } from '../unit.js';
import {
  ALIVE,
  FIRE_AT_CELL,
  FIRE_AT_PIECE,
  HEADING_SHIFT,
  HOLD,
  type Link,
  MOVE,
  RELOADING,
  SAME,
  STANDING,
} from './link.js';

const EVERY_PIECE = 0xffff;
const SENSELESS = 'it has changed built-in functions or the library, so that its orders make no sense';

/** Games on one board share its text, and that of the board turned round. */
const texts = new WeakMap<Board, Record<Team, string>>();

/**
 * The seat of a strategy that plays on a copy of the game. For Team A, the board is turned round and the teams change
 * names. Nothing that comes back is trusted: it is checked again here.
 */
export class DistantSeat implements Seat {
  forfeit: Forfeit | null = null;
  private readonly turned: boolean;
  /** A bit for each piece whose copy is out of date. */
  private stale = EVERY_PIECE;
  private begun = false;

  constructor(
    private readonly game: Game,
    private readonly team: Team,
    private readonly link: Link,
  ) {
    this.turned = team === 'A';
  }

  get name(): string {
    return this.link.name;
  }

  notice(unit: Unit): void {
    this.stale |= 1 << unit.index;
  }

  ask(unit: Unit): Order | null {
    let answer: unknown;
    try {
      if (!this.begun) this.begin();
      for (; this.stale !== 0; this.stale &= this.stale - 1)
        this.send(this.game.units[31 - Math.clz32(this.stale & -this.stale)]);
      answer = this.link.ask(this.across(unit.index), this.game.now);
    } catch {
      // What was thrown may be from another realm, and is not looked at.
    }
    if (answer === SAME && unit.standing !== null) return unit.standing;
    const order = typeof answer === 'number' ? this.decode(answer) : null;
    if (order !== null && objection(this.game, unit, order) === null) return order;
    const [location, ...reason] = (typeof answer === 'string' ? answer : `\n${SENSELESS}`).split('\n');
    const message =
      clip(reason.join('\n'), 500) + (this.turned ? ' (as it sees the game, from the side of Team B)' : '');
    this.forfeit = { piece: unit.id, message, location: clip(location, 300) || null };
    return null;
  }

  private begin(): void {
    const { game, team } = this;
    const { board } = game;
    const known = texts.get(board) ?? { A: board.turned().rows.join('\n'), B: board.rows.join('\n') };
    texts.set(board, known);
    const sources = new Map<string, () => number>();
    const draw = (name: string): number => {
      const source = sources.get(name) ?? game.source(team, name);
      sources.set(name, source);
      return source();
    };
    this.begun = true;
    this.link.begin(known[team], { draw, note: (text) => game.note(text) }, game.log !== null);
  }

  /** An index in the roster, as the other end of the link counts. */
  private across(index: number): number {
    return this.turned ? index ^ 8 : index;
  }

  private send(unit: Unit): void {
    const { turned } = this;
    const { width, height } = this.game.board;
    // Opposite directions are neighbours in DIRECTIONS.
    const heading = unit.heading === null ? 0 : (DIRECTIONS.indexOf(unit.heading) ^ +turned) + 1;
    const state = (unit.alive ? ALIVE : 0) | (unit.reloading ? RELOADING : 0) | (unit.standing === null ? 0 : STANDING);
    this.link.update(
      this.across(unit.index),
      turned ? width + 1 - unit.x : unit.x,
      turned ? height + 1 - unit.y : unit.y,
      state | (heading << HEADING_SHIFT),
      unit.shots,
      unit.hits,
      unit.crossedBefore,
      unit.movingSince,
      unit.readyAt,
    );
  }

  private decode(code: number): Order | null {
    const { units, board } = this.game;
    if (code < 0) return { type: 'hold', until: -code };
    if (!Number.isInteger(code) || code === SAME) return null;
    if (code === HOLD) return hold();
    if (code < FIRE_AT_PIECE) return moveOrder(DIRECTIONS[(code - MOVE) ^ +this.turned]);
    if (code < FIRE_AT_CELL) return { type: 'fire', target: units[this.across(code - FIRE_AT_PIECE)] };
    const cell = this.turned ? board.cells.length - 1 - (code - FIRE_AT_CELL) : code - FIRE_AT_CELL;
    return { type: 'fire', target: { x: (cell % board.width) + 1, y: Math.floor(cell / board.width) + 1 } };
  }
}
