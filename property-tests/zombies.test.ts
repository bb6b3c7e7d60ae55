import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scenarioText } from '../sim-tests/support/zombies.js';
import { formatLog } from '../src/index.js';
import { readZombieLog, replayZombies, ZombieGame, ZombieMap } from '../src/zombies/index.js';
import { holds, seeds } from './support.js';

const STEPS = [
  [0, -1],
  [-1, 0],
  [1, 0],
  [0, 1],
];

/** Rows with goals in column 1, and the given symbols wherever they are allowed. */
const rowsOf = (symbols) =>
  fc
    .tuple(
      fc.integer({ min: 1, max: 8 }),
      fc.integer({ min: 4, max: 14 }),
      fc.array(fc.noBias(fc.constantFrom(...symbols)), { minLength: 112, maxLength: 112 }),
    )
    .map(([rows, columns, drawn]) =>
      Array.from({ length: rows }, (_, r) =>
        Array.from({ length: columns }, (_, c) => {
          const symbol = drawn[r * 14 + c];
          if (c === 0) return r > 0 && symbol !== '.' ? 'O' : 'G';
          return symbol === '#' && (c === 1 || c === columns - 1) ? '.' : symbol;
        }).join(''),
      ),
    );

/** Relaxes every open cell until nothing changes. Infinity means that there is no way. */
function naiveCosts(cells, isTarget, isOpen, price = () => 1) {
  const costs = cells.map((row) => [...row].map((symbol, c) => (isTarget(symbol, c) ? 0 : Infinity)));
  for (let changed = true; changed; ) {
    changed = false;
    for (const [r, row] of costs.entries()) {
      for (const c of row.keys()) {
        const best = price(r, c) + Math.min(...STEPS.map(([dr, dc]) => costs[r + dr]?.[c + dc] ?? Infinity));
        if (!isOpen(cells[r][c]) || best >= row[c]) continue;
        row[c] = best;
        changed = true;
      }
    }
  }
  return costs;
}
const empty = (symbol) => symbol === '.';
const passable = (rows) =>
  naiveCosts(
    rows,
    (_, c) => c === 0,
    (symbol) => symbol !== '#',
  ).some((row) => row.at(-1) < Infinity);
const around = (cells, r, c) => [-1, 0, 1].flatMap((dr) => [-1, 0, 1].map((dc) => cells[r + dr]?.[c + dc]));

function naiveRunnerStep(cells, r, c, cautious) {
  const costs = cautious
    ? naiveCosts(
        cells,
        (symbol) => symbol === 'G',
        empty,
        (row, column) => (around(cells, row, column).includes('P') ? 1001 : 1),
      )
    : naiveCosts(cells, (symbol) => 'GP'.includes(symbol), empty);
  const options = STEPS.map(([dr, dc]) => costs[r + dr]?.[c + dc] ?? Infinity);
  return Math.min(...options) < Infinity ? STEPS[options.indexOf(Math.min(...options))] : null;
}

const chance = fc.constantFrom(0, 0.05, 0.3, 1);
const games = fc
  .record({
    rows: fc.oneof(rowsOf('......##PZYR'), rowsOf('.........###RRZ'), rowsOf('....#RRRR')).filter(passable),
    seed: seeds,
    k: fc.constantFrom(1, 2, 3, 7, 33, 40),
    pp: chance,
    pz: chance,
    py: chance,
    pr: chance,
    cautious: fc.boolean(),
    countdowns: fc.infiniteStream(fc.integer({ min: 1, max: 9 })),
  })
  .map(({ rows, countdowns, ...options }) => {
    const line = [...countdowns.take(rows.join('').split('P').length - 1)].join(' ');
    return { ...options, scenario: scenarioText(rows, `5\n0\n0\n${line}`) };
  });

test('passability and distances agree with a naive search', () => {
  holds(
    fc.property(rowsOf('......####PZ'), (rows) => {
      const map = new ZombieMap({ rows: rows.length, columns: rows[0].length });
      for (const [r, row] of rows.entries())
        for (const [c, symbol] of [...row].entries()) if (symbol !== '.') map.place(r + 1, c + 1, symbol);
      expect(map.isPassable()).toBe(passable(rows));
      const costs = naiveCosts(rows, (symbol) => 'GP'.includes(symbol), empty);
      expect(map.distances()).toEqual(costs.map((row) => row.map((cost) => (cost < Infinity ? cost : -1))));
    }),
  );
});

test('every runner steps as a whole new distance map would have it, and plants shoot as their countdowns say', () => {
  holds(
    fc.property(games, (options) => {
      const game = new ZombieGame({ ...options, record: true });
      for (let before = game.state(); game.turn < 45 && game.step() && game.winner === null; before = game.state()) {
        const width = before.map[0].length;
        const place = (cell) => [Math.floor(cell / width), cell % width];
        const cells = before.map.map((row) => [...row]);
        const events = game.log().events.filter((event) => event.t === game.turn);
        const moves = events.filter((event) => ['move', 'eat', 'capture'].includes(event.type));
        for (const cell of before.order) {
          const [r, c] = place(cell);
          const [toRow, toColumn] = moves[0]?.from === cell ? place(moves.shift().to) : [r, c];
          const kind = cells[r][c];
          if (kind === 'R')
            expect([toRow - r, toColumn - c]).toEqual(naiveRunnerStep(cells, r, c, options.cautious) ?? [0, 0]);
          cells[r][c] = '.';
          cells[toRow][toColumn] = cells[toRow][toColumn] === 'G' ? 'O' : kind;
        }
        const plants = [...before.map.join('').matchAll(/P/g)].map((match) => place(match.index));
        for (const [nth, [r, c]] of plants.entries())
          if (before.countdowns[nth] === 1 && cells[r][c] === 'P') cells[r][c] = '!';
        const doomed = cells
          .flat()
          .flatMap((symbol, cell) =>
            'ZYR'.includes(symbol) && around(cells, ...place(cell)).includes('!') ? [cell] : [],
          );
        expect(new Set(events.filter((event) => event.type === 'shot').map((event) => event.to))).toEqual(
          new Set(doomed),
        );
      }
    }),
    150,
  );
});

test('one thing a cell, spawned = alive + terminated, goals are never regained, and replay equals the live game', () => {
  holds(
    fc.property(games, (options) => {
      const recorded = new ZombieGame({ ...options, record: true });
      recorded.run({ turns: 60 });
      const log = readZombieLog(formatLog(recorded.log()));
      const live = new ZombieGame(options);
      const count = (pattern, state = live.state()) => state.map.join('').match(pattern)?.length ?? 0;
      const spawned = (pattern) =>
        count(pattern, log.header.start) +
        log.events.filter(({ t, kind }) => t <= live.turn && kind?.match(pattern)).length;
      for (let goals = count(/G/g); live.turn < 65 && live.step(); goals = count(/G/g)) {
        const state = live.state();
        expect([new Set(state.order).size, state.order.length]).toEqual([count(/[ZYR]/g), count(/[ZYR]/g)]);
        expect(count(/[ZYR]/g) + state.zombiesTerminated).toBe(spawned(/[ZYR]/g));
        expect(count(/P/g) + state.plantsTerminated).toBe(spawned(/P/g));
        expect(count(/G/g)).toBeLessThanOrEqual(goals);
        expect(replayZombies(log, live.turn)).toEqual(state);
      }
    }),
    100,
  );
});

test('saving at any turn, loading and going on gives the game that was never interrupted', () => {
  holds(
    fc.property(games, fc.nat(60), (options, turns) => {
      const game = new ZombieGame(options);
      game.run({ turns });
      const loaded = new ZombieGame({ scenario: game.save() });
      expect([loaded.save(), loaded.warnings]).toEqual([game.save(), []]);
      expect(loaded.run({ turns: 200 })).toEqual(game.run({ turns: 200 }));
      expect(loaded.save()).toBe(game.save());
    }),
  );
});
