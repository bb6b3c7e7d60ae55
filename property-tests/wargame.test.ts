import fc from 'fast-check';
import { expect, test } from 'vitest';
import { expectRate } from '../sim-tests/support/statistics.js';
import { eventsOf, scenario, team, walk } from '../sim-tests/support/war.js';
import { formatLog } from '../src/index.js';
import { fire, hold, move, readWarLog, replayWar, strategies, TeamA, WarGame } from '../src/wargame/index.js';
import { holds, seeds } from './support.js';

const side = fc.integer({ min: 4, max: 9 });
const boards = fc
  .tuple(side, side, fc.array(fc.constantFrom(...'...WHS'), { minLength: 81, maxLength: 81 }))
  .map(([width, height, letters]) => {
    const letter = (x, y) => {
      if (x + y === 0) return 'A';
      if (x + y === width + height - 2) return 'B';
      const border = x === 0 || y === 0 || x === width - 1 || y === height - 1;
      return border ? letters[y * 9 + x].replace('W', '.') : letters[y * 9 + x];
    };
    return Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => letter(x, y)).join(''),
    ).join('\n');
  });

/** A legal strategy that mixes every kind of order, by the given weights. */
const mixed = (weights) =>
  team((piece, field) => {
    const { random } = field;
    const steps = ['north', 'south', 'east', 'west'].filter((direction) => field.canMove(piece, direction));
    const targets = field.targets(piece);
    const forward = field.toward(piece, field.enemyBase);
    const orders = [
      () => move(forward),
      () => move(random.pick(steps)),
      () => targets.length > 0 && fire(random.pick(targets)),
      () => targets.length > 0 && fire({ x: targets[0].x, y: targets[0].y }),
      () => hold({ until: field.time + 3 * random.next() }),
    ];
    return field.time < 150 && random.choice({ values: orders, weights }).sample()();
  });
const weights = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 5, maxLength: 5 });
const setups = fc.record({
  seed: seeds,
  board: boards,
  teamA: fc.oneof(fc.constant(TeamA), weights.map(mixed)),
  teamB: weights.map(mixed),
});

test('every game ends, by the rules', () => {
  holds(
    fc.property(setups, (setup) => {
      const game = WarGame.begin(setup);
      const dead = new Set();
      const firedAt = new Map();
      const broken = game.log.events.slice(0, -1).filter(({ t, type, piece, x, y, hit, target }) => {
        const reloading = t < firedAt.get(piece) + 1;
        const wet = type === 'arrive' && piece.includes('tank') && game.board[y - 1][x - 1] === 'W';
        const wrong = dead.has(piece) || reloading || wet || dead.has(target) || target?.[0] === piece[0];
        if (type === 'shot') firedAt.set(piece, t);
        if (hit) dead.add(target);
        return wrong;
      });
      expect(broken).toEqual([]);
      expect(['base', 'stalemate']).toContain(game.reason);
      expect([game.teams.A.hits, game.teams.B.hits]).toEqual([8 - game.teams.B.survivors, 8 - game.teams.A.survivors]);
      expect(game.pieces.filter((piece) => !piece.alive)).toHaveLength(dead.size);
    }),
  );
});

test("the same seed gives the same log, and its replay ends in the game's own final state", () => {
  holds(
    fc.property(setups, (setup) => {
      const game = WarGame.begin(setup);
      const text = formatLog(game.log);
      expect(formatLog(WarGame.begin(setup).log)).toBe(text);
      expect(replayWar(readWarLog(text))).toMatchObject({
        pieces: game.pieces,
        teams: game.teams,
        result: { winner: game.winner },
      });
    }),
    100,
  );
});

test.each([
  ['soldier', 'soldier', 0, 1 / 2],
  ['soldier', 'soldier', 1, 1 / 3],
  ['tank', 'soldier', 1, 1 / 5],
  ['tank', 'soldier', 2, 1 / 5],
  ['tank', 'tank', 1, 1 / 3],
  ['tank', 'tank', 2, 1 / 3],
  ['soldier', 'soldier', 2, 0],
  ['soldier', 'tank', 0, 0],
  ['soldier', 'tank', 1, 0],
  ['tank', 'tank', 0, 0],
  ['tank', 'soldier', 0, 0],
  ['tank', 'tank', 3, 0],
])('a %s hits a %s at distance %i with chance %d', (shooter, victim, distance, chance) => {
  const teamA = team((piece) => walk(piece, 1, 2));
  const shoot = (piece, field) => {
    if (piece.kind !== shooter) return hold();
    const target = field.targets(piece).find(({ kind, y }) => kind === victim && y === 2);
    return walk(piece, 1 + distance, 2) ?? (target && fire(target));
  };
  const shots = [];
  holds(
    fc.property(fc.noBias(seeds), (seed) => {
      const game = scenario(shoot, { teamA, seed });
      expect(game.reason).toBe('stalemate');
      shots.push(...eventsOf(game, 'shot'));
    }),
    chance > 0 ? 500 : 5,
  );
  if (chance === 0) expect(shots).toEqual([]);
  else expectRate(shots.filter((shot) => shot.hit).length, shots.length, chance);
});

test.each(Object.entries(strategies))('%s plays legally, to a decision, on any board', (name, teamB) => {
  holds(
    fc.property(seeds, boards, (seed, board) => {
      const { reason, teams } = WarGame.begin({ teamB, seed, board, record: false });
      // The general can shoot all of Team A's attackers and still lose all its own pieces. Then nobody is left to decide.
      if (name !== 'general' || reason !== 'stalemate' || teams.B.survivors > 0) expect(reason).toBe('base');
    }),
    400,
  );
});
