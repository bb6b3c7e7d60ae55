import { type Field, fire, move, type Piece } from 'sandtable/wargame';

export default class Edge {
  decide(piece: Piece, field: Field) {
    const [target] = field.targets(piece);
    return target ? fire(field.random.pick(field.targets(piece))) : move(piece.x > 1 ? 'west' : 'north');
  }
}
