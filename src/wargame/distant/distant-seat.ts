import { clip } from '../../input/show.js';
import type { Board } from '../board.js';
import type { Figure } from '../figure.js';
import type { Game } from '../game.js';
import { DIRECTIONS } from '../geometry.js';
import { objection } from '../legality.js';
import { Lookout, sceneFor } from '../lookout.js';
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
  HIDDEN,
  HOLD,
  type Link,
  MOVE,
  RELOADING,
  SAME,
  STANDING,
} from './link.js';

const SENSELESS = 'it has changed built-in functions or the library, so that its orders make no sense';

/** Games on one board share its key, and that of the board turned round. */
const texts = new WeakMap<Board, Record<Team, string>>();

/**
 * The seat of a strategy that plays on a copy of the game. For Team A, the board is turned round and the teams change
 * names. Nothing that comes back is trusted: it is checked again here.
 */
export class DistantSeat implements Seat {
  forfeit: Forfeit | null = null;
  private readonly turned: boolean;
  private readonly scene: Game | Lookout;
  /** The pieces whose copies are out of date. */
  private readonly stale: Unit[];
  private begun = false;

  constructor(
    private readonly game: Game,
    private readonly team: Team,
    private readonly link: Link,
  ) {
    this.turned = team === 'A';
    this.scene = sceneFor(game, team);
    this.stale = game.units.filter((unit) => this.isInView(unit));
  }

  get name(): string {
    return this.link.name;
  }

  notice(unit: Unit): void {
    if (this.isInView(unit) && !this.stale.includes(unit)) this.stale.push(unit);
  }

  ask(unit: Unit): Order | null {
    let answer: unknown;
    try {
      if (!this.begun) this.begin();
      for (let next = this.stale.pop(); next !== undefined; next = this.stale.pop()) this.send(next.index, next, 0);
      if (this.scene instanceof Lookout) this.sendEnemies(this.scene);
      answer = this.link.ask(this.across(unit.index), this.game.now);
    } catch {
      // What was thrown may be from another realm, and is not looked at.
    }
    if (answer === SAME && unit.standing !== null) return unit.standing;
    const order = typeof answer === 'number' ? this.decode(answer) : null;
    if (order !== null && objection(this.scene, unit, order) === null) return order;
    const [location, ...reason] = (typeof answer === 'string' ? answer : `\n${SENSELESS}`).split('\n');
    const message =
      clip(reason.join('\n'), 500) + (this.turned ? ' (as it sees the game, from the side of Team B)' : '');
    this.forfeit = { piece: unit.id, message, location: clip(location, 300) || null };
    return null;
  }

  private begin(): void {
    const { game, team } = this;
    const { board } = game;
    const known = texts.get(board) ?? { A: board.turned().key, B: board.key };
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
    const { size } = this.game.board.book;
    return this.turned ? (index + size) % (2 * size) : index;
  }

  /** Whether a piece is always in view. Where sight is limited, only what the lookout knows of an enemy may be sent. */
  private isInView(unit: Unit): boolean {
    return this.scene === this.game || unit.team === this.team;
  }

  private sendEnemies(lookout: Lookout): void {
    if (!lookout.look()) return;
    for (const [index, enemy] of lookout.known)
      this.send(index, enemy, lookout.living(enemy.team).includes(enemy) ? 0 : HIDDEN);
  }

  private send(index: number, unit: Figure, hidden: number): void {
    const { turned } = this;
    const { width, height } = this.game.board;
    // Opposite directions are neighbours in DIRECTIONS.
    const heading = unit.heading === null ? 0 : (DIRECTIONS.indexOf(unit.heading) ^ +turned) + 1;
    const state = (unit.alive ? ALIVE : 0) | (unit.reloading ? RELOADING : 0) | (unit.standing === null ? 0 : STANDING);
    this.link.update(
      this.across(index),
      turned ? width + 1 - unit.x : unit.x,
      turned ? height + 1 - unit.y : unit.y,
      state | hidden | (heading << HEADING_SHIFT),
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
    if (code < FIRE_AT_CELL && code - FIRE_AT_PIECE >= units.length) return null;
    if (code < FIRE_AT_CELL) return { type: 'fire', target: units[this.across(code - FIRE_AT_PIECE)] };
    const cell = this.turned ? board.cells.length - 1 - (code - FIRE_AT_CELL) : code - FIRE_AT_CELL;
    return { type: 'fire', target: { x: (cell % board.width) + 1, y: Math.floor(cell / board.width) + 1 } };
  }
}
