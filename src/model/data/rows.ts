import { UNIT_OF_ROW, UNWATCHED } from '../../calendar/shifts.js';
import { MILLISECONDS_IN } from '../../calendar/time-unit.js';
import { InputError } from '../../input/input-error.js';
import { isFigure, isMissing } from './cells.js';
import { type Columns, outcome } from './columns.js';
import { isCode, numbersOf, whyNoNumber } from './numbers.js';

/** A row of a data table, by the names of its columns. */
export type DataRow = Record<string, number | string | null>;

/** The values of a field in every row of the file: numbers with NaN for none, texts, or why they are in doubt. */
type FieldValues = Float64Array | readonly string[] | InputError;

function fieldOf(columns: Columns, column: number): Exclude<FieldValues, InputError> {
  const cells = columns.cells(columns.find(columns.table.names[column]));
  if (!/\d/.test(columns.text(column)) || cells.some(isCode)) return cells;
  const figures = cells.reduce((count, cell) => count + Number(isFigure(cell)), 0);
  const words = figures === 0 ? cells.length : cells.filter((cell) => !isMissing(cell) && !isFigure(cell)).length;
  if (words > figures) return cells;
  if (words === 0) {
    const numbers = numbersOf(columns, column);
    const odd = numbers.findIndex((value, row) => Number.isNaN(value) && !isMissing(cells[row]));
    if (odd < 0) return numbers;
    throw columns.errorAt(column, odd, whyNoNumber(columns, column, cells[odd]));
  }
  const odd = cells.findIndex((cell) => !isMissing(cell) && !isFigure(cell));
  throw columns.errorAt(
    column,
    odd,
    'is not a number, though most of the column is; correct it, or read the column with texts()',
  );
}

/** What every row inherits. Through it, a row also answers to its columns' names in other letter case. */
function prototypeOf(columns: Columns): object {
  const { names } = columns.table;
  const anyCase = new Proxy(
    {},
    {
      get(plain, key, row): unknown {
        const [column] = typeof key === 'string' ? columns.named(key) : [];
        if (typeof key === 'string') columns.checkKept(key);
        if (column === undefined) return Reflect.get(plain, key, row);
        return Object.hasOwn(row, names[column]) ? row[names[column]] : undefined;
      },
    },
  );
  // With the names in front of the proxy, filling in a row never reaches it, and is many times faster.
  return Object.create(anyCase, {
    ...Object.fromEntries(names.map((name) => [name, { writable: true }])),
    [UNIT_OF_ROW]: { value: columns.unit && MILLISECONDS_IN[columns.unit] },
  });
}

/**
 * Makes an object for each of these rows. A field that is in doubt throws when it is read or copied, so that the other
 * columns can still be used. `doubt` is an objection to every number in the rows.
 */
export function rowsOf(columns: Columns, rows: Int32Array, doubt: (column: number) => InputError | null): DataRow[] {
  const prototype = columns.memo.get('prototype', () => prototypeOf(columns));
  const made = Array.from(rows, (): DataRow => Object.create(prototype));
  for (const [column, name] of columns.table.names.entries()) {
    const found: FieldValues = outcome(() => columns.memo.get(`field ${column}`, () => fieldOf(columns, column)));
    const values = (found instanceof Float64Array && doubt(column)) || found;
    if (values instanceof InputError) {
      const get = (): never => {
        throw new InputError(values.message);
      };
      for (const row of made) Object.defineProperty(row, name, { get, enumerable: true, configurable: true });
      continue;
    }
    for (let nth = 0; nth < rows.length; nth++) {
      const value = values[rows[nth]];
      made[nth][name] = value === '' || Number.isNaN(value) ? null : value;
    }
  }
  return made;
}

/** While a model is watched, its rows note which fields it reads. */
export function watchedRow<Row extends object>({ watched }: Columns, row: Row): Row {
  if (watched === null) return row;
  return new Proxy(row, {
    get(own, key): unknown {
      if (typeof key === 'string') watched.read.add(key);
      return key === UNWATCHED ? own : Reflect.get(own, key);
    },
  });
}
