import type { Field, Order, Piece, Strategy } from '../strategy.js';
import { head } from './tactics.js';

/** Every piece takes its fastest route, and nobody fires. */
export class Rush implements Strategy {
  decide(piece: Piece, field: Field): Order {
    return head(piece, field, field.enemyBase);
  }
}
