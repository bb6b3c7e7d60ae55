import { parse } from '#csv-parse';
import { InputError } from '../../input/input-error.js';
import { counted, grouped } from '../../input/show.js';
import { isFigure } from './cells.js';
import type { Grid } from './grid.js';

interface Row {
  /** Without the empty ones at its end. */
  readonly cells: readonly string[];
  /** With those. */
  readonly length: number;
  readonly line: number;
}

const DELIMITERS = ['\t', ';', ',', '|'];
/** No text has this, so it gives one column. */
const NONE = '\0';
const SAMPLE = 200;
const MAX_COLUMNS = 1000;
const MAX_CELLS = 20_000_000;
const MISSING = /^(#?n\/?a|nan|null|none|[-–?]+)$/i;

/** Gives `take` each row that is not empty, until it returns false. */
function scan(text: string, file: string, delimiter: string, take: (row: Row) => boolean): void {
  const enough = new Error();
  let line = 1;
  const onRecord = (record: string[]): null => {
    const cells = record.map((cell) => cell.trim());
    const row = { cells, length: cells.length, line };
    for (const cell of record) if (cell.includes('\n')) line += cell.split('\n').length - 1;
    line++;
    while (cells.at(-1) === '') cells.pop();
    if (cells.length > 0 && !take(row)) throw enough;
    return null;
  };
  try {
    const trim = delimiter !== '\t';
    parse(text, { delimiter, record_delimiter: '\n', relax_column_count: true, trim, on_record: onRecord });
  } catch (error) {
    if (error === enough) return;
    if (error instanceof InputError) throw error;
    const advice = 'a cell with a quote in it must be in quotes, with its own doubled, as in "5"" pipe"';
    throw new InputError(`the quotes in this row are wrong; ${advice}`, { file, line });
  }
}

const hasFigure = ({ cells }: Row): boolean => cells.some(isFigure);
const onlyFigures = ({ cells }: Row): boolean => cells.every((cell) => cell === '' || isFigure(cell));
const filled = ({ cells }: Row): number => cells.filter(Boolean).length;

/** The index of the header among the first rows, or -1 if they begin with figures. What is above it is a title. */
function headerIn(rows: readonly Row[]): number {
  const widths = rows.slice(rows.length >> 1).map(({ cells }) => cells.length);
  const usual = widths.sort((a, b) => a - b)[(widths.length - 1) >> 1];
  const first = rows.findIndex(({ cells }) => cells.length >= usual);
  const above: Row | undefined = rows[first - 1];
  // Names straight above a row with figures are its header, even if they are too few.
  const named = above?.line === rows[first].line - 1 && filled(above) > 1 && !hasFigure(above);
  if (onlyFigures(rows[first]) || (named && hasFigure(rows[first]))) return first - 1;
  // A title can be as wide as the table. It then shows by a gap below it, or by a second text over figures alone.
  const figures = rows.findIndex((row, nth) => nth > first && hasFigure(row));
  let header = first;
  for (let nth = first + 1; nth < figures; nth++) {
    const { cells, line } = rows[nth];
    const apart = onlyFigures(rows[figures]) || line > rows[nth - 1].line + 1;
    if (apart && filled(rows[nth]) >= usual && !cells.some((cell) => MISSING.test(cell))) header = nth;
  }
  return header;
}

interface Layout {
  readonly delimiter: string;
  readonly header: Row | undefined;
  readonly body: readonly Row[];
}

function layoutOf(text: string, file: string, delimiter: string): Layout {
  const rows: Row[] = [];
  try {
    scan(text, file, delimiter, (row) => rows.push(row) < SAMPLE);
  } catch {
    // Quotes are often wrong for a wrong delimiter. For the right one, the full reading reports them.
  }
  const header = rows.length > 0 ? headerIn(rows) : -1;
  return { delimiter, header: rows[header], body: rows.slice(header + 1) };
}

/** The delimiter that gives an even table; failing that, one column of figures; failing that, any table. */
function chooseLayout(text: string, file: string): Layout {
  const top = ({ header, body }: Layout): Row | undefined => header ?? body[0];
  const tables = DELIMITERS.map((delimiter) => layoutOf(text, file, delimiter))
    .filter((layout) => (top(layout)?.length ?? 0) > 1)
    .sort((a, b) => (top(a) as Row).line - (top(b) as Row).line);
  const even = tables.find((layout) => layout.body.every(({ length }) => length === top(layout)?.length));
  const single = layoutOf(text, file, NONE);
  const figures = single.body.every(onlyFigures) && !/[\t;,|]/.test(single.header?.cells[0] ?? '');
  if (
    even?.delimiter === ',' &&
    single.header?.cells[0].includes(', ') &&
    single.body.length > 0 &&
    single.body.every(onlyFigures)
  ) {
    const problem =
      'this could be one column with decimal commas, or two columns; quote the name, or drop the space after its comma';
    throw new InputError(problem, { file, line: single.header.line });
  }
  // Under one name, "1,5" is a number and not a row of two.
  if (figures && single.header && single.body.length > 0 && !even?.header) return single;
  return even ?? (figures && single.body.length > 0 ? single : tables[0]) ?? single;
}

export function readGrid(whole: string, file: string): Grid {
  // Excel takes a first line such as "sep=;" as an order.
  const [order, ordered] = /^"?sep=(.)"?(?=\n)/i.exec(whole) ?? [''];
  const text = whole.slice(order.length);
  const { delimiter, header, body } = ordered ? layoutOf(text, file, ordered) : chooseLayout(text, file);
  const width = header?.cells.length ?? Math.max(0, ...body.map(({ cells }) => cells.length));
  if (width > MAX_COLUMNS)
    throw new InputError(`it has ${grouped(width)} columns, and the limit is ${grouped(MAX_COLUMNS)}`, { file });
  const names = Array.from({ length: width }, (_, nth) => header?.cells[nth] || `column ${nth + 1}`);
  const [columns, lines]: [string[][], number[]] = [names.map(() => []), []];
  scan(text, file, delimiter, ({ cells, line }) => {
    if (line <= (header?.line ?? 0)) return true;
    if (cells.length > width) {
      const hint = delimiter === ',' ? '; a number with a comma in it must be in quotes' : '';
      throw new InputError(`this row has ${cells.length} cells, but the table has ${counted(width, 'column')}${hint}`, {
        file,
        line,
      });
    }
    if (lines.push(line) * width > MAX_CELLS)
      throw new InputError(`a table has at most ${grouped(MAX_CELLS)} cells`, { file });
    for (let nth = 0; nth < width; nth++) columns[nth].push(cells[nth] ?? '');
    return true;
  });
  if (width === 0) throw new InputError('it is empty', { file });
  return { file, delimiter, names, columns, lines };
}
