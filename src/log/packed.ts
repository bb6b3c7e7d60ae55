import type { EventLog, LogEvent } from './event-log.js';

type Fields = Record<string, unknown>;

/**
 * A log as JSON that is quick to parse, for a page to carry. Most events differ only in their numbers, so each is the index of
 * a form, in which those are 0, and then the numbers.
 */
export interface PackedLog {
  readonly header: EventLog['header'];
  readonly forms: readonly Fields[];
  readonly numbers: readonly number[];
}

const numbered = (fields: object): string[] =>
  Object.keys(fields).filter((key) => typeof (fields as Fields)[key] === 'number');

export function packLog({ header, events }: EventLog): PackedLog {
  const indexes = new Map<string, number>();
  const numbers: number[] = [];
  for (const event of events) {
    const form: Fields = { ...event };
    const at = numbers.push(0) - 1;
    for (const key of numbered(form)) {
      numbers.push(form[key] as number);
      form[key] = 0;
    }
    const text = JSON.stringify(form);
    if (!indexes.has(text)) indexes.set(text, indexes.size);
    numbers[at] = indexes.get(text) as number;
  }
  return { header, forms: [...indexes.keys()].map((text) => JSON.parse(text)), numbers };
}

export function unpackLog({ header, forms, numbers }: PackedLog): EventLog {
  const keys = forms.map(numbered);
  const events: unknown[] = [];
  for (let at = 0; at < numbers.length; ) {
    const index = numbers[at++];
    const event = { ...forms[index] };
    for (const key of keys[index]) event[key] = numbers[at++];
    events.push(event);
  }
  return { header, events: events as LogEvent[] };
}
