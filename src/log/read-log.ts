import * as v from 'valibot';
import { refuse } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { byteSize, clip, grouped, messageOf, show } from '../input/show.js';
import { linesOf } from '../input/text.js';
import { type EventLog, LOG_FORMAT, LOG_VERSION, MAX_LOG_BYTES, MAX_LOG_EVENTS } from './event-log.js';
import type { Reducer } from './replay.js';

// The schemas stay out of the published types, so that users need not install their library.

/** All that the reader needs to check one model's logs. */
export interface LogKind<Log extends EventLog = EventLog, State = unknown> {
  readonly model: Log['header']['model'];
  /** @internal */
  readonly settings: v.GenericSchema;
  /** @internal */
  readonly start: v.GenericSchema;
  /** @internal The fields of each type of event, besides `t` and `type`. */
  readonly events: Readonly<Record<Log['events'][number]['type'], v.GenericSchema>>;
  readonly reducer: Reducer<Log, State>;
}

/** @internal */
export const finiteNumber = v.pipe(v.number(), v.finite());
/** @internal */
export const hexColour = v.pipe(v.string(), v.regex(/^#[\da-f]{6}$/));
/** @internal */
export const countNumber = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const seedNumber = v.pipe(v.number(), v.safeInteger());
const anyEvent = v.object({ t: finiteNumber, type: v.string() });

function check(schema: v.GenericSchema, value: unknown, what: string): void {
  const [issue] = v.safeParse(schema, value, { abortEarly: true }).issues ?? [];
  if (issue === undefined) return;
  const field = v.getDotPath(issue);
  if (field !== null && issue.input === undefined) throw new Error(`${what} has no "${field}"`);
  throw new Error(`${what} has a bad ${field === null ? 'form' : `"${field}"`}: ${show(issue.input)}`);
}

function parse(line: string, problem: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    throw new Error(problem);
  }
}

function kindOf(header: Partial<EventLog['header']> | null, kinds: readonly LogKind[]): LogKind {
  if (header?.format !== LOG_FORMAT) throw new Error('this is not a Sandtable event log');
  if (typeof header.version === 'number' && header.version > LOG_VERSION) {
    throw new Error(
      `this log has format version ${header.version}, and this Sandtable reads up to ${LOG_VERSION}; ` +
        'open it with a newer Sandtable',
    );
  }
  const kind = kinds.find(({ model }) => model === header.model);
  if (kind === undefined) {
    const known = kinds.map(({ model }) => show(model)).join(' or ');
    throw new Error(`this is a log of the model ${show(header.model)}, not of ${known}`);
  }
  const { settings, start } = kind;
  check(v.object({ version: v.literal(LOG_VERSION), seed: seedNumber, settings, start }), header, 'the header');
  return kind;
}

/**
 * Reads the text of a log of one of the `kinds`. Every line is checked, and replayed once,
 * so a log that is returned replays without error. Throws an InputError that names the line.
 */
export function readLog(text: string, kinds: readonly LogKind[], file?: string): EventLog {
  if (typeof text !== 'string') refuse('A log', 'the text of a log file', text);
  if (text.length > MAX_LOG_BYTES) throw new InputError(`a log is at most ${byteSize(MAX_LOG_BYTES)}`, { file });
  const lines = linesOf(text);
  let index = lines.findIndex((line) => line.trim() !== '');
  if (index < 0) throw new InputError('the log is empty', { file });
  const last = lines.findLastIndex((line) => line.trim() !== '');
  const cutOff = 'the log is cut off, or damaged, in this line';
  try {
    const ours = lines[index].includes(LOG_FORMAT);
    const badHeader = !ours ? 'this is not a Sandtable event log' : index === last ? cutOff : 'the header is not JSON';
    const header = parse(lines[index], badHeader) as EventLog['header'];
    const kind = kindOf(header, kinds);
    const state = kind.reducer.start(header);
    const events: EventLog['events'][number][] = [];
    while (index < last) {
      if (lines[++index].trim() === '') continue;
      const previous = events.at(-1);
      if (previous?.type === 'result') throw new Error('the log goes on after its result');
      if (events.length > MAX_LOG_EVENTS) throw new Error(`a log holds at most ${grouped(MAX_LOG_EVENTS)} events`);
      const event = parse(lines[index], index === last ? cutOff : 'this line is not JSON') as (typeof events)[number];
      if (!Number.isFinite(event?.t) || typeof event.type !== 'string') check(anyEvent, event, 'the event');
      if (!Object.hasOwn(kind.events, event.type)) throw new Error(`unknown type of event ${show(event.type)}`);
      check(kind.events[event.type], event, `the ${event.type} event`);
      if (previous && event.t < previous.t) throw new Error(`time runs backwards, from ${previous.t} to ${event.t}`);
      kind.reducer.apply(state, event);
      events.push(event);
    }
    if (events.at(-1)?.type !== 'result') throw new Error('the log is cut off after this line: it has no result');
    return { header, events };
  } catch (error) {
    throw new InputError(clip(messageOf(error), 300), { file, line: index + 1 });
  }
}
