import type { Prepare } from '../../experiment/workers/job.js';
import type { WarLog } from '../../wargame/events.js';
import type { WarResult } from '../../wargame/result.js';
import type { Field, Order, Piece, Strategy } from '../../wargame/strategy.js';
import { WarGame } from '../../wargame/war-game.js';
import { loadStrategy } from '../load-strategy.js';

export type GuardedSetting = Readonly<{
  name: string;
  board: string;
  record: boolean;
  /** The decision, counted from 1, at which the strategy forfeits without being asked; 0 for never. */
  stopAt: number;
  because: string;
}>;

/** One whole game of a user's strategy, which counts its decisions where they can be read if it has to be stopped. */
export const prepare: Prepare<WarResult & { log?: WarLog }> = async (setting, { file, mark }) => {
  const { name, board, record, stopAt, because } = setting as GuardedSetting;
  let decisions = 0;
  const Own = await loadStrategy(file as string, name);

  class Counted implements Strategy {
    private own: Strategy | undefined;

    decide(piece: Piece, field: Field): Order {
      mark(++decisions);
      if (decisions === stopAt) throw new Error(because);
      this.own ??= new Own();
      return this.own.decide(piece, field);
    }
  }
  Object.defineProperty(Counted, 'name', { value: /^_?default$/.test(Own.name) ? name : Own.name });
  return (seed) => WarGame.begin({ teamB: Counted, seed, board, record });
};
