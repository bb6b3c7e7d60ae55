import { Calendar } from '../../calendar/calendar.js';
import { startOn } from '../../calendar/start-date.js';
import { type TimeUnit, timeUnit } from '../../calendar/time-unit.js';
import { onlyKeys, refuse } from '../../input/checks.js';
import { type DataFile, openData } from '../../model/data/data-file.js';
import type { DataTable } from '../../model/data/data-table.js';
import { checkDataOptions, DATA_OPTIONS, type DataOptions } from '../../model/data/options.js';
import { dataFileOf, MAX_DATA_BYTES } from '../../model/data/read-data-file.js';
import { textHash } from '../code/source.js';
import { readBytes } from './read-text.js';

/** The options of `readData`: those of a data file, and what a model would say of its clock. */
export interface ReadDataOptions extends DataOptions {
  unit?: TimeUnit | undefined;
  /** The date whose midnight is time 0. The default is the first day of the first column of timestamps that is read. */
  startDate?: string | undefined;
}

export async function readDataFile(file: string, options: DataOptions): Promise<DataFile> {
  return dataFileOf(readBytes(file, 'a data file', MAX_DATA_BYTES), file, options, textHash);
}

export async function readData<Path extends string>(
  path: Path,
  options: ReadDataOptions = {},
): Promise<Path extends `${string}.json` ? unknown : DataTable> {
  onlyKeys('readData', options, ['unit', 'startDate', ...DATA_OPTIONS]);
  if (typeof path !== 'string') refuse('readData: the path', 'a string', path);
  const { unit, startDate, ...others } = options;
  const file = await readDataFile(path, checkDataOptions('readData: ', others));
  const reader = openData(file, timeUnit('readData: unit', unit));
  const start = startDate === undefined ? undefined : startOn('readData: startDate', startDate, unit);
  return reader.read(start && new Calendar(unit, start.zero)) as DataTable;
}
