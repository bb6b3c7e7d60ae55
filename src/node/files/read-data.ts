import { onlyKeys, refuse } from '../../input/checks.js';
import { type TimeUnit, timeUnit } from '../../input/time-unit.js';
import { type DataFile, openData } from '../../model/data/data-file.js';
import type { DataTable } from '../../model/data/data-table.js';
import { checkDataOptions, DATA_OPTIONS, type DataOptions } from '../../model/data/options.js';
import { dataFileOf, MAX_DATA_BYTES } from '../../model/data/read-data-file.js';
import { textHash } from '../code/source.js';
import { readBytes } from './read-text.js';

export async function readDataFile(file: string, options: DataOptions): Promise<DataFile> {
  return dataFileOf(readBytes(file, 'a data file', MAX_DATA_BYTES), file, options, textHash);
}

export async function readData<Path extends string>(
  path: Path,
  options: DataOptions & { unit?: TimeUnit | undefined } = {},
): Promise<Path extends `${string}.json` ? unknown : DataTable> {
  onlyKeys('readData', options, ['unit', ...DATA_OPTIONS]);
  if (typeof path !== 'string') refuse('readData: the path', 'a string', path);
  const { unit, ...others } = options;
  const file = await readDataFile(path, checkDataOptions('readData: ', others));
  return openData(file, timeUnit('readData: unit', unit))() as DataTable;
}
