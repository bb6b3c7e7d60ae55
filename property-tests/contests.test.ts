import fc from 'fast-check';
import { expect, test } from 'vitest';
import { expectRate, range } from '../sim-tests/support/statistics.js';
import { Simulation } from '../src/index.js';
import { bradleyTerry } from '../src/stats/bradley-terry.js';
import { parseBoard } from '../src/wargame/board.js';
import { Game } from '../src/wargame/game.js';
import { generateBoard } from '../src/wargame/generate-board.js';
import { fire, hold, move, strategies, TeamA, WarGame } from '../src/wargame/index.js';
import { directly, linkTo, through } from '../src/wargame/line-up.js';
import { holds, seeds } from './support.js';

const sides = fc.integer({ min: 4, max: 10 });
const boards = fc.tuple(seeds, sides, sides).map((plan) => generateBoard(...plan));

test('a strategy is shown the same, and plays the same game, on a copy as on the game itself', () => {
  const check = (text, seed) => {
    const play = (seating) => {
      const seen = [];
      class Restless {
        decide(piece, field) {
          seen.push(JSON.stringify([field.position(), piece, field.enemies]));
          const [target] = field.targets(piece);
          const roll = field.random.next();
          field.note(String(roll));
          if (target && roll < 0.8) return fire(roll < 0.4 ? target : { x: target.x, y: target.y });
          return roll > 0.95 ? hold({ until: field.time + roll }) : move(field.toward(piece, field.enemyBase));
        }
      }
      const seats = { A: directly(TeamA), B: seating(Restless) };
      return [new Game({ seed, board: parseBoard(text), seats, record: true }).play(), seen.join()];
    };
    const [[copy, shownCopy], [real, shownReal]] = [play((Class) => through(linkTo(Class))), play(directly)];
    expect([copy, shownCopy === shownReal]).toEqual([real, true]);
  };
  holds(fc.property(boards, seeds, check), 15);
});

test('no bundled strategy forfeits, on either side of any generated board', () => {
  const bundled = fc.constantFrom(...Object.values(strategies));
  const check = (board, seed, teamB, against) =>
    void expect(WarGame.begin({ board, seed, teamB, against, record: false }).forfeit).toBeUndefined();
  holds(fc.property(boards, seeds, bundled, bundled, check), 300);
});

test.each([1, 4])('rating intervals cover the truth 95% of the time when a seed decides %d games at once', (copies) => {
  const truth = [-1, -0.2, 0.3, 0.9];
  const random = new Simulation({ seed: copies }).random('games');
  const covered = range(600).filter((trial) => {
    const clusters = range(80).map(() => {
      const games = truth.flatMap((a, first) =>
        truth
          .slice(0, first)
          .map((b, second) => [first, second, copies * (random.next() < 1 / (1 + Math.exp(b - a))), copies]),
      );
      return (visit) => games.map((game) => visit(...game));
    });
    const [low, high] = bradleyTerry(4, clusters)[trial % 4].interval;
    return low <= truth[trial % 4] && truth[trial % 4] <= high;
  });
  expectRate(covered.length, 600, 0.95);
});
