import type { Trial } from '../../experiment/trial.js';
import { userFile } from '../../experiment/trial.js';
import type { WarLog } from '../events.js';
import type { WarResult } from '../result.js';
import type { Field, Order, Piece, Strategy } from '../strategy.js';
import { WarGame } from '../war-game.js';
import { strategyIn } from './entry.js';

export type GuardedSetting = Readonly<{
  name: string;
  board: string;
  record: boolean;
  /** The decision, counted from 1, at which the strategy forfeits without being asked; 0 for never. */
  stopAt: number;
  because: string;
}>;

/** One whole game of a user's strategy, which counts its decisions where they can be read if it has to be stopped. */
export const guardedTrial: Trial<WarResult & { log?: WarLog }> = async (setting, context) => {
  const { name, board, record, stopAt, because } = setting as GuardedSetting;
  let decisions = 0;
  const Own = strategyIn(await userFile(context, name));

  class Counted implements Strategy {
    private own: Strategy | undefined;

    decide(piece: Piece, field: Field): Order {
      context.mark(++decisions);
      if (decisions === stopAt) throw new Error(because);
      this.own ??= new Own();
      return this.own.decide(piece, field);
    }
  }
  Object.defineProperty(Counted, 'name', { value: /^_?default$/.test(Own.name) ? name : Own.name });
  return (seed) => WarGame.begin({ teamB: Counted, seed, board, record });
};
