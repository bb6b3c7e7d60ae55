import type { Trial } from '../../experiment/trial.js';
import { parseBoard } from '../board.js';
import { Game } from '../game.js';
import type { StrategyClass } from '../strategy.js';
import { TeamA } from '../team-a.js';
import { explanation } from '../verdict.js';
import { bundledStrategy, strategyIn } from './entry.js';

/** The name by which tasks ask for a war game. */
export const ARENA_GAME = 'arena-game';

export const RESULTS = ['win', 'loss', 'stalemate', 'forfeit'] as const;

/** One game of the arena, from Team B's side. */
export type ArenaGame = Readonly<{
  result: (typeof RESULTS)[number];
  time: number;
  timeSteps: number;
  forfeit: string | null;
}>;

export const arenaTrial: Trial<ArenaGame> = async (setting, { load }) => {
  const name = String(setting.strategy);
  const teamB = load ? strategyIn(await load(name)) : (bundledStrategy(name) as StrategyClass);
  const board = parseBoard(String(setting.board));
  return (seed) => {
    const game = new Game({ seed, board, teamA: TeamA, teamB, record: false }).play();
    const { winner, time, timeSteps } = game;
    const result = winner === null ? 'stalemate' : winner === 'B' ? 'win' : game.forfeit ? 'forfeit' : 'loss';
    return { result, time, timeSteps, forfeit: game.forfeit ? explanation(game) : null };
  };
};
