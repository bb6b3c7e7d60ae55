import { onlyKeys, refuse, whole } from '../../input/checks.js';

/** Settles what a data file leaves open. An ordinary file needs none of these. */
export interface DataOptions {
  /** The sheet of a workbook that has several. */
  readonly sheet?: string | undefined;
  /** The number of the line that names the columns, or false if no line does. */
  readonly header?: number | false | undefined;
  /** The decimal mark. The other of the two marks thousands. */
  readonly decimal?: '.' | ',' | undefined;
  /** The order of day, month and year in a date such as 3/4/2031. False says that its times of day are all of one day. */
  readonly dates?: 'dmy' | 'mdy' | 'ymd' | false | undefined;
  /** What a duration with one colon, such as 03:25, stands for. */
  readonly durations?: 'mm:ss' | 'hh:mm' | undefined;
  /** The date or timestamp in this file that is laid at the model's time 0. */
  readonly start?: string | undefined;
  /** A time zone such as `Europe/Paris`: the clock on which timestamps with offsets from UTC are read. */
  readonly zone?: string | undefined;
  /** Columns to keep in the model's page, besides those that the model is seen to read. */
  readonly columns?: readonly string[] | undefined;
  /** False says that the file has no rows of totals or averages, even if some rows look like that. */
  readonly totals?: false | undefined;
}

/** A data file of a model: its path from the model's file, alone or with options. */
export type DataSource = string | (DataOptions & { readonly file: string });

export const DATA_OPTIONS = [
  'sheet',
  'header',
  'decimal',
  'dates',
  'durations',
  'start',
  'zone',
  'columns',
  'totals',
] as const;

const CHOICES = {
  decimal: ['.', ','],
  dates: ['dmy', 'mdy', 'ymd', false],
  durations: ['mm:ss', 'hh:mm'],
  totals: [false],
};

function isZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

/** Refuses a bad option. Messages put `prefix` before its name. */
export function checkDataOptions(prefix: string, options: DataOptions): DataOptions {
  for (const [name, choices] of Object.entries<unknown[]>(CHOICES)) {
    const value = options[name as keyof DataOptions];
    if (value !== undefined && !choices.includes(value))
      refuse(prefix + name, choices.map((choice) => JSON.stringify(choice)).join(' or '), value);
  }
  for (const name of ['sheet', 'start', 'zone'] as const)
    if (options[name] !== undefined && typeof options[name] !== 'string')
      refuse(prefix + name, 'a text', options[name]);
  const { columns = [] } = options;
  if (!Array.isArray(columns) || columns.some((name) => typeof name !== 'string'))
    refuse(`${prefix}columns`, 'a list of names', columns);
  if (options.zone !== undefined && !isZone(options.zone))
    refuse(`${prefix}zone`, "the name of a time zone, such as 'Europe/Paris' or 'UTC'", options.zone);
  if (options.header !== undefined && options.header !== false) whole(`${prefix}header`, options.header, 1);
  return options;
}

/** A model's data file in its long form, checked. */
export function sourceOf(name: string, given: unknown): Exclude<DataSource, string> {
  const source = (typeof given === 'object' && given !== null ? given : { file: given }) as Exclude<DataSource, string>;
  onlyKeys(`The data file ${name}`, source, ['file', ...DATA_OPTIONS]);
  if (typeof source.file !== 'string' || source.file === '')
    refuse(`The data file ${name}`, 'a path, such as "./calls.csv"', source.file);
  checkDataOptions(`The data file ${name}: `, source);
  return { ...source };
}

/** How a message names an option, for a model's `data` and for the commands alike. */
export function optionText(name: keyof DataOptions, ...values: unknown[]): string {
  const texts = values.map((value) => `${name}: ${typeof value === 'string' ? `'${value}'` : value}`);
  return `the option ${texts.join(' or ')} (in fit or discover, --${name})`;
}
