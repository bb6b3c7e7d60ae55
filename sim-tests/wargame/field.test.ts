import { expect, test } from 'vitest';
import { move, WarGame } from '../../src/wargame/index.js';
import { Edge, eventsOf, fireFirst, scenario, team, westNorth } from '../support/war.js';

/** The first piece and the field, at time 0 on the default board. */
function opening(look) {
  let answer: unknown;
  const teamB = team((piece, field) => {
    answer ??= look(piece, field);
  });
  expect(WarGame.begin({ teamB, seed: 1 }).forfeit).toBeUndefined();
  return answer;
}

test('the field describes the board and the pieces', () => {
  const facts = opening((piece, field) => [
    [field.width, field.height, field.team, field.ownBase, field.enemyBase],
    [field.terrain({ x: 4, y: 2 }), field.terrain({ x: 9, y: 1 }), field.crossingTime('tank', { x: 4, y: 2 })],
    [field.friends.length, field.enemies[7].id, field.piecesAt(piece).length],
    [field.canMove(piece, 'north'), field.canMove(piece, 'south')],
    [field.chance({ ...piece, x: 3, y: 1 }, field.enemies[0]), field.targets({ ...piece, x: 3, y: 1 }).length],
  ]);
  expect(facts).toEqual([
    [8, 8, 'B', { x: 8, y: 8 }, { x: 1, y: 1 }],
    ['water', null, Infinity],
    [8, 'A-soldier-5', 8],
    [true, false],
    [1 / 3, 8],
  ]);
});

test('a route takes the least expected time, and a penalty bends it', () => {
  const [plain, first, bent, none] = opening((piece, field) => [
    field.route(piece, field.enemyBase),
    field.toward(piece, field.enemyBase),
    field.route(piece, field.enemyBase, { penalty: ({ x, y }) => (x === 3 && y === 4 ? Infinity : 0) }),
    field.route(piece, { x: 4, y: 2 }),
  ]);
  expect([plain.time, plain.directions[0], plain.cells.at(-1)]).toEqual([27, first, { x: 1, y: 1 }]);
  expect(plain.cells).toContainEqual({ x: 3, y: 4 });
  expect(bent.cells).not.toContainEqual({ x: 3, y: 4 });
  expect(bent.time).toBeGreaterThan(27);
  expect(none).toBeNull();
});

test('nothing that a strategy is shown can change the game', () => {
  const attempt = (change) => {
    try {
      change();
    } catch {
      // Refusing is as good as ignoring.
    }
  };
  const Vandal = team((piece, field) => {
    attempt(() => Object.assign(piece, { x: 1 }));
    attempt(() => Object.assign(field.enemies[0], { alive: false }));
    attempt(() => Object.assign(field.enemyBase, { x: 7 }));
    attempt(() => Object.assign(Object.getPrototypeOf(field), { targets: () => [] }));
    attempt(() => Object.assign(Object.getPrototypeOf(Object.getPrototypeOf(field.random)), { next: () => 0 }));
    field.enemies.length = 0;
    field.route(piece, field.enemyBase).directions.fill('south');
    field.random.next();
    field.stream('A-tank-1').next();
    return fireFirst(piece, field) ?? westNorth(piece);
  });
  expect(WarGame.begin({ teamB: Vandal, seed: 3 }).log.events).toEqual(
    WarGame.begin({ teamB: Edge, seed: 3 }).log.events,
  );
});

test('an order cannot change between being checked and being carried out', () => {
  const game = scenario((piece) => {
    let reads = 0;
    return (
      piece.x === 4 && {
        type: 'move',
        get direction() {
          return reads++ === 0 ? 'west' : 'east';
        },
      }
    );
  });
  expect(game.pieces.at(-1)).toMatchObject({ x: 3, y: 4 });
});

test('what a strategy is shown is the same for every seed until a draw has had its effect', () => {
  const shown = (seed) => {
    const seen = [];
    const dump = (value, depth) =>
      typeof value === 'object' && value !== null && depth > 0
        ? Reflect.ownKeys(value).map((key) => [key, dump(value[key], depth - 1)])
        : value;
    const spy = (piece, field) => {
      if (field.time <= 1) seen.push(JSON.stringify([piece, dump([piece, field, field.random, field.enemies], 5)]));
      return move('west');
    };
    scenario(spy, { seed });
    return seen;
  };
  expect(shown(1).length).toBeGreaterThan(60);
  expect(shown(1)).toEqual(shown(2));
});

test('notes go in the log under the piece being asked, within limits', () => {
  const game = scenario((piece, field) => {
    for (let i = 0; i < 2000; i++) field.note(piece.number === 1 ? 'x'.repeat(999) : 'hello');
  });
  const notes = eventsOf(game, 'note');
  expect(notes[2000]).toEqual({ t: 0, type: 'note', piece: 'B-tank-2', text: 'hello' });
  expect([notes[0].text.length, notes.length, notes.at(-1).text]).toEqual([
    200,
    10_001,
    '(further notes are left out)',
  ]);
});
