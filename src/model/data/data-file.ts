import type { Calendar } from '../../calendar/calendar.js';
import type { TimeUnit } from '../../calendar/time-unit.js';
import type { OffsetAt } from '../../calendar/timestamp.js';
import { InputError } from '../../input/input-error.js';
import { messageOf } from '../../input/show.js';
import type { Ask, ColumnUse } from './columns.js';
import { tableReader } from './data-table.js';
import { isJson } from './is-json.js';
import type { RawTable } from './raw-table.js';
import type { Sample } from './sample.js';
import type { Selection } from './selection.js';

/** A data file as it was when the experiment began. */
export interface DataFile {
  /** Its path, for messages. */
  readonly file: string;
  /** Tells one version of its content from another. */
  readonly hash: string;
  /** The text of a JSON file, or the cells of a table. */
  readonly content: string | RawTable;
}

/** A model's data files, by the names that it gives them. */
export type DataFiles = Readonly<Record<string, DataFile>>;

/** Refuses a file that is to stand in for the model's `own`, and is of the other kind. */
export function checkStandIn(name: string, own: string, file: string): void {
  if (isJson(file) === isJson(own)) return;
  const kind = isJson(own) ? 'JSON, from a .json file' : 'a table, and not as JSON';
  throw new InputError(`the model reads ${name} as ${kind}`, { file });
}

function parseJson(file: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const [, cause, position] = /^(.*?)(?: (?:in JSON )?at position (\d+).*)?$/s.exec(messageOf(error)) ?? [];
    const lines = position === undefined ? undefined : text.slice(0, Number(position)).split('\n');
    const place = lines && { line: lines.length, column: lines[lines.length - 1].length + 1 };
    throw new InputError(`it is not JSON: ${cause}`, { file, ...place });
  }
}

/** Hands a data file to the runs of a model. */
export interface DataReader {
  /** The time 0 that the file's option `start` gives, or null. */
  readonly start: number | null;
  /** The offsets from UTC of the file's option `zone`. */
  readonly offsetAt?: OffsetAt | undefined;
  /** Whether a page has left out the column that its data begins in. */
  readonly lacksFirstDay?: boolean;
  /** All the rows of a table. */
  readonly whole?: Selection;
  /** The first day of each of its dated columns. */
  firstDays(): readonly number[];
  /** Begins to note which columns of a table are read, and gives a function that lists them. */
  watch?(): () => ColumnUse;
  /** A copy of its content, or of a sample of it. Without a calendar, a table has one of its own. */
  read(calendar?: Calendar, sample?: Sample): unknown;
}

/** Checks a data file, and gives its reader. A table that came without its cells needs `ask`. */
export function openData({ file, content }: DataFile, unit: TimeUnit | undefined, ask?: Ask): DataReader {
  if (typeof content !== 'string') return tableReader(content, unit, ask);
  parseJson(file, content);
  return { start: null, firstDays: () => [], read: () => JSON.parse(content) };
}
