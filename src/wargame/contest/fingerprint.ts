import type { Row } from '../../experiment/plan.js';
import type { ArenaGame } from './arena-game.js';

/** With fewer games, two strategies could agree by luck. */
export const LEAST_TO_COMPARE = 10;

/** Sums up a series of games, so that two series can be told apart without keeping either. */
export class Fingerprint {
  /** How many were played to their end. */
  games = 0;
  value = 0;

  add(row: Row): void {
    const game = 'outcome' in row ? (row.outcome as ArenaGame) : undefined;
    if (game?.forfeit === null) this.games++;
    // Times are continuous, so games that end at the same time have had the same draws.
    const ending = game ? (game.time + 1) * game.result.length : 0;
    this.value = (Math.imul(this.value, 31) + Math.round(ending * 1e6)) | 0;
  }
}
