import { onlyKeys, refuse } from '../../input/checks.js';
import { type TimeUnit, timeUnit } from '../../input/time-unit.js';
import { type DataFile, openData } from '../../model/data/data-file.js';
import type { DataTable } from '../../model/data/data-table.js';
import { dataText, MAX_DATA_BYTES } from '../../model/data/decode.js';
import { readBytes } from './read-text.js';

export function readDataFile(file: string): DataFile {
  return { file, text: dataText(readBytes(file, 'a data file', MAX_DATA_BYTES), file) };
}

export async function readData<Path extends string>(
  path: Path,
  options: { unit?: TimeUnit | undefined } = {},
): Promise<Path extends `${string}.json` ? unknown : DataTable> {
  onlyKeys('readData', options, ['unit']);
  if (typeof path !== 'string') refuse('readData: the path', 'a string', path);
  return openData(readDataFile(path), timeUnit('readData: unit', options.unit))() as DataTable;
}
