import type { ScheduledEvent, Simulation } from '../kernel/index.js';
import type { Distribution, Draws } from '../random/draws.js';
import type { Identity } from './roster.js';
import type { Cell, Direction, Order, Piece, PieceKind, Team, Terrain } from './strategy.js';
import { crossing } from './terrain.js';

/** A piece as the game keeps it, hidden draws included. Strategies see only its `view`. */
export class Unit {
  readonly id: string;
  readonly team: Team;
  readonly kind: PieceKind;
  readonly view: Piece;
  x: number;
  y: number;
  alive = true;
  reloading = false;
  heading: Direction | null = null;
  /** The order that would change nothing: its present move, or a plain hold while it idles. */
  standing: Order | null = null;
  shots = 0;
  hits = 0;
  /** The end of its crossing, while it has a heading. */
  arrival: ScheduledEvent | null = null;
  /** The end of its reload or timed hold. */
  timer: ScheduledEvent | null = null;
  /** What is left of a paused crossing; null until one is drawn for this visit to the cell. */
  private remaining: number | null = null;
  private crossedBefore = 0;
  private movingSince = 0;
  private readonly crossings: Partial<Record<Terrain, Distribution>> = {};

  constructor(
    private readonly sim: Simulation,
    identity: Identity,
    start: Cell,
  ) {
    this.id = identity.id;
    this.team = identity.team;
    this.kind = identity.kind;
    this.x = start.x;
    this.y = start.y;
    this.view = new PieceView(this, identity);
  }

  get crossedFor(): number {
    return this.crossedBefore + (this.heading === null ? 0 : this.sim.now - this.movingSince);
  }

  /** Each piece has streams of its own, so its luck does not depend on what other pieces do. */
  stream(purpose: 'moves' | 'aim' | 'shots'): Draws {
    return this.sim.random(`${this.id}/${purpose}`);
  }

  /** Starts or resumes the crossing of its cell, and gives the time that this will take. */
  setOff(terrain: Terrain): number {
    this.movingSince = this.sim.now;
    if (this.remaining !== null) return this.remaining;
    const distribution = this.crossings[terrain] ?? crossing(this.stream('moves'), this.kind, terrain);
    this.crossings[terrain] = distribution;
    return distribution.sample();
  }

  /** Stops a crossing, keeping its progress. */
  pause(): void {
    if (this.heading === null || this.arrival === null) return;
    this.crossedBefore = this.crossedFor;
    this.remaining = this.arrival.time - this.sim.now;
    this.heading = null;
    this.arrival.cancel();
  }

  enter(x: number, y: number): void {
    this.x = x;
    this.y = y;
    this.heading = null;
    this.standing = null;
    this.remaining = null;
    this.crossedBefore = 0;
  }

  remove(): void {
    this.pause();
    this.timer?.cancel();
    this.alive = false;
    this.reloading = false;
  }
}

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

class PieceView implements Piece {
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
  readonly #unit: Unit;

  constructor(unit: Unit, identity: Identity) {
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
