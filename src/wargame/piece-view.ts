import type { Figure } from './figure.js';
import type { Identity } from './roster.js';
import type { Direction, Piece, PieceKind, Team } from './strategy.js';

const SHOWN = [
  'id',
  'team',
  'kind',
  'number',
  'x',
  'y',
  'alive',
  'reloading',
  'heading',
  'crossedFor',
  'shots',
  'hits',
] as const;

/** A piece as strategies see it: live, and read-only. */
export class PieceView implements Piece {
  // `x` and `y` are the view's own properties, so that `{ ...piece }` keeps its place.
  static readonly #x: PropertyDescriptor = {
    enumerable: true,
    get(this: PieceView): number {
      return this.#unit.x;
    },
  };
  static readonly #y: PropertyDescriptor = {
    enumerable: true,
    get(this: PieceView): number {
      return this.#unit.y;
    },
  };

  readonly id: string;
  readonly team: Team;
  readonly kind: PieceKind;
  readonly number: number;
  declare readonly x: number;
  declare readonly y: number;
  readonly #unit: Figure;

  constructor(unit: Figure, identity: Identity) {
    this.#unit = unit;
    this.id = identity.id;
    this.team = identity.team;
    this.kind = identity.kind;
    this.number = identity.number;
    Object.defineProperty(this, 'x', PieceView.#x);
    Object.defineProperty(this, 'y', PieceView.#y);
    Object.freeze(this);
  }

  get alive(): boolean {
    return this.#unit.alive;
  }

  get reloading(): boolean {
    return this.#unit.reloading;
  }

  get heading(): Direction | null {
    return this.#unit.heading;
  }

  get crossedFor(): number {
    return this.#unit.crossedFor;
  }

  get shots(): number {
    return this.#unit.shots;
  }

  get hits(): number {
    return this.#unit.hits;
  }

  toJSON(): object {
    return Object.fromEntries(SHOWN.map((key) => [key, this[key]]));
  }

  [Symbol.for('nodejs.util.inspect.custom')](): object {
    return this.toJSON();
  }
}

Object.freeze(PieceView.prototype);
