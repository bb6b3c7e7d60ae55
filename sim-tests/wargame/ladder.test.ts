import { expect, test } from 'vitest';
import { generateBoard } from '../../src/wargame/generate-board.js';
import { strategies, WarGame } from '../../src/wargame/index.js';
import { range } from '../support/statistics.js';

test('on random boards the general fails to win under half as often as the champion', () => {
  const [general, champion] = [strategies.general, strategies.champion].map(
    (teamB) =>
      range(600).filter(
        (seed) => WarGame.begin({ teamB, seed, board: generateBoard(9e6 + seed), record: false }).winner !== 'B',
      ).length,
  );
  // About 11 against 66, so a half is four standard errors away.
  expect(general).toBeLessThan(champion / 2);
});

test('the champion is the default Team B', () => {
  expect(WarGame.begin({ seed: 1 })).toEqual(WarGame.begin({ seed: 1, teamB: strategies.champion }));
});
