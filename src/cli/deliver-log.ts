import { type EventLog, formatLog, LOG_FORMAT } from '../log/event-log.js';
import { type FileKind, OutputFile } from '../node/files/output-file.js';
import { tell, warn } from './terminal.js';

const LOG: FileKind = {
  name: 'an event log',
  matches: (text) => JSON.parse(text.trimStart().split('\n', 1)[0]).format === LOG_FORMAT,
};

export interface LogFlags {
  log?: string | undefined;
  view?: boolean | undefined;
}

export function wantsLog(flags: LogFlags): boolean {
  return flags.log !== undefined || flags.view === true;
}

/** The file that --log names, which must be none of the command's `others`. */
export function logFile({ log }: LogFlags, others: (string | undefined)[]): OutputFile | undefined {
  return OutputFile.optional(log, LOG, others);
}

/** Writes and shows a run's log, as the flags ask. */
export async function deliverLog(log: EventLog, file: OutputFile | undefined, { view }: LogFlags): Promise<void> {
  const result = log.events[log.events.length - 1];
  if ('truncated' in result && result.truncated) warn(`the log is full, and ends at time ${result.t}; the run went on`);
  file?.write(formatLog(log));
  if (view) await (await import('../node/viewer/server.js')).serveViewer(log, tell);
}
