import type { Trial } from '../../experiment/trial.js';
import { parseBoard } from '../board.js';
import { Link } from '../distant/link.js';
import type { WarLog } from '../events.js';
import { Game } from '../game.js';
import { parsePosition } from '../position.js';
import type { WarResult } from '../result.js';
import type { Match } from './match.js';
import { linksOf, seatsOf } from './match.js';

export type GuardedSetting = Match &
  Readonly<{
    /** The text of a position file, or empty. */
    position: string;
    record: boolean;
    /** From this decision on, counted from 1 over both sides, the team `culprit` forfeits without being asked; 0 for never. */
    stopAt: number;
    culprit: string;
    because: string;
  }>;

/** A link that lets `objection` answer first. */
class Counted extends Link {
  readonly name: string;

  constructor(
    private readonly link: Link,
    label: string,
    private readonly objection: () => string | null,
  ) {
    super();
    this.name = /^(default|unnamed)$/.test(link.name) ? label : link.name;
  }

  begin(...start: Parameters<Link['begin']>): void {
    this.link.begin(...start);
  }

  update(...news: Parameters<Link['update']>): void {
    this.link.update(...news);
  }

  ask(piece: number, time: number): number | string {
    return this.objection() ?? this.link.ask(piece, time);
  }
}

/** One whole game, which counts its decisions where they can be read if it has to be stopped. */
export const guardedTrial: Trial<WarResult & { log?: WarLog }> = async (setting, context) => {
  const guarded = setting as GuardedSetting;
  const { strategy, against = '', record, stopAt, culprit, because } = guarded;
  const { A, B } = await linksOf(guarded, context);
  let decisions = 0;
  const counted = (link: Link, label: string, side: string): Link =>
    new Counted(link, label, () => {
      context.mark(++decisions);
      return stopAt > 0 && decisions >= stopAt && side === culprit ? `\n${because}` : null;
    });
  const seats = seatsOf(guarded, { A: A && counted(A, against, 'A'), B: B && counted(B, strategy, 'B') });
  const board = parseBoard(guarded.board);
  const position = guarded.position === '' ? undefined : parsePosition(board, guarded.position);
  return (seed) => new Game({ seed, board, seats, position, record }).play();
};
