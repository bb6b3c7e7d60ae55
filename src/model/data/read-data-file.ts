import { decodeText } from '../../input/decode-text.js';
import { InputError } from '../../input/input-error.js';
import { byteSize } from '../../input/show.js';
import { type DataFile, openData } from './data-file.js';
import { isJson } from './is-json.js';
import type { DataOptions } from './options.js';
import { readCsv } from './read-csv.js';

export const MAX_DATA_BYTES = 200 * 2 ** 20;

/** Reading a workbook takes about ten times its unpacked size in memory. */
const MAX_UNPACKED_BYTES = 100 * 2 ** 20;

const ZIP = [0x50, 0x4b, 3, 4];
const GZIP = [0x1f, 0x8b];
const OLD_WORKBOOK = [0xd0, 0xcf, 0x11, 0xe0];

const beginsWith = (bytes: Uint8Array, start: readonly number[]): boolean =>
  start.every((byte, nth) => bytes[nth] === byte);

/** The content of a gzip file. It stops unpacking at the limit of a data file's size. */
async function unpacked(bytes: Uint8Array, file: string): Promise<Uint8Array> {
  let size = 0;
  const limited = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output): void {
      size += chunk.length;
      if (size > MAX_DATA_BYTES) throw new RangeError();
      output.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes as Uint8Array<ArrayBuffer>]).stream().pipeThrough(new DecompressionStream('gzip'));
  try {
    return new Uint8Array(await new Response(stream.pipeThrough(limited)).arrayBuffer());
  } catch {
    const tooLarge = `a data file is at most ${byteSize(MAX_DATA_BYTES)} when unpacked`;
    throw new InputError(size > MAX_DATA_BYTES ? tooLarge : 'it is a damaged gzip file; get a new copy of it', {
      file,
    });
  }
}

/** Reads and checks a data file. `digest` gives the SHA-256 of a text. */
export async function dataFileOf(
  given: Uint8Array,
  file: string,
  options: DataOptions,
  digest: (text: string) => string,
): Promise<DataFile> {
  const bytes = beginsWith(given, GZIP) ? await unpacked(given, file) : given;
  if (beginsWith(bytes, OLD_WORKBOOK))
    throw new InputError('it is an old .xls workbook, or one with a password; save it as .xlsx or CSV, with none', {
      file,
    });
  if (beginsWith(bytes, ZIP) && !isJson(file)) {
    const table = await (await import('./read-workbook.js')).readWorkbook(bytes, file, options, MAX_UNPACKED_BYTES);
    return { file, hash: digest(JSON.stringify([table.names, table.columns])), content: table };
  }
  const text = decodeText(bytes)
    .replace(/^\uFEFF+/, '')
    .replace(/\r+\n|\r/g, '\n');
  if (text.includes('\0'))
    throw new InputError(
      'it has a zero byte, so it is not text, or is UTF-16 without a byte order mark; save the data as CSV in UTF-8, .xlsx or JSON',
      { file },
    );
  const readTable = /^\s*<(\?xml|log\b|!--)/.test(text) ? (await import('./read-xes.js')).readXes : readCsv;
  const data = { file, hash: digest(text), content: isJson(file) ? text : readTable(text, file, options) };
  openData(data, undefined);
  return data;
}
