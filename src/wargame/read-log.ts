import * as v from 'valibot';
import { countNumber, finiteNumber, type LogKind, readLog } from '../log/read-log.js';
import type { WarLog } from './events.js';
import { DIRECTIONS } from './geometry.js';
import { type WarState, warReducer } from './replay.js';
import { END_REASONS } from './result.js';

const piece = v.string();
const cell = { x: countNumber, y: countNumber };
const figures = v.object({ shots: countNumber, hits: countNumber, survivors: countNumber });

export const warLogKind: LogKind<WarLog, WarState> = {
  model: 'wargame',
  settings: v.object({ teamA: v.string(), teamB: v.string() }),
  start: v.object({
    board: v.array(v.string()),
    position: v.optional(v.looseObject({})),
    rules: v.optional(v.looseObject({})),
  }),
  events: {
    move: v.object({ piece, direction: v.picklist(DIRECTIONS), due: finiteNumber }),
    hold: v.object({ piece, until: v.nullable(finiteNumber) }),
    arrive: v.object({ piece, ...cell }),
    shot: v.object({ piece, ...cell, target: v.nullable(piece), hit: v.boolean() }),
    reloaded: v.object({ piece }),
    note: v.object({ piece, text: v.string() }),
    result: v.object({
      winner: v.nullable(v.picklist(['A', 'B'])),
      reason: v.picklist(END_REASONS),
      time: finiteNumber,
      timeSteps: countNumber,
      teams: v.object({ A: figures, B: figures }),
      forfeit: v.optional(v.object({ piece, message: v.string(), location: v.nullable(v.string()) })),
    }),
  },
  reducer: warReducer,
};

/** Reads and checks the text of a war game's log. Throws an InputError that names the line. */
export function readWarLog(text: string): WarLog {
  return readLog(text, [warLogKind]) as WarLog;
}
