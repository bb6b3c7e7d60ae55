import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/universal';
import { InputError } from '../../input/input-error.js';
import { byteSize, clip, show } from '../../input/show.js';
import { loose } from './cells.js';
import { headerIn } from './header.js';
import { type DataOptions, optionText } from './options.js';
import { fileRow, firstRows, type RawTable, rawTable, type Scan } from './raw-table.js';

/** A workbook counts days from one of these, and stores a time or a duration as that long after it. */
const EPOCHS = [Date.UTC(1904, 0, 1), Date.UTC(1899, 11, 30)];
const YEAR = 366 * 86_400_000;
const LONGEST_DURATION = EPOCHS[0] + YEAR;

/** The workbook's own parts, packed again as the reader is to see them. Refuses more than `limit` bytes before unpacking any. */
function prepared(bytes: Uint8Array, file: string, limit: number): ArrayBuffer {
  let size = 0;
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (/\.(xml|rels)$/.test(name)) size += originalSize;
      return false;
    },
  });
  if (size > limit)
    throw new InputError(`a workbook is at most ${byteSize(limit)} when unpacked; save the sheet as CSV`, { file });
  const parts = unzipSync(bytes, { filter: ({ name }) => /\.(xml|rels)$/.test(name) });
  for (const name of Object.keys(parts).filter((one) => one.includes('worksheets/'))) {
    // The reader would take an ISO date for local time, and drop an error such as #DIV/0!. Both stay text.
    const xml = strFromU8(parts[name]).replace(/(<(?:\w+:)?c [^>]*\bt=")[de]"/g, '$1str"');
    // It would also make room for every empty cell that has only a format.
    parts[name] = strToU8(xml.replace(/<(?:\w+:)?(?:c [^>]*\br=|dimension )[^>]*\/>/g, ''));
  }
  return zipSync(parts, { level: 0 }).buffer as ArrayBuffer;
}

function timeText(date: Date): string {
  // The reader rounds down, so 08:05 can come as 08:04:59.999.
  const time = date.getTime() + Number(date.getUTCMilliseconds() % 10 === 9);
  const iso = (moment: number): string => new Date(moment).toISOString().replace(/(\.000)?Z/, '');
  if (time >= LONGEST_DURATION) return iso(time).replace('T', ' ');
  const duration = time - (EPOCHS.find((epoch) => epoch - YEAR <= time) ?? EPOCHS[1]);
  const length = Math.abs(duration);
  return `${duration < 0 ? '-' : ''}${Math.floor(length / 3_600_000)}${iso(length).replace(/^[^:]*/, '')}`;
}

/** A cell as it would be in a CSV file that lost nothing. */
function cellText(value: unknown, { decimal = '.' }: DataOptions): string {
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? '#NUM!' : timeText(value);
  if (typeof value === 'number') return String(value).replace('.', decimal);
  return typeof value === 'boolean' ? String(value).toUpperCase() : String(value ?? '').replaceAll('\0', '');
}

/** A column whose timestamps all fall on midnight is one of dates. */
const withBareDates = (column: string): string =>
  /\d:\d\d:\d\d/.test(column.replaceAll(' 00:00:00', ''))
    ? column
    : column.replace(/(\d{4}-\d\d-\d\d) 00:00:00/g, '$1');

/** Reads one sheet of an .xlsx file. */
export async function readWorkbook(
  bytes: Uint8Array,
  file: string,
  options: DataOptions,
  limit: number,
): Promise<RawTable> {
  const all = await Promise.resolve()
    .then(() => readXlsxFile(prepared(bytes, file, limit)))
    .catch((error) => {
      if (error instanceof InputError) throw error;
      throw new InputError('it is a zip file, but not a whole .xlsx workbook; save it as .xlsx or CSV', { file });
    });
  const sheets = all.filter(({ sheet, data }) =>
    options.sheet === undefined ? data.length > 0 : loose(sheet) === loose(options.sheet),
  );
  if (sheets.length === 0 && options.sheet === undefined) throw new InputError('it is empty', { file });
  if (sheets.length !== 1) {
    const names = clip(all.map(({ sheet }) => show(sheet)).join(', '), 300);
    const problem =
      options.sheet === undefined
        ? `choose one with ${optionText('sheet', sheets[0].sheet)}`
        : `none is ${show(options.sheet)}`;
    throw new InputError(`its sheets are ${names}; ${problem}`, { file });
  }
  const [{ sheet, data }] = sheets;
  const scan: Scan = (take) => {
    for (const [nth, record] of data.entries()) {
      const row = fileRow(
        record.map((value) => cellText(value, options)),
        nth + 1,
      );
      if (row !== null && !take(row)) return;
    }
  };
  const [name, first] = [all.length > 1 ? `${file}, sheet ${show(sheet)}` : file, firstRows(scan, options)];
  const table = rawTable({ file: name, options, delimiter: '' }, scan, first, headerIn(first, name, options));
  return { ...table, columns: table.columns.map(withBareDates) };
}
