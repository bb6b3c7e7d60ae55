import { MILLISECONDS_IN, type TimeUnit } from '../../calendar/time-unit.js';
import { InputError } from '../../input/input-error.js';
import { clip, show } from '../../input/show.js';
import { loose } from './cells.js';
import { optionText } from './options.js';
import { type RawTable, SEPARATOR } from './raw-table.js';

/** Remembers what some work gave, or the InputError that it threw. */
export class Memo {
  private readonly results = new Map<string, unknown>();

  get<T>(key: string, work: () => T): T {
    if (!this.results.has(key)) this.results.set(key, outcome(work));
    const result = this.results.get(key);
    // A new error has the stack of this call, and so the model's line.
    if (result instanceof InputError) throw new InputError(result.message);
    return result as T;
  }
}

/** What a function gave, or the InputError that it threw. */
export function outcome<T>(work: () => T): T | InputError {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** The columns of a table, and all that has been worked out from them. Every run of a worker shares it. */
export class Columns {
  readonly memo = new Memo();
  private readonly split: (readonly string[] | undefined)[] = [];
  private readonly byName = new Map<string, number[]>();

  constructor(
    readonly table: RawTable,
    readonly unit: TimeUnit | undefined,
  ) {
    for (const [nth, name] of table.names.entries()) this.byName.set(loose(name), [...this.named(name), nth]);
  }

  cells(column: number): readonly string[] {
    const { columns, lines } = this.table;
    this.split[column] ??= lines.length === 0 ? [] : columns[column].split(SEPARATOR);
    return this.split[column];
  }

  /** The first cell of a column that passes a test, among its first few thousand characters. */
  sample(column: number, test: (cell: string) => boolean): string | undefined {
    const text = this.table.columns[column];
    const from = Math.max(0, text.search(/\d/));
    return text
      .slice(text.lastIndexOf(SEPARATOR, from) + 1, from + 4000)
      .split(SEPARATOR)
      .find(test);
  }

  /** The indexes of the columns with this name, in any letter case. */
  named(name: string): readonly number[] {
    return this.byName.get(loose(name)) ?? [];
  }

  indexOf(wanted: string): number {
    const { file, names, headerLine } = this.table;
    const alike = this.named(String(wanted));
    const exact = alike.filter((nth) => names[nth] === wanted);
    const found = exact.length > 0 ? exact : alike;
    if (found.length === 1) return found[0];
    if (found.length > 1)
      throw new InputError(`columns ${found[0] + 1} and ${found[1] + 1} are both named ${show(wanted)}; rename one`, {
        file,
      });
    const advice = headerLine === 0 ? `. If its first line names the columns, give ${optionText('header', 1)}` : '';
    throw new InputError(`it has no column ${show(wanted)}; it has ${clip(names.map(show).join(', '), 300)}${advice}`, {
      file,
    });
  }

  errorAt(column: number, row: number, problem: string): InputError {
    const { file, names, lines } = this.table;
    const cell = this.cells(column)[row] ?? '';
    const subject = `${cell === '' ? 'the cell' : show(cell)} in the column ${show(names[column])}`;
    return new InputError(`${subject} ${problem}`, { file, line: lines[row], column: column + 1 });
  }

  /** How many milliseconds 1 on the model's clock stands for. Without such a unit, the error is about this cell. */
  millisecondsInUnit(column: number, row: number): number {
    const length = this.unit && MILLISECONDS_IN[this.unit];
    if (length) return length;
    throw this.errorAt(column, row, "is a time; give the model a unit, such as unit: 'minutes'");
  }
}
