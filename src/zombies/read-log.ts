import * as v from 'valibot';
import { countNumber, hexColour, type LogKind, readLog } from '../log/read-log.js';
import type { ZombieLog } from './events.js';
import { type ZombieScene, zombieReducer } from './replay.js';
import { MAX_HOLD_OUT } from './settings.js';

const chance = v.pipe(v.number(), v.minValue(0), v.maxValue(1));
const positive = v.pipe(countNumber, v.minValue(1));
const turn = v.pipe(countNumber, v.maxValue(MAX_HOLD_OUT));
const letter = v.pipe(v.string(), v.regex(/^[A-Z]$/));
const look = v.object({
  role: v.picklist(['zombie', 'plant']),
  name: v.string(),
  colour: hexColour,
  emoji: v.optional(v.string()),
  chance: v.optional(chance),
});
const action = v.object({ t: turn, from: countNumber, to: countNumber });
const counters = { zombiesTerminated: countNumber, plantsTerminated: countNumber };

export const zombieLogKind: LogKind<ZombieLog, ZombieScene> = {
  model: 'zombies',
  settings: v.object({
    k: positive,
    pp: chance,
    pz: chance,
    py: chance,
    pr: chance,
    cautious: v.boolean(),
    holdOut: v.optional(turn),
    kinds: v.optional(v.record(letter, look)),
  }),
  start: v.object({
    turn,
    map: v.array(v.pipe(v.string(), v.regex(/^[.#A-Z]*$/))),
    countdowns: v.array(positive),
    order: v.array(countNumber),
    ...counters,
  }),
  events: {
    move: action,
    eat: action,
    capture: action,
    shot: action,
    spawn: v.object({ t: turn, kind: letter, at: countNumber }),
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
