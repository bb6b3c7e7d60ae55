import { type Field, fire, hold, move, type Order, type Piece, WarGame } from '../../src/wargame/index.js';

type Decide = (piece: Piece, field: Field) => Order | undefined | null | false;

/** A strategy from a function. A piece that is given nothing holds. */
export const team = (decide: Decide) =>
  class {
    decide(piece: Piece, field: Field) {
      return decide(piece, field) || hold();
    }
  };

export const Idle = team(() => hold());
export const westNorth = (piece: Piece) => move(piece.x > 1 ? 'west' : 'north');
export const fireFirst = (piece: Piece, field: Field) => field.targets(piece).map(fire).at(0);
export const Edge = team((piece, field) => fireFirst(piece, field) ?? westNorth(piece));

export const GRASS = 'A...\n....\n....\n...B';

/** A game on a small board, against a Team A that stands still unless told otherwise. */
export const scenario = (b: Decide, options = {}) =>
  WarGame.begin({ teamA: Idle, teamB: team(b), board: GRASS, seed: 1, ...options });

export const eventsOf = (game, type: string, piece?: string) =>
  game.log.events.filter((event) => event.type === type && (piece === undefined || event.piece === piece));

/** The next move to a cell: along the row first, then the column. Undefined once there. */
export function walk(piece: Piece, x: number, y: number) {
  if (piece.x !== x) return move(piece.x > x ? 'west' : 'east');
  if (piece.y !== y) return move(piece.y > y ? 'north' : 'south');
}

export const EDGE_SOURCE = `import { type Field, fire, move, type Order, type Piece, type Strategy } from 'sandtable/wargame';

export default class Edge implements Strategy {
  decide(piece: Piece, field: Field): Order {
    const [target] = field.targets(piece);
    return target ? fire(target) : move(piece.x > 1 ? 'west' : 'north');
  }
}
`;
