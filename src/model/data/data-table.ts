import { InputError } from '../../input/input-error.js';
import type { TimeUnit } from '../../input/time-unit.js';
import { isFigure } from './cells.js';
import { figuresOf } from './figures.js';
import { cellError, columnOf, type Grid, loose } from './grid.js';

/** A CSV or TSV file. A column's name can be given in any letter case. */
export interface DataTable {
  /** The names in its header. */
  readonly columns: readonly string[];
  /** A column that holds only numbers or times gives numbers, and any other gives texts. An empty cell is null. */
  readonly rows: Record<string, number | string | null>[];
  /** Times such as 08:30 are given in the model's unit. Throws for a cell that is empty, no number, or ambiguous. */
  numbers(column: string): number[];
  texts(column: string): string[];
}

/** What a function gave, or the InputError that it threw. */
function outcome<T>(work: () => T): T | InputError {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** The rows, of which a field that is in doubt throws when it is read or copied, so that the other columns can still be used. */
function rowsOf(grid: Grid, valuesOf: (column: number) => readonly unknown[] | InputError): DataTable['rows'] {
  const fields = grid.names.map((name) => {
    const column = outcome(() => columnOf(grid, name));
    return [name, column instanceof InputError ? column : valuesOf(column)] as const;
  });
  const sound = fields.flatMap(([name, values]) => (values instanceof InputError ? [] : [[name, values] as const]));
  const doubtful = fields.flatMap(([name, fault]): [string, PropertyDescriptor][] => {
    if (!(fault instanceof InputError)) return [];
    const get = (): never => {
      throw new InputError(fault.message);
    };
    return [[name, { get, enumerable: true, configurable: true }]];
  });
  // Through the prototype, a row also answers to its columns' names in other letter case.
  const fallback = new Proxy(
    {},
    {
      get(plain, key, row): unknown {
        const field = typeof key === 'string' && fields.find(([name]) => loose(name) === loose(key));
        if (!field) return Reflect.get(plain, key, row);
        return Object.hasOwn(row, field[0]) ? row[field[0]] : undefined;
      },
    },
  );
  return grid.lines.map((_, nth) => {
    const row = Object.fromEntries(sound.map(([name, values]) => [name, values[nth]]));
    for (const [name, descriptor] of doubtful) Object.defineProperty(row, name, descriptor);
    return Object.setPrototypeOf(row, fallback);
  });
}

/** Gives a table for each run. They share the work of reading, and nothing that a run could change. */
export function tablesOf(grid: Grid, unit: TimeUnit | undefined): () => DataTable {
  const figures: ((number | null)[] | InputError)[] = [];
  const values: (readonly unknown[] | InputError)[] = [];
  const figuresIn = (column: number): (number | null)[] | InputError => {
    figures[column] ??= outcome(() => figuresOf(grid, column, unit));
    return figures[column];
  };
  const valuesIn = (column: number): readonly unknown[] | InputError => {
    const cells = grid.columns[column];
    // Codes such as 007 would lose their zeros.
    values[column] ??= cells.every((cell) => cell === '' || (isFigure(cell) && !/^0\d+$/.test(cell)))
      ? figuresIn(column)
      : cells.map((cell) => cell || null);
    return values[column];
  };
  return () => {
    let rows: DataTable['rows'] | undefined;
    return {
      columns: [...grid.names],
      get rows() {
        rows ??= rowsOf(grid, valuesIn);
        return rows;
      },
      numbers(name) {
        const column = columnOf(grid, name);
        const found = figuresIn(column);
        if (found instanceof InputError) throw new InputError(found.message);
        if (!found.includes(null)) return [...found] as number[];
        throw cellError(grid, column, found.indexOf(null), 'is empty; fill it in, or pass over it by using rows');
      },
      texts: (name) => [...grid.columns[columnOf(grid, name)]],
    };
  };
}
