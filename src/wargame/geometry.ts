import type { Cell, Direction, Team } from './strategy.js';

/** In the order in which routes break ties. */
export const DIRECTIONS: readonly Direction[] = ['north', 'south', 'east', 'west'];

export function isDirection(value: unknown): value is Direction {
  return value === 'west' || value === 'north' || value === 'east' || value === 'south';
}

export function stepX(direction: Direction): number {
  if (direction === 'east') return 1;
  return direction === 'west' ? -1 : 0;
}

export function stepY(direction: Direction): number {
  if (direction === 'south') return 1;
  return direction === 'north' ? -1 : 0;
}

export function neighbour({ x, y }: Cell, direction: Direction): Cell {
  return { x: x + stepX(direction), y: y + stepY(direction) };
}

export function cellName({ x, y }: Cell): string {
  return `${x}@${y}`;
}

export function otherTeam(team: Team): Team {
  return team === 'A' ? 'B' : 'A';
}
