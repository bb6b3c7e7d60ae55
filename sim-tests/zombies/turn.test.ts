import { expect, test } from 'vitest';
import { ZombieGame } from '../../src/zombies/index.js';
import { expectRate, range } from '../support/statistics.js';
import { quiet } from '../support/zombies.js';

const after = (turns, ...setup) => quiet(...setup).run({ turns });

test.each([
  ['Z', 2 / 5, 1 / 5],
  ['Y', 4 / 7, 1 / 7],
])('%s steps west with chance %d, independently of its neighbours in the order', (kind, west, other) => {
  const rows = ['G'.padEnd(20, '.'), `G${`..${kind}`.repeat(6)}.`, 'G'.padEnd(20, '.')];
  const turns = range(3000).map((seed) => {
    const game = quiet(rows, { seed });
    const before = game.state().order;
    game.step();
    return game.state().order.map((cell, nth) => cell - before[nth]);
  });
  const steps = turns.flat();
  for (const [step, chance] of [
    [-1, west],
    [1, other],
    [-20, other],
    [20, other],
  ]) {
    expectRate(steps.filter((taken) => taken === step).length, steps.length, chance);
  }
  for (const nth of range(5))
    expectRate(turns.filter((turn) => turn[nth] === -1 && turn[nth + 1] === -1).length, 3000, west ** 2);
});

test('a zombie stays put at a block, a captured goal, another zombie and the edge', () => {
  const game = quiet(['OZ#.', 'OO#.', 'G...']);
  expect(game.run({ turns: 50 }).map[0]).toBe('OZ#.');
  expect(after(50, ['OZYO', 'OOOO', 'G...']).map[0]).toBe('OZYO');
});

test('a zombie takes the cell of a plant, and is spent on a goal', () => {
  expect(after(1, ['GPR.', 'G...'])).toMatchObject({
    map: ['GR..', 'G...'],
    plantsTerminated: 1,
    zombiesTerminated: 0,
  });
  expect(after(2, ['GPR.', 'G...'])).toMatchObject({ map: ['O...', 'G...'], zombiesTerminated: 1, goalsLeft: 1 });
});

test('zombies move oldest first, and a runner sees the map as it is at its own move', () => {
  expect(after(1, ['G..RR.', 'G.....']).map).toEqual(['G.RR..', 'G.....']);
  expect(after(1, ['G..RR.', 'G.....'], {}, '0\n0\n0\norder 1,5 1,4').map).toEqual(['G.R...', 'G...R.']);
});

test.each([
  ['west', ['G..P..', 'G.....', 'GP.R.P', 'G.....', 'G..P..'], 14],
  ['north', ['G..P..', 'G.....', 'G.#R.P', 'G.....', 'G..P..'], 9],
  ['south', ['G..#..', 'G..#..', 'G.#R.P', 'G.....', 'G..P..'], 21],
  ['east', ['G..#..', 'G..#..', 'G.#R.P', 'G..#..', 'G.....'], 16],
])('a runner breaks a tie to the %s', (_, rows, cell) => {
  const game = quiet(rows);
  game.step();
  expect(game.state().order).toEqual([cell]);
});

test('a cautious runner goes round plants, and stays when they bar every way', () => {
  const rows = ['G..P...R', 'G.......', 'G.......'];
  expect(after(9, rows, { k: 1, cautious: true })).toMatchObject({ map: ['G..P....', 'G.......', 'O.......'] });
  expect(after(9, rows, { k: 1 })).toMatchObject({ goalsLeft: 3, zombiesTerminated: 1 });
  expect(after(9, ['G.P...R'], { cautious: true }).map).toEqual(['G.P...R']);
});

test.each([3, 40])('a plant counts down from K = %i whether or not a zombie is near', (k) => {
  const game = quiet(['GP..'], { k }, '0\n0\n0\n2');
  const seen = range(4).map(() => game.step() && game.state().countdowns[0]);
  expect(seen).toEqual([1, k, k - 1, k - 2]);
});

test('at 0 a plant terminates every zombie in the 8 cells around it, and no other', () => {
  const rows = ['OOOOOO', 'ORRRRO', 'ORPROO', 'ORRROO', 'OOOOOO', 'G.....'];
  const game = quiet(rows, { k: 5, cautious: true }, '0\n0\n0\n2');
  expect(game.run({ turns: 1 }).zombiesTerminated).toBe(0);
  expect(game.run({ turns: 1 })).toMatchObject({
    zombiesTerminated: 8,
    map: rows.with(1, 'O...RO').with(2, 'O.P.OO').with(3, 'O...OO'),
  });
});

test('zombies move before plants shoot, and spawns come last', () => {
  expect(after(1, ['GP.R'], { k: 1 }).map).toEqual(['GP..']);
  expect(after(1, ['GPR.'], { k: 1 }).map).toEqual(['GR..']);
  expect(after(1, ['G.P.'], { k: 1, pz: 1 }).map).toEqual(['G.PZ']);
});

test('spawns come in order, in their columns, and not at all when those are full', () => {
  const game = quiet(['G......', 'G......'], { pp: 1, pz: 1, py: 1, pr: 1, k: 7, record: true });
  game.step();
  expect(game.log().events.map((event) => event.kind)).toEqual(['P', 'Z', 'Y', undefined]);
  expect(game.state().countdowns).toEqual([7]);
  expect(after(9, ['G......', 'G......'], { pp: 1 }).map).toEqual(['GPP....', 'GPP....']);
});

test('each spawn has its own chance, and its cell is drawn evenly from the free ones', () => {
  const rows = ['GOO..O', 'GOO...', 'G.O...', 'GOO...', 'GOO...', 'GO....'];
  const maps = range(6000).map((seed) => after(1, rows, { seed, pp: 0.6, pz: 0.3, py: 0.2, pr: 0.1 }).map.join(''));
  const count = (test) => maps.filter(test).length;
  for (const [kind, chance] of [
    ['P', 0.6],
    ['Z', 0.3],
    ['Y', 0.2],
    ['R', 0.1],
  ])
    expectRate(
      count((map) => map.includes(kind)),
      6000,
      chance,
    );
  expectRate(
    count((map) => map.includes('P') && map.includes('Z')),
    6000,
    0.18,
  );
  for (const cell of [13, 32])
    expectRate(
      count((map) => map[cell] === 'P'),
      6000,
      0.3,
    );
  for (const cell of [11, 35])
    expectRate(
      count((map) => map[cell] === 'Z'),
      6000,
      0.06,
    );
});

test('the zombies win the moment the last goal falls, and the turn ends there', () => {
  const game = quiet(['GR..', 'O..R'], { pz: 1 }, '7\n0\n0');
  expect(game.run()).toMatchObject({ winner: 'zombies', turns: 8, map: ['O...', 'O..R'] });
  expect([game.step(), game.run().turns]).toEqual([false, 8]);
});

test('the plants win if a goal is left after turn 10,000', () => {
  expect(after(9999, ['G...']).winner).toBeNull();
  expect(quiet(['G...']).run()).toMatchObject({ winner: 'plants', turns: 10_000 });
  expect(quiet(['GR..'], {}, '9999\n0\n0').run().winner).toBe('zombies');
});

test('zombies can start in the last column, if they fit', () => {
  const { map } = new ZombieGame({ start: { Z: 3, Y: 3 }, seed: 1 }).result();
  expect(
    map
      .map((row) => row.at(-1))
      .sort()
      .join(''),
  ).toBe('YYYZZZ');
  expect(() => new ZombieGame({ start: { Z: 7 } })).toThrow(/room for 6/);
});
