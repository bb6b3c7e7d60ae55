import type { WarLog } from './events.js';
import { cellName } from './geometry.js';
import { warReducer } from './replay.js';
import type { Cell } from './strategy.js';

/** One step of a path. `event` is the index of the arrival that first completed it. */
export interface Leg {
  readonly from: Cell;
  readonly to: Cell;
  readonly event: number;
}

/** Each piece's path over a whole game, by id. A step that a piece repeats is listed once. */
export function pathsOf(log: WarLog): Map<string, Leg[]> {
  const { pieces } = warReducer.start(log.header);
  const paths = new Map(pieces.map(({ id }): [string, Leg[]] => [id, []]));
  const places = new Map(pieces.map(({ id, x, y }): [string, Cell] => [id, { x, y }]));
  const walked = new Set<string>();
  log.events.forEach((event, index) => {
    if (event.type !== 'arrive') return;
    const from = places.get(event.piece) as Cell;
    const to = { x: event.x, y: event.y };
    const key = [event.piece, cellName(from), cellName(to)].join();
    if (!walked.has(key)) paths.get(event.piece)?.push({ from, to, event: index });
    walked.add(key);
    places.set(event.piece, to);
  });
  return paths;
}
