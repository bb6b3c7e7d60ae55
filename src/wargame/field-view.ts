import { onlyKeys, refuse } from '../input/checks.js';
import { Draws } from '../random/draws.js';
import type { Figure } from './figure.js';
import { isDirection, otherTeam, stepX, stepY } from './geometry.js';
import { type Position, positionOf } from './position.js';
import type { WarResult } from './result.js';
import { follow, plainSignposts, type Signposts, signposts } from './routes.js';
import type { WarRules } from './rules.js';
import type { Scene } from './scene.js';
import type {
  Cell,
  Direction,
  Field,
  LookAheadOptions,
  Piece,
  PieceKind,
  Placed,
  Route,
  Team,
  Terrain,
} from './strategy.js';

/** Plays a copy of what can be seen of a game, with `team` asked first. `seed` serves unless the options have one. */
export type PlayOn = (scene: Scene, team: Team, seed: number, options: LookAheadOptions) => WarResult;

/** A stream without its saved state, from which the seed, and so every hidden draw, could be worked out. */
class SealedStream extends Draws {
  readonly #source: () => number;

  constructor(source: () => number) {
    super();
    this.#source = source;
  }

  override int32(): number {
    return this.#source();
  }
}

function viewOf(unit: Figure): Piece {
  return unit.view;
}

/** What one team's strategy is shown. The game itself is out of reach, behind a private field. */
export class FieldView implements Field {
  readonly width: number;
  readonly height: number;
  readonly ownBase: Cell;
  readonly enemyBase: Cell;
  readonly #scene: Scene;
  /** For a tank and for a soldier: the answer to the question that strategies ask most. */
  readonly #toBase: readonly Signposts[];
  readonly #playOn: PlayOn;
  #luck: (() => number) | null = null;
  readonly #streams = new Map<string, Draws>();

  constructor(
    scene: Scene,
    readonly team: Team,
    playOn: PlayOn,
  ) {
    this.#playOn = playOn;
    this.#scene = scene;
    this.width = scene.board.width;
    this.height = scene.board.height;
    this.ownBase = scene.board.bases[team];
    this.enemyBase = scene.board.bases[otherTeam(team)];
    this.#toBase = [
      plainSignposts(scene.board, 'tank', this.enemyBase),
      plainSignposts(scene.board, 'soldier', this.enemyBase),
    ];
    Object.freeze(this);
  }

  get rules(): WarRules {
    return this.#scene.board.book.rules;
  }

  get time(): number {
    return this.#scene.now;
  }

  get friends(): Piece[] {
    return this.#scene.living(this.team).map(viewOf);
  }

  get enemies(): Piece[] {
    return this.#scene.living(otherTeam(this.team)).map(viewOf);
  }

  get random(): Draws {
    return this.stream('');
  }

  stream(name: string): Draws {
    let stream = this.#streams.get(name);
    if (stream === undefined) {
      if (typeof name !== 'string') refuse('field.stream: the name', 'a string', name);
      stream = new SealedStream(this.#scene.source(this.team, `strategy/${name}`));
      this.#streams.set(name, stream);
    }
    return stream;
  }

  terrain({ x, y }: Cell): Terrain | null {
    const { board } = this.#scene;
    return board.has(x, y) ? board.terrain(x, y) : null;
  }

  piecesAt({ x, y }: Cell): Piece[] {
    const all = [...this.#scene.living('A'), ...this.#scene.living('B')];
    return all.filter((unit) => unit.x === x && unit.y === y).map(viewOf);
  }

  targets(piece: Placed): Piece[] {
    const { kind, team, x, y } = piece;
    const { book } = this.#scene.board;
    const found: Piece[] = [];
    const enemies = this.#scene.living(otherTeam(team));
    for (let nth = 0; nth < enemies.length; nth++) {
      const enemy = enemies[nth];
      if ((enemy.x === x || enemy.y === y) && book.hitChance(kind, enemy.kind, enemy.x - x, enemy.y - y) > 0)
        found.push(enemy.view);
    }
    return found;
  }

  chance(shooter: Placed, target: Placed): number {
    if (shooter.team === target.team) return 0;
    return this.#scene.board.book.hitChance(shooter.kind, target.kind, target.x - shooter.x, target.y - shooter.y);
  }

  canMove(piece: Placed, direction: Direction): boolean {
    const { board } = this.#scene;
    if (!isDirection(direction))
      refuse('field.canMove: the direction', '"north", "south", "east" or "west"', direction);
    return board.admits(piece.kind, piece.x + stepX(direction), piece.y + stepY(direction));
  }

  crossingTime(kind: PieceKind, cell: Cell): number {
    if (kind !== 'tank' && kind !== 'soldier') refuse('field.crossingTime: the kind', '"tank" or "soldier"', kind);
    const terrain = this.terrain(cell);
    return terrain === null ? Infinity : this.#scene.board.book.meanCrossing(kind, terrain);
  }

  toward(piece: Placed, to: Cell): Direction | null {
    const { board } = this.#scene;
    const { kind, x, y } = piece;
    if (!board.has(x, y)) this.#onBoard('field.toward: the piece', piece);
    const posts =
      to === this.enemyBase
        ? this.#toBase[kind === 'tank' ? 0 : 1]
        : plainSignposts(board, kind, this.#onBoard('field.toward: the destination', to));
    return posts[board.index(x, y)];
  }

  route(piece: Placed, to: Cell, options: { penalty?: (cell: Cell) => number } = {}): Route | null {
    onlyKeys('field.route', options, ['penalty']);
    const { board } = this.#scene;
    const { kind } = piece;
    const { penalty } = options;
    const from = this.#onBoard('field.route: the piece', piece);
    const end = this.#onBoard('field.route: the destination', to);
    const checked = (cell: Cell): number => {
      const cost = penalty?.(cell);
      return typeof cost === 'number' && cost >= 0 ? cost : refuse('field.route: a penalty', '0 or more', cost);
    };
    const posts = penalty ? signposts(board, kind, end, checked) : plainSignposts(board, kind, end);
    return follow(board, kind, posts, from, end);
  }

  position(): Position {
    return positionOf(this.#scene);
  }

  lookAhead(options: LookAheadOptions = {}): WarResult {
    this.#luck ??= this.#scene.source(this.team, 'look-ahead');
    const seed = (this.#luck() >>> 0) * 65536 + (this.#luck() >>> 16);
    return this.#playOn(this.#scene, this.team, seed, options);
  }

  note(text: string): void {
    this.#scene.note(text);
  }

  #onBoard(name: string, cell: Cell): Cell {
    const copy = { x: cell?.x, y: cell?.y };
    return this.#scene.board.has(copy.x, copy.y) ? copy : refuse(name, 'a cell { x, y } on the board', cell);
  }
}

Object.freeze(FieldView.prototype);
Object.freeze(SealedStream.prototype);
