import { expect, test } from 'vitest';
import { strategies, WarGame } from '../../src/wargame/index.js';
import { expectMean, expectRate, range } from '../support/statistics.js';

// The figures are those of the manual, from other seeds.
test.each([
  ['rush', 0.7, 27.37],
  ['blitz', 0.926, 28.26],
  ['champion', 0.9964, 38.24],
])('%s wins %d of its games, at a mean time of %d', (name, rate, time) => {
  const games = range(4000).map((seed) => WarGame.begin({ teamB: strategies[name], seed, record: false }));
  const wins = games.filter((game) => game.winner === 'B');
  expectRate(wins.length, 4000, rate);
  expectMean(
    wins.map((game) => game.time),
    time,
  );
});

test('the champion is the default Team B', () => {
  expect(WarGame.begin({ seed: 1 })).toEqual(WarGame.begin({ seed: 1, teamB: strategies.champion }));
});
