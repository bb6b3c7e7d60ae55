import { type ContestOptions, holdArena, holdTournament, MAX_BOARDS } from '../../node/experiments/arena.js';
import { type ExperimentFlags, runAndPrint } from '../experiment-command.js';
import { chanceFlag, wholeFlag } from '../flag-values.js';

interface ContestFlags extends ExperimentFlags {
  games: string;
  board?: string[];
  boards?: string;
  rules?: string;
  bundled: boolean;
}

function contestOptions(strategies: string[], { games, board, boards, rules, bundled }: ContestFlags): ContestOptions {
  return {
    strategies,
    games: wholeFlag('--games', games, 1),
    board,
    rules,
    bundled,
    boards: boards === undefined ? undefined : wholeFlag('--boards', boards, 1, MAX_BOARDS),
  };
}

export async function warArena(
  strategies: string[],
  flags: ContestFlags & { rankBy: 'wins' | 'steps'; minWins?: string; against?: string },
): Promise<void> {
  const minWins = flags.minWins === undefined ? undefined : chanceFlag('--min-wins', flags.minWins);
  const own = { ...contestOptions(strategies, flags), against: flags.against, rankBy: flags.rankBy, minWins };
  await runAndPrint(flags, (options, observer) => holdArena({ ...own, ...options }, observer));
}

export async function warTournament(strategies: string[], flags: ContestFlags): Promise<void> {
  const own = contestOptions(strategies, flags);
  await runAndPrint(flags, (options, observer) => holdTournament({ ...own, ...options }, observer));
}
