import { expect, test } from 'vitest';
import { fire, hold, move, WarGame } from '../../src/wargame/index.js';
import { expectRate, range } from '../support/statistics.js';
import { eventsOf, fireFirst, scenario, team, walk } from '../support/war.js';

const ORDER = ['tank-1', 'tank-2', 'tank-3', 'soldier-1', 'soldier-2', 'soldier-3', 'soldier-4', 'soldier-5'];
const ids = (side: string) => ORDER.map((name) => `${side}-${name}`);

/** Plays, and notes who was asked when. */
function watched(a, b, seed = 1) {
  const asked = [];
  const noting = (decide) => (piece, field) => asked.push([field.time, piece.id]) && decide(piece, field);
  const game = scenario(noting(b), { teamA: team(noting(a)), seed });
  return { game, at: (time) => asked.filter(([t]) => t === time).map(([, id]) => id) };
}
const nothing = () => hold();

test('time 0 is a round with Team A first; after an arrival the other team is first', () => {
  const byA = watched((piece) => piece.id === 'A-tank-1' && walk(piece, 2, 1), nothing);
  expect(byA.at(0)).toEqual([...ids('A'), ...ids('B')]);
  expect(byA.at(1)).toEqual([...ids('B'), ...ids('A')]);
  expect(watched(nothing, (piece) => piece.id === 'B-tank-1' && walk(piece, 3, 4)).at(1)).toEqual(byA.at(0));
});

test('the end of a timed hold or of a reload asks that piece alone; a reloading piece is not asked', () => {
  const { at } = watched(
    (piece) => piece.id === 'A-tank-1' && walk(piece, 2, 1),
    (piece, { time }) =>
      piece.id === 'B-tank-2' && time < 1 && (time === 0 ? hold({ until: 0.5 }) : fire({ x: 3, y: 4 })),
  );
  expect([at(0.5), at(1.5)]).toEqual([['B-tank-2'], ['B-tank-2']]);
  expect(at(1)).toHaveLength(15);
  expect(at(1)).not.toContain('B-tank-2');
});

test('a new order replaces a timed hold', () => {
  const { game, at } = watched(
    (piece) => piece.id === 'A-tank-1' && walk(piece, 2, 1),
    (_, field) => field.time === 0 && hold({ until: 9 }),
  );
  expect([at(9), game.time]).toEqual([[], 1]);
});

test('a hit removes the piece at once, and brings another round with its team first', () => {
  const { game, at } = watched(
    nothing,
    (piece, field) => piece.id === 'B-tank-1' && (walk(piece, 1, 2) ?? fireFirst(piece, field)),
  );
  const kill = eventsOf(game, 'shot').findLast((shot) => shot.hit);
  expect(kill.target).toBe('A-soldier-5');
  expect(at(kill.t)).toEqual(['B-tank-1', ...ids('B').slice(1)]);
  const third = eventsOf(game, 'shot').filter((shot) => shot.hit)[2];
  expect(at(third.t)).toEqual(['B-tank-1', ...ids('A').slice(3), ...ids('B').slice(1)]);
  expect(game.teams).toMatchObject({ A: { survivors: 0 }, B: { hits: 8 } });
});

test('a shot at a cell draws evenly among those that the shooter can hit, and misses an empty one', () => {
  const targets = range(1000).map((seed) => {
    const game = scenario(
      (piece) => piece.id === 'B-soldier-1' && (walk(piece, 1, 2) ?? (piece.shots < 1 && fire({ x: 1, y: 1 }))),
      { seed },
    );
    return eventsOf(game, 'shot')[0].target;
  });
  expect(new Set(targets)).toEqual(new Set(ids('A').slice(3)));
  for (const id of ids('A').slice(3)) expectRate(targets.filter((target) => target === id).length, 1000, 1 / 5);
  const empty = scenario(
    (piece) => piece.id === 'B-soldier-1' && piece.shots < 1 && fire(piece.x === 4 && { x: 4, y: 4 }),
  );
  expect(eventsOf(empty, 'shot')).toMatchObject([{ target: null, hit: false }]);
});

test('a team wins the moment a piece arrives in the enemy base', () => {
  const game = scenario((piece) => walk(piece, 1, 1));
  expect(game).toMatchObject({ winner: 'B', reason: 'base', timeSteps: Math.ceil(game.time) });
  expect(game.log.events.at(-2)).toMatchObject({ type: 'arrive', x: 1, y: 1, t: game.time });
});

test('a stalemate comes when nothing is scheduled, at time 10,000, or after a million orders', () => {
  const until = (time) => scenario((_, field) => field.time < time && hold({ until: time }));
  expect(until(7.5)).toMatchObject({ winner: null, reason: 'stalemate', time: 7.5, timeSteps: 8 });
  expect(until(10_000)).toMatchObject({ reason: 'stalemate', time: 10_000 });
  expect(until(10_001)).toMatchObject({ winner: null, reason: 'time-limit', time: 10_000 });
  let orders = 8;
  const busy = scenario((_, field) => ++orders && hold({ until: field.time + 1e-3 }), { record: false });
  expect([busy.reason, busy.winner, orders]).toEqual(['order-limit', null, 1_000_000]);
});

test.each([
  ['off the board', () => move('east'), /east from 4@4 is off the board/],
  ['no direction', () => move('up'), /"up" is no direction/],
  ['a tank into water', (piece) => walk(piece, 3, 3), /into the water at 3@3/],
  ['out of range', (_, field) => fire(field.enemies[0]), /cannot hit A-tank-1 at 1@1/],
  ['a friend', (_, field) => fire(field.friends[1]), /not a living enemy/],
  ["a tank's own cell", () => fire({ x: 4, y: 4 }), /out of range/],
  ['a diagonal', () => fire({ x: 3, y: 3 }), /out of range/],
  ['no target', () => fire(undefined), /undefined is no target/],
  ['a hold until now', () => hold({ until: 0 }), /later than now/],
  ['a hold with a bare number', () => hold(5), /hold takes \{ until \}/],
  ['a throw', (piece) => piece.nothing.there, /Cannot read properties/],
])('%s forfeits, with the piece, the reason and the line', (_, decide, message) => {
  const game = scenario(decide, { board: 'A...\n....\n..W.\n...B' });
  expect(game).toMatchObject({ winner: 'A', reason: 'forfeit', forfeit: { piece: 'B-tank-1' } });
  expect(game.forfeit.message).toMatch(message);
  expect(game.forfeit.location).toMatch(/^(orders\.test|war)\.ts:\d+$/);
  expect(game.log.events.at(-1).forfeit).toEqual(game.forfeit);
});

test('something that is no order, and a constructor that throws, forfeit too', () => {
  expect(scenario(() => 'west').forfeit.message).toMatch(/"west", which is no order/);
  expect(scenario(async () => Promise.reject(new Error('later'))).forfeit.message).toMatch(/must not be async/);
  class Broken {
    constructor() {
      throw new Error('no start');
    }
  }
  expect(WarGame.begin({ teamB: Broken }).forfeit.message).toBe('no start');
});

test('an illegal order that is made but not returned costs nothing', () => {
  expect(scenario((piece) => [move('east'), walk(piece, 1, 1)][1]).winner).toBe('B');
});
