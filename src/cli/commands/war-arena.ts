import { holdArena } from '../../node/experiments/arena.js';
import type { ExperimentFlags } from '../experiment-command.js';
import { runAndPrint } from '../experiment-command.js';
import { wholeFlag } from '../flag-values.js';

export async function warArena(
  strategies: string[],
  flags: ExperimentFlags & { games: string; board?: string },
): Promise<void> {
  const own = { strategies, games: wholeFlag('--games', flags.games, 1), board: flags.board };
  await runAndPrint(flags, (options, observer) => holdArena({ ...own, ...options }, observer));
}
