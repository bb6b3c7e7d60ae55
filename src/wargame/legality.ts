import { show } from '../input/show.js';
import type { Figure } from './figure.js';
import { cellName, isDirection, otherTeam, stepX, stepY } from './geometry.js';
import type { Scene } from './scene.js';
import type { Cell, Order, Piece } from './strategy.js';

function againstMove({ board }: Scene, unit: Figure, direction: unknown): string | null {
  if (!isDirection(direction)) return `${show(direction)} is no direction; use "north", "south", "east" or "west"`;
  const x = unit.x + stepX(direction);
  const y = unit.y + stepY(direction);
  if (board.admits(unit.kind, x, y)) return null;
  return board.has(x, y)
    ? `a tank cannot move ${direction} from ${cellName(unit)} into the water at ${cellName({ x, y })}`
    : `a move ${direction} from ${cellName(unit)} is off the board`;
}

type Shot = Extract<Order, { type: 'fire' }>;

/** What a shot is aimed at. A direction stands for a cell. */
export function aimOf({ board }: Scene, { kind, x, y }: Figure, { target, distance }: Shot): Piece | Cell {
  if (typeof target !== 'string') return target;
  const cells = distance ?? Math.max(1, board.book.rules.ranges[kind].min);
  return { x: x + cells * stepX(target), y: y + cells * stepY(target) };
}

function againstShot(scene: Scene, unit: Figure, shot: Shot): string | null {
  const { book } = scene.board;
  if (!isDirection(shot.target) && (typeof shot.target !== 'object' || shot.target === null))
    return `${show(shot.target)} is no target; fire at a piece, at a cell or in a direction`;
  const { distance = 0 } = shot;
  if (!Number.isInteger(distance) || distance < 0)
    return `${show(distance)} is no distance; give a whole number of cells`;
  const target = aimOf(scene, unit, shot);
  if (isDirection(shot.target) && !scene.board.has(target.x, target.y))
    return `a shot ${shot.target} from ${cellName(unit)} is off the board`;
  if ('id' in target) {
    const enemy = scene.living(otherTeam(unit.team)).find(({ id }) => id === target.id);
    if (enemy === undefined)
      return `the target ${show(target.id)} is not a living enemy${book.rules.sight === null ? '' : ' in sight'}`;
    if (book.hitChance(unit.kind, enemy.kind, enemy.x - unit.x, enemy.y - unit.y) > 0) return null;
    return `a ${unit.kind} at ${cellName(unit)} cannot hit ${enemy.id} at ${cellName(enemy)}`;
  }
  if (!scene.board.has(target.x, target.y)) return `the target ${show(target)} is no piece and no cell of the board`;
  if (book.inRange(unit.kind, target.x - unit.x, target.y - unit.y)) return null;
  return `the cell ${cellName(target)} is out of range for a ${unit.kind} at ${cellName(unit)}`;
}

function againstHold({ now }: Scene, until: unknown): string | null {
  if (until === undefined || (typeof until === 'number' && until > now)) return null;
  return `hold takes { until } with a time later than now (${now}), not ${show(until)}`;
}

/** Why a piece may not be given this order, or null if it may. `order` can be anything at all. */
export function objection(scene: Scene, unit: Figure, order: Order): string | null {
  switch (order?.type) {
    case 'move':
      return againstMove(scene, unit, order.direction);
    case 'fire':
      return againstShot(scene, unit, order);
    case 'hold':
      return againstHold(scene, order.until);
    default:
      return againstOther(order);
  }
}

const FIELDS = { move: 'direction', fire: 'target', hold: 'until' } as const;

/** Why an order that is otherwise legal has a field too many, or null. */
export function surplus(order: Order): string | null {
  for (const key in order)
    if (
      key !== 'type' &&
      key !== FIELDS[order.type] &&
      !(key === 'distance' && order.type === 'fire' && isDirection(order.target))
    )
      return `${order.type} has no ${show(key)}; it takes ${FIELDS[order.type]}`;
  return null;
}

function againstOther(returned: unknown): string {
  if (returned instanceof Promise) {
    returned.catch(() => {}); // The forfeit is the report; a rejection must not also end the program.
    return 'decide() returned a promise; it must not be async';
  }
  return `decide() returned ${show(returned)}, which is no order; return move(…), fire(…) or hold()`;
}
