import { decodeText } from '../../input/decode-text.js';
import { InputError } from '../../input/input-error.js';
import { type DataFile, openData } from './data-file.js';
import { isJson } from './is-json.js';
import type { DataOptions } from './options.js';
import { readCsv } from './read-csv.js';

export const MAX_DATA_BYTES = 200 * 2 ** 20;

/** Reading a workbook takes about ten times its unpacked size in memory. */
const MAX_UNPACKED_BYTES = 100 * 2 ** 20;

const ZIP = [0x50, 0x4b, 3, 4];
const FOREIGN = [
  [[0xd0, 0xcf, 0x11, 0xe0], 'an old .xls workbook, or one with a password; save it as .xlsx or CSV, with none'],
  [[0x1f, 0x8b], 'a gzip file; unpack it first'],
] as const;

/** Reads and checks a data file. `digest` gives the SHA-256 of a text. */
export async function dataFileOf(
  bytes: Uint8Array,
  file: string,
  options: DataOptions,
  digest: (text: string) => string,
): Promise<DataFile> {
  const beginsWith = (start: readonly number[]): boolean => start.every((byte, nth) => bytes[nth] === byte);
  const [, foreign] = FOREIGN.find(([start]) => beginsWith(start)) ?? [];
  if (foreign) throw new InputError(`it is ${foreign}`, { file });
  if (beginsWith(ZIP) && !isJson(file)) {
    const table = await (await import('./read-workbook.js')).readWorkbook(bytes, file, options, MAX_UNPACKED_BYTES);
    return { file, hash: digest(JSON.stringify([table.names, table.columns])), content: table };
  }
  const text = decodeText(bytes)
    .replace(/^\uFEFF+/, '')
    .replace(/\r+\n|\r/g, '\n');
  if (text.includes('\0'))
    throw new InputError('it has a zero byte, so it is not text; save the data as CSV, .xlsx or JSON', { file });
  const data = { file, hash: digest(text), content: isJson(file) ? text : readCsv(text, file, options) };
  openData(data, undefined);
  return data;
}
