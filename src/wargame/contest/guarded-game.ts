import type { Trial } from '../../experiment/trial.js';
import { boardKey, sharedBoard } from '../board.js';
import type { Link } from '../distant/link.js';
import type { WarLog } from '../events.js';
import { Game } from '../game.js';
import { parsePosition } from '../position.js';
import type { WarResult } from '../result.js';
import type { Team } from '../strategy.js';
import { linksOf, type Match, seatsOf } from './match.js';

export type Played = WarResult & { readonly log?: WarLog };

export type GuardedSetting = Match &
  Readonly<{
    /** The text of a position file, or empty. */
    position: string;
    record: boolean;
    /** From this decision on, counted from 1 over both sides, the team `forfeiter` forfeits without being asked; 0 for never. */
    stopAt: number;
    forfeiter: string;
    because: string;
  }>;

/** One whole game, which counts its decisions where they can be read if it has to be stopped. */
export const guardedTrial: Trial<Played> = async (setting, context) => {
  const guarded = setting as GuardedSetting;
  const { strategy, against = '', record, stopAt, forfeiter, because } = guarded;
  const { A, B } = await linksOf(guarded, context);
  let decisions = 0;
  const counted = (link: Link, label: string, side: Team): Link => ({
    // In a match, both classes may well have the starter's name.
    name: against !== '' || /^(default|unnamed)$/.test(link.name) ? label : link.name,
    unseeded: false,
    usesBundled: false,
    begin: link.begin.bind(link),
    update: link.update.bind(link),
    ask(piece, time) {
      context.mark(++decisions);
      return stopAt > 0 && decisions >= stopAt && side === forfeiter ? `\n${because}` : link.ask(piece, time);
    },
  });
  const seats = seatsOf(guarded, { A: A && counted(A, against, 'A'), B: B && counted(B, strategy, 'B') });
  const board = sharedBoard(boardKey(guarded.board, guarded.rules));
  const position = guarded.position === '' ? undefined : parsePosition(board, guarded.position);
  return (seed) => new Game({ seed, board, seats, position, record }).play();
};
