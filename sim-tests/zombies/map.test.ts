import { expect, test } from 'vitest';
import { formatLog } from '../../src/index.js';
import { generateMap, readZombieLog, replayZombies, ZombieGame, ZombieMap } from '../../src/zombies/index.js';
import { expectRate, range } from '../support/statistics.js';

test('a map starts empty, holds what is placed, and shows empty cells as blanks', () => {
  const map = new ZombieMap({ rows: 2, columns: 4 });
  map.place(1, 3, '#');
  map.place(2, 1, 'G');
  expect([map.at(1, 3), map.at(1, 1), map.at(0, 1), map.at(1, 5)]).toEqual(['#', '.', null, null]);
  expect(map.display()).toBe('  # \nG   ');
  expect(() => map.place(1, 3, 'Z')).toThrow(/taken by #/);
  expect(() => map.place(3, 1, 'Z')).toThrow(/off the 2x4 map/);
  expect(() => map.place(1, 1, 'Q')).toThrow(/one of/);
  for (const column of [1, 2, 4]) expect(() => map.place(1, column, '#')).toThrow(/cannot hold a block/);
});

test.each([
  [0, 4],
  [1, 3],
  [1001, 4],
  [1, 1001],
])('a map of %ix%i is refused', (rows, columns) => {
  expect(() => new ZombieMap({ rows, columns })).toThrow(/whole number from/);
});

test.each([
  [1, 4, undefined, 0],
  [5, 10, undefined, 10],
  [15, 30, 100, 100],
  [6, 12, 25, 25],
])('a generated %ix%i map is passable, with its goals and exactly its blocks', (rows, columns, blocks, expected) => {
  const map = generateMap({ rows, columns, blocks, seed: 1 });
  expect(map.isPassable()).toBe(true);
  expect(map.lines().filter((line) => /^G\.[.#]+\.$/.test(line))).toHaveLength(rows);
  expect(map.display().split('#')).toHaveLength(expected + 1);
});

test('blocks are drawn evenly', () => {
  const maps = range(3000).map((seed) => generateMap({ rows: 2, columns: 6, blocks: 2, seed, allowImpassable: true }));
  for (const row of [1, 2]) {
    for (const column of [3, 4, 5]) expectRate(maps.filter((map) => map.at(row, column) === '#').length, 3000, 1 / 3);
  }
});

test('the generator reports each attempt, and gives the map of a game with its seed', () => {
  const attempts = [];
  const map = generateMap({
    blocks: 32,
    seed: 2,
    onAttempt: (attempt, passable) => attempts.push([attempt.isPassable(), passable]),
  });
  expect(attempts.length).toBeGreaterThan(1);
  expect(attempts).toEqual(attempts.map((_, nth) => Array(2).fill(nth === attempts.length - 1)));
  expect(new ZombieGame({ blocks: 32, seed: 2 }).result().map).toEqual(map.lines());
});

test('an impassable map can be kept; otherwise the generator says why it gives up', () => {
  expect(generateMap({ rows: 1, columns: 4, blocks: 1, allowImpassable: true }).lines()).toEqual(['G.#.']);
  expect(() => generateMap({ rows: 1, columns: 4, blocks: 1 })).toThrow(/impassable with more than 0/);
  expect(() => generateMap({ blocks: 55 })).toThrow(/room for 54/);
  expect(() => generateMap({ rows: 100, columns: 100, blocks: 9000, seed: 1 })).toThrow(/in 2,000 attempts/);
});

test('a piece can be removed, and an empty map can be seen in a frame', () => {
  const map = new ZombieMap({ rows: 1, columns: 4 });
  map.place(1, 2, 'P');
  expect([map.remove(1, 2), map.display({ frame: true })]).toEqual(['P', '+----+\n|    |\n+----+']);
  expect(() => map.remove(1, 2)).toThrow(/row 1, column 2 is empty/);
  expect(() => generateMap({ rows: 1, columns: 4, blocks: 1 })).toThrow(/--allow-impassable/);
  expect(() => generateMap({ rows: 30, columns: 300, blocks: 7000, seed: 1 })).toThrow(/--allow-impassable/);
});

test('pieces placed in a running game play like any other, and are in its log and its save', () => {
  const game = new ZombieGame({ rows: 1, columns: 6, blocks: 0, k: 2, pp: 0, pz: 0, py: 0, seed: 1, record: true });
  game.run({ turns: 3 });
  game.place(1, 2, 'P');
  game.place(1, 5, 'R');
  expect(() => game.place(1, 2, 'Z')).toThrow(/taken by P/);
  const resumed = new ZombieGame({ scenario: game.save() });
  expect(game.run({ turns: 2 })).toMatchObject({ zombiesTerminated: 1, map: ['GP....'] });
  expect(resumed.run({ turns: 2 })).toEqual(game.result());
  expect(replayZombies(readZombieLog(formatLog(game.log())), 3).map).toEqual(['GP..R.']);
});
