import { expect, test } from 'vitest';
import { replayWar, WarGame } from '../../src/wargame/index.js';
import { range } from '../support/statistics.js';
import { Edge, eventsOf, Idle, team, walk } from '../support/war.js';

const GROUP = ['A-tank-2', 'A-soldier-3', 'A-soldier-4'];
const path = (game, id) => eventsOf(game, 'arrive', id).map(({ x, y }) => `${x}@${y}`);
/** Team B waits on the group's route and beside it, and never fires. */
const Bait = team((piece) => walk(piece, piece.number === 1 ? 7 : 8, piece.number === 1 ? 5 : piece.number + 2));
const games = [Idle, Edge, Bait].flatMap((teamB) => range(40).map((seed) => WarGame.begin({ teamB, seed })));

test('each piece keeps to its route', () => {
  const top = [...range(7).map((i) => `${i + 2}@1`), ...range(7).map((i) => `8@${i + 2}`)];
  const left = [...range(7).map((i) => `1@${i + 2}`), ...range(7).map((i) => `${i + 2}@8`)];
  for (const game of games) {
    expect(['A-tank-1', 'A-soldier-1', 'A-soldier-2'].map((id) => path(game, id))).toEqual([[], ['1@2'], ['2@1']]);
    for (const id of GROUP) expect(path(game, id)).toEqual(top.slice(0, path(game, id).length));
    for (const id of ['A-tank-3', 'A-soldier-5']) {
      expect(path(game, id)).toEqual(left.slice(0, path(game, id).length));
      expect([...eventsOf(game, 'shot', id), ...eventsOf(game, 'hold', id)]).toEqual([]);
    }
  }
});

test('nobody in the group sets off while a living member is behind it', () => {
  for (const game of games) {
    for (const { t, piece } of eventsOf(game, 'move').filter((event) => GROUP.includes(event.piece))) {
      const members = replayWar(game.log, t).pieces.filter(
        ({ id, alive }) => GROUP.includes(id) && (alive || id === piece),
      );
      const { x, y } = members.find(({ id }) => id === piece);
      expect(Math.min(...members.map((member) => member.x + member.y))).toBe(x + y);
    }
  }
});

test('the group fires only from 8@5 to 8@7, once a cell, along its route and never back', () => {
  const rows = new Set();
  for (const game of games) {
    for (const id of GROUP) {
      const from = eventsOf(game, 'shot', id).map((shot) => {
        const { x, y } = replayWar(game.log, shot.t).pieces.find((piece) => piece.id === id);
        expect([x, shot.x, shot.y >= y]).toEqual([8, 8, true]);
        rows.add(y);
        return y;
      });
      expect(new Set(from).size).toBe(from.length);
    }
  }
  expect(rows).toEqual(new Set([5, 6, 7]));
});
