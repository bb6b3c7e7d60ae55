import { expect, test } from 'vitest';
import { fire, hold, move } from '../../src/wargame/index.js';
import { CLASSIC } from '../../src/wargame/rulebook.js';
import { expectMean, range } from '../support/statistics.js';
import { eventsOf, scenario, walk } from '../support/war.js';

const ID = 'B-tank-1';
const arrivals = (game, id = ID) => eventsOf(game, 'arrive', id);
/** tank-1 goes to 3@4, arriving at time 1, and then follows `then`. */
const from34 = (then) =>
  scenario(
    (piece, field) => piece.id === ID && piece.y === 4 && (piece.x === 4 ? move('west') : piece.x === 3 && then(field)),
  );
const plainArrival = arrivals(from34(() => move('west')))[1].t;

test('leaving the base takes exactly 1', () => {
  expect(arrivals(from34(() => hold()))).toEqual([{ t: 1, type: 'arrive', piece: ID, x: 3, y: 4 }]);
});

test.each([
  ['soldier', '.', 'grass', 1, 5, 3],
  ['tank', '.', 'grass', 1, 3, 2],
  ['soldier', 'W', 'water', 10, 15, 12.5],
  ['soldier', 'H', 'hills', 0, Infinity, 11.666],
  ['tank', 'H', 'hills', 0, Infinity, 11.666],
  ['soldier', 'S', 'swamp', 0, Infinity, 8.956],
  ['tank', 'S', 'swamp', 0, Infinity, 8.956],
])('the time for a %s depends on the cell that it leaves: %s', (kind, letter, terrain, min, max, mean) => {
  const board = `A...\n....\n..${letter}.\n...B`;
  const times = range(500).flatMap((seed) => {
    const game = scenario((piece) => piece.kind === kind && walk(piece, 3, 2), { board, seed });
    return [1, 2, 3].map((n) => arrivals(game, `B-${kind}-${n}`)).map(([, into, out]) => out.t - into.t);
  });
  expect(Math.min(...times)).toBeGreaterThanOrEqual(min);
  expect(Math.max(...times)).toBeLessThanOrEqual(max);
  expectMean(times, mean);
  expect(CLASSIC.meanCrossing(kind, terrain)).toBeCloseTo(mean, 3);
});

/** soldier-1 steps out at the given time, which starts a round one time unit later. */
const interrupted = (order) =>
  scenario((piece, field) => {
    if (piece.id === 'B-soldier-1' && piece.y === 4) return field.time < 0.5 ? hold({ until: 0.5 }) : move('north');
    if (piece.id !== ID || piece.y !== 4 || piece.x < 3) return hold();
    return field.time === 1.5 ? order(piece) : move('west');
  });

test('holding pauses a crossing, which is not drawn again', () => {
  const game = interrupted((piece) => {
    expect([piece.heading, piece.crossedFor]).toEqual(['west', 0.5]);
    return hold({ until: 7.5 });
  });
  expect(arrivals(game)[1].t).toBeCloseTo(plainArrival + 6, 12);
});

test('firing pauses a crossing for the reload', () => {
  expect(arrivals(interrupted(() => fire({ x: 2, y: 4 })))[1].t).toBeCloseTo(plainArrival + 1, 12);
});

test('turning keeps the progress, and repeating a move keeps the arrival', () => {
  expect(arrivals(interrupted(() => move('north')))[1]).toMatchObject({ t: plainArrival, x: 3, y: 3 });
  expect(arrivals(interrupted(() => move('west')))[1].t).toBe(plainArrival);
});

test("one piece's draws do not shift when the others act differently", () => {
  const alone = scenario((piece) => piece.id === ID && walk(piece, 1, 2));
  const crowd = scenario((piece) => (piece.id === ID ? walk(piece, 1, 2) : walk(piece, 2, 3)));
  expect(arrivals(alone)).toHaveLength(5);
  expect(arrivals(crowd)).toEqual(arrivals(alone));
});
