import { expect, test } from 'vitest';
import { formatLog } from '../../src/index.js';
import { fire, hold, move, readWarLog, replayWar, strategies, WarGame } from '../../src/wargame/index.js';
import { expectMean, range } from '../support/statistics.js';
import { Edge, fireFirst, GRASS, Idle, scenario, team, westNorth } from '../support/war.js';

test('a field for a position serves a unit test', () => {
  const field = WarGame.field({ position: 'time 12\nB-tank-1 3@1\nA-soldier-2 2@1' });
  const [tank] = field.friends;
  expect([field.time, field.enemies.length]).toEqual([12, 1]);
  expect(new Edge().decide(tank, field)).toEqual(fire(field.enemies[0]));
});

test.each([
  ['B-tank-1 9@1', /line 1: B-tank-1 is at 9@1, which is off the 8x8 board/],
  ['B-tank-1 2@1\nB-tank-1 3@1', /line 2: B-tank-1 is listed twice/],
  ['B-tank-4 2@1', /one of A-tank-1/],
  ['B-tank-1 1@1', /in the enemy base/],
  ['time soon\nB-tank-1 2@1', /line 1: The time must be/],
  ['B-tank-1 at 2,1', /line 1: A line must be like/],
  [{ pieces: [{ id: 'B-tank-1', x: 8, y: 8, heading: 'east' }] }, /cannot be heading east/],
])('the position %j is refused', (position, message) => {
  expect(() => WarGame.begin({ position })).toThrow(message);
});

test('every bundled strategy plays on from the middle of a game, and the log replays', () => {
  const positions = [];
  const watcher = team((piece, field) => {
    if (field.time > 4 * positions.length) positions.push(field.position());
    return fireFirst(piece, field) ?? westNorth(piece);
  });
  WarGame.begin({ teamB: watcher, seed: 3 });
  expect(positions.at(-1).pieces.length).toBeLessThan(14);
  for (const position of positions) {
    for (const teamB of Object.values(strategies)) {
      const { log, forfeit, pieces } = WarGame.begin({ teamB, position, seed: 1 });
      const replayed = replayWar(readWarLog(formatLog(log)));
      expect([forfeit, log.events[0].t]).toEqual([undefined, position.time]);
      expect(replayed.pieces).toMatchObject(pieces);
    }
  }
});

test.each([
  ['grass', GRASS, 2, 0.5],
  ['grass', GRASS, 0.5, 1.5],
  // E[|X| | |X| > 10] − 10 for X normal with mean 10 and sd 10.
  ['hills', GRASS.replace('A.', 'AH'), 10, 7.794],
])('a crossing of %s that is under way needs only the rest of its time (%#)', (_, board, crossedFor, rest) => {
  const position = { pieces: [{ id: 'B-tank-1', x: 2, y: 1, crossedFor }] };
  expectMean(
    range(3000).map((seed) => scenario(() => move('west'), { board, position, seed }).time),
    rest,
  );
});

test('looking ahead leaves the real game as it is, and tells nothing of its draws', () => {
  const pairs = range(300).map((seed) => {
    let guess: number;
    const seer = team((piece, field) => {
      // The tank is crossing by now, so the time of its arrival has been drawn.
      if (piece.kind === 'soldier') guess ??= field.lookAhead({ teamB: team(() => move('west')), teamA: Idle }).time;
      return piece.kind === 'tank' && move('west');
    });
    const start = { board: GRASS, position: 'B-tank-1 2@1\nB-soldier-1 4@4', seed, teamA: Idle };
    const game = WarGame.begin({ ...start, teamB: seer });
    expect(game.log.events).toEqual(
      WarGame.begin({ ...start, teamB: team(({ kind }) => kind === 'tank' && move('west')) }).log.events,
    );
    return [game.time, guess];
  });
  expectMean(
    pairs.map(([, guess]) => guess),
    2,
  );
  expectMean(
    pairs.map(([real, guess]) => (real - 2) * (guess - 2)),
    0,
  );
});

test('a look ahead has fresh luck each time, unless it is given a seed, and can stop early', () => {
  const field = WarGame.field({ seed: 1 });
  expect(field.lookAhead().time).not.toBe(field.lookAhead().time);
  expect(field.lookAhead({ seed: 5 })).toEqual(field.lookAhead({ seed: 5 }));
  expect(field.lookAhead({ until: 3, against: Edge })).toMatchObject({ reason: 'time-limit', time: 3 });
});

test('a strategy that looks ahead with its own class forfeits with the reason', () => {
  const Mirror = team((_, field) => void field.lookAhead({ teamB: Mirror }));
  expect(WarGame.begin({ teamB: Mirror }).forfeit.message).toMatch(/nested 2 deep at most/);
  expect(WarGame.field().lookAhead().reason).not.toBe('forfeit');
});

test('an opponent sees the field as Team B would, and its orders are turned back', () => {
  const board = 'A.H..\n.W...\n.....\n....B';
  const seen = [];
  const against = team((piece, field) => {
    if (seen.length === 0)
      seen.push(field.team, piece.id, piece.x, piece.y, field.terrain({ x: 4, y: 3 }), field.terrain({ x: 3, y: 4 }));
    if (piece.id !== 'B-tank-1') return hold({ until: 10 }).until > field.time && hold({ until: 10 });
    return piece.shots === 0 ? fire({ x: 5, y: 2 }) : westNorth(piece);
  });
  const { log, winner } = WarGame.begin({ board, against, teamB: Idle, seed: 1 });
  expect([seen, winner]).toEqual([['B', 'B-tank-1', 5, 4, 'water', 'hills'], 'A']);
  expect(log.events.filter(({ piece }) => piece === 'A-tank-1').slice(0, 3)).toMatchObject([
    { type: 'shot', x: 1, y: 3 },
    { type: 'reloaded' },
    { type: 'move', direction: 'east' },
  ]);
  expect(log.events[1]).toMatchObject({ piece: 'A-tank-2', type: 'hold', until: 10 });
});

test.each([
  [() => move('west', { speed: 2 }), /move takes no options, but was given \{"speed":2\}/],
  [() => fire({ x: 4, y: 3 }, { burst: true }), /fire takes no options/],
  [() => hold({ untill: 5 }), /hold has no "untill"; it takes until/],
  [() => ({ type: 'move', direction: 'west', fast: true }), /move has no "fast"/],
])('an unknown option to an order is an error (%#)', (decide, message) => {
  expect(scenario(decide).forfeit.message).toMatch(message);
});
