import { simulationLogKind } from './log/history.js';
import { type LogKind, readLog } from './log/read-log.js';
import { warLogKind } from './wargame/read-log.js';
import { zombieLogKind } from './zombies/read-log.js';

/** A new kind of model is added here, to the viewer's list of shows, and to the workers' list of kinds. */
const LOG_KINDS = [warLogKind, zombieLogKind, simulationLogKind] as const;

type LogOf<Reader> = Reader extends LogKind<infer Log, infer _State> ? Log : never;
export type AnyLog = LogOf<(typeof LOG_KINDS)[number]>;

/** Reads and checks a log of any kind of model. */
export function readAnyLog(text: string, file?: string): AnyLog {
  return readLog(text, [...LOG_KINDS], file) as AnyLog;
}
