import { type CellObject, read, SSF, type WorkBook, type WorkSheet } from '@e965/xlsx';
import { Uint8ArrayReader, ZipReader } from '@zip.js/zip.js/lib/zip-core.js';
import { isoText } from '../../calendar/time-text.js';
import { DAY, HOUR } from '../../calendar/time-unit.js';
import { InputError } from '../../input/input-error.js';
import { loose } from '../../input/loose.js';
import { byteSize, clip, show } from '../../input/show.js';
import { headerIn } from './header.js';
import { type DataOptions, optionText } from './options.js';
import { fileRow, firstRows, type RawTable, rawTable, type Scan, UNCALCULATED } from './raw-table.js';

/** A workbook stores a date as the days since one of these. */
const EPOCHS = { usual: Date.UTC(1899, 11, 30), of1904: Date.UTC(1904, 0, 1) };

/** A cell's errors, by the codes under which they are stored. */
const ERRORS: Readonly<Record<number, string>> = {
  0: '#NULL!',
  7: '#DIV/0!',
  15: '#VALUE!',
  23: '#REF!',
  29: '#NAME?',
  36: '#NUM!',
};

/** Refuses a workbook that is too large, before unpacking any of it, and one whose checksums show that it is damaged. */
async function checkArchive(bytes: Uint8Array, file: string, limit: number): Promise<void> {
  const archive = new ZipReader(new Uint8ArrayReader(bytes), { useWebWorkers: false, checkSignature: true });
  const entries = await archive.getEntries();
  if (entries.reduce((size, { uncompressedSize }) => size + uncompressedSize, 0) > limit)
    throw new InputError(`a workbook is at most ${byteSize(limit)} when unpacked; save the sheet as CSV`, { file });
  for (const entry of entries) {
    if (entry.directory) continue;
    await entry.getData(new WritableStream()).catch(() => {
      throw new InputError('it is damaged, so its figures cannot be trusted; get a new copy of it', { file });
    });
  }
}

/** A number of days as a duration, such as 36:05:00. */
function durationText(days: number): string {
  const length = Math.round(Math.abs(days) * DAY);
  return `${days < 0 ? '-' : ''}${Math.floor(length / HOUR)}${isoText(length % HOUR).replace(/^[^:]*/, '')}`;
}

/** Gives each cell as it would be in a CSV file that lost nothing. */
function cellReader({ Workbook }: WorkBook, { decimal = '.' }: DataOptions): (cell: CellObject | undefined) => string {
  const epoch = Workbook?.WBProps?.date1904 ? EPOCHS.of1904 : EPOCHS.usual;
  return (cell) => {
    if (cell === undefined) return '';
    const { t: type, v: value, z: format = '', f: formula } = cell;
    if (type === 'z') return formula === undefined ? '' : UNCALCULATED;
    if (type === 'e') return ERRORS[Number(value)] ?? '#N/A';
    if (type !== 'n') return type === 'b' ? String(value).toUpperCase() : String(value ?? '').replaceAll('\0', '');
    if (format === 'General' || !SSF.is_date(format)) return String(value).replace('.', decimal);
    // A format in brackets shows elapsed time. Any other shows a time of day alone if there is no date to show.
    const days = Number(value);
    if (/\[(h+|m+|s+)\]/i.test(String(format)) || days < 367) return durationText(days);
    return days < 3e6 ? isoText(epoch + days * DAY).replace('T', ' ') : '#NUM!';
  };
}

/** A program that writes formulas without calculating them gives each the value 0, and asks the spreadsheet to do so. */
function markUncalculated(rows: CellObject[][]): void {
  const formulas = rows.flatMap((row) => row.filter((cell) => cell.f !== undefined && cell.t !== 'z'));
  if (formulas.every(({ v }) => v === 0)) for (const cell of formulas) cell.t = 'z';
}

/** Gives the rows under a cell that is merged downwards its value too, since it labels all of them. */
function fillMerged(rows: CellObject[][], sheet: WorkSheet, below: number): void {
  for (const { s: first, e: last } of sheet['!merges'] ?? [])
    for (let row = first.r + 1; first.r >= below && row <= Math.min(last.r, rows.length - 1); row++)
      if (rows[row]) rows[row][first.c] = rows[first.r]?.[first.c];
}

/** The one sheet to read: the one that is named, or the only one that is visible and has cells. */
function sheetIn({ SheetNames, Sheets, Workbook }: WorkBook, file: string, wanted: string | undefined): string {
  const hasCells = (name: string): boolean =>
    Sheets[name]?.['!type'] !== 'chart' &&
    Boolean(Sheets[name]?.['!data']?.some((row: CellObject[]) => row.some(({ t }) => t !== 'z')));
  const visible = SheetNames.filter((name, nth) => !Workbook?.Sheets?.[nth]?.Hidden && hasCells(name));
  const found = wanted === undefined ? visible : SheetNames.filter((name) => loose(name) === loose(wanted));
  if (found.length === 1) return found[0];
  if (visible.length === 0 && wanted === undefined) throw new InputError('it is empty', { file });
  const problem =
    wanted === undefined ? `choose one with ${optionText('sheet', visible[0])}` : `none is ${show(wanted)}`;
  const error = new InputError(`its sheets are ${clip(visible.map(show).join(', '), 300)}; ${problem}`, { file });
  throw Object.assign(error, { sheets: visible });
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
  const book = await checkArchive(bytes, file, limit)
    .then(() => read(bytes, { dense: true, sheetStubs: true, cellNF: true, cellText: false, cellHTML: false }))
    .catch((error) => {
      if (error instanceof InputError) throw error;
      throw new InputError('it is a zip file, but not a whole .xlsx workbook; save it as .xlsx or CSV', { file });
    });
  const sheet = sheetIn(book, file, options.sheet);
  const rows: CellObject[][] = book.Sheets[sheet]?.['!data'] ?? [];
  if (Reflect.get(book.Workbook ?? {}, 'CalcPr')?.fullCalcOnLoad === '1') markUncalculated(rows);
  const textOf = cellReader(book, options);
  const scan: Scan = (take) => {
    for (let nth = 0; nth < rows.length; nth++) {
      const row = rows[nth] && fileRow(Array.from(rows[nth], textOf), nth + 1);
      if (row && !take(row)) return;
    }
  };
  const name = book.SheetNames.length > 1 ? `${file}, sheet ${show(sheet)}` : file;
  const first = firstRows(scan, options);
  const header = headerIn(first, name, options);
  fillMerged(rows, book.Sheets[sheet], header?.line ?? 0);
  const table = rawTable({ file: name, options, delimiter: '' }, scan, first, header);
  return { ...table, columns: table.columns.map(withBareDates) };
}
