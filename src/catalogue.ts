import { modelTrial, outlineTrial, recordedTrial, USER_MODEL } from './experiment/model-trials.js';
import type { Trial } from './experiment/trial.js';
import { simulationLogKind } from './log/history.js';
import { type LogKind, readLog } from './log/read-log.js';
import type { Outcome } from './model/measures.js';
import { ARENA_GAME, arenaTrial } from './wargame/contest/arena-game.js';
import { guardedTrial } from './wargame/contest/guarded-game.js';
import { entryTrial } from './wargame/contest/match.js';
import { warLogKind } from './wargame/read-log.js';
import { zombieLogKind } from './zombies/read-log.js';
import { looksTrial, ZOMBIE_GAME, zombieTrial } from './zombies/studies/trial.js';

/** All that the viewer, the workers and the queue know of one kind of model. */
export interface Kind {
  /** What tasks call it. Checkpoints store this. */
  readonly name: string;
  readonly log: LogKind;
  /** Makes the runs of an experiment. */
  readonly trial: Trial<Outcome>;
  /** Single runs, by name, that also need a worker's protection. The queue cannot ask for these. */
  readonly probes?: Readonly<Record<string, Trial<unknown>>>;
  /** The memory that a worker may use for a user's file. A kind without it runs no such files. */
  readonly megabytes?: number;
  /** Its files are entries of a contest, and each is kept in a realm of its own. */
  readonly enclosed?: boolean;
}

/** A new kind of model is added here, and to the viewer's list of shows. */
const KINDS = [
  {
    name: ARENA_GAME,
    log: warLogKind,
    trial: arenaTrial,
    probes: { game: guardedTrial, entry: entryTrial },
    megabytes: 768,
    enclosed: true,
  },
  { name: ZOMBIE_GAME, log: zombieLogKind, trial: zombieTrial, probes: { looks: looksTrial }, megabytes: 4096 },
  {
    name: USER_MODEL,
    log: simulationLogKind,
    trial: modelTrial,
    probes: { outline: outlineTrial, log: recordedTrial },
    megabytes: 4096,
  },
] as const satisfies readonly Kind[];

type LogOf<Reader> = Reader extends LogKind<infer Log, infer _State> ? Log : never;
export type AnyLog = LogOf<(typeof KINDS)[number]['log']>;

export function kindNamed(name: string): Kind | undefined {
  return KINDS.find((kind) => kind.name === name);
}

/** Reads and checks a log of any kind of model. */
export function readAnyLog(text: string, file?: string): AnyLog {
  const logKinds = KINDS.map(({ log }) => log);
  return readLog(text, logKinds, file) as AnyLog;
}
