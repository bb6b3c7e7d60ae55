import { expect, test } from 'vitest';
import { readZombieLog, replayZombies, ZombieGame } from '../../src/zombies/index.js';
import { repoFile } from '../support/cli.js';

const siege = repoFile('examples/siege.txt');
const saved = repoFile('sim-tests/samples/scenario-v1.txt');
const load = (scenario, options = {}) => new ZombieGame({ scenario, ...options });

test('a plain file starts countdowns at K, with zombies in reading order', () => {
  expect(load(siege, { k: 3 }).state()).toMatchObject({
    turn: 213,
    zombiesTerminated: 15,
    countdowns: [3, 3],
    order: [9, 22, 30, 35],
  });
  expect(load(`${siege}2 1\n`).state().countdowns).toEqual([2, 1]);
});

test.each([
  ['dashes and stars', siege.replaceAll('.', '-').replaceAll('#', '*')],
  ['underscores and X, in lower case', siege.replaceAll('.', '_').replaceAll('#', 'X').toLowerCase()],
  ['spaces, trimmed by an editor', siege.replaceAll('.', ' ').replace(/ +$/gm, '')],
  ['Windows line ends and trailing blanks', `\uFEFF\r\n${siege.replaceAll('\n', '  \r\n')}\r\n\r\n`],
  ['blank lines between the parts', siege.replace('12\n', '12\n\n').replace('213', '\n213')],
])('a file with %s is the same scenario', (_, text) => {
  expect([load(text).state(), load(text).warnings]).toEqual([load(siege).state(), []]);
});

test('a block where none may be is dropped, with a warning', () => {
  const game = load('1\n4\nG#.#\n0\n0\n0');
  expect([game.result().map, game.warnings]).toEqual([
    ['G...'],
    [expect.stringMatching(/line 3, column 2: dropped this block, and 1 more/)],
  ]);
});

test.each([
  ['', /line 1, column 1: the file ends before the number of rows/],
  [siege.replace('6', 'six'), /line 1, column 1: the number of rows must be .* not "six"/],
  [siege.replace('12', '3'), /line 2, column 1: the number of columns/],
  [siege.replace('G...#.......', 'G...#....'), /line 6, column 10: this row has 9 cells/],
  [siege.replace('G...#.......', 'G...#........'), /line 6, column 13: this row has 13 cells/],
  [siege.replace('G.P', 'G.Q'), /line 7, column 3: unknown symbol "Q"/],
  [siege.replace('6', '7'), /line 9, column 1: the map ends after 6 rows/],
  [siege.replace('213', '21.5'), /line 9, column 1: .*comes the turn/],
  [siege.replace('213', '10001'), /line 9, column 1: the turn must be/],
  [siege.replace(/0\n$/, ''), /line 11, column 1: the file ends before the count of plants/],
  [`${siege}1 0`, /line 12, column 3: a countdown must be/],
  [`${siege}1`, /line 12, column 1: this line has 1 countdown, but the map has 2 plants/],
  [`${siege}settings pp=2`, /line 12, column 10: .*did you mean 2%/],
  [`${siege}random 1 2`, /line 12, column 1: the random state is damaged/],
  [`${siege}hello`, /line 12, column 1: this line starts with "hello"/],
  [`${siege}version 2\nnovelty 1`, /format version 2; open it with a newer/],
  ['1\n4\nG.#.\n0\n0\n0', /impassable/],
])('a bad file is refused with its place (%#)', (text, message) => {
  expect(() => load(text)).toThrow(message);
});

test('a save whose map was edited still loads, with warnings', () => {
  const game = load(saved.replace(/^([OG])\./m, '$1P').replace(/^(O.*)\.$/m, '$1Y'));
  expect(game.warnings).toEqual([
    expect.stringMatching(/every countdown starts at K/),
    expect.stringMatching(/order no longer fits/),
  ]);
  expect(game.state().order.slice(0, -1)).toEqual(load(saved).state().order);
});

test("options replace a save's settings, and only another seed changes its luck", () => {
  const end = (options) => load(saved, options).run({ turns: 40 }).map;
  expect(load(saved, { pp: 0.5 }).rules).toEqual({ ...load(saved).rules, pp: 0.5 });
  expect(end({ seed: 7 })).toEqual(end({}));
  expect(end({ seed: 8 })).not.toEqual(end({}));
});

test('the stored save and log of format 1 open whole, and the save goes on as the log does', () => {
  const log = readZombieLog(repoFile('sim-tests/samples/zombies-v1.jsonl'));
  const game = load(saved);
  expect([game.save(), game.warnings, game.state()]).toEqual([saved, [], replayZombies(log, 243)]);
  game.run({ turns: 30 });
  expect(game.state()).toEqual(replayZombies(log));
});

test('a zombie log with an impossible event is refused', () => {
  const lines = repoFile('sim-tests/samples/zombies-v1.jsonl').split('\n');
  expect(() => readZombieLog(lines.with(1, '{"t":214,"type":"move","from":1,"to":2}').join('\n'))).toThrow(
    /line 2: cell 1 should hold a zombie/,
  );
});

test('an edited seed line brings the luck of that seed, with a warning', () => {
  const game = load(saved.replace('seed 7', 'seed 8'));
  expect(game.warnings).toEqual([expect.stringMatching(/belongs to another seed/)]);
  expect(game.run({ turns: 40 })).toEqual(load(saved, { seed: 8 }).run({ turns: 40 }));
});
