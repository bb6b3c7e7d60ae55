import { test } from 'vitest';
import { ZombieGame } from '../../src/zombies/index.js';
import { expectMean, expectRate, range } from '../support/statistics.js';

const RUNS = 1000;

// The figures come from 20,000 runs a row of the C baseline.
test.each([
  [{ k: 1, pp: 0.01 }, 0.598, 6038, 885, 0.21],
  [{ k: 2, pp: 0.02 }, 0.62, 6279, 921, 16.0],
  [{ k: 3, pp: 0.03 }, 0.513, 5274, 770, 91.9],
  [{ k: 4, pp: 0.04 }, 0.374, 4120, 595, 126.3],
  [{ k: 5, pp: 0.05 }, 0.207, 2777, 394, 115.6],
  [{ k: 6, pp: 0.06 }, 0.121, 1955, 271, 100.9],
  [{ k: 7, pp: 0.07 }, 0.073, 1402, 190, 85.5],
  [{ k: 8, pp: 0.08 }, 0.047, 1090, 144, 77.3],
  [{ k: 9, pp: 0.09 }, 0.033, 877, 113, 69.7],
  [{ k: 4, pp: 0.04, pr: 0.01 }, 0.147, 1904, 281, 61.2],
  [{ k: 2, pp: 0.02, pz: 0.01, blocks: 0 }, 0.689, 6959, 416, 8.0],
])('the odds of %j', (settings, plantsWin, turns, zombies, plants) => {
  const games = range(RUNS).map((seed) => new ZombieGame({ ...settings, seed }).run());
  expectRate(games.filter((game) => game.winner === 'plants').length, RUNS, plantsWin);
  expectMean(
    games.map((game) => game.turns),
    turns,
  );
  expectMean(
    games.map((game) => game.zombiesTerminated),
    zombies,
  );
  expectMean(
    games.map((game) => game.plantsTerminated),
    plants,
  );
});
