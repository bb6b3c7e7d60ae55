import type { Piece, Team } from './strategy.js';

export type Identity = Pick<Piece, 'id' | 'team' | 'kind' | 'number'>;

function muster(team: Team): Identity[] {
  const identity = (kind: Piece['kind'], number: number): Identity => ({
    id: `${team}-${kind}-${number}`,
    team,
    kind,
    number,
  });
  return [...[1, 2, 3].map((n) => identity('tank', n)), ...[1, 2, 3, 4, 5].map((n) => identity('soldier', n))];
}

/** All sixteen pieces: Team A, then Team B, each in piece order. */
export const ROSTER: readonly Identity[] = [...muster('A'), ...muster('B')];
