import * as v from 'valibot';
import { countNumber, type LogKind, readLog } from '../log/read-log.js';
import type { ZombieLog } from './events.js';
import { type ZombieScene, zombieReducer } from './replay.js';
import { LAST_TURN } from './settings.js';

const chance = v.pipe(v.number(), v.minValue(0), v.maxValue(1));
const positive = v.pipe(countNumber, v.minValue(1));
const turn = v.pipe(countNumber, v.maxValue(LAST_TURN));
const action = v.object({ t: turn, from: countNumber, to: countNumber });
const counters = { zombiesTerminated: countNumber, plantsTerminated: countNumber };

export const zombieLogKind: LogKind<ZombieLog, ZombieScene> = {
  model: 'zombies',
  settings: v.object({ k: positive, pp: chance, pz: chance, py: chance, pr: chance, cautious: v.boolean() }),
  start: v.object({
    turn,
    map: v.array(v.pipe(v.string(), v.regex(/^[.#GOPZYR]*$/))),
    countdowns: v.array(positive),
    order: v.array(countNumber),
    ...counters,
  }),
  events: {
    move: action,
    eat: action,
    capture: action,
    shot: action,
    spawn: v.object({ t: turn, kind: v.picklist(['P', 'Z', 'Y', 'R']), at: countNumber }),
    result: v.object({
      t: turn,
      winner: v.nullable(v.picklist(['plants', 'zombies'])),
      turns: turn,
      goalsLeft: countNumber,
      truncated: v.optional(v.boolean()),
      ...counters,
    }),
  },
  reducer: zombieReducer,
};

/** Reads and checks the text of a zombie game's log. Throws an InputError that names the line. */
export function readZombieLog(text: string): ZombieLog {
  return readLog(text, [zombieLogKind]) as ZombieLog;
}
