import { expect, test } from 'vitest';
import { MAX_LOG_EVENTS } from '../../src/log/event-log.js';
import { replayZombies, ZombieGame } from '../../src/zombies/index.js';

test('a game that fills its log goes on as it would have, and keeps the log up to its last whole turn', () => {
  const options = { seed: 1, rows: 1000, columns: 600, blocks: 0, pp: 0, start: { Z: 1000 } };
  const game = new ZombieGame({ ...options, record: true });
  const plain = new ZombieGame(options);
  game.run({ turns: 2600 });
  const log = game.log();
  const end = log.events.at(-1);
  expect(end).toMatchObject({ type: 'result', truncated: true, winner: null });
  expect([log.events.length <= MAX_LOG_EVENTS + 1, log.events.length > MAX_LOG_EVENTS - 2000]).toEqual([true, true]);
  plain.run({ turns: end.turns });
  expect(replayZombies(log)).toEqual(plain.state());
  plain.run({ turns: 2600 - end.turns });
  expect([game.turn > end.turns, game.save()]).toEqual([true, plain.save()]);
});
