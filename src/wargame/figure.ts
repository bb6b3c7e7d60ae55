import { PieceView } from './piece-view.js';
import type { Identity } from './roster.js';
import type { Direction, Order, Piece, PieceKind, Team } from './strategy.js';

/** All that can be seen of a piece. Its hidden draws are no part of this. */
export class Figure {
  readonly id: string;
  readonly team: Team;
  readonly kind: PieceKind;
  /** What strategies are given for it. */
  readonly view: Piece;
  x = 0;
  y = 0;
  alive = true;
  reloading = false;
  /** When its reload ends, if it is reloading. */
  readyAt = 0;
  heading: Direction | null = null;
  /** The order that would change nothing: its present move, or a plain hold while it idles. */
  standing: Order | null = null;
  shots = 0;
  hits = 0;
  crossedBefore = 0;
  movingSince = 0;

  constructor(
    private readonly clock: { readonly now: number },
    identity: Identity,
  ) {
    this.id = identity.id;
    this.team = identity.team;
    this.kind = identity.kind;
    this.view = new PieceView(this, identity);
  }

  get crossedFor(): number {
    return this.crossedBefore + (this.heading === null ? 0 : this.clock.now - this.movingSince);
  }
}
