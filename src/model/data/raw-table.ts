import { InputError } from '../../input/input-error.js';
import { counted, grouped } from '../../input/show.js';
import type { DataOptions } from './options.js';

const MAX_COLUMNS = 1000;
const MAX_CELLS = 20_000_000;
/** A column's cells are joined so many at a time, since millions of separate texts would fill the memory. */
const BLOCK = 512;

/** What stands between the cells of a column. No text file has it. */
export const SEPARATOR = '\0';

/** What a workbook's cell reads if it has a formula that no spreadsheet has calculated. */
export const UNCALCULATED = '#UNCALCULATED!';

/** The cells of a CSV file or a sheet, below its header. It is plain data, which is read once and can be sent anywhere. */
export interface RawTable {
  /** What messages call it. */
  readonly file: string;
  readonly options: DataOptions;
  readonly delimiter: string;
  /** The line of the header; 0 if there is none. */
  readonly headerLine: number;
  /** How many rows above the header were taken for a title without being asked to. */
  readonly titleRows: number;
  /** The first line that has cells beside the table, in columns that the header does not name. 0 if there is none. */
  readonly firstBeside?: number;
  readonly names: readonly string[];
  /** For each name, its cells joined by `SEPARATOR`. A worker gets none, and asks for what it needs. */
  readonly columns: readonly string[];
  /** The line of each row. */
  readonly lines: readonly number[] | Int32Array;
  /** In a page: the columns whose cells were left out, by their indexes, each with a fingerprint of its name. */
  readonly leftOut?: Readonly<Record<number, number>>;
  /** In a page: set if a column that was left out has dates, and its first day was not kept. */
  readonly lacksFirstDay?: true;
  /** In a page: what the whole table showed about the columns that were kept. */
  readonly settled?: readonly (readonly [key: string, value: unknown])[];
}

/** A row of a file that is not empty. */
export interface FileRow {
  /** Its cells, without the empty ones at its end. */
  readonly cells: readonly string[];
  /** The number of its cells, the empty ones included. */
  readonly length: number;
  readonly line: number;
}

/** Gives `take` each row of a file, until that returns false. */
export type Scan = (take: (row: FileRow) => boolean) => void;

/** Trims a row's cells in place. Null for an empty row. */
export function fileRow(cells: string[], line: number): FileRow | null {
  const { length } = cells;
  for (let nth = 0; nth < length; nth++) cells[nth] = cells[nth].trim();
  while (cells[cells.length - 1] === '') cells.pop();
  return cells.length > 0 ? { cells, length, line } : null;
}

/** The rows that the layout of a file is judged by: its first 200, counted from a header that was declared. */
export function firstRows(scan: Scan, { header }: DataOptions): FileRow[] {
  const rows: FileRow[] = [];
  scan((row) => row.line < (header || 0) || rows.push(row) < 200);
  return rows;
}

/** Collects the rows below the `header`, which is one of the `first` rows. */
export function rawTable(
  source: Pick<RawTable, 'file' | 'options' | 'delimiter'>,
  scan: Scan,
  first: readonly FileRow[],
  header: FileRow | undefined,
): RawTable {
  const { file, delimiter } = source;
  const headerLine = header?.line ?? 0;
  const width = header?.cells.length ?? Math.max(0, ...first.map(({ cells }) => cells.length));
  if (width === 0) throw new InputError('it is empty', { file });
  if (width > MAX_COLUMNS)
    throw new InputError(`it has ${grouped(width)} columns, and the limit is ${grouped(MAX_COLUMNS)}`, { file });
  // The names are copied, since a part of a text keeps the whole text in memory.
  const names = Array.from({ length: width }, (_, nth) => structuredClone(header?.cells[nth]) || `column ${nth + 1}`);
  const [blocks, recent, lines]: [string[][], string[][], number[]] = [names.map(() => []), names.map(() => []), []];
  let firstBeside = 0;
  const flush = (): void => {
    for (const [nth, cells] of recent.entries()) blocks[nth].push(cells.splice(0).join(SEPARATOR));
  };
  scan(({ cells, length, line }) => {
    if (line <= headerLine) return true;
    // Notes beside a table stand apart from it, or in columns that its header line has too. A split number does neither.
    const isBeside = delimiter === '' || cells[width] === '';
    if (cells.length > width && !isBeside && length !== header?.length) {
      const hint = delimiter === ',' ? '; a number with a comma in it must be in quotes' : '';
      const problem = `this row has ${cells.length} cells, but the table has ${counted(width, 'column')}${hint}`;
      throw new InputError(problem, { file, line });
    }
    if (cells.length > width) firstBeside ||= line;
    if (cells.length > width && cells.findIndex(Boolean) >= width) return true;
    if (lines.push(line) * width > MAX_CELLS)
      throw new InputError(`a table has at most ${grouped(MAX_CELLS)} cells`, { file });
    for (let nth = 0; nth < width; nth++) recent[nth].push(cells[nth] ?? '');
    if (recent[0].length === BLOCK) flush();
    return true;
  });
  if (recent[0].length > 0) flush();
  const titleRows = first.filter(({ line }) => line < headerLine).length;
  return {
    ...source,
    headerLine,
    titleRows,
    firstBeside,
    names,
    columns: blocks.map((parts) => parts.join(SEPARATOR)),
    lines,
  };
}

/** Tells what was left out of a file, as a title or as notes beside its table, if anything was. */
export function layoutNotice({ file, headerLine, titleRows, firstBeside }: RawTable): string | null {
  const parts = [
    titleRows > 0 && `line ${headerLine} is the header, and what is above it is left out as a title`,
    firstBeside && `cells to the right of the named columns are left out, the first on line ${firstBeside}`,
  ].filter(Boolean);
  return parts.length > 0 ? `${file}: ${parts.join('; ')}.` : null;
}
