import type { Seeker } from '../../../../src/log/seeker.js';
import type { WarLog } from '../../../../src/wargame/events.js';
import { cellName } from '../../../../src/wargame/geometry.js';
import type { WarState } from '../../../../src/wargame/replay.js';

/** The shot that took a piece. */
export interface Fall {
  readonly time: number;
  readonly by: string;
  readonly from: string;
}

/** The fall of each piece that falls, by its id. */
export function fallsIn({ events }: WarLog, seeker: Seeker<WarLog, WarState>): Map<string, Fall> {
  const falls = new Map<string, Fall>();
  events.forEach((event, index) => {
    if (event.type !== 'shot' || !event.hit || event.target === null) return;
    const shooter = seeker.at(index).pieces.find(({ id }) => id === event.piece);
    if (shooter) falls.set(event.target, { time: event.t, by: shooter.id, from: cellName(shooter) });
  });
  return falls;
}
