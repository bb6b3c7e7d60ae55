import type { Prepare } from '../../experiment/workers/job.js';
import { parseBoard } from '../../wargame/board.js';
import { Game } from '../../wargame/game.js';
import type { StrategyClass } from '../../wargame/strategy.js';
import { TeamA } from '../../wargame/team-a.js';
import { explanation } from '../../wargame/verdict.js';
import { bundledStrategy, loadStrategy } from '../load-strategy.js';

export const RESULTS = ['win', 'loss', 'stalemate', 'forfeit'] as const;

/** One game of the arena, from Team B's side. */
export type ArenaGame = Readonly<{
  result: (typeof RESULTS)[number];
  time: number;
  timeSteps: number;
  forfeit: string | null;
}>;

export const prepare: Prepare<ArenaGame> = async (setting, { file }) => {
  const name = String(setting.strategy);
  const teamB = file === undefined ? (bundledStrategy(name) as StrategyClass) : await loadStrategy(file, name);
  const board = parseBoard(String(setting.board));
  return (seed) => {
    const game = new Game({ seed, board, teamA: TeamA, teamB, record: false }).play();
    const { winner, time, timeSteps } = game;
    const result = winner === null ? 'stalemate' : winner === 'B' ? 'win' : game.forfeit ? 'forfeit' : 'loss';
    return { result, time, timeSteps, forfeit: game.forfeit ? explanation(game) : null };
  };
};
