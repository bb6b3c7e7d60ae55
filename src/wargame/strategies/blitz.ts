import { hold } from '../orders.js';
import type { Field, Order, Piece, Strategy } from '../strategy.js';
import { advance, desperate, shoot, steps } from './tactics.js';

/** Crossing grass takes at least 1, so a waiting tank can get some of it done without arriving. */
const HEAD_START = 0.45;

/**
 * Only one enemy, the tank in base A, ever fires at our tanks, and it fires once in each unit of time.
 * So the tanks gather at the gate and cross the last cell together: it has no time to hit all three.
 */
export class Blitz implements Strategy {
  decide(piece: Piece, field: Field): Order {
    if (steps(piece, field.enemyBase) !== 2 || desperate(field)) return advance(piece, field);
    if (piece.kind === 'soldier') return shoot(piece, field) ?? advance(piece, field);

    const lagging = field.friends.some((friend) => friend.kind === 'tank' && steps(friend, field.enemyBase) > 2);
    return lagging && piece.crossedFor >= HEAD_START ? (shoot(piece, field) ?? hold()) : advance(piece, field);
  }
}
