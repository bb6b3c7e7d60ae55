import { MILLISECONDS_IN, type TimeUnit } from '../../calendar/time-unit.js';
import { InputError } from '../../input/input-error.js';
import { loose } from '../../input/loose.js';
import { clip, show } from '../../input/show.js';
import { optionText } from './options.js';
import { type RawTable, SEPARATOR, UNCALCULATED } from './raw-table.js';

/** Remembers what some work gave, or the InputError that it threw. */
export class Memo {
  private readonly results: Map<string, unknown>;

  constructor(known: RawTable['settled'] = []) {
    this.results = new Map(known);
  }

  /** All that has been worked out without an error. */
  entries(): [key: string, value: unknown][] {
    return [...this.results].filter(([, value]) => !(value instanceof InputError));
  }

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

/** The names of the columns that a model reads. */
export interface ColumnUse {
  readonly read: readonly string[];
  /** Those of them that it reads as times on its clock. */
  readonly timed: readonly string[];
  /** Whether it reads the list of all the names. */
  readonly names: boolean;
  /** Whether it reads no dates at all, and yet takes its time 0 from the first day of its files. */
  readonly firstDay?: boolean;
}

/** Stands for the name of a column that was left out, in any letter case. This is the FNV-1a hash. */
export const fingerprint = (name: string): number =>
  [...loose(name)].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 16_777_619), 2_166_136_261);

/** The work on whole columns that workers share. */
export type SharedWork =
  'text' | 'start' | 'uncalculated' | 'labels' | 'numbers' | 'timestamps' | 'totals' | 'first days';

/** Gets the result of some work from the process that has a table's cells. */
export type Ask = (work: SharedWork, column?: number) => unknown;

/** The columns of a table, and all that has been worked out from them. Every run of a worker shares it. */
export class Columns {
  readonly memo: Memo;
  /** While a model is watched for the columns that it reads: those so far. */
  watched: { read: Set<string>; timed: Set<string>; names: boolean } | null = null;
  private readonly split: (readonly string[] | undefined)[] = [];
  private readonly byName = new Map<string, number[]>();

  constructor(
    readonly table: RawTable,
    readonly unit: TimeUnit | undefined,
    private readonly ask?: Ask,
  ) {
    this.memo = new Memo(table.settled);
    for (const [nth, name] of table.names.entries()) this.byName.set(loose(name), [...this.named(name), nth]);
  }

  /** Remembers the result of some work. A worker asks for that result instead of doing the work. */
  shared<T>(name: SharedWork, column: number | undefined, work: () => T): T {
    const { ask } = this;
    return this.memo.get(column === undefined ? name : `${name} ${column}`, ask ? () => ask(name, column) as T : work);
  }

  /** A column's cells, joined by `SEPARATOR`. */
  text(column: number): string {
    return this.shared('text', column, () => this.table.columns[column]);
  }

  cells(column: number): readonly string[] {
    this.split[column] ??=
      this.text(column) === '' ? Array.from(this.table.lines, () => '') : this.text(column).split(SEPARATOR);
    return this.split[column];
  }

  /** Goes through a column's cells without keeping them, which saves much time and memory in a large table. */
  eachCell(column: number, take: (cell: string, row: number) => void): void {
    const [text, rows] = [this.text(column), this.table.lines.length];
    for (let row = 0, from = 0; row < rows; row++) {
      const end = text.indexOf(SEPARATOR, from);
      take(end < 0 ? text.slice(from) : text.slice(from, end), row);
      from = end + 1;
    }
  }

  /** The cells in a few thousand characters of a column, from the first that has a digit. */
  start(column: number): readonly string[] {
    return this.shared('start', column, () => {
      const text = this.text(column);
      const from = Math.max(0, text.search(/\d/));
      return text.slice(text.lastIndexOf(SEPARATOR, from) + 1, from + 4000).split(SEPARATOR);
    });
  }

  /** The first cell at the start of a column that passes a test. */
  sample(column: number, test: (cell: string) => boolean): string | undefined {
    return this.start(column).find(test);
  }

  isUncalculated(column: number): boolean {
    return this.shared('uncalculated', column, () => this.text(column).includes(UNCALCULATED));
  }

  /** The indexes of the columns with this name, in any letter case. */
  named(name: string): readonly number[] {
    return this.byName.get(loose(name)) ?? [];
  }

  /** Refuses the name of a column that a page has left out. */
  checkKept(name: string): void {
    const { file, leftOut } = this.table;
    const isLeftOut =
      leftOut && (Object.values(leftOut).includes(fingerprint(name)) || this.named(name).some((nth) => nth in leftOut));
    if (!isLeftOut) return;
    throw new InputError(
      `this page does not hold the column ${show(name)}, since the model was not seen to read it; its maker can add it with the data option columns: [${show(name)}]`,
      { file },
    );
  }

  /** The index of a column that a model asks for. */
  indexOf(wanted: string): number {
    this.watched?.read.add(String(wanted));
    return this.find(wanted);
  }

  /** The index of the column with a name. Throws unless there is just one, and it can be read. */
  find(wanted: string): number {
    const column = this.memo.get(`column ${wanted}`, () => this.search(wanted));
    if (!this.isUncalculated(column)) return column;
    const { file, lines } = this.table;
    const line = lines[this.cells(column).indexOf(UNCALCULATED)];
    throw new InputError(
      `the column ${show(wanted)} has formulas that were never calculated; open the file in a spreadsheet, and save it`,
      { file, line, column: column + 1 },
    );
  }

  private search(wanted: string): number {
    const { file, names, headerLine } = this.table;
    this.checkKept(String(wanted));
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
