import { simulationLogKind } from './log/history.js';
import { type LogKind, readLog } from './log/read-log.js';
import type { SimulationLog } from './log/simulation-log.js';
import type { WarLog } from './wargame/events.js';
import { warLogKind } from './wargame/read-log.js';
import type { ZombieLog } from './zombies/events.js';
import { zombieLogKind } from './zombies/read-log.js';

export type AnyLog = WarLog | ZombieLog | SimulationLog;

const KINDS: readonly LogKind[] = [warLogKind, zombieLogKind, simulationLogKind];

/** Reads and checks a log of any model that the viewer can show. */
export function readAnyLog(text: string, file?: string): AnyLog {
  return readLog(text, KINDS, file) as AnyLog;
}
