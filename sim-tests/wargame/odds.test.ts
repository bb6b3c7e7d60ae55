import { sampleStandardDeviation } from 'simple-statistics';
import { expect, test } from 'vitest';
import { WarGame } from '../../src/wargame/index.js';
import { expectMean, expectRate, range } from '../support/statistics.js';
import { Edge, fireFirst, Idle, team, westNorth } from '../support/war.js';

const GAMES = 6000;

// The figures come from 200,000 games a row of an independent implementation.
test.each([
  ['holds', Idle, 1, 0, 41.47, 8.5, [0.216, 0.059, 0, 0]],
  ['fires, else holds', team(fireFirst), 0.0101, 0, 62.23, 7.9, [0.575, 0.147, 20.1, 4.96]],
  ['goes west, then north', team(westNorth), 0.7155, 0.2845, 38.72, 7.9, [6.78, 2.06, 0, 0]],
  ['fires, else goes west, then north', Edge, 0.0221, 0.9779, 44.54, 7.6, [5.51, 1.38, 14.25, 3.76]],
])('the odds when every Team B piece %s', (_, teamB, winsA, winsB, time, sd, [shotsA, hitsA, shotsB, hitsB]) => {
  const games = range(GAMES).map((seed) => WarGame.begin({ teamB, seed, record: false }));
  const times = games.map((game) => game.time);
  expectRate(games.filter((game) => game.winner === 'A').length, GAMES, winsA);
  expectRate(games.filter((game) => game.winner === 'B').length, GAMES, winsB);
  expectMean(times, time, 0.005);
  expect(Math.abs(sampleStandardDeviation(times) - sd)).toBeLessThan(0.4);
  expectMean(
    games.map((game) => game.teams.A.shots),
    shotsA,
  );
  expectMean(
    games.map((game) => game.teams.A.hits),
    hitsA,
  );
  expectMean(
    games.map((game) => game.teams.B.shots),
    shotsB,
  );
  expectMean(
    games.map((game) => game.teams.B.hits),
    hitsB,
  );
});
