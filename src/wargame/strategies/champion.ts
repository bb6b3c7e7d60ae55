import { fire, move } from '../orders.js';
import type { Field, Order, Piece, Strategy } from '../strategy.js';

/**
 * Team A's two runners come along the bottom and the left, and never fire. So meet them on that
 * route, shoot them on the way, and arrive at the guards with the whole team.
 */
export class Champion implements Strategy {
  decide(piece: Piece, field: Field): Order {
    const [target] = field.targets(piece);
    return target ? fire(target) : move(piece.x > 1 ? 'west' : 'north');
  }
}
