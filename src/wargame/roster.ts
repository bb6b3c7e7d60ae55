import type { WarRules } from './rules.js';
import type { Piece, Team } from './strategy.js';

export type Identity = Pick<Piece, 'id' | 'team' | 'kind' | 'number'>;

/** Team A, then Team B, each in piece order. */
export function rosterOf({ tanks, soldiers }: WarRules['army']): Identity[] {
  const muster = (team: Team, kind: Piece['kind'], length: number): Identity[] =>
    Array.from({ length }, (_, nth) => ({ id: `${team}-${kind}-${nth + 1}`, team, kind, number: nth + 1 }));
  return (['A', 'B'] as const).flatMap((team) => [
    ...muster(team, 'tank', tanks),
    ...muster(team, 'soldier', soldiers),
  ]);
}
