import { fire, hold, move } from './orders.js';
import type { Field, Order, Piece, Strategy } from './strategy.js';

/** The group opens fire this many cells from the enemy base. */
const FIRING_DISTANCE = 3;

function inGroup({ kind, number }: Piece): boolean {
  return kind === 'tank' ? number === 2 : number === 3 || number === 4;
}

/** Each piece draws from a stream of its own, so that its choices do not shift another's. */
function fireAtAny(piece: Piece, targets: Piece[], field: Field): Order {
  return fire(field.stream(piece.id).pick(targets));
}

/** Team A's fixed plan: three guards, a group along the top and right, two runners along the left and bottom. */
export class TeamA implements Strategy {
  /** The row in which each member of the group last fired. */
  private readonly firedInRow = new Map<Piece, number>();
  private group: Piece[] | null = null;

  decide(piece: Piece, field: Field): Order {
    if (inGroup(piece)) return this.advance(piece, field);
    if (piece.number <= 2) return this.guard(piece, field);
    return move(piece.y < field.height ? 'south' : 'east');
  }

  private guard(piece: Piece, field: Field): Order {
    if (piece.kind === 'soldier' && piece.x === 1 && piece.y === 1) return move(piece.number === 1 ? 'south' : 'east');
    const targets = field.targets(piece);
    return targets.length > 0 ? fireAtAny(piece, targets, field) : hold();
  }

  private advance(piece: Piece, field: Field): Order {
    const { x, y } = piece;
    if (x === field.width && field.height - y <= FIRING_DISTANCE && this.firedInRow.get(piece) !== y) {
      const ahead = field.targets(piece).filter((enemy) => enemy.x === x && enemy.y >= y);
      if (ahead.length > 0) {
        this.firedInRow.set(piece, y);
        return fireAtAny(piece, ahead, field);
      }
    }
    this.group ??= field.friends.filter(inGroup);
    for (const member of this.group) {
      if (member.alive && member.x + member.y < x + y) return hold();
    }
    return move(x < field.width ? 'east' : 'south');
  }
}
