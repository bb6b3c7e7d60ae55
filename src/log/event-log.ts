export const LOG_FORMAT = 'sandtable-log';
export const LOG_VERSION = 1;
export const MAX_LOG_EVENTS = 2_000_000;
export const MAX_LOG_BYTES = 256 * 2 ** 20;

/** What every event of a log has: its time and its type. */
export interface LogEvent {
  readonly t: number;
  readonly type: string;
}

/** The first line of a log. It says which model ran, with what seed and settings, and from what start. */
export interface LogHeader<Model extends string = string, Settings = unknown, Start = unknown> {
  readonly format: typeof LOG_FORMAT;
  readonly version: number;
  readonly model: Model;
  readonly seed: number;
  readonly settings: Settings;
  readonly start: Start;
}

/** The record of one run, as plain JSON data. The last event is the result, and has the type `result`. */
export interface EventLog<Header extends LogHeader = LogHeader, Event extends LogEvent = LogEvent> {
  readonly header: Header;
  readonly events: readonly Event[];
}

/** Collects a log. A model that is not recording has no writer, and so builds no events. */
export class LogWriter<Log extends EventLog> {
  full = false;
  private readonly header: Log['header'];
  private readonly events: Log['events'][number][] = [];

  constructor(header: Omit<Log['header'], 'format' | 'version'>) {
    this.header = { format: LOG_FORMAT, version: LOG_VERSION, ...header } as Log['header'];
  }

  /** Past the limit, events are left out and the log is `full`. The model must then say so in its result. */
  add(event: Log['events'][number]): void {
    if (this.events.length < MAX_LOG_EVENTS) this.events.push(event);
    else this.full = true;
  }

  /** The log so far, closed with a result. Recording can go on afterwards. */
  finish(result: Log['events'][number] & { type: 'result' }): Log {
    return { header: this.header, events: [...this.events, result] } as EventLog as Log;
  }
}

/** A log as the text of a JSON Lines file. */
export function formatLog(log: EventLog): string {
  return `${[log.header, ...log.events].map((line) => JSON.stringify(line)).join('\n')}\n`;
}
