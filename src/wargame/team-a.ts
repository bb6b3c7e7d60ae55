import { fire, hold, move } from './orders.js';
import type { WarRules } from './rules.js';
import type { Field, Order, Piece, PieceKind, Strategy } from './strategy.js';

/** The group opens fire this many cells from the enemy base. */
const FIRING_DISTANCE = 3;

const TANK_ROLES = ['guard', 'group', 'runner'] as const;
const SOLDIER_ROLES = ['guard', 'guard', 'group', 'group', 'runner'] as const;

type Role = (typeof TANK_ROLES)[number];

/** A larger army repeats the classic one's roles. In one that would only have guards, the last piece runs. */
export function roleOf({ kind, number }: Pick<Piece, 'kind' | 'number'>, { tanks, soldiers }: WarRules['army']): Role {
  if (tanks < 2 && soldiers < 3 && (kind === 'tank' ? soldiers === 0 : number === soldiers)) return 'runner';
  return kind === 'tank' ? TANK_ROLES[(number - 1) % 3] : SOLDIER_ROLES[(number - 1) % 5];
}

/** The roles of each kind, by a piece's number. */
function rolesIn(army: WarRules['army']): Record<PieceKind, Role[]> {
  const roles: Record<PieceKind, Role[]> = { tank: ['guard'], soldier: ['guard'] };
  for (let number = 1; number <= army.tanks; number++) roles.tank.push(roleOf({ kind: 'tank', number }, army));
  for (let number = 1; number <= army.soldiers; number++) roles.soldier.push(roleOf({ kind: 'soldier', number }, army));
  return roles;
}

/** Each piece draws from a stream of its own, so that its choices do not shift another's. */
function fireAtAny(piece: Piece, targets: Piece[], field: Field): Order {
  return fire(field.stream(piece.id).pick(targets));
}

/** Team A's fixed plan: three guards, a group along the top and right, two runners along the left and bottom. */
export class TeamA implements Strategy {
  /** The row in which each member of the group last fired. */
  private readonly firedInRow = new Map<Piece, number>();
  private roles: Record<PieceKind, Role[]> | null = null;
  private group: Piece[] | null = null;

  decide(piece: Piece, field: Field): Order {
    this.roles ??= rolesIn(field.rules.army);
    const role = (piece.kind === 'tank' ? this.roles.tank : this.roles.soldier)[piece.number];
    if (role === 'group') return this.advance(piece, field);
    if (role === 'guard') return this.guard(piece, field);
    return move(piece.y < field.height ? 'south' : 'east');
  }

  private guard(piece: Piece, field: Field): Order {
    if (piece.kind === 'soldier' && piece.x === 1 && piece.y === 1)
      return move(piece.number % 5 === 1 ? 'south' : 'east');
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
    this.group ??= field.friends.filter((friend) => roleOf(friend, field.rules.army) === 'group');
    for (const member of this.group) {
      if (member.alive && member.x + member.y < x + y) return hold();
    }
    return move(x < field.width ? 'east' : 'south');
  }
}
