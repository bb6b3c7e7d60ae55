import { expect, test } from 'vitest';
import { generateBoard } from '../../src/wargame/generate-board.js';
import { strategies, WarGame } from '../../src/wargame/index.js';
import { expectMean, expectRate, range } from '../support/statistics.js';

// The figures are those of the manual, from other seeds.
test.each([
  ['rush', 0.7, 27.37],
  ['blitz', 0.926, 28.26],
  ['champion', 0.9964, 38.24],
  ['general', 0.9962, 35.97],
])('%s wins %d of its games, at a mean time of %d', (name, rate, time) => {
  const games = range(4000).map((seed) => WarGame.begin({ teamB: strategies[name], seed, record: false }));
  const wins = games.filter((game) => game.winner === 'B');
  expectRate(wins.length, 4000, rate);
  expectMean(
    wins.map((game) => game.time),
    time,
  );
});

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
