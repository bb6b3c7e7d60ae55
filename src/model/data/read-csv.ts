import Papa from 'papaparse';
import { type DateOrder, isDated, midnightOf } from '../../calendar/dates.js';
import { bareDate, partsOf } from '../../calendar/timestamp.js';
import { InputError } from '../../input/input-error.js';
import { isFigure } from './cells.js';
import { headerIn, onlyValues, tableStart } from './header.js';
import { type DataOptions, optionText } from './options.js';
import { type FileRow, fileRow, firstRows, type RawTable, rawTable, type Scan, SEPARATOR } from './raw-table.js';

const DELIMITERS = ['\t', ';', ',', '|'];
/** No text has this, so it gives one column. */
const NO_DELIMITER = SEPARATOR;
/** The delimiter is chosen by the start of a file. */
const SAMPLE_LENGTH = 2 ** 21;

/** People type a space before a quoted cell, where CSV allows none. */
function withoutSpaceBeforeQuotes(text: string, delimiter: string): string {
  if (!text.includes('"') || (!text.includes(`${delimiter} "`) && !text.includes(`${delimiter}  `))) return text;
  // Only a quote at the start of a cell begins a quoted one, which is then passed over whole.
  const code = delimiter.charCodeAt(0).toString(16).padStart(4, '0');
  return text.replace(new RegExp(`(?<=^|[\\n\\u${code}]) *("[^"]*(?:""[^"]*)*")`, 'g'), '$1');
}

function scanOf(text: string, file: string, delimiter: string): Scan {
  return (take) => {
    let line = 1;
    const hasQuotes = text.includes('"');
    Papa.parse<string[]>(withoutSpaceBeforeQuotes(text, delimiter), {
      delimiter,
      newline: '\n',
      // The fast mode splits the whole text at once, which doubles the memory.
      fastMode: false,
      step({ data, errors }, parser) {
        if (errors.length > 0) {
          const advice = 'a cell that begins with a quote must end with one, and double its own, as in "5"" pipe"';
          throw new InputError(`the quotes in this row are wrong; ${advice}`, { file, line });
        }
        const first = line++;
        if (hasQuotes) for (const cell of data) if (cell.includes('\n')) line += cell.split('\n').length - 1;
        const row = fileRow(data, first);
        if (row !== null && !take(row)) parser.abort();
      },
    });
  };
}

/** The start of a file as one delimiter splits it, from the row that is or would be its header. */
interface Attempt {
  readonly delimiter: string;
  readonly rows: readonly FileRow[];
}

function attempt(text: string, file: string, delimiter: string, options: DataOptions): Attempt {
  const tolerant: Scan = (take) => {
    try {
      scanOf(text, file, delimiter)(take);
    } catch {
      // Quotes are often wrong for a wrong delimiter. For the right one, the full reading reports them.
    }
  };
  const rows = firstRows(tolerant, options);
  return { delimiter, rows: rows.slice(rows.length > 0 && options.header === undefined ? tableStart(rows) : 0) };
}

/** Whether a whole line is one number or one timestamp. */
function isOneValue({ cells: [line] }: FileRow): boolean {
  const [date, time] = partsOf(line);
  const isReal = (order: DateOrder): boolean => !Number.isNaN(midnightOf(bareDate(date), order) + time);
  return isFigure(line) || (isDated(line) && (isReal('dmy') || isReal('mdy')));
}

/** The delimiter that gives an even table; failing that, one column of values; failing that, any table. */
function delimiterOf(whole: string, file: string, options: DataOptions): string {
  const text = whole.length > SAMPLE_LENGTH ? whole.slice(0, whole.lastIndexOf('\n', SAMPLE_LENGTH)) : whole;
  const tables = DELIMITERS.map((delimiter) => attempt(text, file, delimiter, options))
    .filter(({ rows }) => rows[0]?.length > 1 && rows.some(({ length }, nth) => length > 1 && nth >= rows.length >> 1))
    .sort((a, b) => a.rows[0].line - b.rows[0].line);
  const evens = tables.filter(({ rows }) => rows.every(({ length }) => length === rows[0].length));
  const even = evens.find(({ delimiter }) => delimiter !== options.decimal) ?? evens[0];
  const [top, ...body] = attempt(text, file, NO_DELIMITER, options).rows;
  if (body.length === 0 || !body.every(isOneValue)) return (even ?? tables[0] ?? { delimiter: firstIn(top) }).delimiter;
  // Under one name, "1,5" is a number and not a row of two.
  if (options.decimal === ',' || (!onlyValues(top) && firstIn(top) === NO_DELIMITER)) return NO_DELIMITER;
  if (
    even?.delimiter === ',' &&
    top.cells[0].includes(', ') &&
    isFigure(body[0].cells[0]) &&
    options.decimal === undefined
  ) {
    const problem = 'this could be one column with decimal commas, or two columns';
    throw new InputError(`${problem}; settle it with ${optionText('decimal', ',', '.')}`, { file, line: top.line });
  }
  return (even ?? { delimiter: onlyValues(top) ? NO_DELIMITER : firstIn(top) }).delimiter;
}

const firstIn = (row: FileRow | undefined): string =>
  DELIMITERS.find((one) => row?.cells[0].includes(one)) ?? NO_DELIMITER;

/** Reads the text of a CSV or TSV file, which has plain line ends. */
export function readCsv(whole: string, file: string, options: DataOptions): RawTable {
  // Excel takes a first line such as "sep=;" as an order.
  const [order, ordered] = /^"?sep=([^"])"?(?=\n)/i.exec(whole) ?? [''];
  const text = whole.slice(order.length);
  const delimiter = ordered ?? delimiterOf(text, file, options);
  const scan = scanOf(text, file, delimiter);
  const first = firstRows(scan, options);
  return rawTable({ file, options, delimiter }, scan, first, headerIn(first, file, options));
}
