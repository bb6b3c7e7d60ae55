import { type EventLog, formatLog } from '../log/event-log.js';
import { writeAtomic } from '../node/files/write-atomic.js';
import { tell, warn } from './terminal.js';

export interface LogFlags {
  log?: string | undefined;
  view?: boolean | undefined;
}

export function wantsLog(flags: LogFlags): boolean {
  return flags.log !== undefined || flags.view === true;
}

/** Writes and shows a run's log, as the flags ask. */
export async function deliverLog(log: EventLog, flags: LogFlags): Promise<void> {
  const result = log.events[log.events.length - 1];
  if ('truncated' in result && result.truncated) warn(`the log is full, and ends at time ${result.t}; the run went on`);
  if (flags.log !== undefined) writeAtomic(flags.log, formatLog(log));
  if (flags.view) await (await import('../node/viewer/server.js')).serveViewer(log, tell);
}
