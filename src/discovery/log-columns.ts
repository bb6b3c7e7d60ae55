import { InputError } from '../input/input-error.js';
import { clip, show } from '../input/show.js';
import type { Columns } from '../model/data/columns.js';
import { columnsOf } from '../model/data/timestamps.js';

/** The columns of an event log. Each is needed only if the column has none of the standard names. */
export interface LogColumns {
  /** Which case a row is of. */
  case?: string | undefined;
  /** What was done. */
  activity?: string | undefined;
  /** Who did it. */
  resource?: string | undefined;
  /** When the work began. */
  began?: string | undefined;
  /** When it ended, or the one timestamp of a log that has no other. */
  ended?: string | undefined;
}

/** Our names, and those of XES. */
export const STANDARD_NAMES = {
  case: ['case', 'case:concept:name'],
  activity: ['activity', 'concept:name'],
  resource: ['resource', 'org:resource'],
  began: ['start', 'start_timestamp'],
  ended: ['end', 'time:timestamp'],
};

/** The columns that were found, by their names in the file. */
export interface FoundColumns extends LogColumns {
  case: string;
  activity: string;
  /** The column that says whether a row is a start or a completion. */
  lifecycle: string | undefined;
  /** The names of the remaining columns, as a text for a message. */
  others: string;
}

const listOf = (names: readonly string[]): string => clip(names.map(show).join(', '), 300);

/** A column is one of lifecycle transitions if it has that name in XES, or holds both `start` and `complete`, or their past tenses. */
function lifecycleIn({ table }: Columns, free: readonly string[]): string | undefined {
  const has = (name: string, word: string): boolean =>
    new RegExp(`(^|\0)${word}(\0|$)`, 'i').test(table.columns[table.names.indexOf(name)]);
  return (
    free.find((name) => name.toLowerCase() === 'lifecycle:transition') ??
    free.find((name) => has(name, 'start(ed)?') && has(name, 'completed?'))
  );
}

export function findColumns(columns: Columns, given: LogColumns): FoundColumns {
  const { names, file } = columns.table;
  const keys = Object.keys(STANDARD_NAMES) as (keyof LogColumns)[];
  const found: LogColumns = {};
  const isFree = (name: string): boolean => !Object.values(found).includes(name);
  for (const key of keys) {
    const wanted = given[key];
    if (wanted === undefined) continue;
    const name = names[columns.indexOf(wanted)];
    if (!isFree(name) && key !== 'ended') throw new InputError(`--${key} names ${show(name)}, as another flag does`);
    found[key] = name;
  }
  for (const key of keys)
    found[key] ??= STANDARD_NAMES[key].flatMap((name) => columns.named(name).map((nth) => names[nth])).find(isFree);
  if (found.began === found.ended) found.began = undefined;
  const isSingle = (found.began === undefined) !== (found.ended === undefined);
  const lifecycle = isSingle ? lifecycleIn(columns, names.filter(isFree)) : undefined;
  // One standard name beside another column of timestamps may be half of a pair.
  const spare = columnsOf(columns, 'timestamps').some((nth) => isFree(names[nth]));
  const isOpen = isSingle && spare && lifecycle === undefined && (given.began ?? given.ended) === undefined;
  const lacksTimes = isOpen || (found.began ?? found.ended) === undefined;
  const lacking = [
    ...(['case', 'activity'] as const).filter((key) => found[key] === undefined).map((key) => `--${key}`),
    ...(lacksTimes ? ['--began and --ended (or --ended alone, for a log with one timestamp)'] : []),
  ];
  if (lacking.length > 0) {
    const resource = found.resource === undefined ? ', and with --resource if one says who did the work' : '';
    throw new InputError(`name its columns with ${lacking.join(', ')}${resource}; it has ${listOf(names)}`, { file });
  }
  const others = listOf(names.filter((name) => isFree(name) && name !== lifecycle));
  return { ...(found as FoundColumns), lifecycle, others };
}
