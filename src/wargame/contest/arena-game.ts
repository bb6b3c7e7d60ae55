import type { Trial } from '../../experiment/trial.js';
import { boardKey, sharedBoard } from '../board.js';
import { Game } from '../game.js';
import { cellName } from '../geometry.js';
import type { WarResult } from '../result.js';
import type { Cell } from '../strategy.js';
import { explanation } from '../verdict.js';
import { linksOf, type Match, seatsOf } from './match.js';

export const RESULTS = ['win', 'loss', 'stalemate', 'forfeit'] as const;

/** One game of the arena, from Team B's side. */
export type ArenaGame = Readonly<{
  result: (typeof RESULTS)[number];
  time: number;
  timeSteps: number;
  /** Why either side forfeited. */
  forfeit: string | null;
  /** In a loss: the piece that reached the base, and the cell in which each of Team B's pieces fell. */
  reachedBy?: string | null;
  fell?: string | null;
}>;

/** The topic of the remark that a strategy has used Math.random. */
export const unseededTopic = (label: string): string => `unseeded ${label}`;
/** The topic of the remark that it has used a bundled strategy. */
export const bundledTopic = (label: string): string => `bundled ${label}`;

export const FORFEITED: ArenaGame = {
  result: 'forfeit',
  time: 0,
  timeSteps: 0,
  forfeit: null,
  reachedBy: null,
  fell: null,
};

function summed(game: WarResult, base: Cell): ArenaGame {
  const { winner, time, timeSteps, pieces } = game;
  const result = winner === null ? 'stalemate' : winner === 'B' ? 'win' : game.forfeit ? 'forfeit' : 'loss';
  const forfeit = game.forfeit ? explanation(game) : null;
  if (result !== 'loss') return { result, time, timeSteps, forfeit, reachedBy: null, fell: null };
  const reachedBy = pieces.slice(0, pieces.length / 2).find(({ x, y }) => x === base.x && y === base.y)?.id;
  const fallen = pieces.slice(pieces.length / 2).filter(({ alive }) => !alive);
  return { result, time, timeSteps, forfeit, reachedBy, fell: fallen.map(cellName).join(' ') };
}

export const arenaTrial: Trial<ArenaGame> = async (setting, context) => {
  const match = setting as Match;
  const links = await linksOf(match, context);
  const [seats, board] = [seatsOf(match, links), sharedBoard(boardKey(match.board, match.rules))];
  const sides = [
    [links.B, match.strategy],
    [links.A, match.against ?? ''],
  ] as const;
  return (seed, remark) => {
    const game = new Game({ seed, board, seats, record: false }).play();
    for (const [link, label] of sides) {
      if (link?.unseeded) remark(unseededTopic(label), '');
      if (link?.usesBundled) remark(bundledTopic(label), '');
    }
    return summed(game, board.bases.B);
  };
};
