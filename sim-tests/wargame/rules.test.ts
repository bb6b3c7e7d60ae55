import { expect, test } from 'vitest';
import { formatLog } from '../../src/index.js';
import { readRules } from '../../src/node/files/read-rules.js';
import { fire, hold, readWarLog, replayWar, strategies, WarGame } from '../../src/wargame/index.js';
import { repoFile, workspace } from '../support/cli.js';
import { eventsOf, GRASS, Idle, scenario, team, westNorth } from '../support/war.js';

const rulesIn = (text: string) => readRules(workspace({ 'rules.json': text }).path('rules.json')).rules;
const FOG = { army: { soldiers: 5, tanks: 4 }, sight: 3 };
const seeds = (count: number) => Array.from({ length: count }, (_, seed) => seed);
const standing = (...pieces) => ({ pieces: pieces.map(([id, x, y]) => ({ id, x, y })) });

test.each([
  ['{ "armies": {} }', /rules has no "armies"/],
  ['{ "army": { "tanks": 2.5 } }', /army\.tanks must be a whole number/],
  ['{ "army": { "tanks": 21 } }', /army\.tanks .*20/],
  ['{ "army": { "tanks": 0, "soldiers": 0 } }', /army has no pieces/],
  ['{ "odds": { "tank": { "soldier": 30 } } }', /odds\.tank\.soldier must be/],
  ['{ "ranges": { "tank": { "min": 3 } } }', /ranges\.tank\.max must be at least its min, 3/],
  ['{ "reloading": { "tank": 0 } }', /reloading\.tank must be/],
  ['{ "crossing": { "hills": { "soldier": { "mean": 3 } } } }', /crossing\.hills\.soldier\.sd must be/],
  ['{ "crossing": { "water": { "tank": 3 } } }', /tanks never enter water/],
  ['{ "sight": -1 }', /sight must be/],
  ['{\n“sight”: 1 }', /line 2: the rules are not JSON: .*straight double quotes/],
  ['{ "sight": 1\n"army": {} }', /line 2: .*comma expected/],
  ['{ "army": { "tanks": 1 },\n"army": { "soldiers": 1 } }', /line 2: "army" is given twice/],
  ['', /it is empty/],
])('the rules %s are refused', (text, message) => expect(() => rulesIn(text)).toThrow(message));

test('a rules file can have comments and trailing commas, and one chance for all', () => {
  const { odds, sight } = rulesIn('{ // peace\n"odds":\u00a00, "sight": 2, }');
  expect([sight, odds.tank.soldier, odds.soldier.soldier]).toEqual([2, [0], [0]]);
});

test('rules that change nothing give the classic game, with the classic log', () => {
  expect(WarGame.begin({ seed: 3, rules: { army: { tanks: 3 }, sight: null } })).toEqual(WarGame.begin({ seed: 3 }));
});

test('the army, crossing times, ranges, odds and reloading are those of the rules', () => {
  const march = scenario(westNorth, { rules: { army: { tanks: 1, soldiers: 2 }, crossing: { grass: { tank: 0.5 } } } });
  expect([march.pieces.length, march.time]).toEqual([6, 1 + 5 * 0.5]);

  const rules = { ranges: { soldier: 3 }, odds: { soldier: { tank: [0, 0, 0, '1/1'] } }, reloading: { soldier: 2.5 } };
  const position = standing(['B-soldier-1', 4, 2], ['A-tank-1', 1, 2], ['A-tank-2', 1, 2], ['A-tank-3', 2, 2]);
  const duel = scenario((piece, field) => field.targets(piece).map(fire).at(0), { rules, position });
  expect(eventsOf(duel, 'shot').map(({ t, target, hit }) => [t, target, hit])).toEqual([
    [0, 'A-tank-1', true],
    [2.5, 'A-tank-2', true],
  ]);
});

test('a shot can go in a direction, with a distance for tanks', () => {
  const position = standing(['B-tank-1', 3, 4], ['B-soldier-1', 2, 2], ['A-tank-1', 3, 2], ['A-soldier-1', 2, 1]);
  const shots = (order) =>
    scenario((piece, field) => field.time === 0 && order(piece), { position, rules: { odds: { tank: 0.0001 } } });
  const game = shots((piece) => (piece.kind === 'tank' ? fire('north', 2) : fire('north')));
  expect(eventsOf(game, 'shot').map(({ x, y, target }) => [x, y, target])).toEqual([
    [3, 2, 'A-tank-1'],
    [2, 1, 'A-soldier-1'],
  ]);
  expect(shots(() => fire('north', 3)).forfeit.message).toMatch(/3@1 is out of range for a tank/);
  expect(shots(() => fire('south')).forfeit.message).toMatch(/south from 3@4 is off the board/);
});

test.each(['teamB', 'against'])('%s is told of no enemy beyond sight, by any route', (side) => {
  const rules = { sight: 2 };
  let [seen, looks] = [0, 0];
  const Spy = team((piece, field) => {
    const isNear = (enemy) => field.friends.some(({ x, y }) => Math.abs(x - enemy.x) + Math.abs(y - enemy.y) <= 2);
    const listed = field.position().pieces.filter(({ id }) => id.startsWith('A'));
    const onCells = seeds(64)
      .flatMap((cell) => field.piecesAt({ x: (cell % 8) + 1, y: (cell >> 3) + 1 }))
      .filter(({ team }) => team === 'A');
    expect([...field.enemies, ...listed, ...onCells].filter((enemy) => !isNear(enemy))).toEqual([]);
    if (field.enemies.length === 0 && looks++ === 0) {
      const { pieces } = field.lookAhead({ teamB: Idle, until: field.time + 1 });
      expect(pieces.filter(({ id, alive }) => id.startsWith('A') && alive)).toEqual([]);
    }
    seen += field.enemies.length;
    return piece.id === 'B-tank-1' && westNorth(piece);
  });
  const game = WarGame.begin({ rules, seed: 1, teamB: strategies.rush, [side]: Spy });
  expect(game.forfeit).toBeUndefined();
  expect(Math.min(seen, looks)).toBeGreaterThan(0);
});

test('neither the times of its questions nor a piece that it kept tell a strategy what a hidden enemy does', () => {
  const asked = (teamA) => {
    const record = [];
    let kept = null;
    const teamB = team((_piece, field) => {
      kept ??= field.enemies[0];
      record.push([field.time, kept.x, kept.y, kept.heading, kept.shots]);
      return field.time < 20 && hold({ until: 20 });
    });
    const position = standing(['B-tank-1', 4, 4], ['A-tank-1', 3, 4]);
    WarGame.begin({ board: GRASS, position, rules: { sight: 1, crossing: { grass: 2 } }, teamA, teamB, seed: 1 });
    return record;
  };
  const goes = (row: number) => team((piece) => (piece.x > 2 || piece.y > row) && westNorth({ x: piece.x - 1 }));
  expect(asked(goes(1))).toEqual(asked(goes(4)));
  expect(asked(goes(1)).at(-1)).toEqual([20, 3, 4, null, 0]);
});

test.each([
  [FOG],
  [{ army: { soldiers: 0, tanks: 2 } }],
  [{ army: { soldiers: 1, tanks: 0 } }],
  [{ army: { soldiers: 12, tanks: 0 }, ranges: { soldier: 3 }, reloading: 0.5 }],
  [{ ranges: { tank: 6, soldier: 4 }, odds: { soldier: { tank: '1/4' } }, crossing: { water: 1 }, sight: 1 }],
])('Team A and the bundled strategies play on under %j', (rules) => {
  const winners = (teamB, games: number) =>
    seeds(games).map((seed) => {
      const { winner, reason } = WarGame.begin({ teamB, rules, seed, record: false });
      expect(reason).toMatch(/base|stalemate/);
      return winner;
    });
  expect(new Set(winners(Idle, 5))).toEqual(new Set('A'));
  for (const teamB of [strategies.rush, strategies.blitz]) winners(teamB, 5);
  for (const teamB of [strategies.champion, strategies.general]) expect(winners(teamB, 10)).toContain('B');
});

test('a position carries its rules', () => {
  const position = WarGame.field({ rules: FOG }).position();
  expect(WarGame.field({ position }).rules).toMatchObject(FOG);
  expect(WarGame.begin({ position, seed: 1 }).pieces).toHaveLength(18);
});

test('the stored log with rules opens, and its seed still gives its game', () => {
  const game = WarGame.begin({ rules: FOG, teamB: strategies.rush, seed: 7 });
  const text = repoFile('sim-tests/samples/war-v1-rules.jsonl');
  expect(formatLog(game.log)).toBe(text);
  expect(replayWar(readWarLog(text)).result).toMatchObject({ winner: game.winner, teams: game.teams });
});
